//! A preview deployment that stands in for production.

use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};

use super::live::{check, xml};
use super::{page, sitemap};

/// A preview whose pages and sitemap name `production`. `/a` links to `/b` there.
async fn preview_of(production: &Site, robots_tag: &str) -> Site {
    let preview = Site::start().await;
    for path in ["/", "/a", "/b"] {
        let links = format!("<a href='/a'>a</a><a href='{}'>b</a>", production.url("/b"));
        preview.route(path, Reply::html(page(&production.url(""), path) + &links).header("x-robots-tag", robots_tag));
    }
    preview.route("/card.png", Reply::of("image/png", png(1200, 630, 900)));
    preview.route("/pages.xml", xml(sitemap(&production.url(""), &["/a", "/b"])));
    preview
}

#[tokio::test]
async fn production_gets_no_request_and_the_previews_own_guards_are_notes() {
    let production = Site::start().await;
    let preview = preview_of(&production, "noindex").await;
    preview.when(|seen| !seen.headers.contains_key("x-bypass"), Reply::status(401));
    let flags = ["--base-url", &production.url(""), "-H", "X-Bypass: 1"];
    assert_eq!(check(&preview.url("/pages.xml"), &flags).await.outline(), "exit 0, 2 pages");
    preview.route("/start", Reply::redirect(preview.url("/")));
    assert_eq!(check(&preview.url("/start"), &flags).await.outline(), "exit 0, 3 pages");

    let robots = format!("User-agent: *\nDisallow: /\nSitemap: {}", production.url("/pages.xml"));
    preview.route("/robots.txt", Reply::of("text/plain", robots));
    let done = check(&preview.url("/"), &flags).await;
    assert_eq!((done.outline().as_str(), production.connections()), ("exit 0, 2 pages", 0));
    let notes = done.report()["summary"]["notes"].to_string();
    assert!(["stands in for", "X-Robots-Tag", "robots.txt closes"].iter().all(|note| notes.contains(note)), "{notes}");
}

#[tokio::test]
async fn what_production_would_have_too_is_still_found() {
    let production = Site::start().await;
    let preview = preview_of(&production, "all").await;
    let origin = production.url("");
    let outline = async || check(&preview.url("/pages.xml"), &["--base-url", &origin]).await.outline();
    preview.route("/a", Reply::html(page(&origin, "/a")).header("x-robots-tag", "noindex"));
    assert_eq!(outline().await, "exit 1, 2 pages, error noindex 1");
    preview.route("/a", Reply::html(page(&origin, "/a") + "<meta name=robots content=noindex>"));
    assert_eq!(outline().await, "exit 1, 2 pages, error noindex 1");
    preview.route("/a", Reply::html(page(&origin, "/a").replace("card.png", "only-in-production.png")));
    assert_eq!(outline().await, "exit 1, 2 pages, error image-broken 1");
    preview.route("/a", Reply::html(page(&origin, "/a")));
    preview.route("/robots.txt", Reply::of("text/plain", "User-agent: Twitterbot\nDisallow: /a"));
    assert_eq!(outline().await, "exit 1, 2 pages, error robots-blocked 1");
    assert_eq!(production.connections(), 0);
}

#[tokio::test]
async fn a_sitemap_whose_pages_are_on_another_host_says_so() {
    let production = Site::start().await;
    let preview = preview_of(&production, "all").await;
    let hint = format!("use --base-url {}", production.url(""));
    let done = check(&preview.url("/pages.xml"), &[]).await;
    assert!(done.stdout.contains("they were read from there") && done.stdout.contains(&hint), "{}", done.stdout);

    preview.route("/robots.txt", Reply::of("text/plain", "Sitemap: /pages.xml"));
    let done = check(&preview.url("/"), &[]).await;
    assert!(done.stdout.contains("they were not checked") && done.stderr.contains(&hint), "{}", done.stdout);
}

#[tokio::test]
async fn a_preview_that_leads_to_a_login_elsewhere_is_not_checked_there() {
    let (production, login) = (Site::start().await, Site::serving(Reply::html("<title>Log in</title>")).await);
    let preview = Site::serving(Reply::redirect(login.url("/"))).await;
    check(&preview.url("/"), &["--base-url", &production.url("")])
        .await
        .assert_refused(1, "send the login with --header");
}
