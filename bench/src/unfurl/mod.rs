//! `/unfurl`: what a card costs from the cache and afresh, and what hostile links cost.

mod cost;
mod files;
mod pages;

use anyhow::{Result, ensure};
use serde_json::Value;
use urlmeta_emulation::Server;
use urlmeta_testkit::send;

use crate::pages::Page;
use crate::table::Table;

pub async fn measure(real_pages: &[Page], table: &mut Table) -> Result<()> {
    cost::measure(table).await?;
    files::measure(table).await?;
    pages::measure(real_pages, table);
    Ok(())
}

/// Fails unless the answer is a card, and its `Cache-Status` holds `status`.
async fn card(server: &Server, url: &str, status: &str) -> Result<Value> {
    let answer = send(server.address, &format!("GET /unfurl?url={url}"), &[], "").await?;
    ensure!(answer.json["ok"] == true, "the server answered {}", answer.json);
    ensure!(answer.header("cache-status").contains(status), "the cache said {}", answer.header("cache-status"));
    Ok(answer.json)
}
