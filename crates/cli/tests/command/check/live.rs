//! Sitemaps and start URLs.

use std::time::Duration;

use rstest::rstest;
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site, closed_port};

use super::{Project, page, sitemap};
use crate::{Run, run, urlmeta};

pub async fn check(target: &str, flags: &[&str]) -> Run {
    run(&mut urlmeta(&[&["check", target, "--format", "json"], flags].concat()), b"").await
}

/// Each page is a path and the paths that it links.
async fn site(pages: &[(&str, &str)]) -> Site {
    let site = Site::start().await;
    for (path, links) in pages {
        let anchors: String = links.split_whitespace().map(|link| format!("<a href='{link}'>x</a>")).collect();
        site.route(path, Reply::html(page(&site.url(""), path) + &anchors));
    }
    site.route("/card.png", Reply::of("image/png", png(1200, 630, 900)));
    site
}

fn listing(site: &Site, entry: &str, paths: &[&str]) -> String {
    let root = if entry == "url" { "urlset" } else { "sitemapindex" };
    let entries: String =
        paths.iter().map(|path| format!("<{entry}><loc>{}</loc></{entry}>", site.url(path))).collect();
    format!("<{root}>{entries}</{root}>")
}

pub fn xml(text: String) -> Reply {
    Reply::of("application/xml", text)
}

/// By urlmeta under its own name.
fn requested(site: &Site) -> String {
    let is_own = |seen: &urlmeta_testkit::Seen| seen.headers["user-agent"].contains("link preview check");
    let mut paths: Vec<String> = site.seen().into_iter().filter(is_own).map(|seen| seen.target).collect();
    paths.sort();
    paths.join(" ")
}

#[tokio::test]
async fn robots_txt_leads_through_an_index_to_gzip_and_text() {
    let site = site(&[("/", "/unlisted"), ("/a", ""), ("/b", ""), ("/private", "")]).await;
    let robots = format!("User-agent: *\nDisallow: /private\nSitemap: {}\nSitemap: /2.txt", site.url("/index"));
    site.route("/robots.txt", Reply::of("text/plain", robots))
        .route("/index", xml(listing(&site, "sitemap", &["/1.xml.gz", "/2.txt"])))
        .route(
            "/1.xml.gz",
            Reply::of("application/gzip", compress("gzip", listing(&site, "url", &["/", "/a", "/private"]).as_bytes())),
        )
        .route("/2.txt", Reply::of("text/plain", format!("{}\r\n{}\r\n", site.url("/a"), site.url("/b"))));
    assert_eq!(check(&site.address.to_string(), &[]).await.outline(), "exit 1, 4 pages, error robots-blocked 1");
    assert_eq!(requested(&site), "/ / /1.xml.gz /2.txt /a /b /card.png /index /robots.txt");
    assert_eq!(check(&site.url("/index"), &["--ignore-robots"]).await.outline(), "exit 0, 4 pages");

    let project = Project::with_pages(&[]);
    project.write("saved.xml", listing(&site, "url", &["/a", "/gone"]));
    assert_eq!(
        project.run(&["saved.xml", "--format", "json"]).await.outline(),
        "exit 1, 2 pages, error page-unreachable 1"
    );
}

#[tokio::test]
async fn without_a_sitemap_links_on_the_same_origin_are_followed() {
    let other = site(&[("/", "")]).await;
    let links = format!("/a /a#part a /old /feed /file.pdf /skip/x /private mailto:a@example.com {}", other.url("/"));
    let site = site(&[("/", &links), ("/a", "/ /b"), ("/b", "/gone")]).await;
    site.route("/old", Reply::redirect("/b")).route("/feed", xml("<rss/>".into()));
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: urlmeta\nDisallow: /private"));
    let done = check(&site.url("/"), &["--exclude", "/skip/*"]).await;
    assert_eq!((done.outline().as_str(), other.connections()), ("exit 1, 4 pages, error page-unreachable 1", 0));
    assert_eq!(
        requested(&site).replace("/b /b", "/b"),
        "/ / /a /b /card.png /feed /gone /old /robots.txt /sitemap.xml"
    );
    assert_eq!(check(&site.url("/"), &["--include", "/a"]).await.outline(), "exit 0, 1 pages");
}

