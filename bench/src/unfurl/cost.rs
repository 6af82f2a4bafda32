//! The server's CPU time for a hit, for a miss and for `/fetch-metadata`, on one page.

use anyhow::{Result, ensure};
use urlmeta_emulation::Server;
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site, send};

use super::request::card;
use crate::table::Target::AtMost;
use crate::table::{Table, median, rounded};
use crate::{articles, process};

/// As real pages are on average.
const PAGE_BYTES: usize = 155_000;
const ROUNDS: usize = 5;
/// The system counts CPU time in hundredths of a second, so each round takes about this much of it.
const ROUND_SECONDS: f64 = 0.6;
const REQUESTS_AT_A_TIME: usize = 20;

#[derive(Clone, Copy)]
enum Request {
    Metadata,
    Miss,
    /// The site's icon is not known yet, as for the first of its links.
    MissWithIcon,
    Hit,
}

struct Trial {
    server: Server,
    site: Site,
    sent: usize,
}

pub async fn measure(table: &mut Table) -> Result<()> {
    let mut trial = Trial::start().await?;
    let mut rounds = Vec::new();
    // In rounds, so that a busy spell of the machine's falls on all four alike.
    for _ in 0..ROUNDS {
        rounds.push([
            trial.cpu_ms(Request::Metadata).await?,
            trial.cpu_ms(Request::Miss).await?,
            trial.cpu_ms(Request::MissWithIcon).await?,
            trial.cpu_ms(Request::Hit).await?,
        ]);
    }
    let of_rounds = |value: fn(&[f64; 4]) -> f64| median(rounds.iter().map(value).collect());
    let [metadata, miss, hit] = [of_rounds(|ms| ms[0]), of_rounds(|ms| ms[1]), of_rounds(|ms| ms[3])].map(rounded);
    table.fact("CPU time of /fetch-metadata, an /unfurl miss and a hit", format!("{metadata}, {miss} and {hit} ms"));
    table.goal("An /unfurl hit against a miss", of_rounds(|ms| ms[3] / ms[1]), "×", AtMost(0.2));
    table.goal("A miss against /fetch-metadata", of_rounds(|ms| ms[1] / ms[0]), "×", AtMost(1.3));
    table.goal("The same where the site's icon is new too", of_rounds(|ms| ms[2] / ms[0]), "×", AtMost(1.3));
    Ok(())
}

impl Trial {
    async fn start() -> Result<Self> {
        let site = Site::start().await;
        let article = articles::article(0, PAGE_BYTES).replace(articles::ORIGIN, &site.url(""));
        let with_icon =
            |href: &str| Reply::html(article.replacen("<title>", &format!("<link rel=icon href={href}><title>"), 1));
        site.route("/cards/0.png", Reply::of("image/png", png(1200, 630, 60_000)));
        site.route("/page", with_icon("/icon.png"));
        // A relative address, so that each of these folders has an icon of its own.
        site.when(|seen| seen.target.ends_with("/own"), with_icon("icon.png"));
        site.when(|seen| seen.target.ends_with("/icon.png"), Reply::of("image/png", png(96, 96, 3000)));
        let server = process::serve(1, &[]).await;
        card(&server, &site.url("/page"), "fwd").await?;
        Ok(Self { server, site, sent: 0 })
    }

    /// For one request.
    async fn cpu_ms(&mut self, request: Request) -> Result<f64> {
        let id = self.server.process_id();
        let start = process::cpu_seconds(id)?;
        let mut count = 0;
        loop {
            for _ in 0..REQUESTS_AT_A_TIME {
                self.send(request).await?;
            }
            count += REQUESTS_AT_A_TIME;
            let seconds = process::cpu_seconds(id)? - start;
            if seconds >= ROUND_SECONDS {
                return Ok(1000.0 * seconds / count as f64);
            }
        }
    }

    async fn send(&mut self, request: Request) -> Result<()> {
        self.sent += 1;
        let new_link = self.site.url(&format!("/page?{}", self.sent));
        let card = match request {
            Request::Metadata => {
                let answer = send(self.server.address, &format!("GET /fetch-metadata?url={new_link}"), &[], "").await?;
                ensure!(answer.json["results"][0]["audit"]["image"]["width"] == 1200, "the answer was {}", answer.json);
                return Ok(());
            }
            Request::Miss => card(&self.server, &new_link, "fwd").await?,
            Request::MissWithIcon => card(&self.server, &self.site.url(&format!("/{}/own", self.sent)), "fwd").await?,
            Request::Hit => card(&self.server, &self.site.url("/page"), "hit").await?,
        };
        ensure!(card["image"]["width"] == 1200 && card["icon"]["width"] == 96, "the card was {card}");
        Ok(())
    }
}
