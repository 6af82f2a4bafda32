//! Requests that schemathesis generates from the server's own OpenAPI document.
#![cfg(unix)]

use urlmeta_emulation::{ALLOW_PRIVATE, Server};
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};
use xtask::shell::root;
use xtask::tools;

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn every_answer_keeps_to_the_document() {
    let server = Server::urlmeta(&[&ALLOW_PRIVATE[..], &[("RATE_LIMIT_MAX", "1000000000")]].concat()).await;
    let html = "<title>Notes</title><meta property=og:image content=/a.png><meta name=robots content=noindex>\
        <link rel=icon href=/a.png><link rel=alternate type=application/json+oembed href=/o>\
        <script type=application/ld+json>[{\"@type\": \"WebPage\"}]</script>";
    let site = Site::serving(Reply::html(html)).await;
    site.route("/moved", Reply::redirect("/"))
        .route("/a.png", Reply::of("image/png", png(300, 300, 900)))
        .route("/o", Reply::of("application/json", r#"{"type": "link"}"#));

    let scratch = tempfile::tempdir().unwrap();
    let run = (tokio::process::Command::new(tools::schemathesis().unwrap()))
        .args(["run", &format!("{}/openapi.json", server.url()), "--checks", "all", "--seed", "1", "--no-color"])
        // No route leads to another, and the search for such links crashes on a malformed address that a result echoes.
        .args(["--phases", "examples,coverage,fuzzing"])
        // On purpose, a null means the default, and an entry that is no string fails alone.
        .args(["--exclude-checks", "negative_data_rejection"])
        .args(["--max-examples", &std::env::var("EXAMPLES").unwrap_or("50".into())])
        .env("SCHEMATHESIS_HOOKS", root().join("xtask/tests/loopback_only.py"))
        .env("LOOPBACK_SITE", site.url(""))
        .env("NO_PROXY", "*")
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .current_dir(&scratch)
        .output()
        .await
        .unwrap();
    println!("{}{}", String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(run.status.success() && site.seen().iter().any(|seen| seen.target == "/o"));
}
