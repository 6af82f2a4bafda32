//! One cause as the reports show it: its values at fault, each with its pages.

use std::cmp::Reverse;

use serde::Serialize;
use urlmeta_model::{Citation, Impact, Level};
use urlmeta_rules::{platforms, todo};

use crate::card::Card;
use crate::extent::Extent;
use crate::gate::Gate;
use crate::site::{Group, GroupKey, Lead, PageId, Site};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding<'a> {
    pub rule: &'static str,
    /// The gravest on any of its pages.
    pub level: Level,
    /// The worst on any of its pages.
    pub impact: Impact,
    pub subject: &'a str,
    pub title: &'a str,
    pub count: usize,
    /// Whether it makes the check fail.
    pub fails: bool,
    pub platforms: Vec<&'static str>,
    /// The other rules that its cause breaks.
    pub effects: Vec<&'static str>,
    /// Of the first example, as are the message and the fix.
    pub value: &'a str,
    pub message: &'a str,
    pub fix: &'a str,
    /// The page of the framework's docs that the fix's first line ends with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub docs: Option<&'a str>,
    pub source: Option<&'a Citation>,
    pub examples: Vec<Example<'a>>,
    /// The first example's tags to add, where tags are the cause.
    pub snippet: Option<&'a str>,
    pub pages: Vec<&'a str>,
    /// Those that the baseline does not list; absent without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_pages: Option<Vec<&'a str>>,
    /// Those on the most pages first.
    pub values: Vec<ValueAtFault<'a>>,
    /// The first example's.
    #[serde(skip)]
    pub card: Option<&'a Card>,
}

#[derive(Serialize)]
pub struct Example<'a> {
    pub page: &'a str,
    pub value: &'a str,
    pub message: &'a str,
}

/// An address or text at fault, and the pages that have it.
#[derive(Serialize)]
pub struct ValueAtFault<'a> {
    /// Empty where there is none, as for a missing tag.
    pub value: &'a str,
    /// Where it is the address of a file in the build folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub pages: Vec<Place<'a>>,
}

/// A page, and where to look to mend it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Place<'a> {
    pub page: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// This and the next are for a page that cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub linked_from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed_in: Option<&'a str>,
}

impl<'a> Finding<'a> {
    /// Whether people see it only on request. What fails the check is always shown.
    pub fn is_folded(&self) -> bool {
        !self.fails && todo::is_folded(self.rule, self.impact)
    }

    /// `broken`, `flawed`, `cosmetic` or `note`.
    pub fn label(&self) -> &'static str {
        todo::label(self.rule, self.impact)
    }

    /// Without a baseline every page is.
    pub fn is_new_on(&self, page: &str) -> bool {
        self.new_pages.as_ref().is_none_or(|new| new.binary_search(&page).is_ok())
    }

    /// What is wrong with one value on one page, if that is among the examples.
    pub fn message_for(&self, page: &str, value: &str) -> Option<&'a str> {
        let is_it = |example: &&Example<'a>| example.page == page && (example.value == value || value.is_empty());
        self.examples.iter().find(is_it).map(|example| example.message)
    }

    pub(crate) fn new(
        cause: &'a GroupKey,
        group: &'a Group,
        site: &'a Site,
        check: &Extent<'_>,
        gate: &Gate<'_>,
    ) -> Option<Self> {
        let mut pages = Vec::new();
        let mut new_pages = Vec::new();
        let mut fails = false;
        for (broken, ids) in &group.broken_rules {
            for &id in ids {
                let page = site.name(id);
                pages.push(page);
                if gate.baseline.is_none_or(|baseline| !baseline.accepts(broken, &site.portable_name(page))) {
                    new_pages.push(page);
                    fails |= gate.is_failed_by(broken, site.once_unseen.contains(&(broken.rule.id, id)));
                }
            }
        }
        let pages = sorted(pages);
        let effects = group.broken_rules.keys().filter(|broken| broken.rule != cause.rule).map(|broken| broken.rule.id);
        let first = group.examples.values().next()?;
        let has_snippet = cause.rule.goal.is_met_by_snippet() && !first.snippet.is_empty();
        let platform_ids = platforms::ALL.iter().map(|platform| platform.id);
        let examples = group.examples.iter().map(|((.., page), example)| Example {
            page,
            value: &example.item.value,
            message: &example.item.message,
        });
        Some(Self {
            rule: cause.rule.id,
            level: first.item.level(),
            impact: group.impact,
            subject: &cause.subject,
            title: &first.item.title,
            count: pages.len(),
            fails,
            platforms: platform_ids.filter(|id| group.platforms.iter().any(|hit| hit.id == *id)).collect(),
            effects: sorted(effects.collect()),
            value: &first.item.value,
            message: &first.item.message,
            fix: &first.item.fix,
            docs: first.item.docs.as_deref(),
            source: first.item.source.as_ref(),
            examples: examples.collect(),
            snippet: has_snippet.then_some(first.snippet.as_str()),
            pages,
            new_pages: gate.baseline.map(|_| sorted(new_pages)),
            values: values(group, site, check),
            card: first.card.as_ref(),
        })
    }
}

fn sorted(mut names: Vec<&str>) -> Vec<&str> {
    names.sort_unstable();
    names.dedup();
    names
}

fn values<'a>(group: &'a Group, site: &'a Site, check: &Extent<'_>) -> Vec<ValueAtFault<'a>> {
    let mut values = Vec::new();
    for (value, ids) in &group.values {
        let mut pages: Vec<Place<'a>> = ids.iter().map(|&id| place(id, site, check)).collect();
        pages.sort_unstable_by_key(|place| place.page);
        pages.dedup_by_key(|place| place.page);
        values.push(ValueAtFault { value, file: (check.file_of)(value), pages });
    }
    values.sort_by_key(|value| Reverse(value.pages.len()));
    values
}

fn place<'a>(id: PageId, site: &'a Site, check: &Extent<'_>) -> Place<'a> {
    let page = site.name(id);
    let mut place = Place { page, file: (check.file_of)(page), linked_from: None, listed_in: None };
    match site.leads.get(&id) {
        Some(Lead::Link(other)) => place.linked_from = Some(other),
        Some(Lead::Sitemap(sitemap)) => place.listed_in = Some(sitemap),
        None => {}
    }
    place
}
