//! 200 clients at once on `urlmeta serve`, with bad origins and slow clients mixed in.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use urlmeta_testkit::{Reply, Site, send};

use crate::table::Target::AtMost;
use crate::table::{Table, median, millis, rounded};
use crate::{articles, process};

const CLIENTS: u8 = 200;
const SLOW_CLIENTS: usize = 20;
const DURATION: Duration = Duration::from_secs(60);
const PAGES: usize = 50;
/// Far longer than any answer or timeout of the server's.
const GIVE_UP: Duration = Duration::from_secs(30);
const BAD_ORIGINS: [(&str, &str); 4] =
    [("/never", "TIMEOUT"), ("/dripping", "TIMEOUT"), ("/reset", "NETWORK_ERROR"), ("/endless", "RESPONSE_TOO_LARGE")];

#[derive(Default)]
struct Seen {
    answered: usize,
    wrong: usize,
    /// How long each 503 took.
    refusals: Vec<f64>,
}

pub async fn measure(table: &mut Table) -> Result<()> {
    let server = process::serve(process::cores(), &[("FETCH_TIMEOUT_MS", "3000")]).await;
    let sites = start_sites().await;
    let end = Instant::now() + DURATION;
    let id = server.process_id();
    let idle_descriptors = process::descriptors(id)?;
    let watch = async {
        let mut samples = Vec::new();
        while Instant::now() < end {
            let start = Instant::now();
            ensure!(send(server.address, "GET /health", &[], "").await?.status == 200, "/health failed");
            samples.push([millis(start.elapsed()), process::resident_megabytes(id)?, process::descriptors(id)? as f64]);
            sleep(Duration::from_millis(100)).await;
        }
        Ok(samples)
    };
    let clients = join_all(sites.iter().enumerate().map(|(number, site)| client(number, server.address, site, end)));
    let slow = join_all((0..SLOW_CLIENTS).map(|number| slow_client(number, server.address)));
    let (clients, slow, samples) = tokio::join!(clients, slow, watch);
    let samples = samples?;

    let refusals: Vec<f64> = clients.iter().flat_map(|seen| seen.refusals.clone()).collect();
    let answered: usize = clients.iter().map(|seen| seen.answered).sum();
    ensure!(!refusals.is_empty(), "the load never reached the server's bound");
    table.fact(
        "Load for 60 s",
        format!(
            "{answered} answers; {} quick 503s, in a median {} ms",
            refusals.len(),
            rounded(median(refusals.clone()))
        ),
    );
    table.goal("Wrong or lost answers", clients.iter().map(|seen| seen.wrong).sum::<usize>() as f64, "", AtMost(0.0));
    let mut health: Vec<f64> = samples.iter().map(|sample| sample[0]).collect();
    health.sort_by(f64::total_cmp);
    table.goal("/health at the 99th percentile", health[health.len() * 99 / 100], " ms", AtMost(100.0));
    table.goal("The longest that a slow client was kept", slow.into_iter().fold(0.0, f64::max), " s", AtMost(12.0));
    let third = |index: usize, column: usize| {
        median(
            samples
                .chunks(samples.len().div_ceil(3))
                .nth(index)
                .unwrap_or_default()
                .iter()
                .map(|sample| sample[column])
                .collect(),
        )
    };
    for (column, name, unit) in [(1, "Memory", " MB"), (2, "Descriptors", "")] {
        let (middle, last) = (third(1, column), third(2, column));
        table.goal(
            &format!("{name} in the last third ({}{unit}) against the middle one", rounded(last)),
            last / middle,
            "×",
            AtMost(1.2),
        );
    }
    sleep(Duration::from_secs(5)).await;
    table.goal(
        "Descriptors left open afterwards",
        process::descriptors(id)?.saturating_sub(idle_descriptors) as f64,
        "",
        AtMost(0.0),
    );
    Ok(())
}

/// A site for each client, because the server's limit for one host holds across requests.
async fn start_sites() -> Vec<Site> {
    let mut routes = vec![
        ("/never".to_owned(), Reply::never()),
        ("/dripping".to_owned(), Reply::html(articles::article(0, 5000)).dripping()),
        ("/reset".to_owned(), Reply::html("<title>Half").cut_short()),
        ("/endless".to_owned(), Reply::html("").endless("<p>More</p>".repeat(1000))),
    ];
    for number in 0..PAGES {
        let delay = Duration::from_millis(20 * number as u64);
        routes.push((format!("/{number}"), Reply::html(articles::article(number, 50_000)).after(delay)));
    }
    let sites = join_all((1..=CLIENTS).map(|host| Site::at(host, 0))).await;
    for site in &sites {
        for (path, reply) in &routes {
            site.route(path, reply.clone());
        }
    }
    sites
}

/// Asks for two pages and, every other time, a bad origin; and checks each result.
async fn client(number: usize, server: SocketAddr, site: &Site, end: Instant) -> Seen {
    let mut seen = Seen::default();
    for turn in (number..).take_while(|_| Instant::now() < end) {
        let mut expected: Vec<(String, &str, Value)> = [turn, turn * 7 + number]
            .map(|page| {
                (site.url(&format!("/{}", page % PAGES)), "/title", format!("Harbour notes {}", page % PAGES).into())
            })
            .into();
        expected.extend(BAD_ORIGINS.get(turn % 8).map(|(path, code)| (site.url(path), "/error/code", (*code).into())));
        let request =
            json!({"urls": expected.iter().map(|(url, ..)| url).collect::<Vec<_>>(), "probeImage": false}).to_string();
        let start = Instant::now();
        match timeout(GIVE_UP, send(server, "POST /fetch-metadata", &[], &request)).await {
            Ok(Ok(answer)) if answer.status == 503 && answer.header("retry-after") == "2" => {
                seen.refusals.push(millis(start.elapsed()));
                // Sooner than it was asked to, as some clients do.
                sleep(Duration::from_millis(200)).await;
            }
            Ok(Ok(answer)) if answer.status == 200 => {
                let is_right = |(index, (url, pointer, value)): (usize, &(String, &str, Value))| {
                    let result = &answer.json["results"][index];
                    result["url"] == **url && result.pointer(pointer) == Some(value)
                };
                seen.answered += 1;
                seen.wrong += usize::from(!expected.iter().enumerate().all(is_right));
            }
            _ => seen.wrong += 1,
        }
    }
    seen
}

/// Stops in its headers or its body. Returns the seconds until the server gave up on it.
async fn slow_client(number: usize, server: SocketAddr) -> f64 {
    let opening = [
        "POST /fetch-metadata HTTP/1.1\r\nhost: a",
        "POST /fetch-metadata HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n{",
    ][number % 2];
    let start = Instant::now();
    let wait = async {
        let mut socket = TcpStream::connect(server).await?;
        socket.write_all(opening.as_bytes()).await?;
        socket.read_to_end(&mut Vec::new()).await
    };
    let _ = timeout(GIVE_UP, wait).await;
    start.elapsed().as_secs_f64()
}
