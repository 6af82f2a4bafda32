//! Shared rate limits, against dynalite.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};
use urlmeta_emulation::{Database, Server, TABLE};
use urlmeta_testkit::{Answer, send};

async fn request(server: &Server) -> Answer {
    send(server.address, "GET /fetch-metadata?url=", &[], "").await.unwrap()
}

fn number(item: &Value, name: &str) -> u64 {
    item[name]["N"].as_str().unwrap().parse().unwrap()
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn of_200_concurrent_requests_through_four_servers_exactly_30_pass() {
    // On a machine so busy that the table takes over a second, the servers rightly fall back, which proves nothing.
    for _ in 0..5 {
        let database = Database::start().await;
        let servers = join_all([(); 4].map(|()| database.urlmeta(&[]))).await;
        let answers = join_all(servers.iter().cycle().take(200).map(request)).await;
        if servers.iter().all(|server| !server.log().contains("RateLimitFallback")) {
            let count = |status| answers.iter().filter(|answer| answer.status == status).count();
            return assert_eq!((count(200), count(429)), (30, 170));
        }
    }
    panic!("the table never kept up");
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_refused_client_costs_no_write_and_its_window_reopens_over_the_old_item() {
    let database = Database::start().await;
    let limits = [("RATE_LIMIT_MAX", "2"), ("RATE_LIMIT_WINDOW_MS", "4000")];
    let (first, second, stranger) =
        (database.urlmeta(&limits).await, database.urlmeta(&limits).await, database.urlmeta(&limits).await);
    // One server knows that the window has ended, and the other must find it out.
    for opener in [&first, &first, &stranger] {
        let mut statuses = Vec::new();
        for server in [opener, &second, &second, opener, opener, &second] {
            statuses.push(request(server).await.status);
        }
        assert_eq!(statuses, [200, 200, 429, 429, 429, 429]);
        let [item] = &database.items().await[..] else { panic!("there must be one item") };
        assert_eq!((number(item, "hits"), number(item, "expiresAt")), (3, number(item, "endsAt").div_ceil(1000)));
        tokio::time::sleep(Duration::from_secs(4)).await;
    }
}

/// Format 1. The id is HMAC-SHA256 of `client 127.0.0.1` under the tests' key, cut to 16 bytes.
#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_stored_item_of_format_1_is_counted_on() {
    let database = Database::start().await;
    let item = json!({"id": {"S": "v1#f1f16b541383a5fbc6f250f9f0c72235"}, "hits": {"N": "7"}, "endsAt": {"N": "9000000000000"}, "expiresAt": {"N": "9000000000"}});
    database.call("PutItem", json!({"TableName": TABLE, "Item": item})).await;
    assert_eq!(request(&database.urlmeta(&[]).await).await.header("ratelimit-remaining"), "22");
    assert_eq!(
        request(&database.urlmeta(&[("RATE_LIMIT_HASH_KEY", "quite another key")]).await)
            .await
            .header("ratelimit-remaining"),
        "29"
    );
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn with_the_database_killed_or_stalled_requests_are_answered_and_still_limited() {
    for signal in ["KILL", "STOP"] {
        let database = Database::start().await;
        let server = database.urlmeta(&[("RATE_LIMIT_MAX", "5")]).await;
        assert_eq!(request(&server).await.status, 200);
        database.server.signal(signal);
        let answers = join_all([&server; 10].map(request)).await;
        let count = |status| answers.iter().filter(|answer| answer.status == status).count();
        assert_eq!((count(200), count(429)), (4, 6), "{signal}");
        assert!(server.log().contains(r#""metric":"RateLimitFallback""#) && !server.log().contains("127.0.0.1"));
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn the_table_is_used_again_once_it_is_back() {
    let database = Database::start().await;
    let server = database.urlmeta(&[]).await;
    database.server.signal("STOP");
    request(&server).await;
    database.server.signal("CONT");
    tokio::time::sleep(Duration::from_secs(5)).await;
    request(&server).await;
    assert_eq!((server.log().matches("RateLimitFallback").count(), database.items().await.len()), (1, 1));
}

/// The address of a relay to `database` that resets its first connection once the request has begun.
async fn resetting_once(database: &Database) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let database = database.server.address;
    tokio::spawn(async move {
        let (mut first, _) = listener.accept().await.unwrap();
        first.read_u8().await.unwrap();
        // Closing with unread bytes sends a reset.
        drop(first);
        while let Ok((mut client, _)) = listener.accept().await {
            let mut upstream = TcpStream::connect(database).await.unwrap();
            tokio::spawn(async move { tokio::io::copy_bidirectional(&mut client, &mut upstream).await });
        }
    });
    url
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn one_reset_connection_leaves_the_limits_shared() {
    // On a machine so busy that the table takes over a second, the server rightly falls back, which proves nothing.
    for _ in 0..5 {
        let database = Database::start().await;
        let server = database.urlmeta(&[("AWS_ENDPOINT_URL_DYNAMODB", &resetting_once(&database).await)]).await;
        for _ in 0..3 {
            assert_eq!(request(&server).await.status, 200);
        }
        if !server.log().contains("Timeout") {
            assert!(!server.log().contains("RateLimitFallback"), "{}", server.log());
            return assert_eq!(number(&database.items().await[0], "hits"), 3);
        }
    }
    panic!("the table never kept up");
}
