//! One cause, in words, however many diagnostics it has.

use std::cmp::Reverse;

use url::Url;
use urlmeta_model::{Citation, Impact, Level};

use super::advice;
use super::causes::{self, Cause};
use super::in_framework::Need;
use crate::diagnosis::Diagnosis;
use crate::diagnostic::Diagnostic;
use crate::frameworks::Project;
use crate::platforms::Platform;
use crate::rule::Rule;

#[derive(Clone)]
pub struct Item {
    pub rule: &'static Rule,
    pub subject: String,
    /// The worst that it does on any platform.
    pub impact: Impact,
    pub title: String,
    pub value: String,
    pub message: String,
    /// Within the limits of all platforms at once. Any lines after the first are to be pasted.
    pub fix: String,
    /// The page of the framework's docs that the fix's first line ends with.
    pub docs: Option<String>,
    /// Kept while the page's framework is unknown, as another page of its site may show it.
    pub need: Option<Need>,
    /// Those that have a diagnostic for it, in their order.
    pub platforms: Vec<&'static Platform>,
    /// The first of those that it harms most.
    pub worst_hit: Option<&'static Platform>,
    pub source: Option<Citation>,
    /// Its own rule, and those of its effects.
    pub broken_rules: Vec<BrokenRule>,
}

/// A gate judges these and a baseline stores them, however they are grouped into items.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct BrokenRule {
    pub rule: &'static Rule,
    pub subject: String,
    /// The gravest on any platform.
    pub level: Level,
    /// The worst on any platform.
    pub impact: Impact,
}

/// The worst first, then those that reach the most platforms.
pub fn items(diagnosis: &Diagnosis) -> Vec<Item> {
    let mut causes = causes::group(diagnosis);
    causes.sort_by_cached_key(|cause| (cause.impact(), Reverse(reach(diagnosis, cause))));
    causes.iter().map(|cause| Item::on_page(diagnosis, cause)).collect()
}

/// With one more for each diagnostic that is moot, as a site's report lists them.
pub fn items_with_moot(diagnosis: &Diagnosis) -> Vec<Item> {
    let mut all = items(diagnosis);
    for diagnostic in diagnosis.diagnostics.iter().filter(|diagnostic| diagnostic.is_moot) {
        all.push(Item::on_page(diagnosis, &Cause::alone(diagnostic)));
    }
    all
}

/// How many platforms a cause does its worst to.
fn reach(diagnosis: &Diagnosis, cause: &Cause<'_>) -> usize {
    let impact = cause.impact();
    let worst = cause.diagnostics.iter().copied().filter(|diagnostic| diagnostic.impact() == impact);
    match causes::platforms_in(worst).len() {
        0 => diagnosis.previews.len(),
        count => count,
    }
}

impl Item {
    fn on_page(diagnosis: &Diagnosis, cause: &Cause<'_>) -> Self {
        let mut item = Self::new(cause, advice::for_cause(diagnosis, cause), Need::new(cause, Some(diagnosis)));
        if let Some(project) = &diagnosis.project {
            item.direct_to(project, &project.page);
        }
        item
    }

    /// Adds where the change is made, if `project` shows its framework and no other page's has been taken.
    /// `example` is a page that has the fault, as a site's rule names none.
    pub fn direct_to(&mut self, project: &Project, example: &Url) {
        let need = self.need.take_if(|_| project.framework.is_some());
        if let Some(directions) = need.and_then(|need| need.directions(project, example)) {
            self.fix = format!("{} {}", self.fix, directions.text);
            self.docs = Some(directions.docs.to_owned());
        }
    }

    fn new(cause: &Cause<'_>, fix: String, need: Option<Need>) -> Self {
        let lead = cause.lead();
        let on_platforms = cause.diagnostics.iter().filter(|diagnostic| diagnostic.platform.is_some());
        Self {
            rule: cause.rule,
            subject: cause.subject.to_string(),
            impact: cause.impact(),
            title: cause.title(),
            value: lead.value.clone(),
            message: cause.message(),
            fix,
            docs: None,
            need,
            platforms: causes::platforms_in(cause.diagnostics.iter().copied()),
            worst_hit: on_platforms.min_by_key(|diagnostic| diagnostic.impact()).and_then(|worst| worst.platform),
            source: lead.source.map(Citation::from),
            broken_rules: BrokenRule::list(cause.diagnostics.iter().copied()),
        }
    }

    /// The gravest of the rules that it breaks.
    pub fn level(&self) -> Level {
        self.broken_rules.iter().map(|broken| broken.level).min().unwrap_or(self.rule.level)
    }
}

/// For one that stands alone, as those of a site's rules do.
impl From<&Diagnostic> for Item {
    fn from(diagnostic: &Diagnostic) -> Self {
        let cause = Cause::alone(diagnostic);
        Self::new(&cause, diagnostic.remedy.words.clone(), Need::new(&cause, None))
    }
}

impl BrokenRule {
    /// Each rule and subject once.
    pub fn list<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Self> {
        let mut list: Vec<Self> = Vec::new();
        for diagnostic in diagnostics {
            let subject = diagnostic.subject.to_string();
            match list.iter_mut().find(|known| known.rule == diagnostic.rule && known.subject == subject) {
                Some(known) => {
                    known.level = known.level.min(diagnostic.level);
                    known.impact = known.impact.min(diagnostic.impact());
                }
                None => list.push(Self {
                    rule: diagnostic.rule,
                    subject,
                    level: diagnostic.level,
                    impact: diagnostic.impact(),
                }),
            }
        }
        list
    }
}
