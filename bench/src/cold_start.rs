//! From the first invocation to its answer, under the Lambda emulator.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;
use urlmeta_emulation::{ALLOW_PRIVATE, Database, Function, posting};
use urlmeta_testkit::{Reply, Site};
use xtask::shell::{Run, command, root};

use crate::articles;
use crate::table::Target::AtMost;
use crate::table::{Table, median, millis, rounded};

const STARTS: usize = 11;

pub async fn measure(table: &mut Table) -> Result<()> {
    let site = Site::serving(Reply::html(articles::article(1, 150_000))).await;
    let database = Database::start().await;
    let event = posting(json!({"urls": [site.url("/")], "probeImage": false}));
    let time = async |bootstrap: &Path, variables: &[(&str, &str)]| {
        let mut times = Vec::new();
        for _ in 0..STARTS {
            let function = Function::from_bootstrap(bootstrap, variables).await;
            let start = Instant::now();
            let answer = function.invoke(&event).await;
            times.push(millis(start.elapsed()));
            ensure!(answer["body"].as_str().is_some_and(|body| body.contains("Harbour notes 1")), "{answer}");
            ensure!(!function.0.log().contains("RateLimitFallback"), "the table was not reached");
        }
        Ok(median(times))
    };
    let own = time(&Function::built("Metadata"), &[&ALLOW_PRIVATE[..], &database.variables()].concat()).await?;
    let node = time(&root().join("bench/peers/function.js"), &[]).await?;
    table.fact(
        "Cold start to first answer",
        format!("{} ms with DynamoDB; Node with open-graph-scraper {} ms", rounded(own), rounded(node)),
    );
    table.goal("Cold start against Node's", own / node, "×", AtMost(0.2));
    table.fact("Zip sizes", format!("metadata {} MB, health {} MB", zipped("Metadata")?, zipped("Health")?));
    Ok(())
}

fn zipped(name: &str) -> Result<String> {
    let archive = tempfile::NamedTempFile::new()?;
    command("python3", "-m zipfile -c").arg(archive.path()).arg(Function::built(name)).read()?;
    Ok(rounded(archive.path().metadata()?.len() as f64 / f64::from(1 << 20)))
}
