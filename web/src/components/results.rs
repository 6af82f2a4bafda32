//! The results, as a list or a grid.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Page, UrlResult};
use yew::prelude::*;

use super::dialog::Dialog;
use super::failure::failure;
use super::messages::notice;
use super::toolbar::toolbar;
use super::{StoreProps, page};
use crate::hooks::use_media;
use crate::saved::View;
use crate::{browser, present};

const MAX_PENDING_SHOWN: usize = 3;

#[function_component]
pub(super) fn Results(StoreProps { store }: &StoreProps) -> Html {
    let is_desktop = use_media("(min-width: 48rem) and (min-height: 30rem)");
    let opened = use_state(|| None::<usize>);
    let retried = store.job.as_ref().and_then(|job| job.retry_of);
    // A retry that succeeds removes its button, so its card takes the focus.
    use_effect_with(retried, |&retried| {
        move || retried.into_iter().for_each(|index| browser::focus_if_lost(&card_id(index)))
    });

    if let Some(job) = store.job.as_ref().filter(|job| job.retry_of.is_none()) {
        return pending(job.urls.len());
    }
    let is_grid = is_desktop && store.view == View::Grid;
    let cards = store.results.iter().enumerate().map(|(index, result)| {
        let open = opened.setter();
        let card = match &**result {
            UrlResult::Failure(failed) => failure(failed, index, store),
            UrlResult::Page(read) if is_grid => page::tile(read, Callback::from(move |_| open.set(Some(index)))),
            UrlResult::Page(read) => {
                html! { <div class="card">{ page::in_full(read, index, store, store.results.len() == 1) }</div> }
            }
        };
        html! { <li id={card_id(index)} tabindex="-1">{ card }</li> }
    });
    let close = opened.setter();
    html! {
        <section class="results" aria-label="Results">
            { toolbar(store, is_desktop) }
            { for present::same_cards(&store.results).iter().map(|pages| same_card(pages)) }
            <ul class={if is_grid { "grid" } else { "list" }}>{ for cards }</ul>
            if let Some((index, UrlResult::Page(read))) = opened.and_then(|index| Some((index, &**store.results.get(index)?))) {
                <Dialog title={read.url.clone()} class="result-dialog" onclose={move |()| close.set(None)}>{ page::in_full(read, index, store, true) }</Dialog>
            }
        </section>
    }
}

fn card_id(index: usize) -> String {
    format!("result-{index}")
}

fn same_card(pages: &[&Page]) -> Html {
    let urls: Vec<String> = pages.iter().map(|page| excerpt(&page.url, 80)).collect();
    notice(
        "fair",
        html! {
            <>
                <strong>{ format!("{} links show the same card. ", pages.len()) }</strong>
                { "That is likely a single-page app's shell. Crawlers run no scripts, so the server must send each page's own tags: " }
                { urls.join(", ") }
            </>
        },
    )
}

fn pending(count: usize) -> Html {
    let card = || {
        html! {
            <div class="card overview">
                <div class="picture" />
                <div class="summary"><div class="bone" /><div class="bone" /><div class="bone" /></div>
            </div>
        }
    };
    html! {
        <div class="results pending">
            <div class="toolbar"><h2>{ if count == 1 { "Inspecting…".into() } else { format!("Inspecting {count} links…") } }</h2></div>
            { for (0..count.min(MAX_PENDING_SHOWN)).map(|_| card()) }
        </div>
    }
}
