//! Takes from a result what a site's report needs. The server has done the analysis.

use url::Url;
use urlmeta_model::{Level, Page, TodoItem};
use urlmeta_report::card::Card;
use urlmeta_report::page_report::PageReport;
use urlmeta_rules::page_rules::meta_refresh;
use urlmeta_rules::todo::{BrokenRule, Item};
use urlmeta_rules::{platforms, registry};

pub fn from_result(page: Page, url: Url) -> PageReport {
    let list = page.todo.unwrap_or_default();
    let details = page.details.unwrap_or_default();
    let verdicts = page.platforms.unwrap_or_default();
    let own_address = |key: &'static str| {
        let tag = details.tags.iter().find(|tag| tag.key.eq_ignore_ascii_case(key) && !tag.value.is_empty())?;
        Some((key, tag.value.clone()))
    };
    let cards = platforms::ALL.iter().filter_map(|platform| {
        let verdict = verdicts.get(platform.id)?;
        Some(Card::new(platform, verdict.card, &verdict.title, &verdict.description, &verdict.image))
    });
    let mut items: Vec<Item> = list.items.into_iter().filter_map(item).collect();
    let has_no_card = page.metadata.image.is_empty() && page.metadata.description.is_empty();
    let is_stub = has_no_card && items.iter().any(|item| *item.rule == meta_refresh::RULE);
    items.retain(|item| !is_stub || *item.rule == meta_refresh::RULE);
    PageReport {
        url,
        own_addresses: ["og:url", "canonical"].into_iter().filter_map(own_address).collect(),
        is_shell: details.particulars.shell,
        text_bytes: details.particulars.text_bytes,
        items,
        unchecked: list.unchecked,
        scores: (!is_stub).then_some((list.score, page.audit.score)),
        cards: cards.collect(),
        snippet: page.fix.unwrap_or_default(),
        metadata: page.metadata,
        project: None,
    }
}

fn item(item: TodoItem) -> Option<Item> {
    let rule = registry::by_id(&item.rule)?;
    let platforms: Vec<_> = item.platforms.iter().filter_map(|id| platforms::by_id(id)).collect();
    let level = if item.impact == urlmeta_model::Impact::Broken { Level::Error } else { Level::Warning };
    Some(Item {
        rule,
        broken_rules: vec![BrokenRule { rule, subject: item.subject.clone(), level, impact: item.impact }],
        subject: item.subject,
        impact: item.impact,
        title: item.title,
        value: item.value,
        message: item.message,
        fix: item.fix,
        docs: item.docs,
        need: None,
        worst_hit: platforms.first().copied(),
        platforms,
        source: item.source,
    })
}
