//! Cards and keys that instances share, against dynalite.

use std::io::Read;
use std::time::SystemTime;

use base64::prelude::*;
use serde_json::{Value, json};
use urlmeta_emulation::{ALLOW_PRIVATE, CACHE_TABLE, Database, Function, Server, event};
use urlmeta_testkit::{Answer, Reply, Site, send};

/// On a machine so busy that a table is slow, an instance rightly does without it, which proves nothing.
const TRIES: usize = 5;
/// The key `sesame`, with a quota of two.
const KEYS: &str = "chat:d0c04f4b1951e4aeaaec8223ed2039e542f3aae805a6fa7f6d794e5afff5d272:2";

async fn unfurl(server: &Server, url: &str) -> Answer {
    send(server.address, &format!("GET /unfurl?url={url}"), &[], "").await.unwrap()
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_second_instance_answers_from_the_firsts_card_and_counts_the_same_key() {
    for _ in 0..TRIES {
        let (database, site) = (Database::start().await, Site::serving(Reply::html("<title>Café 港</title>")).await);
        let variables = [&ALLOW_PRIVATE[..], &database.variables(), &[("API_KEYS", KEYS)]].concat();
        let (first, second) =
            (Function::start("Metadata", &variables).await, Function::start("Metadata", &variables).await);
        let mut event = event("unfurl");
        event["rawQueryString"] = format!("url={}", site.url("/")).into();
        event["headers"]["x-api-key"] = "sesame".into();
        let fetched = first.invoke(&event).await;
        let requests = site.seen().len();
        let (shared, refused) = (second.invoke(&event).await, first.invoke(&event).await);
        if (first.0.log() + &second.0.log()).contains("Fallback") {
            continue;
        }
        assert!(fetched["body"].as_str().unwrap().contains("Café 港"));
        assert_eq!((&shared["body"], site.seen().len()), (&fetched["body"], requests));
        assert!(shared["headers"]["cache-status"].as_str().unwrap().ends_with("detail=table"));
        assert_eq!(refused["statusCode"], 429);
        event["headers"]["x-api-key"] = "".into();
        assert_eq!(second.invoke(&event).await["headers"]["cache-status"], "urlmeta; fwd=uri-miss; stored");
        return;
    }
    panic!("the table never kept up");
}

/// The id is the SHA-256 of three lines: the key's hash, the link and the language. Format 1 lacked the first.
#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_stored_card_of_format_2_is_served_and_a_stale_damaged_or_older_one_is_not() {
    let card = json!({
        "ok": true, "url": "", "finalUrl": "", "kind": "page", "title": "Stored", "description": "", "siteName": "",
        "author": "", "publishedAt": "", "language": "", "color": "", "icon": null, "player": null, "price": null,
        "image": {"url": "", "alt": "", "width": 1, "height": null}, "file": null, "wall": null, "fetchedAt": "",
    });
    let (database, site) = (Database::start().await, Site::serving(Reply::html("<title>Fetched</title>")).await);
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap().as_millis();
    let id = |format: &str, owner: &str| {
        let hash = ring::digest::digest(&ring::digest::SHA256, format!("{owner}{}\n", site.url("/")).as_bytes());
        format!("{format}#{}", hex::encode(hash))
    };
    let cases = [
        (id("v1", ""), card.to_string(), now + 600_000, "Fetched"),
        (id("v2", "\n"), card.to_string(), now + 600_000, "Stored"),
        (id("v2", "\n"), card.to_string(), now, "Fetched"),
        (id("v2", "\n"), "{".into(), now + 600_000, "Fetched"),
    ];
    for (id, card, stale_at, title) in cases {
        let item = json!({
            "id": {"S": id}, "card": {"S": card},
            "fetchedAt": {"N": now.to_string()}, "staleAt": {"N": stale_at.to_string()}, "expiresAt": {"N": "9000000000"},
        });
        let mut answered = Value::Null;
        for _ in 0..TRIES {
            database.call("PutItem", json!({"TableName": CACHE_TABLE, "Item": item})).await;
            let server = database.urlmeta(&ALLOW_PRIVATE).await;
            answered = unfurl(&server, &site.url("/")).await.json["title"].take();
            if !server.log().contains("UnfurlCacheFallback") {
                break;
            }
        }
        assert_eq!(answered, title);
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_killed_or_stalled_table_only_costs_a_fetch() {
    for signal in ["KILL", "STOP"] {
        let (database, site) = (Database::start().await, Site::serving(Reply::html("<title>Tides</title>")).await);
        let server = database.urlmeta(&ALLOW_PRIVATE).await;
        database.server.signal(signal);
        assert_eq!(unfurl(&server, &site.url("/")).await.json["title"], "Tides", "{signal}");
        assert!(unfurl(&server, &site.url("/")).await.header("cache-status").ends_with("detail=memory"));
        assert!(server.log().contains(r#""metric":"UnfurlCacheFallback""#) && !server.log().contains("127.0.0.1"));
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_function_sends_a_compressed_answer_in_base64() {
    let mut event = event("health");
    event["rawPath"] = "/openapi.json".into();
    event["headers"]["accept-encoding"] = "gzip".into();
    let payload = Function::start("Health", &[]).await.invoke(&event).await;
    assert_eq!(json!([payload["isBase64Encoded"], payload["headers"]["content-encoding"]]), json!([true, "gzip"]));
    let packed = BASE64_STANDARD.decode(payload["body"].as_str().unwrap()).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["openapi"], "3.1.0");
}
