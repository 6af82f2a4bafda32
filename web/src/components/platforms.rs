//! What every platform would show: at a glance, and as cards with their findings.

use std::rc::Rc;

use urlmeta_model::{Citation, Details, Finding, Grade, Impact, Page, Probe, TodoItem, UrlResult, Verdict};
use urlmeta_rules::fix::{Edits, Fix, Hints};
use urlmeta_rules::platforms::{self, Platform};
use urlmeta_rules::todo::{self, Standing};
use yew::prelude::*;

use super::editor::Editor;
use super::fold::Fold;
use super::icon::Icon;
use super::preview::preview;
use crate::hooks::sends;
use crate::present;
use crate::state::Action;
use crate::store::Store;

pub(super) fn section(index: usize, store: &Store, starts_open: bool) -> Html {
    html! { <Platforms result={store.results[index].clone()} check={crawler_button(index, store)} {starts_open} /> }
}

pub(super) fn crawler_button(index: usize, store: &Store) -> Html {
    html! {
        <button class="button" aria-disabled={(!store.can_send()).to_string()} onclick={sends(store, move || Action::CheckAsCrawlers(index))}>
            { Icon::Search.view() }{ if store.is_fetching(index, true) { "Checking…" } else { "Check as crawlers" } }
        </button>
    }
}

/// For a tile, which has no room for names.
pub(super) fn tally(page: &Page) -> Html {
    let Some(verdicts) = &page.platforms else { return Html::default() };
    let items = faults_of_page(page);
    let count = |standing: Standing| {
        let number = verdicts.values().filter(|verdict| Standing::among(verdict, &items) == standing).count();
        let (tone, word) = present::standing(standing);
        html! { if number > 0 { <span class={classes!("badge", tone)}>{ format!("{number} {}", word.to_ascii_lowercase()) }</span> } }
    };
    html! { <span class="glance">{ for [Standing::Fine, Standing::Unchecked, Standing::Flawed, Standing::Broken].map(count) }</span> }
}

/// Those that show on every card.
fn faults_of_page(page: &Page) -> Vec<&TodoItem> {
    page.todo.iter().flat_map(|list| &list.items).filter(|item| todo::spoils_every_card(item)).collect()
}

#[derive(Properties, PartialEq)]
struct Props {
    result: Rc<UrlResult>,
    check: Html,
    starts_open: bool,
}

#[function_component]
fn Platforms(props: &Props) -> Html {
    let (edits, measured) = (use_state(Edits::default), use_state(|| None::<Probe>));
    // The edits were to the page as it was before.
    let reset = edits.setter();
    use_effect_with(props.result.clone(), move |_| reset.set(Edits::default()));

    let page = match &*props.result {
        UrlResult::Page(page) => Some(page),
        UrlResult::Failure(_) => None,
    };
    let mut details = page.and_then(|page| page.details.as_ref());
    let edited = page.zip(details).filter(|_| !edits.is_empty()).map(|(page, details)| {
        let mut known = details.clone();
        known.probes.extend((*measured).clone());
        let mut hints = Hints::of_result(page);
        hints.edits = (*edits).clone();
        let fix = Fix::plan(page, &known, &hints, platforms::DEFAULT);
        (fix.apply(&known), fix.snippet(&known))
    });
    let verdicts = match &edited {
        Some((edited, _)) => platforms::judge_each(details.insert(edited), platforms::DEFAULT),
        None => props.result.platforms().cloned().unwrap_or_default(),
    };
    let mut items = page.map(|page| faults_of_page(page)).unwrap_or_default();
    if let Some((edited, _)) = &edited {
        // An edit cures a fault by replacing its value.
        items.retain(|item| edited.tags.iter().any(|tag| tag.value == item.value));
    }
    let shown = || platforms::ALL.iter().filter_map(|&platform| Some((platform, verdicts.get(platform.id)?)));
    let glance = html! { <span class="glance">{ for shown().map(|(platform, verdict)| chip(platform, verdict, &items)) }</span> };
    let url = page.map_or(props.result.url(), |page| &page.final_url);
    let content = html! {
        <div class="platforms">
            <div class="platforms-bar">
                <p role="status">
                    if edited.is_some() {
                        { "These cards show the page with the tags below." }
                    } else if verdicts.values().any(|verdict| verdict.crawl.is_some()) {
                        { "Each card comes from asking for the page, its image and robots.txt as that platform's crawler." }
                    } else {
                        { "A site can answer crawlers differently, or turn them away." }
                    }
                </p>
                { props.check.clone() }
            </div>
            if let Some(page) = page.filter(|page| page.details.is_some()) {
                <Editor
                    original={[&page.metadata.title, &page.metadata.description, &page.metadata.image].map(String::clone)}
                    edits={edits.clone()}
                    measured={measured.setter()}
                    snippet={edited.as_ref().map(|(_, snippet)| snippet.clone())}
                />
            }
            <ul class="verdicts">{ for shown().map(|(platform, verdict)| card(platform, verdict, &items, details, url)) }</ul>
        </div>
    };
    html! { <Fold label="Platforms" {glance} starts_open={props.starts_open} content={move |()| content.clone()} /> }
}

