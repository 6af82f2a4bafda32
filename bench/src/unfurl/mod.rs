//! `/unfurl`: what a card costs from the cache and afresh, and what hostile links cost.

mod cost;
mod files;
mod pages;
mod request;

use anyhow::Result;

use crate::pages::Page;
use crate::table::Table;

pub async fn measure(real_pages: &[Page], table: &mut Table) -> Result<()> {
    cost::measure(table).await?;
    files::measure(table).await?;
    pages::measure(real_pages, table);
    Ok(())
}
