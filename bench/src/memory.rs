//! The server's peak memory: on one batch of 20 bad pages, and with as many large pages in flight as it takes.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;
use serde_json::json;
use tokio::time::sleep;
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site, send};

use crate::table::Target::AtMost;
use crate::table::{Table, Worst, rounded};
use crate::{hostile, process};

const BOMB_BYTES: u64 = 512 << 20;
const BATCH: usize = 20;
const URLS_IN_FLIGHT: usize = 400;
/// Enough that no URL waits for the limit of five requests to a host.
const HOSTS: u8 = 100;
/// How long the server has to give its memory back.
const SETTLING_TIME: Duration = Duration::from_secs(15);
const MAX_TIMES_IDLE: f64 = 1.5;
const NAMES_AN_IMAGE: &[u8] = b"<meta property=og:image content=/a.png>";

pub async fn measure(table: &mut Table) -> Result<()> {
    let mut pages = Worst::default();
    for (name, page) in hostile::pages(hostile::PAGE_BYTES) {
        try_batch(name, Reply::of("text/html", page), None, &mut pages).await?;
    }
    table.worst("Peak memory on 20 hostile pages", &pages, " MB", AtMost(128.0));

    let mut bombs = Worst::default();
    for encoding in ["gzip", "br", "zstd"] {
        let bomb = |kind: &str, start: &[u8]| {
            let body = compress(encoding, start.chain(io::repeat(b' ').take(BOMB_BYTES)));
            Reply::of(kind, body).header("content-encoding", encoding)
        };
        let page = bomb("text/html", NAMES_AN_IMAGE);
        let image = bomb("image/png", &png(1200, 630, 0));
        try_batch(&format!("{encoding}, page and image"), page, Some(image), &mut bombs).await?;
        // A sender that stops short keeps whatever it has made the server allocate.
        let stalled = bomb("image/png", b"\xFF\xD8").stalled();
        try_batch(&format!("{encoding}, stalled"), Reply::html(NAMES_AN_IMAGE), Some(stalled), &mut bombs).await?;
    }
    table.worst("Peak memory on 20 decompression bombs", &bombs, " MB", AtMost(128.0));
    at_full_capacity(table).await
}

/// Asks a fresh server for the page 20 times at once, with every part included.
async fn try_batch(name: &str, page: Reply, image: Option<Reply>, worst: &mut Worst) -> Result<()> {
    let server = process::serve(process::cores(), &[("FETCH_HOST_CONCURRENCY", "20")]).await;
    let site = Site::serving(page).await;
    // There is no probe otherwise, as a hostile page names other hosts.
    let is_probed = image.is_some();
    if let Some(image) = image {
        site.route("/a.png", image);
    }
    let request = json!({
        "urls": vec![site.url("/"); BATCH],
        "allowPartial": true,
        "probeImage": is_probed,
        "include": ["platforms", "details", "fix"],
    });
    process::inspect(&server, &request).await?;
    let megabytes = process::peak_megabytes(server.process_id())?;
    eprintln!("{name:36} {megabytes:5.0} MB");
    worst.note(name, megabytes);
    Ok(())
}

async fn at_full_capacity(table: &mut Table) -> Result<()> {
    let server = process::serve(process::cores(), &[]).await;
    let id = server.process_id();
    let small = Site::serving(Reply::html("<title>Notes</title>")).await;
    process::inspect(&server, &json!({"urls": [small.url("/")]})).await?;
    let idle = process::resident_megabytes(id)?;

    // The delay lets every request arrive before the first page does.
    let page = Reply::html(hostile::largest_article(0)).after(Duration::from_millis(300));
    let sites = join_all((1..=HOSTS).map(|host| Site::at(host, 0))).await;
    for site in &sites {
        site.route("/", page.clone());
    }
    let urls: Vec<String> =
        (0..URLS_IN_FLIGHT).map(|number| sites[number % sites.len()].url(&format!("/?{number}"))).collect();
    let requests: Vec<String> =
        urls.chunks(BATCH).map(|batch| json!({"urls": batch, "probeImage": false}).to_string()).collect();
    let mut read = 0;
    for answer in join_all(requests.iter().map(|body| send(server.address, "POST /fetch-metadata", &[], body))).await {
        let answer = answer?;
        let results = answer.json["results"].as_array().into_iter().flatten();
        read += results.filter(|result| result["title"] == "Harbour notes 0").count();
    }
    table.goal("Peak memory with 400 pages of 2 MB in flight", process::peak_megabytes(id)?, " MB", AtMost(256.0));
    table.goal("Those of them that were not read", (URLS_IN_FLIGHT - read) as f64, "", AtMost(0.0));

    let end = Instant::now() + SETTLING_TIME;
    let mut after = process::resident_megabytes(id)?;
    while after > MAX_TIMES_IDLE * idle && Instant::now() < end {
        sleep(Duration::from_millis(250)).await;
        after = process::resident_megabytes(id)?;
    }
    let measure = format!("Memory within 15 s of that, against the idle server's {} MB", rounded(idle));
    table.goal(&measure, after / idle, "×", AtMost(MAX_TIMES_IDLE));
    Ok(())
}
