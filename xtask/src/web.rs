//! The files of the site.

use std::path::PathBuf;

use anyhow::Result;

/// Returns the folder that holds them.
pub fn build() -> Result<PathBuf> {
    Ok(crate::shell::root().join("web/public"))
}
