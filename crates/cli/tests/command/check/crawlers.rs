//! The crawler check of a live site, and the pages that robots.txt closes.

use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Seen, Site};

use super::live::{check, xml};
use super::{Project, page, sitemap};

const PATHS: [&str; 5] = ["/", "/a", "/b", "/c", "/d"];
/// Of the default platforms' crawlers, those that Next.js knows. The names of Telegram's and iMessage's hold Twitter's.
const KNOWN_TO_NEXT: [&str; 6] =
    ["facebookexternalhit", "twitterbot", "linkedinbot", "slackbot", "discordbot", "whatsapp"];

async fn site() -> Site {
    let site = Site::start().await;
    for path in PATHS {
        site.route(path, Reply::html(page(&site.url(""), path)));
    }
    site.route("/card.png", Reply::of("image/png", png(1200, 630, 900)));
    site.route("/sitemap.xml", xml(sitemap(&site.url(""), &PATHS)));
    site
}

fn is_from(seen: &Seen, agent: &str) -> bool {
    seen.headers["user-agent"].to_lowercase().contains(agent)
}

/// How often a crawler asked for a page.
fn visits(site: &Site, agent: &str) -> usize {
    site.seen().iter().filter(|seen| is_from(seen, agent) && PATHS.contains(&seen.target.as_str())).count()
}

fn late(site: &Site, path: &str) -> String {
    format!("<head></head><body><p>{}</p>{}", "Tides. ".repeat(6000), page(&site.url(""), path))
}

async fn outline(site: &Site, flags: &[&str]) -> String {
    check(&site.url("/sitemap.xml"), flags).await.outline()
}

#[tokio::test]
async fn the_crawlers_ask_for_the_first_page_or_for_all_or_for_none() {
    let site = site().await;
    site.when(|seen| is_from(seen, "linkedinbot"), Reply::status(403));
    assert_eq!(outline(&site, &["--no-as-crawlers"]).await, "exit 0, 5 pages");
    assert_eq!(outline(&site, &[]).await, "exit 1, 5 pages, error crawler-refused 1");
    assert_eq!((visits(&site, "linkedinbot"), site.most_at_once() <= 5), (1, true));
    assert_eq!(outline(&site, &["--as-crawlers"]).await, "exit 1, 5 pages, error crawler-refused 5");

    let project = Project::with_pages(&["/"]);
    project.check(&["--as-crawlers"]).await.assert_refused(2, "cannot check a folder");
    for settings in ["as-crawlers = false", "[[ignore]]\nrule = 'crawler-refused'"] {
        project.write("urlmeta.toml", settings);
        assert_eq!(project.run(&[&site.url("/sitemap.xml")]).await.status, 0, "{settings}");
    }
}

#[tokio::test]
async fn one_sample_settles_streamed_tags_and_hides_no_other_fault() {
    let site = site().await;
    for path in &PATHS[1..] {
        let is_known =
            move |seen: &Seen| seen.target == *path && KNOWN_TO_NEXT.iter().any(|agent| is_from(seen, agent));
        site.when(is_known, Reply::html(page(&site.url(""), path))).route(path, Reply::html(late(&site, path)));
    }
    let done = check(&site.url("/sitemap.xml"), &[]).await;
    assert_eq!((done.outline().as_str(), visits(&site, "whatsapp")), ("exit 0, 5 pages", 2));
    assert_eq!(done.report()["summary"]["lowestPreviewScore"], 100);

    site.route("/card.png", Reply::of("image/png", png(1200, 630, 700_000)));
    assert_eq!(outline(&site, &["-p", "whatsapp"]).await, "exit 1, 5 pages, error image-too-heavy 5");
}

#[tokio::test]
async fn tags_that_are_late_for_the_crawlers_too_stay_a_finding() {
    let site = site().await;
    for path in &PATHS[1..] {
        site.route(path, Reply::html(late(&site, path)));
    }
    assert_eq!(outline(&site, &[]).await, "exit 1, 5 pages, error tags-too-late 4");
}

#[tokio::test]
async fn pages_that_are_prerendered_for_crawlers_are_judged_as_those_get_them() {
    let site = site().await;
    for path in PATHS {
        let is_crawler = move |seen: &Seen| seen.target == path && !is_from(seen, "link preview check");
        let tags = page(&site.url(""), path).replace("card.png", if path == "/d" { "gone.png" } else { "card.png" });
        site.when(is_crawler, Reply::html(tags));
        site.route(path, Reply::html("<title>Notes</title><div id=root></div><script src=/app.js></script>"));
    }
    let report = check(&site.url("/sitemap.xml"), &[]).await.report();
    let findings = report["findings"].as_array().unwrap().iter().filter(|found| found["impact"] != "cosmetic");
    assert_eq!(
        findings.map(|found| format!("{} {}", found["rule"], found["count"])).collect::<Vec<_>>(),
        ["\"image-broken\" 1"]
    );
}

#[tokio::test]
async fn a_listed_page_that_robots_txt_closes_is_a_finding_and_is_not_requested() {
    let site = site().await;
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: *\nDisallow: /a\nDisallow: /b"));
    assert_eq!(outline(&site, &["--as-crawlers"]).await, "exit 1, 5 pages, error robots-blocked 2");
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: urlmeta\nDisallow: /a\nDisallow: /b"));
    assert_eq!(outline(&site, &[]).await, "exit 0, 3 pages");
    assert!(site.seen().iter().all(|seen| seen.target != "/a" && seen.target != "/b"));
}
