//! What was fixed and what is new, between two results for one link.

use serde::{Deserialize, Serialize};
use urlmeta_model::{Impact, Page, TodoItem, UrlResult};
use urlmeta_rules::todo;

const UNREADABLE: &str = "The page cannot be read";

/// Titles of to-do items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResultChanges {
    pub fixed: Vec<String>,
    pub new: Vec<String>,
}

impl ResultChanges {
    /// `None` where only one of them is from a crawler check, which sees faults that the other cannot, or
    /// where they are for different platforms.
    pub fn between(before: &UrlResult, now: &UrlResult) -> Option<Self> {
        let has_other_platforms =
            before.platforms().zip(now.platforms()).is_some_and(|(before, now)| !before.keys().eq(now.keys()));
        if is_crawled(before) != is_crawled(now) || has_other_platforms {
            return None;
        }
        let mut changes = Self::default();
        match (before, now) {
            (UrlResult::Page(before), UrlResult::Page(now)) => {
                changes.fixed = only_in(before, now);
                changes.new = only_in(now, before);
            }
            (UrlResult::Page(_), UrlResult::Failure(_)) => changes.new.push(UNREADABLE.to_owned()),
            (UrlResult::Failure(_), UrlResult::Page(_)) => changes.fixed.push(UNREADABLE.to_owned()),
            (UrlResult::Failure(_), UrlResult::Failure(_)) => {}
        }
        Some(changes)
    }
}

fn is_crawled(result: &UrlResult) -> bool {
    result.platforms().is_some_and(|verdicts| verdicts.values().any(|verdict| verdict.crawl.is_some()))
}

fn items(page: &Page) -> impl Iterator<Item = &TodoItem> {
    page.todo.iter().flat_map(|list| &list.items)
}

fn only_in(one: &Page, other: &Page) -> Vec<String> {
    let faults = items(one).filter(|item| item.impact != Impact::Cosmetic);
    faults.filter(|item| !may_have(other, item)).map(|item| item.title.clone()).collect()
}

/// Also where the fault is now told under another cause, or its subject was not checked.
fn may_have(page: &Page, fault: &TodoItem) -> bool {
    let mut findings =
        page.platforms.iter().flat_map(|verdicts| verdicts.values()).flat_map(|verdict| &verdict.findings);
    items(page).any(|item| item.subject == fault.subject && (item.rule == fault.rule || todo::is_unchecked(&item.rule)))
        || findings.any(|finding| finding.rule.as_str() == fault.rule && finding.subject == fault.subject)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(rules: &[&str]) -> UrlResult {
        let mut page = Page::default();
        for &rule in rules {
            let impact = if todo::is_unchecked(rule) { "cosmetic" } else { "broken" };
            let item = serde_json::json!({
                "rule": rule, "title": rule, "subject": "image", "impact": impact,
                "value": "", "platforms": [], "message": "", "fix": "", "source": null,
            });
            let item = serde_json::from_value(item).unwrap();
            page.todo.get_or_insert_default().items.push(item);
        }
        UrlResult::Page(Box::new(page))
    }

    #[test]
    fn a_fault_that_was_not_checked_is_not_called_fixed() {
        let fixed = |now| ResultChanges::between(&page(&["image-broken"]), &page(now)).unwrap().fixed;
        assert_eq!((fixed(&[]), fixed(&["image-unchecked"])), (vec!["image-broken".to_owned()], vec![]));
    }
}
