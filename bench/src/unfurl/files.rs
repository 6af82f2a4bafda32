//! PDFs and images that are built to cost as much as they can, tried on the release binary over loopback.

use std::io::{self, Read};
use std::time::Instant;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use urlmeta_emulation::Server;
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site};

use super::request::card;
use crate::hostile::{self, PAGE_BYTES};
use crate::stalls::streams;
use crate::table::Target::AtMost;
use crate::table::{Table, Worst, millis, rounded};
use crate::{articles, process};

const RUNS: usize = 7;
const AT_ONCE: usize = 20;
/// Just within what is read of a PDF.
const FILE_BYTES: usize = PAGE_BYTES - 4096;
/// How many times its size a bomb expands to.
const BOMB_RATIO: u64 = 128;
const PDF: &str = "application/pdf";
const OBJECT_STREAM: &[u8] = b"%PDF-1.5\n1 0 obj<</Type/ObjStm/First 4/Filter/FlateDecode>>stream\n";

/// A name, a media type, how the file starts, and what it then repeats.
const REPEATED: [(&str, &str, &[u8], &[u8]); 17] = [
    ("PDF, nested lists", PDF, b"%PDF-1.4\n1 0 obj<</A", b"["),
    ("PDF, nested dictionaries", PDF, b"%PDF-1.4\n1 0 obj", b"<</A"),
    ("PDF, entries", PDF, b"%PDF-1.4\n1 0 obj<<", b"/N 1"),
    ("PDF, numbers", PDF, b"%PDF-1.4\n1 0 obj<</A[", b"1 "),
    ("PDF, an open string", PDF, b"%PDF-1.4\n1 0 obj<</Title", b"(\\"),
    ("PDF, titles", PDF, b"%PDF-1.4\n", b"1 0 obj<</Title(\\376\\377\\000a\\000a\\000a)/Author(\x80\x9f\x9f)>>"),
    ("PDF, keywords", PDF, b"%PDF-1.4\n", b"obj"),
    ("PDF, trailers", PDF, b"%PDF-1.4\n", b"trailer<</Info 1 0 R/Root 1 0 R>>                    "),
    ("PDF, open streams", PDF, b"%PDF-1.4\n", b"1 0 obj<<>>stream\n"),
    ("PDF, objects at one offset", PDF, b"%PDF-1.5\n1 0 obj<</Type/ObjStm/First 100000>>stream\n", b"1 0 "),
    ("PDF, comments", PDF, b"%PDF-1.4\n1 0 obj<</A 1 1", b"%\n"),
    ("JPEG, empty segments", "image/jpeg", b"\xFF\xD8", b"\xFF\xE0\x00\x02"),
    ("JPEG, padding", "image/jpeg", b"\xFF\xD8", b"\xFF"),
    ("AVIF, empty boxes", "image/avif", b"\0\0\0\x10ftypavif\0\0\0\0", b"\0\0\0\x08free"),
    ("GIF, extensions", "image/gif", b"GIF89a\0\0\0\0\0\0\0", b"\x21\xFE\x01x\0"),
    ("SVG, attributes", "image/svg+xml", b"<svg ", b"a=1 "),
    ("SVG, comments", "image/svg+xml", b"", b"<!---->"),
];

pub async fn measure(table: &mut Table) -> Result<()> {
    let ordinary = Site::start().await;
    ordinary.route("/", Reply::html(hostile::largest_article(0).replace(articles::ORIGIN, &ordinary.url(""))));
    let ordinary_ms = quickest_ms(&start_server().await, &ordinary).await?;

    let [mut cost, mut growth, mut memory] = [(); 3].map(|()| Worst::default());
    let files: Vec<_> = recipes(FILE_BYTES).into_iter().zip(recipes(FILE_BYTES / 10)).collect();
    let count = files.len();
    for ((name, whole), (_, tenth)) in files {
        let server = start_server().await;
        let site = Site::serving(whole).await;
        let whole_ms = quickest_ms(&server, &site).await.with_context(|| name.clone())?;
        let tenth_ms = quickest_ms(&server, &Site::serving(tenth).await).await?;
        let links: Vec<String> = (0..AT_ONCE).map(|number| site.url(&format!("/?{number}"))).collect();
        try_join_all(links.iter().map(|link| card(&server, link, "fwd"))).await?;
        let megabytes = process::peak_megabytes(server.process_id())?;
        eprintln!(
            "{name:44} {:>6} ms {:5.1}× an ordinary page, {megabytes:3.0} MB",
            rounded(whole_ms),
            whole_ms / ordinary_ms
        );
        cost.note(&name, whole_ms / ordinary_ms);
        growth.note(&name, whole_ms / tenth_ms);
        memory.note(&name, megabytes);
    }
    table.worst(
        &format!("The worst of {count} hostile PDFs and images, against an ordinary page"),
        &cost,
        "×",
        AtMost(10.0),
    );
    table.worst("Their steepest growth at ten times the size", &growth, "×", AtMost(12.0));
    table.worst("Their peak memory, 20 at once", &memory, " MB", AtMost(128.0));
    Ok(())
}

async fn start_server() -> Server {
    process::serve(process::cores(), &[("FETCH_HOST_CONCURRENCY", "20"), ("UNFURL_CACHE_TTL_MS", "0")]).await
}

async fn quickest_ms(server: &Server, site: &Site) -> Result<f64> {
    let mut quickest = f64::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        card(server, &site.url("/"), "fwd").await?;
        quickest = quickest.min(millis(start.elapsed()));
    }
    Ok(quickest)
}

/// Each recipe's name, and its answer of about `bytes`.
fn recipes(bytes: usize) -> Vec<(String, Reply)> {
    let mut recipes = Vec::new();
    for (name, media_type, start, piece) in REPEATED {
        recipes.push((name.to_owned(), Reply::of(media_type, [start, &piece.repeat(bytes / piece.len())].concat())));
    }
    let filler = || io::repeat(b'[').take(BOMB_RATIO * bytes as u64);
    let object_bomb = compress("deflate", b"1 0 <</A".chain(filler()));
    recipes
        .push(("PDF, an object stream that is a bomb".into(), Reply::of(PDF, [OBJECT_STREAM, &object_bomb].concat())));
    for stream in streams::ALL.iter().filter(|stream| stream.encoding == "gzip" && stream.name.contains("blocks")) {
        // A zlib header in place of gzip's ten bytes.
        let file = [OBJECT_STREAM, b"\x78\x9C", &(stream.build)(bytes)[10..]].concat();
        recipes.push((format!("PDF, {}", stream.name), Reply::of(PDF, file)));
    }
    let starts =
        [("PDF", PDF, b"%PDF-1.4\n1 0 obj<</A".to_vec()), ("PNG", "image/png", png(u32::MAX >> 1, 1 << 30, 0))];
    for (name, media_type, start) in starts {
        let bomb = compress("zstd", start.as_slice().chain(filler()));
        recipes
            .push((format!("{name}, sent as a bomb"), Reply::of(media_type, bomb).header("content-encoding", "zstd")));
    }
    recipes
}
