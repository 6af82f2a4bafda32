//! A site that Hugo builds with its own Open Graph templates, a heavy photo and an SVG card.

use crate::check::{Project, SITE};

const LAYOUT: &str = r#"<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title>
{{ template "_internal/opengraph.html" . }}{{ template "_internal/twitter_cards.html" . }}
</head><body><h1>{{ .Title }}</h1>{{ .Content }}</body></html>"#;
const CARD: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='1200' height='630'>\
    <rect width='1200' height='630' fill='#036'/><circle cx='600' cy='315' r='200' fill='#fc0'/></svg>";

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn one_fix_takes_it_from_failing_to_no_finding() {
    let project = Project::with_pages(&[]);
    project.write("config.toml", "title = 'Harbour'\ndisableKinds = ['taxonomy', 'term', 'rss']\n");
    for layout in ["single", "list"] {
        project.write(&format!("layouts/_default/{layout}.html"), LAYOUT);
    }
    for (name, more) in [("_index", ""), ("ferry", "images: [photo.jpg]"), ("tides", "images: [card.svg]")] {
        project
            .write(&format!("content/{name}.md"), format!("---\ntitle: On {name}\n{more}\n---\nNotes from the quay."));
    }
    project.write("static/card.svg", CARD);
    let mut state = 1_u32;
    let mut grain = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    let pixels: Vec<u8> = (0..4608 * 3072).map(|_| grain()).collect();
    let photo = project.0.path().join("static/photo.jpg");
    image::save_buffer(&photo, &pixels, 4608, 3072, image::ColorType::L8).unwrap();
    assert!(photo.metadata().unwrap().len() > 6_000_000);
    project.build_with_hugo(SITE);

    let before = project.check(&[]).await.outline();
    assert!(
        before.starts_with("exit 1")
            && before.contains("error image-too-heavy")
            && before.contains("error image-format"),
        "{before}"
    );
    assert_eq!(project.fix(&["--default-image", "dist/card.svg", "--write"]).await.status, 0);
    assert_eq!(project.check(&["--fail-on", "warning"]).await.outline(), "exit 0, 3 pages");
}
