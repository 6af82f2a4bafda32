//! The findings that have been accepted, so that only new damage fails.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use url::Url;
use urlmeta_model::Level;

use super::causes::SITEMAP_BROKEN;
use super::problems::Cause;
use crate::files;

const FORMAT_VERSION: u64 = 1;
const MAX_BYTES: usize = 256 << 20;

/// Sorted, with a page a line, so that a change shows as a small diff.
#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    findings: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    rule: String,
    subject: String,
    level: Level,
    pages: BTreeSet<String>,
}

pub struct Baseline {
    /// Pages of this site are stored by path, so that one file serves every deployment of it.
    home: Url,
    accepted: BTreeMap<(String, String, Level), BTreeSet<String>>,
}

impl Baseline {
    /// A missing file is an empty baseline only where it is about to be written.
    pub fn read(path: &Path, home: &Url, may_be_missing: bool) -> Result<Self> {
        let entries = match path.exists() {
            true => entries(path).with_context(|| format!("cannot use the baseline {}", path.display()))?,
            false if may_be_missing => Vec::new(),
            false => bail!("there is no baseline {}. Add --update-baseline to create it", path.display()),
        };
        let mut baseline = Self { home: home.clone(), accepted: BTreeMap::new() };
        for entry in entries {
            baseline.accepted.entry((entry.rule, entry.subject, entry.level)).or_default().extend(entry.pages);
        }
        Ok(baseline)
    }

    /// An accepted error covers the same cause as a warning, but not the other way round.
    pub fn accepts(&self, cause: &Cause, page: &str) -> bool {
        [Level::Error, cause.level].into_iter().any(|level| {
            let pages = self.accepted.get(&(cause.rule.to_owned(), cause.subject.clone(), level));
            pages.is_some_and(|pages| pages.contains(self.key(page)))
        })
    }

    /// Drops the entries of the pages that `was_covered` by this run, before those found are accepted.
    pub fn forget(&mut self, was_covered: impl Fn(&Url) -> bool) {
        for pages in self.accepted.values_mut() {
            pages.retain(|page| self.home.join(page).is_ok_and(|url| !was_covered(&url)));
        }
    }

    pub fn accept(&mut self, cause: &Cause, page: &str) {
        // A sitemap that cannot be read hides pages, and so could hide new damage.
        if cause.rule != SITEMAP_BROKEN {
            let key = self.key(page).to_owned();
            self.accepted.entry((cause.rule.to_owned(), cause.subject.clone(), cause.level)).or_default().insert(key);
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let entries = self.accepted.clone().into_iter().filter(|(_, pages)| !pages.is_empty());
        let findings = entries.map(|((rule, subject, level), pages)| Entry { rule, subject, level, pages }).collect();
        let json = serde_json::to_string_pretty(&File { version: FORMAT_VERSION, findings })? + "\n";
        files::write_whole(path, json.as_bytes())
            .with_context(|| format!("cannot write the baseline {}", path.display()))
    }

    fn key<'a>(&self, page: &'a str) -> &'a str {
        let origin = &self.home[..url::Position::BeforePath];
        page.strip_prefix(origin).filter(|path| path.starts_with('/') && !path.starts_with("//")).unwrap_or(page)
    }
}

fn entries(path: &Path) -> Result<Vec<Entry>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let text = files::read_text(path, MAX_BYTES)?;
    let damaged = |error: serde_json::Error| anyhow!("it is not a baseline, or is damaged: {error}. Mend or delete it");
    match serde_json::from_str::<Versioned>(&text).map_err(damaged)?.version {
        FORMAT_VERSION => Ok(serde_json::from_str::<File>(&text).map_err(damaged)?.findings),
        other => {
            bail!("it has format version {other}, and this urlmeta reads version {FORMAT_VERSION}. Upgrade urlmeta")
        }
    }
}
