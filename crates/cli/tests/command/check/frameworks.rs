//! Advice for the site's framework, in each report.

use rstest::rstest;

use super::{Project, SITE, page};

const DOCS: &str = "https://gohugo.io/configuration/all/";

/// Only `signed` shows its framework, and only /m/ has a fault.
fn hugo_site(signed: &str) -> Project {
    let project = Project::with_pages(&["/", "/a/", "/z/"]);
    project.page(signed, "<title>", "<meta name=generator content='Hugo 0.162.1'><title>");
    let fault = page(SITE, "/m/").replace(&format!("{SITE}/m/"), "http://localhost:1313/m/");
    project.write("dist/m/index.html", fault);
    project
}

#[rstest]
#[tokio::test]
async fn one_pages_sign_counts_for_all(#[values("/a/", "/z/")] signed: &str) {
    let report = hugo_site(signed).check(&[]).await.report();
    let finding = &report["findings"][0];
    assert!(finding["fix"].as_str().unwrap().ends_with("\nbaseURL = \"https://example.com/\""), "{finding}");
    assert_eq!(finding["docs"], DOCS);
}

#[rstest]
#[case("text", DOCS.to_owned())]
#[case("markdown", format!("<{DOCS}>"))]
#[case("html", format!("<a href=\"{DOCS}\">"))]
#[tokio::test]
async fn a_report_has_the_lines_and_one_link(#[case] format: &str, #[case] link: String) {
    let report = hugo_site("/").check(&["--format", format]).await.stdout;
    assert!(report.contains("# hugo.toml, at the top") && report.contains("baseURL = "), "{report}");
    assert_eq!(report.matches(&link).count(), 1, "{report}");
}
