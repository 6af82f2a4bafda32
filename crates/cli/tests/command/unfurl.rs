//! `urlmeta unfurl` and `urlmeta key`.

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use urlmeta_testkit::{Reply, Site, send};

use crate::{run, urlmeta};

#[tokio::test]
async fn a_new_key_gets_the_commands_card_from_a_private_server_that_logs_only_its_name() {
    let made = run(&mut urlmeta(&["key", "chat", "--requests", "7"]), b"").await.stdout;
    let ["Key:", key, "Entry:", entry] = made.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{made}") };
    let variables = [("PORT", "0"), ("API_KEYS", entry), ("REQUIRE_API_KEY", "true")];
    let mut server = urlmeta(&["serve", "--allow-private"]).envs(variables).spawn().unwrap();
    let mut log = BufReader::new(server.stdout.take().unwrap()).lines();
    let listening: Value = serde_json::from_str(&log.next_line().await.unwrap().unwrap()).unwrap();
    let address = format!("127.0.0.1:{}", listening["port"]).parse().unwrap();

    let site = Site::serving(Reply::html("<html lang=de><title>Gezeiten</title>")).await;
    let line = format!("GET /unfurl?url={}", site.url("/"));
    let mut answer = send(address, &line, &[("x-api-key", key)], "").await.unwrap();
    assert_eq!(answer.header("ratelimit-limit"), "7");
    let printed = run(&mut urlmeta(&["unfurl", &site.url("/")]), b"").await;
    let card: Value = serde_json::from_str(&printed.stdout).unwrap();
    answer.json["fetchedAt"] = card["fetchedAt"].clone();
    assert_eq!((printed.status, &card, &card["title"]), (0, &answer.json, &"Gezeiten".into()));

    loop {
        let line = log.next_line().await.unwrap().unwrap();
        assert!(!line.contains(key));
        if line.contains("answered") {
            return assert!(line.contains(r#""apiKey":"chat""#), "{line}");
        }
    }
}

#[tokio::test]
async fn a_failed_link_and_a_bad_name_have_their_exit_statuses() {
    let failed = run(&mut urlmeta(&["unfurl", "not a url"]), b"").await;
    assert!(failed.status == 1 && failed.stdout.contains("INVALID_URL"), "{}", failed.stdout);
    let refused = run(&mut urlmeta(&["key", "a:b"]), b"").await;
    assert!(refused.status == 2 && refused.stdout.is_empty() && refused.stderr.contains("the name"));
}

#[tokio::test]
async fn a_card_is_no_command_to_a_ci_runner() {
    let site = Site::serving(Reply::html("<title>Tides ##[error]a</title>")).await;
    let printed = run(&mut urlmeta(&["unfurl", &site.url("/")]), b"").await.stdout;
    assert!(!printed.contains("##["), "{printed}");
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["title"], "Tides ##[error]a");
}