#[tokio::test]
async fn a_header_reaches_the_named_origin_and_no_other() {
    let (site, other) = (site(&[("/", "/a /away")]).await, site(&[("/", "")]).await);
    site.route("/a", Reply::html(page(&other.url(""), "/a"))).route("/away", Reply::redirect(other.url("/")));
    other.route("/a", Reply::html(page(&other.url(""), "/a")));
    site.when(|seen| !seen.headers.contains_key("authorization"), Reply::status(401));
    check(&site.url("/"), &[]).await.assert_refused(1, "needs a login");
    assert_eq!(check(&site.url("/"), &["-H", "Authorization: Basic c2VjcmV0"]).await.outline(), "exit 0, 2 pages");
    assert!(other.connections() > 0 && other.seen().iter().all(|seen| !seen.headers.contains_key("authorization")));
}

#[tokio::test]
async fn a_host_gets_few_requests_at_once_and_the_pause_that_it_asks_for() {
    let (site, paths) = (site(&[]).await, (0..12).map(|number| format!("/{number}")).collect::<Vec<_>>());
    for path in &paths {
        site.route(path, Reply::html(page(&site.url(""), path)).after(Duration::from_millis(50)));
    }
    site.route("/s.xml", xml(listing(&site, "url", &paths.iter().map(String::as_str).collect::<Vec<_>>())));
    let mut first = None;
    let is_too_soon = move |seen: &urlmeta_testkit::Seen| {
        seen.target == "/3" && first.get_or_insert_with(std::time::Instant::now).elapsed() < Duration::from_secs(1)
    };
    site.when(is_too_soon, Reply::status(429).header("retry-after", "1"));
    assert_eq!(check(&site.url("/s.xml"), &["--host-concurrency", "2"]).await.outline(), "exit 0, 12 pages");
    assert_eq!((site.most_at_once() <= 2, site.seen().iter().filter(|seen| seen.target == "/3").count()), (true, 2));

    site.route("/5", Reply::status(503).header("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"));
    assert_eq!(check(&site.url("/s.xml"), &[]).await.outline(), "exit 1, 12 pages, error page-unreachable 1");
    assert_eq!(site.seen().iter().filter(|seen| seen.target == "/5").count(), 1 + 4);
}

#[rstest]
#[case(Reply::html("<!doctype html><title>Home</title>"), "is an HTML page")]
#[case(Reply::status(404), "answered 404")]
#[case(xml("<urlset></urlset>".into()), "lists no pages")]
#[case(xml("<sitemapindex><sitemap><loc>/sitemap.xml</loc></sitemap></sitemapindex>".into()), "part of a loop")]
#[case(Reply::raw("HTTP/1.1 200 OK\r\ncontent-length: 60000000\r\n\r\n"), "larger than 52.43 MB")]
#[tokio::test]
async fn a_bad_sitemap_names_its_cause(#[case] reply: Reply, #[case] phrase: &str) {
    let site = site(&[]).await;
    site.route("/sitemap.xml", reply);
    check(&site.url("/sitemap.xml"), &["--fail-on", "never"]).await.assert_refused(1, phrase);
}

#[tokio::test]
async fn a_loop_among_good_sitemaps_still_fails_and_cannot_be_accepted() {
    let (site, project) = (site(&[("/", "")]).await, Project::with_pages(&[]));
    site.route("/a.xml", xml(listing(&site, "sitemap", &["/b.xml", "/pages.xml"])))
        .route("/b.xml", xml(listing(&site, "sitemap", &["/a.xml", "/pages.xml"])))
        .route("/pages.xml", xml(listing(&site, "url", &["/"])));
    let done =
        project.run(&[&site.url("/a.xml"), "--format", "json", "--baseline", "b.json", "--update-baseline"]).await;
    assert_eq!(done.outline(), "exit 1, 1 pages, error sitemap-broken 1");
}

