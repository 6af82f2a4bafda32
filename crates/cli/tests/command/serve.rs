//! `urlmeta serve`, over real sockets.

use std::time::Duration;

use rstest::rstest;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, ChildStdout, Command};
use urlmeta_testkit::{Reply, Site};

use crate::{run, urlmeta};

struct Server {
    process: Child,
    log: BufReader<ChildStdout>,
    port: u16,
}

impl Server {
    async fn start(variables: &[(&str, &str)]) -> Self {
        let mut process =
            urlmeta(&["serve", "--allow-private"]).env("PORT", "0").envs(variables.iter().copied()).spawn().unwrap();
        let (mut log, mut line) = (BufReader::new(process.stdout.take().unwrap()), String::new());
        log.read_line(&mut line).await.unwrap();
        let port = serde_json::from_str::<Value>(&line).unwrap()["port"].as_u64().unwrap() as u16;
        Self { process, log, port }
    }

    async fn get(&self, target: &str, host: &str) -> String {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port)).await.unwrap();
        let request = format!(
            "GET {target} HTTP/1.1\r\nHost: {host}\r\nAccept: text/html\r\nX-Forwarded-For: 203.0.113.9\r\nConnection: close\r\n\r\n"
        );
        socket.write_all(request.as_bytes()).await.unwrap();
        let mut answer = String::new();
        socket.read_to_string(&mut answer).await.unwrap();
        answer
    }

    async fn signal(&self, name: &str) {
        let command = format!("kill -s {name} {}", self.process.id().unwrap());
        assert!(Command::new("sh").args(["-c", &command]).status().await.unwrap().success());
    }
}

#[rstest]
#[tokio::test]
async fn a_signal_lets_open_requests_finish(#[values("TERM", "INT")] signal: &str) {
    let (mut server, site) = (
        Server::start(&[]).await,
        Site::serving(Reply::html("<title>Late</title>").after(Duration::from_secs(1))).await,
    );
    let target = format!("/fetch-metadata?url=localhost:{}", site.address.port());
    let stop = async {
        site.until_seen(1).await;
        server.signal(signal).await;
    };
    let (answer, ()) = tokio::join!(server.get(&target, "localhost"), stop);
    assert!(answer.contains(r#""title":"Late""#), "{answer}");
    assert!(server.process.wait().await.unwrap().success());
}

#[tokio::test]
async fn logs_are_json_with_the_request_id_and_nothing_personal() {
    let (mut server, site) = (Server::start(&[("RATE_LIMIT_PROXY_DIAGNOSTICS", "true")]).await, Site::start().await);
    let answer = server.get(&format!("/fetch-metadata?url={}", site.url("/secret")), "localhost").await;
    server.get("/secret", "localhost").await;
    server.signal("TERM").await;
    let mut log = String::new();
    server.log.read_to_string(&mut log).await.unwrap();

    let id = answer.lines().find_map(|line| line.strip_prefix("x-request-id: ")).unwrap();
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let own: Vec<Value> = lines.filter(|line| line["span"]["requestId"] == id).collect();
    assert_eq!((&own[0]["forwardedEntries"], &own[0]["cloudflare"]), (&1.into(), &false.into()));
    assert_eq!((&own[2]["route"], &own[2]["status"]), (&"/fetch-metadata".into(), &200.into()));
    assert!(["secret", "127.0.0.1", "203.0.113"].iter().all(|private| !log.contains(private)), "{log}");
}

#[tokio::test]
async fn a_connection_over_the_limit_is_turned_away_but_told_of_health() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let (server, site) = (Server::start(&[]).await, Site::start().await);
    let mut idle = Vec::new();
    for _ in 0..1280 {
        idle.push(TcpStream::connect(("127.0.0.1", server.port)).await.unwrap());
    }
    let refused = server.get(&format!("/fetch-metadata?url={}", site.url("/")), "localhost").await;
    assert!(refused.starts_with("HTTP/1.1 503") && refused.contains("retry-after: 2"), "{refused}");
    assert!(server.get("/health", "localhost").await.starts_with("HTTP/1.1 200") && site.connections() == 0);
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped() {
    let server = Server::start(&[]).await;
    let mut socket = TcpStream::connect(("127.0.0.1", server.port)).await.unwrap();
    // The answers soon fill the socket's buffers. After that, a write fails only once the server has hung up.
    let requests = "GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
    let dropped = async { while socket.write_all(requests.as_bytes()).await.is_ok() {} };
    assert!(tokio::time::timeout(Duration::from_secs(120), dropped).await.is_ok());
}

#[tokio::test]
async fn it_cannot_be_made_to_call_itself() {
    let server = Server::start(&[]).await;
    let answer =
        server.get(&format!("/fetch-metadata?url=localhost:{}/fetch-metadata", server.port), "localhost").await;
    assert!(answer.contains(r#""status":403"#), "{answer}");
}

#[rstest]
#[case("localhost:3000", "200")]
#[case("[::1]", "200")]
#[case("rebound.example", "403")]
#[case("localhost.rebound.example", "403")]
#[tokio::test]
async fn with_allow_private_other_host_headers_are_refused(#[case] host: &str, #[case] status: &str) {
    assert_eq!(Server::start(&[]).await.get("/", host).await.split(' ').nth(1), Some(status));
}

#[rstest]
#[case("HOST", "0.0.0.0")]
#[case("MAX_REDIRECTS", "many")]
#[tokio::test]
async fn a_bad_setting_stops_start_up(#[case] name: &str, #[case] value: &str) {
    let done = run(urlmeta(&["serve", "--allow-private"]).env(name, value), b"").await;
    assert!(done.status == 2 && done.stderr.contains(name), "{}", done.stderr);
}
