//! A page that was read, in full or as a tile.

use urlmeta_model::Page;
use yew::prelude::*;

use super::analysis::analysis;
use super::picture::{Favicon, picture};
use super::{platforms, raw};
use crate::present;
use crate::store::Store;

pub(super) fn in_full(page: &Page, index: usize, store: &Store, is_unfolded: bool) -> Html {
    let platforms = platforms::section(index, store, is_unfolded);
    let description = &page.metadata.description;
    html! {
        <>
            <div class="overview">
                { picture(page, true) }
                <div class="summary">
                    { site(page) }
                    <h3 dir="auto">{ title(page) }</h3>
                    <p class="description" dir="auto">{ if description.is_empty() { "No description" } else { description } }</p>
                    <p class="destination">
                        if let Some(url) = present::web_url(&page.final_url) {
                            <a href={String::from(url)} target="_blank" rel="noopener noreferrer nofollow">{ &page.final_url }</a>
                        }
                        <span>{ format!("{} ms", page.elapsed_ms) }</span>
                    </p>
                </div>
                { score(page) }
            </div>
            { analysis(page, platforms, raw::section(&store.results[index]), is_unfolded) }
        </>
    }
}

pub(super) fn tile(page: &Page, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button class="card tile" aria-haspopup="dialog" {onclick}>
            { picture(page, false) }
            <span class="tile-body">
                <span class="tile-text">
                    { site(page) }
                    <span class="tile-title" dir="auto">{ title(page) }</span>
                    { platforms::tally(page) }
                </span>
                { score(page) }
            </span>
        </button>
    }
}

fn title(page: &Page) -> Html {
    match page.metadata.title.as_str() {
        "" => html! { <span class="absent">{ "No title" }</span> },
        title => title.into(),
    }
}

fn site(page: &Page) -> Html {
    html! { <span class="site"><Favicon url={present::favicon(page)} /><bdi>{ &page.metadata.site_name }</bdi></span> }
}

fn score(page: &Page) -> Html {
    let (name, score) = present::leading_score(page);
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