#[tokio::test]
async fn a_dead_or_closed_site_names_its_cause() {
    let ((_socket, dead), site) = (closed_port(), site(&[("/", "")]).await);
    check(&dead.to_string(), &[]).await.assert_refused(1, "refused the connection");
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: *\nDisallow: /"));
    check(&site.url("/"), &[]).await.assert_refused(1, "--ignore-robots");
    site.route("/robots.txt", Reply::status(500));
    check(&site.url("/"), &[]).await.assert_refused(1, "robots.txt answers 500");

    site.route(
        "/s.txt",
        Reply::of("text/plain", (0..200).map(|number| format!("http://{dead}/{number}\n")).collect::<String>()),
    );
    let done = check(&site.url("/s.txt"), &["--fail-on", "never"]).await;
    assert_eq!(
        (done.outline().as_str(), done.report()["summary"]["stoppedBy"].as_str()),
        ("exit 1, 25 pages, error page-unreachable 25", Some("site-down"))
    );
}

#[cfg(unix)]
#[tokio::test]
async fn an_interrupt_reports_what_was_done_and_leaves_the_baseline() {
    let (site, project) = (site(&[("/", "/hang")]).await, Project::with_pages(&[]));
    site.route("/hang", Reply::never());
    let mut command = urlmeta(&[
        "check",
        &site.url("/"),
        "--format",
        "json",
        "--timeout-ms",
        "600000",
        "--no-as-crawlers",
        "--baseline",
        "b.json",
        "--update-baseline",
    ]);
    let child = command.current_dir(project.0.path()).spawn().unwrap();
    site.until_seen(5).await;
    assert!(
        std::process::Command::new("kill").args(["-INT", &child.id().unwrap().to_string()]).status().unwrap().success()
    );
    let output = child.wait_with_output().await.unwrap();
    let summary = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["summary"];
    assert_eq!(
        (output.status.code(), summary["pages"].as_u64(), summary["partial"].as_bool()),
        (Some(1), Some(1), Some(true))
    );
    assert!(!project.0.path().join("b.json").exists());
}

#[tokio::test]
async fn a_hanging_robots_txt_is_named_and_the_pages_are_still_read() {
    let site = site(&[("/", "/a"), ("/a", "")]).await;
    site.route("/robots.txt", Reply::never());
    let done = check(&site.url("/"), &["--timeout-ms", "3000"]).await;
    assert_eq!(done.outline(), "exit 0, 2 pages, warning crawler-unchecked 2");
    assert!(done.stderr.contains("robots.txt did not answer"), "{}", done.stderr);
}

#[rstest]
#[tokio::test]
async fn a_start_urls_folder_is_the_scope(#[values("/docs/", "/docs", "/docs/index.html")] start: &str) {
    let site = site(&[("/", ""), ("/a", ""), ("/docs/", "/docs/x /a"), ("/docs/x", ""), ("/docs/y", "")]).await;
    site.route("/docs", Reply::redirect("/docs/")).route("/docs/index.html", Reply::redirect("/docs/"));
    site.route("/robots.txt", Reply::of("text/plain", "Sitemap: /all.xml"));
    site.route("/all.xml", xml(listing(&site, "url", &["/", "/a"])));
    let done = check(&site.url(start), &[]).await;
    assert_eq!(done.outline(), "exit 0, 2 pages");
    assert_eq!(done.report()["summary"]["scope"], site.url("/docs/"));
    assert!(done.stderr.contains("Only the pages under"));

    site.route("/docs/sitemap.xml", xml(listing(&site, "url", &["/docs/y"])));
    assert_eq!(check(&site.url(start), &[]).await.outline(), "exit 0, 3 pages");
    site.route("/all.xml", xml(listing(&site, "url", &["/", "/a", "/docs/y", "/docs-old/z"])));
    assert_eq!(check(&site.url(start), &[]).await.outline(), "exit 0, 1 pages");
}

#[rstest]
#[tokio::test]
async fn one_shell_under_a_path_fails_once(#[values("/docs/", "/docs/sitemap.xml")] start: &str) {
    let site = site(&[]).await;
    site.route("/docs/sitemap.xml", xml(listing(&site, "url", &["/docs/", "/docs/x", "/docs/guide/y"])));
    let is_route = |seen: &urlmeta_testkit::Seen| seen.target.starts_with("/docs/") && !seen.target.contains('.');
    site.when(is_route, Reply::html(page(&site.url(""), "/docs/")));
    let done = check(&site.url(start), &[]).await;
    assert_eq!(done.outline(), "exit 1, 3 pages, error canonical-home 2");
    assert!(done.stdout.contains("single-page shell"));
}

