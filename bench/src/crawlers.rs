//! What the crawler check adds to `urlmeta inspect` against a slow host: whole processes, from start to exit.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::process::Command;
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};

use crate::process;
use crate::table::Target::AtMost;
use crate::table::{Table, median, millis, rounded};

const DELAY: Duration = Duration::from_millis(300);
const ROUNDS: usize = 5;

pub async fn measure(table: &mut Table) -> Result<()> {
    let site = site().await;
    let (mut plain, mut as_crawlers) = (Vec::new(), Vec::new());
    let mut requests = 0;
    for _ in 0..ROUNDS {
        plain.push(inspect_ms(&site, &["--no-as-crawlers"]).await?);
        let before = site.seen().len();
        as_crawlers.push(inspect_ms(&site, &[]).await?);
        requests = site.seen().len() - before;
    }
    let has_crawled =
        site.seen().iter().any(|seen| seen.target == "/card.png" && seen.headers["user-agent"].contains("Twitterbot"));
    ensure!(has_crawled, "no crawler asked for the image");

    let plain_ms = median(plain);
    let measure =
        format!("`urlmeta inspect` on a host of 300 ms, against {} ms without the crawler check", rounded(plain_ms));
    table.goal(&measure, median(as_crawlers) / plain_ms, "×", AtMost(2.0));
    table.fact("Its requests", format!("{requests}, at most {} at a time", site.most_at_once()));
    Ok(())
}

async fn site() -> Site {
    let site = Site::start().await;
    for path in ["/", "/post"] {
        let metas =
            [("og:title", format!("Tides at {path}")), ("og:url", site.url(path)), ("og:image", site.url("/card.png"))];
        let html = metas.map(|(key, value)| format!("<meta property='{key}' content='{value}'>")).concat();
        site.route(path, Reply::html(html).after(DELAY));
    }
    site.route("/card.png", Reply::of("image/png", png(1200, 630, 50_000)).after(DELAY));
    site.route("/robots.txt", Reply::of("text/plain", "User-agent: *\nDisallow: /admin/").after(DELAY));
    site
}

async fn inspect_ms(site: &Site, flags: &[&str]) -> Result<f64> {
    let start = Instant::now();
    let output = Command::new(process::urlmeta()).args(["inspect", &site.url("/post")]).args(flags).output().await?;
    ensure!(output.status.success(), "it failed: {}", String::from_utf8_lossy(&output.stdout));
    Ok(millis(start.elapsed()))
}
