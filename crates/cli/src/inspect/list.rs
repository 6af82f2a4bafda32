//! Reads `--input`, and says what in it was not an address.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use urlmeta_model::list::{self, Skipped};
use urlmeta_model::text::{excerpt, printable, weight};

use crate::files;
use crate::output::style::NOTE;

const MAX_LIST_BYTES: usize = 256 << 20;
const SKIPPED_LINES_SHOWN: usize = 5;

pub fn read(path: &Path) -> Result<Vec<String>> {
    let name = if files::is_stdin(path) { "standard input".into() } else { path.display().to_string() };
    let about = || format!("cannot read the list in {name}");
    let bytes = files::read_at_most(path, MAX_LIST_BYTES + 1).with_context(about)?;
    if bytes.len() > MAX_LIST_BYTES {
        bail!("{}: it is over {}. Split it into several files", about(), weight(MAX_LIST_BYTES as u64));
    }
    let text = list::decode(&bytes).with_context(about)?;
    let start = urlmeta_model::text::cut(text.trim_start(), 20).to_ascii_lowercase();
    if ["<!doctype", "<html", "<?xml", "<urlset"].iter().any(|opening| start.starts_with(opening)) {
        bail!("{}: it is HTML or XML, not a list of addresses. To inspect a saved page, leave out --input", about());
    }
    let list = list::split(&text);
    report(&name, &list.skipped);
    if list.urls.is_empty() {
        bail!("there is no address in {name}. Put one on each line, such as https://example.com/page");
    }
    Ok(list.urls)
}

fn report(name: &str, skipped: &[Skipped]) {
    if skipped.is_empty() {
        return;
    }
    let mut note =
        format!("{NOTE}note:{NOTE:#} skipped text in {} that is not an address to inspect\n", printable(name));
    for Skipped { line, text } in skipped.iter().take(SKIPPED_LINES_SHOWN) {
        note += &format!("  line {line}: {}\n", excerpt(text, 70));
    }
    if skipped.len() > SKIPPED_LINES_SHOWN {
        note += &format!("  and {} more\n", skipped.len() - SKIPPED_LINES_SHOWN);
    }
    let _ = anstream::stderr().write_all(note.as_bytes());
}
