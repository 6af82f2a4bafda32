//! Every rule that urlmeta can report, with its id, level, subject, words and fix.
//!
//! Code names a rule by its static, never by its id. `cargo xtask generate` writes the wire enums in `urlmeta-model`
//! and the manual's rule tables from these lists.

pub mod page;
pub mod platform;
pub mod site;

use std::cmp::Ordering;

use urlmeta_model::text::excerpt;
use urlmeta_model::{Finding, Impact, Level, Warning};

pub(crate) const MAX_VALUE_CHARS: usize = 2048;

/// One cause of a poor preview. The audit and the platforms can both find a cause, so rules are equal if their ids are.
#[derive(Debug)]
pub struct Rule {
    /// Stable: clients, baselines and urlmeta.toml hold it.
    pub id: &'static str,
    /// For a platform's rule, the gravest level. Each finding's own level follows from what it costs on that platform.
    pub level: Level,
    /// What it does to the preview. For a platform's rule, the gravest, as with the level.
    pub impact: Impact,
    /// A platform's finding may name a narrower one.
    pub subject: Subject,
    /// The headline in a report. `{}` stands for the finding's subject.
    pub title: &'static str,
    /// When it fires, in Markdown, for the manual.
    pub when: &'static str,
    /// What to do about it on any page. `None` where only a finding can say, as when it names a limit.
    pub fix: Option<&'static str>,
    /// Whether the tags of `include=fix` cure it.
    pub is_fixed_by_snippet: bool,
}

/// What a rule or a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Page,
    Title,
    Description,
    Image,
    /// The headers that the image is served with.
    ImageHeaders,
    /// The page's `noindex` directive.
    Noindex,
    /// Any other robots directive.
    RobotsDirective,
    Sitemap,
    /// Some tag, which each finding names with [`Self::Tag`].
    AnyTag,
    Tag(&'static str),
}

impl Subject {
    /// The text in a finding's `subject` and in a baseline.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Page => "page",
            Self::Title => "title",
            Self::Description => "description",
            Self::Image => "image",
            Self::ImageHeaders => "image headers",
            Self::Noindex => "noindex",
            Self::RobotsDirective => "robots",
            Self::Sitemap => "sitemap",
            Self::AnyTag => "tag",
            Self::Tag(key) => key,
        }
    }
}

impl Rule {
    /// A cause that both the audit and the platforms find comes twice.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [page::ALL, platform::ALL, site::ALL].into_iter().flatten().copied()
    }

    /// The rule with an id that a person wrote.
    pub fn by_id(id: &str) -> Option<&'static Self> {
        Self::all().find(|rule| rule.id == id)
    }

    /// The rule behind one of the audit's warnings. `None` for one from a later release.
    pub fn of_warning(warning: &Warning) -> Option<&'static Self> {
        page::ALL.iter().copied().find(|rule| rule.id == warning.rule.as_str())
    }

    /// The rule behind a platform's finding. `None` for one from a later release.
    pub fn of_finding(finding: &Finding) -> Option<&'static Self> {
        platform::ALL.iter().copied().find(|rule| rule.id == finding.rule.as_str())
    }

    pub fn title_for(&self, subject: &str) -> String {
        self.title.replace("{}", subject)
    }
}

/// An address or text from a page, as a finding holds it.
pub(crate) fn value_at_fault(value: &str) -> String {
    excerpt(value, MAX_VALUE_CHARS)
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Rule {}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.id.cmp(other.id)
    }
}

/// Declares each static, and `ALL` with them in order, so that no rule can be left out of the list.
macro_rules! rules {
    ($(pub static $name:ident: Rule = $rule:expr;)+) => {
        $(pub static $name: Rule = $rule;)+

        pub static ALL: &[&Rule] = &[$(&$name),+];
    };
}
use rules;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_listed_once_and_means_one_cause() {
        for list in [page::ALL, platform::ALL, site::ALL] {
            for rule in list {
                assert_eq!(list.iter().filter(|other| other.id == rule.id).count(), 1, "{}", rule.id);
                let first = Rule::by_id(rule.id).unwrap();
                assert_eq!((first.title, first.fix, first.subject), (rule.title, rule.fix, rule.subject));
            }
        }
    }

    #[test]
    fn page_and_site_rules_have_a_fix() {
        assert_eq!(page::ALL.iter().chain(site::ALL).find(|rule| rule.fix.is_none()), None);
    }
}
