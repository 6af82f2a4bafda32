//! One result in full: the score and the to-do list, then the cards, then the fields and the raw tags.

use std::rc::Rc;

use urlmeta_model::{Page, UrlResult};
use yew::prelude::*;

use super::controls::Controls;
use super::failure::failure;
use super::picture::{Favicon, picture};
use super::platforms::Platforms;
use super::{address, analysis, raw, todo};
use crate::present;
use crate::run::Inspected;

pub(super) fn in_full(inspected: &Rc<Inspected>, controls: Option<Controls<'_>>, shows_cards: bool) -> Html {
    let page = match &inspected.result {
        UrlResult::Page(page) => page,
        UrlResult::Failure(failed) => return controls.map(|it| failure(failed, inspected, it)).unwrap_or_default(),
    };
    let description = &page.metadata.description;
    let check = controls.map(|controls| html! { <>{ controls.check_as_crawlers() }{ controls.messages() }</> });
    html! {
        <>
            <div class="overview">
                { picture(page, true) }
                <div class="summary">
                    <span class="site"><Favicon url={present::favicon(page)} /><bdi>{ &page.metadata.site_name }</bdi></span>
                    <h3 dir="auto">{ title(page) }</h3>
                    <p class="description" dir="auto">{ if description.is_empty() { "No description" } else { description } }</p>
                    { controls.map(|controls| destination(page, controls)) }
                </div>
                { score(page) }
            </div>
            <div class="analysis">
                { todo::section(page) }
                <Platforms inspected={inspected.clone()} {check} starts_open={shows_cards} />
                { analysis::section(page) }
                { raw::section(inspected) }
            </div>
        </>
    }
}

fn destination(page: &Page, controls: Controls<'_>) -> Html {
    html! {
        <>
            <p class="destination">
                if let Some(url) = present::web_url(&page.final_url) {
                    <a href={String::from(url)} aria-label={page.final_url.clone()} target="_blank" rel="noopener noreferrer nofollow">
                        { address::one_line(&page.final_url) }
                    </a>
                }
                <span>{ format!("{} ms", page.elapsed_ms) }</span>
            </p>
            <p>{ controls.check_site(&page.final_url) }</p>
        </>
    }
}

pub(super) fn title(page: &Page) -> Html {
    match page.metadata.title.as_str() {
        "" => html! { <span class="absent">{ "No title" }</span> },
        title => title.into(),
    }
}

pub(super) fn score(page: &Page) -> Html {
    present::preview_score(page).map(|score| ring("Preview score", score)).unwrap_or_default()
}

pub(super) fn ring(name: &'static str, score: u8) -> Html {
    html! {
        <span class={classes!("score", present::tone(score))} role="img" title={name} aria-label={format!("{name} {score} out of 100")}>
            <svg viewBox="0 0 36 36" aria-hidden="true">
                <circle class="track" cx="18" cy="18" r="16" />
                <circle class="arc" cx="18" cy="18" r="16" pathLength="100" stroke-dasharray={format!("{score} 100")} />
            </svg>
            { score }
        </span>
    }
}