#[rstest]
#[case("/", "exit 1, 1 pages, error local-address 1")]
#[case("/sitemap.xml", "exit 1, 0 pages, error local-address 1")]
#[tokio::test]
async fn a_sitemap_of_localhost_addresses_fails(#[case] start: &str, #[case] expected: &str) {
    let site = site(&[("/", "")]).await;
    site.route("/robots.txt", Reply::of("text/plain", "Sitemap: /sitemap.xml"));
    site.route("/sitemap.xml", xml(sitemap(&site.url_as("localhost", ""), &["/", "/a"])));
    assert_eq!(check(&site.url(start), &[]).await.outline(), expected);
}

#[tokio::test]
async fn a_dead_link_names_a_page_that_has_it_and_cloudflares_is_none() {
    let site = site(&[("/", "/a /cdn-cgi/l/email-protection#0a"), ("/a", "/gone")]).await;
    assert_eq!(check(&site.url("/"), &[]).await.outline(), "exit 1, 3 pages, error page-unreachable 1");
    for format in ["text", "json", "csv", "junit", "markdown", "html"] {
        let report = run(&mut urlmeta(&["check", &site.url("/"), "--format", format]), b"").await.stdout;
        let after_dead_page = report.split_once(&site.url("/gone")).unwrap().1;
        assert!(after_dead_page.contains(&site.url("/a")) && report.contains("linked"), "{report}");
    }
}

#[tokio::test]
async fn an_atom_feed_is_a_sitemap() {
    let site = site(&[("/a", "")]).await;
    let feed = format!("<feed><entry><link href='{}'/></entry></feed>", site.url("/a"));
    site.route("/feed", Reply::of("application/atom+xml", feed));
    assert_eq!(check(&site.url("/feed"), &[]).await.outline(), "exit 0, 1 pages");
}

#[rstest]
#[tokio::test]
async fn a_passing_fault_is_tried_again(
    #[values(Reply::status(503), Reply::status(502), Reply::raw(""))] fault: Reply,
    #[values("/card.png", "/a")] path: &'static str,
) {
    let site = site(&[("/", "/a"), ("/a", "")]).await;
    let mut is_first = true;
    site.when(move |seen| seen.target == path && std::mem::take(&mut is_first), fault);
    assert_eq!(check(&site.url("/"), &[]).await.outline(), "exit 0, 2 pages");
}

#[rstest]
#[tokio::test]
async fn a_site_that_is_always_busy_is_given_up_on(
    #[values(Reply::status(429), Reply::status(429).header("retry-after", "1"))] busy: Reply,
) {
    let site = site(&[]).await;
    let paths: Vec<String> = (0..500).map(|number| format!("/page/{number}")).collect();
    site.route("/s.xml", xml(listing(&site, "url", &paths.iter().map(String::as_str).collect::<Vec<_>>())));
    site.when(|seen| seen.target.starts_with("/page/"), busy);
    let done = check(&site.url("/s.xml"), &[]).await;
    assert_eq!(done.outline(), "exit 1, 25 pages, error page-unreachable 25");
    assert_eq!(done.report()["summary"]["stoppedBy"], "site-down");
    assert!(site.seen().len() < 100, "{}", site.seen().len());
}

#[tokio::test]
async fn a_baseline_holds_paths_wherever_the_target_redirects() {
    let project = Project::with_pages(&[]);
    let broken = async || {
        let site = site(&[("/", "")]).await;
        site.route("/card.png", Reply::status(404));
        site
    };
    let (www, other) = (broken().await, broken().await);
    let apex = Site::serving(Reply::redirect(www.url("/"))).await;
    project.run(&[&apex.url("/"), "--baseline", "b.json", "--update-baseline"]).await;
    assert!(!project.read("b.json").contains("127.0.0.1"));
    assert_eq!(project.run(&[&other.url("/"), "--baseline", "b.json"]).await.status, 0);

    // The first release stored such pages by their whole address.
    project.write("b.json", project.read("b.json").replace("\"/\"", &format!("\"{}\"", www.url("/"))));
    assert_eq!(project.run(&[&apex.url("/"), "--baseline", "b.json"]).await.status, 0);
}
