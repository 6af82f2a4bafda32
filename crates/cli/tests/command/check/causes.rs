//! Faults that only a whole site shows, and those that count for less in one.

use rstest::rstest;
use serde_json::json;
use urlmeta_testkit::files::png;

use super::{Project, SITE, page, sitemap};

const NOINDEX: &str = "<meta name=robots content=noindex><title>";

#[rstest]
#[case("/search/", "/", 0, "flawed")]
#[case("/search/", "/search", 1, "broken")]
#[case("/", "/search/", 1, "broken")]
#[tokio::test]
async fn noindex_is_broken_where_a_page_is_meant_to_be_found(
    #[case] hidden: &str,
    #[case] listed: &str,
    #[case] status: i32,
    #[case] impact: &str,
) {
    let project = Project::with_pages(&["/", "/search/"]);
    project.page(hidden, "<title>", NOINDEX);
    project.write("dist/sitemap.xml", sitemap(SITE, &[listed]));
    let done = project.check(&[]).await;
    assert_eq!((done.status, &done.report()["findings"][0]["impact"]), (status, &json!(impact)));
}

#[rstest]
#[case("/", 0)]
#[case("https://elsewhere.example.net/", 1)]
#[tokio::test]
async fn a_stub_that_stays_on_the_site_fails_no_gate(#[case] target: &str, #[case] status: i32) {
    let project = Project::with_pages(&["/"]);
    project.write("dist/page/1/index.html", format!("<meta http-equiv=refresh content='0; url={target}'>"));
    assert_eq!(project.check(&["--fail-on", "warning"]).await.status, status);
}

#[tokio::test]
async fn pages_that_all_name_another_host_are_broken() {
    let project = Project::with_pages(&[]);
    let elsewhere =
        |path: &str| project.page(path, &format!("{SITE}{path}\""), &format!("https://www.quaynotes.net{path}\""));
    ["/", "/a/"].into_iter().for_each(elsewhere);
    assert_eq!(project.check(&[]).await.outline(), "exit 1, 2 pages, error placeholder-address 2");
    project.page("/", "", "");
    assert_eq!(project.check(&[]).await.status, 0);
}

#[tokio::test]
async fn a_sitemap_of_placeholders_suggests_no_base_url() {
    let project = Project::with_pages(&["/"]);
    project.write("dist/sitemap.xml", sitemap("https://example.org", &["/"]));
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), "exit 1, 1 pages, error placeholder-address 1");
    assert!(!done.stdout.contains("--base-url"));
}

#[tokio::test]
async fn a_site_under_a_path_is_one_finding() {
    let project = Project::with_pages(&[]);
    for path in ["/", "/a/"] {
        project.page(path, SITE, &format!("{SITE}/docs"));
    }
    project.write("dist/sitemap.xml", sitemap(SITE, &["/docs/", "/docs/a/"]));
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), "exit 1, 4 pages, error base-path 2");
    assert!(done.stdout.contains("--base-url https://example.com/docs/ "));
}

#[tokio::test]
async fn inherited_titles_are_one_finding_that_the_scores_show() {
    let project = Project::with_pages(&["/"]);
    for name in ["Gates", "Tides"] {
        let path = format!("/{name}/");
        let html = page(SITE, &path)
            .replace(&format!("Notes on {path}"), "Notes on /")
            .replace(">Notes<", &format!(">{name}<"));
        project.write(&format!("dist{path}index.html"), html);
    }
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), "exit 1, 3 pages, error inherited-title 2");
    assert_eq!(done.report()["summary"]["lowestPreviewScore"], 60);
}

#[tokio::test]
async fn a_lone_shell_says_that_its_routes_were_not_seen() {
    let project = Project::with_pages(&[]);
    project.write("dist/index.html", page(SITE, "/") + "<div id=root></div><script src=/app.js></script>");
    let gaps = project.check(&[]).await.report()["summary"]["unchecked"].take();
    let kinds: Vec<_> = gaps.as_array().unwrap().iter().map(|gap| &gap["what"]).collect();
    assert_eq!(kinds, ["routes", "crawlers", "platforms"]);
}

