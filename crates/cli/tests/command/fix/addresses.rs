//! How og:url is spelt.

use rstest::rstest;

use super::BARE;
use crate::check::{Project, SITE, sitemap};

fn linking(addresses: &[&str]) -> String {
    addresses.iter().fold(BARE.to_owned(), |html, address| format!("{html}<a href='{address}'>Go</a>"))
}

#[rstest]
#[case::no_sign("notes.txt", String::new(), ["/gate.html", "/fees/"])]
#[case::listed("sitemap.xml", sitemap(SITE, &["/", "/gate", "/fees"]), ["/gate", "/fees"])]
#[case::as_others_are_listed("sitemap.xml", sitemap(SITE, &["/", "/tides", "/fuel"]), ["/gate", "/fees"])]
#[case::an_exception("sitemap.xml", sitemap(SITE, &["/tides", "/other", "/gate.html", "/fees/index.html"]), ["/gate.html", "/fees/index.html"])]
#[case::listed_on_another_host("sitemap.xml", sitemap("http://localhost:3000", &["/gate/"]), ["/gate/", "/fees/"])]
#[case::the_home_page_tells_nothing("sitemap.txt", SITE.into(), ["/gate.html", "/fees/"])]
#[case::as_a_canonical_link("tides.html", format!("<link rel=canonical href={SITE}/tides>{BARE}"), ["/gate", "/fees/"])]
#[case::linked("other.html", linking(&["/gate", "fees#a"]), ["/gate", "/fees"])]
#[case::as_others_are_linked("other.html", linking(&["/tides", "#top", "/fuel/index.html"]), ["/gate", "/fees/"])]
#[case::by_the_host("../vercel.json", r#"{"cleanUrls": true, "trailingSlash": false}"#.into(), ["/gate", "/fees"])]
#[tokio::test]
async fn it_is_spelt_as_the_site_does(#[case] name: &str, #[case] text: String, #[case] expected: [&str; 2]) {
    let project = Project::with_pages(&["/"]);
    for page in ["gate.html", "fees/index.html", "tides.html", "fuel/index.html", "other.html"] {
        project.write(&format!("dist/{page}"), BARE);
    }
    project.write(&format!("dist/{name}"), text);
    project.fix(&["--write", "--include", "/gate.html", "--include", "/fees/"]).await;
    for (page, path) in ["dist/gate.html", "dist/fees/index.html"].into_iter().zip(expected) {
        let html = project.read(page);
        assert!(html.contains(&format!("\"og:url\" content=\"{SITE}{path}\"")), "{html}");
    }
}

#[tokio::test]
async fn no_page_takes_the_address_of_another() {
    let project = Project::with_pages(&["/", "/fuel/"]);
    project.write("dist/gate.html", BARE);
    project.write("dist/gate/index.html", BARE);
    project.write("dist/robots.txt", format!("Sitemap: {SITE}/maps.xml"));
    project.write("dist/maps.xml", "<sitemapindex><sitemap><loc>/0.xml</loc></sitemap></sitemapindex>");
    project.write("dist/0.xml", sitemap(SITE, &["/fuel", "/gate"]));
    project.repair().await;
    assert!(project.read("dist/gate.html").contains("content=\"https://example.com/gate\""));
    assert!(project.read("dist/gate/index.html").contains("content=\"https://example.com/gate/\""));
}

#[tokio::test]
async fn a_page_that_is_built_twice_keeps_the_address_that_it_names() {
    let project = Project::with_pages(&["/"]);
    let pages = ["dist/gate.html", "dist/gate/index.html"];
    for page in pages {
        project.write(page, BARE.replace("</head>", "<link rel=canonical href=/gate></head>"));
    }
    project.repair().await;
    for page in pages {
        assert!(project.read(page).contains("\"og:url\" content=\"https://example.com/gate\""));
    }
}
