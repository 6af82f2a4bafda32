//! The server's peak memory on one batch of 20 bad pages, all at once and with every part included.

use std::io::{self, Read};

use anyhow::Result;
use serde_json::json;
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site};

use crate::table::Table;
use crate::table::Target::AtMost;
use crate::{hostile, process};

const BOMB_BYTES: u64 = 512 << 20;

async fn peak(page: Reply, image: Option<Reply>) -> Result<f64> {
    let (server, site) =
        (process::serve(process::cores(), &[("FETCH_HOST_CONCURRENCY", "20")]).await, Site::serving(page).await);
    // There is no probe otherwise, as a hostile page names other hosts.
    let is_probed = image.map(|image| site.route("/a.png", image)).is_some();
    let request = json!({"urls": vec![site.url("/"); 20], "allowPartial": true, "probeImage": is_probed, "include": ["platforms", "details", "fix"]});
    process::inspect(&server, &request).await?;
    process::peak_megabytes(server.process_id())
}

pub async fn measure(table: &mut Table) -> Result<()> {
    let (mut pages, mut bombs) = (Vec::new(), Vec::new());
    for recipe in hostile::RECIPES {
        pages.push((
            peak(Reply::of("text/html", hostile::build(recipe, hostile::PAGE_BYTES)), None).await?,
            recipe.0.to_owned(),
        ));
    }
    for encoding in ["gzip", "br", "zstd"] {
        let bomb = |kind: &str, start: &[u8]| {
            Reply::of(kind, compress(encoding, start.chain(io::repeat(b' ').take(BOMB_BYTES))))
                .header("content-encoding", encoding)
        };
        let (page, image) =
            (bomb("text/html", b"<meta property=og:image content=/a.png>"), bomb("image/png", &png(1200, 630, 0)));
        bombs.push((peak(page.clone(), Some(image)).await?, format!("{encoding}, page and image")));
        // A sender that stops short keeps whatever it has made the server allocate.
        bombs.push((
            peak(
                Reply::html("<meta property=og:image content=/a.png>"),
                Some(bomb("image/png", b"\xFF\xD8").stalled()),
            )
            .await?,
            format!("{encoding}, stalled"),
        ));
    }
    for (kind, peaks) in [("hostile pages", pages), ("decompression bombs", bombs)] {
        peaks.iter().for_each(|(megabytes, name)| eprintln!("{name:32} {megabytes:5.0} MB"));
        if let Some((megabytes, name)) = peaks.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)) {
            table.goal(&format!("Peak memory on 20 {kind} ({name})"), megabytes, " MB", AtMost(128.0));
        }
    }
    Ok(())
}
