//! The findings that have been accepted, so that only new damage fails.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use url::Url;
use urlmeta_model::Level;
use urlmeta_rules::registry::Rule;
use urlmeta_rules::registry::site::{LOW_PREVIEW_SCORE, SITEMAP_BROKEN};

use crate::collector::Site;
use crate::outcome::Stop;
use crate::paths::Scope;
use crate::problems::Cause;

/// Version 2 adds `rules`.
const FORMAT_VERSION: u64 = 2;

/// The rules of the release that wrote version 1, which lists none. This list is history, and never changes.
const RULES_OF_VERSION_1: &str = "app-shell bot-challenge canonical-home crawler-refused crawler-unchecked \
    date-unreadable description-cut double-escaped duplicate-card image-broken image-format image-heavy \
    image-insecure image-ratio image-relative image-size-undeclared image-too-heavy image-too-large image-too-small \
    image-unchecked jsonld-invalid local-address low-score meta-refresh noindex oembed-incomplete page-format \
    page-truncated page-unreachable robots-blocked sitemap-broken staging-address tag-invalid tag-missing \
    tags-too-late title-cut too-many-redirects";

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error("it is not a baseline, or is damaged: {0}. Mend or delete it")]
    Damaged(serde_json::Error),
    #[error("it has format version {0}, and this urlmeta reads versions 1 to {FORMAT_VERSION}. Upgrade urlmeta")]
    Version(u64),
}

/// Sorted, with a page a line, so that a change shows as a small diff.
#[derive(Serialize, Deserialize)]
struct File {
    version: u64,
    findings: Vec<Entry>,
    /// The id of every rule that the urlmeta which wrote it had.
    rules: BTreeSet<String>,
}

#[derive(Deserialize)]
struct FileOfVersion1 {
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
    /// The ids of the rules whose findings it could have accepted.
    known_rules: BTreeSet<String>,
}

impl Baseline {
    pub fn empty(home: &Url) -> Self {
        Self { home: home.clone(), accepted: BTreeMap::new(), known_rules: BTreeSet::new() }
    }

    pub fn from_json(text: &str, home: &Url) -> Result<Self, BaselineError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(BaselineError::Damaged)?;
        let file = match version {
            1 => {
                let FileOfVersion1 { findings } = serde_json::from_str(text).map_err(BaselineError::Damaged)?;
                File { version, findings, rules: RULES_OF_VERSION_1.split(' ').map(str::to_owned).collect() }
            }
            FORMAT_VERSION => serde_json::from_str(text).map_err(BaselineError::Damaged)?,
            _ => return Err(BaselineError::Version(version)),
        };
        let mut baseline = Self::empty(home);
        baseline.known_rules = file.rules;
        for entry in file.findings {
            baseline.accepted.entry((entry.rule, entry.subject, entry.level)).or_default().extend(entry.pages);
        }
        Ok(baseline)
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let entries = self.accepted.clone().into_iter().filter(|(_, pages)| !pages.is_empty());
        let findings = entries.map(|((rule, subject, level), pages)| Entry { rule, subject, level, pages }).collect();
        let file = File { version: FORMAT_VERSION, findings, rules: self.known_rules.clone() };
        Ok(serde_json::to_string_pretty(&file)? + "\n")
    }

    /// Accepts what was found on `site`. What the check did not look at keeps its entries.
    pub fn update(&mut self, site: &Site, stopped_by: Option<Stop>, scope: &Scope) {
        self.known_rules = Rule::all().map(|rule| rule.id.to_owned()).collect();
        let saw_whole_scope = stopped_by.is_none() && site.groups.keys().all(|cause| *cause.rule != SITEMAP_BROKEN);
        let checked: HashSet<&str> = site.names.iter().map(String::as_str).collect();
        let was_covered = |url: &Url| checked.contains(url.as_str()) || (saw_whole_scope && scope.admits(url));
        for pages in self.accepted.values_mut() {
            pages.retain(|page| self.home.join(page).is_ok_and(|url| !was_covered(&url)));
        }
        for (cause, group) in &site.groups {
            // A sitemap that cannot be read hides pages, and so could hide new damage.
            if *cause.rule == SITEMAP_BROKEN {
                continue;
            }
            let pages: Vec<String> = group.pages.iter().map(|&id| self.key(site.name(id)).to_owned()).collect();
            let key = (cause.rule.id.to_owned(), cause.subject.clone(), cause.level);
            self.accepted.entry(key).or_default().extend(pages);
        }
    }

    /// Whether a rule came after the baseline was written. Its findings then fail no gate.
    pub fn predates(&self, rule: &Rule) -> bool {
        // Whoever sets that minimum asks for its findings.
        *rule != LOW_PREVIEW_SCORE && !self.known_rules.contains(rule.id)
    }

    /// An accepted error covers the same cause as a warning, but not the other way round.
    pub(crate) fn accepts(&self, cause: &Cause, page: &str) -> bool {
        [Level::Error, cause.level].into_iter().any(|level| {
            let pages = self.accepted.get(&(cause.rule.id.to_owned(), cause.subject.clone(), level));
            pages.is_some_and(|pages| pages.contains(self.key(page)))
        })
    }

    fn key<'a>(&self, page: &'a str) -> &'a str {
        let origin = &self.home[..url::Position::BeforePath];
        page.strip_prefix(origin).filter(|path| path.starts_with('/') && !path.starts_with("//")).unwrap_or(page)
    }
}