fn chip(platform: &Platform, verdict: &Verdict, items: &[&TodoItem]) -> Html {
    let standing = Standing::among(verdict, items);
    let (tone, word) = present::standing(standing);
    let icon = match standing {
        Standing::Fine => Icon::Check,
        Standing::Unchecked => Icon::Search,
        Standing::Flawed => Icon::Alert,
        Standing::Broken => Icon::Close,
    };
    html! { <span class={classes!("badge", tone)}>{ icon.view() }{ platform.name }<span class="unseen">{ format!(": {word}") }</span></span> }
}

fn card(platform: &Platform, verdict: &Verdict, items: &[&TodoItem], details: Option<&Details>, url: &str) -> Html {
    let (tone, word) = present::standing(Standing::among(verdict, items));
    let (cosmetic, others): (Vec<_>, Vec<_>) =
        verdict.findings.iter().partition(|entry| Standing::of_finding(entry) == Standing::Fine);
    html! {
        <li class="verdict" aria-label={platform.name}>
            <h4>{ platform.name }<span class={classes!("badge", tone)}>{ word }</span></h4>
            { preview(platform, verdict, present::card_image(verdict, details), url) }
            { for items.iter().map(|item| html! { <div class={classes!("finding", tone)}><p>{ &item.title }</p></div> }) }
            { for others.into_iter().map(finding) }
            if !cosmetic.is_empty() {
                <details class="about"><summary>{ "Text is cut" }</summary><div>{ for cosmetic.into_iter().map(finding) }</div></details>
            }
            <details class="about">
                <summary>{ "Tags used, and how to refresh" }</summary>
                <div>
                    { for verdict.tags.iter().rev().map(|(part, tag)| html! { <p>{ format!("The {part} is from ") }<code>{ tag }</code></p> }) }
                    if let Some(crawl) = &verdict.crawl {
                        <p>
                            { crawl.status.map_or("No answer for ".into(), |status| format!("Status {status} for ")) }
                            <code>{ &crawl.user_agent }</code>
                        </p>
                    }
                    <p><strong>{ "To refresh: " }</strong>{ &verdict.refresh }</p>
                    { for verdict.notes.iter().map(|note| html! { <p>{ note }</p> }) }
                </div>
            </details>
        </li>
    }
}

fn finding(finding: &Finding) -> Html {
    let impact = if Standing::of_finding(finding) == Standing::Broken { Impact::Broken } else { finding.impact };
    let (tone, word) = present::impact(finding.rule.as_str(), impact);
    html! {
        <div class={classes!("finding", tone)}>
            <p><strong>{ word }{ ": " }</strong>{ &finding.message }</p>
            <p class="remedy">{ &finding.fix }{ " " }{ source_link(&finding.source) }</p>
        </div>
    }
}

pub(super) fn source_link(source: &Citation) -> Html {
    let grade = match source.grade {
        Grade::Vendor => "Vendor's docs",
        Grade::Source => "Source code",
        Grade::Reported => "Third-party report",
    };
    html! {
        if let Some(url) = present::web_url(&source.url) {
            <a href={String::from(url)} target="_blank" rel="noopener noreferrer">{ grade }</a>
        }
    }
}
