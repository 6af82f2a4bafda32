//! A site that Hugo builds, with its own Open Graph templates, sitemaps and redirect stubs.

use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};

use super::Project;

const LAYOUT: &str = r#"<!doctype html><html><head><meta charset="utf-8"><title>{{ .Title }}</title>
<meta name="description" content="{{ .Description }}">
{{ template "_internal/opengraph.html" . }}{{ template "_internal/twitter_cards.html" . }}
<meta property="og:image:width" content="1200"><meta property="og:image:height" content="630">
</head><body>{{ .Content }}</body></html>"#;
const SETTINGS: &str = "title = 'Harbour'\nlanguageCode = 'en-GB'\ndisableKinds = ['taxonomy', 'term', 'rss']\n[params]\nimages = ['card.png']\n";

fn build(base_url: &str) -> Project {
    let project = Project::with_pages(&[]);
    project.write("config.toml", SETTINGS);
    project.write("static/card.png", png(1200, 630, 5000));
    for layout in ["_default/single", "_default/list", "404"] {
        project.write(&format!("layouts/{layout}.html"), LAYOUT);
    }
    for (name, more) in
        [("_index", ""), ("tides", "aliases: [/old-tides/]"), ("café", ""), ("ferry", "images: [gone.png]")]
    {
        project.write(
            &format!("content/{name}.md"),
            format!("---\ntitle: On {name} & more\ndescription: Notes\n{more}\n---\nText."),
        );
    }
    project.build_with_hugo(base_url);
    project
}

impl Project {
    pub fn build_with_hugo(&self, base_url: &str) {
        let mut hugo = std::process::Command::new(std::env::var_os("HUGO").unwrap_or("hugo".into()));
        let built = hugo
            .args(["--minify", "--baseURL", base_url, "--destination", "dist"])
            .current_dir(self.0.path())
            .output()
            .unwrap();
        assert!(built.status.success(), "{built:?}");
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn its_folder_and_its_sitemap_show_the_one_broken_image() {
    assert_eq!(
        build(super::SITE).check(&[]).await.outline(),
        "exit 1, 5 pages, error image-broken 1, warning meta-refresh 1"
    );
    let for_development = build("http://localhost:1313").check(&[]).await.outline();
    assert!(for_development.starts_with("exit 1, 5 pages, error local-address 4"), "{for_development}");

    let site = Site::start().await;
    let project = build(&site.url("/"));
    for (path, folder) in [("/", ""), ("/tides/", "tides"), ("/caf%C3%A9/", "café"), ("/ferry/", "ferry")] {
        site.route(path, Reply::html(project.read(&format!("dist/{folder}/index.html"))));
    }
    site.route("/sitemap.xml", Reply::of("text/xml", project.read("dist/sitemap.xml")));
    site.route("/card.png", Reply::of("image/png", png(1200, 630, 5000)));
    let done = project.run(&[&site.url("/sitemap.xml"), "--format", "json"]).await;
    assert_eq!(done.outline(), "exit 1, 4 pages, error image-broken 1");
}
