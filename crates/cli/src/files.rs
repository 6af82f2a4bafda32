//! Reads files and standard input within a limit, and writes files whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

/// The first `limit` bytes of a file, or of standard input for `-`.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    // With room for the whole file, nothing is copied as it grows.
    let length = path.metadata().map_or(0, |file| file.len());
    let mut bytes = Vec::with_capacity(length.min(limit as u64) as usize);
    source.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text of a settings file of at most `limit` bytes, in whatever encoding an editor saved it.
pub fn read_text(path: &Path, limit: usize) -> anyhow::Result<String> {
    let bytes = read_at_most(path, limit + 1)?;
    anyhow::ensure!(bytes.len() <= limit, "it is larger than {}", urlmeta_model::text::weight(limit as u64));
    urlmeta_model::list::decode(&bytes).map_err(|_| anyhow::anyhow!("it is not a text file. Save it as UTF-8"))
}

/// Replaces a file in one step, so that a crash leaves the old one.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a link or a device would replace that, and not what it leads to.
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let mut file = urlmeta_repair::replacement_for(&path)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
