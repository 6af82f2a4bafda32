//! Asks the server for a link's card.

use anyhow::{Result, ensure};
use serde_json::Value;
use urlmeta_emulation::Server;
use urlmeta_testkit::send;

/// Fails unless the answer is a card, and its `Cache-Status` holds `status`.
pub(super) async fn card(server: &Server, url: &str, status: &str) -> Result<Value> {
    let answer = send(server.address, &format!("GET /unfurl?url={url}"), &[], "").await?;
    ensure!(answer.json["ok"] == true, "the server answered {}", answer.json);
    ensure!(answer.header("cache-status").contains(status), "the cache said {}", answer.header("cache-status"));
    Ok(answer.json)
}