#[tokio::test]
async fn a_work_folder_is_no_site() {
    let project = Project::with_pages(&[]);
    project.write(".next/server/app/index.html", page(SITE, "/"));
    project.run(&[".next"]).await.assert_refused(2, "the work folder of Next.js");
}

#[tokio::test]
async fn a_new_picture_at_an_old_address_is_named_until_the_baseline_is_updated() {
    let project = Project::with_pages(&["/", "/a/"]);
    let changed = async |flags: &[&str]| {
        let done = project.check(&[&["--baseline", "baseline.json"], flags].concat()).await;
        (done.status, done.report()["changedImages"].take())
    };
    assert_eq!(changed(&["--update-baseline"]).await, (0, json!([])));
    assert_eq!(changed(&[]).await, (0, json!([])));
    project.write("dist/card.png", png(1200, 630, 6000));
    let named =
        json!([{"image": "https://example.com/card.png", "pages": ["https://example.com/", "https://example.com/a/"]}]);
    assert_eq!(changed(&[]).await, (0, named.clone()));
    assert_eq!(changed(&["--update-baseline"]).await, (0, named));
    assert_eq!(changed(&[]).await, (0, json!([])));
}

#[rstest]
#[case(2, 0)]
#[case(3, 1)]
#[tokio::test]
async fn a_baseline_from_before_the_gate_went_by_impact_still_passes(#[case] version: u8, #[case] status: i32) {
    let project = Project::with_pages(&["/", "/a/"]);
    project.page("/b/", "example.com/b/", "example.com/a/");
    project.write(
        "baseline.json",
        json!({"version": version, "findings": [], "rules": ["canonical-elsewhere"]}).to_string(),
    );
    let done = project.check(&["--baseline", "baseline.json"]).await;
    assert_eq!(done.outline(), format!("exit {status}, 3 pages, warning canonical-elsewhere 1"));
}

#[rstest]
#[case(2, 0)]
#[case(3, 1)]
#[tokio::test]
async fn so_does_one_from_before_a_shell_with_tags_was_a_finding(#[case] version: u8, #[case] status: i32) {
    let project = Project::with_pages(&["/"]);
    project.write(
        "dist/index.csr.html",
        page(SITE, "/index.csr.html") + "<div id=root></div><script src=/app.js></script>",
    );
    project.write("baseline.json", json!({"version": version, "findings": [], "rules": ["shared-shell"]}).to_string());
    let done = project.check(&["--baseline", "baseline.json"]).await;
    assert_eq!(done.outline(), format!("exit {status}, 2 pages, error shared-shell 1"));
}

#[tokio::test]
async fn an_address_that_was_never_set_is_one_finding_and_no_stand_in_is_advised() {
    let project = Project::with_pages(&[]);
    let html =
        page("http://sveltekit-prerender", "/") + "<link rel=modulepreload href=/_app/immutable/entry/start.a1.js>";
    project.write("dist/index.html", html);
    assert_eq!(project.check(&[]).await.outline(), "exit 1, 1 pages, error placeholder-address 1");
    let unnamed = project.run(&["dist", "--offline", "--format", "json"]).await.report();
    let fix = unnamed["findings"][0]["fix"].as_str().unwrap();
    assert!(fix.contains("prerender.origin") && !fix.contains("site.invalid"), "{fix}");
}

#[tokio::test]
async fn a_short_prerendered_page_is_no_shell() {
    let project = Project::with_pages(&[]);
    let body =
        "<h1>Welcome</h1><p>Visit the harbour office to read the tables of tides.</p><script src=/app.js></script>";
    project.write("dist/index.html", body);
    assert_eq!(project.check(&[]).await.outline(), "exit 1, 1 pages, error tag-missing 1");
}
