//! A run's results: their summary, and each as a card or a tile.

use std::rc::Rc;

use yew::prelude::*;

use super::controls::Controls;
use super::dialog::Dialog;
use super::filters::{self, Filter};
use super::messages::say;
use super::summary::{self, use_summary};
use super::tile::Tile;
use super::toolbar::Toolbar;
use super::{changes, page, progress};
use crate::hooks::use_media;
use crate::run::Run;
use crate::saved::View;
use crate::state::Job;
use crate::store::Store;
use crate::{browser, notes, present};

/// More are shown as tiles in the list too.
const MAX_IN_FULL: usize = 20;
const MIN_TO_FILTER: usize = 4;

#[derive(Properties, PartialEq)]
pub(super) struct ResultsProps {
    pub store: Store,
    pub run: Rc<Run>,
}

#[function_component]
pub(super) fn Results(ResultsProps { store, run }: &ResultsProps) -> Html {
    let is_desktop = use_media("(min-width: 48rem) and (min-height: 30rem)");
    let (opened, filter) = (use_state(|| None::<usize>), use_state(Filter::default));
    let notes = use_memo(run.clone(), |run| notes::for_run(run));
    let summary = use_summary(run);
    let summary = summary.as_deref();
    // A retry that succeeds removes its button, so its card takes the focus.
    use_effect_with(store.job.as_ref().and_then(Job::result), |&retried| {
        move || retried.into_iter().for_each(|index| browser::focus_if_lost(&card_id(index)))
    });

    let count = run.urls.len();
    let is_grid = is_desktop && store.view == View::Grid;
    let is_many = count > MAX_IN_FULL;
    let site = run.site.as_ref().and(run.urls.first()).and_then(|url| present::web_url(url)).map(Rc::new);
    let known_summary = summary.and_then(|summary| summary.as_ref().ok());
    let rows = filter.apply(run, known_summary);
    let cards = rows.iter().map(|&(index, inspected, is_shown)| {
        let card = if is_many || is_grid && inspected.page().is_some() {
            html! { <Tile {index} inspected={inspected.clone()} site={site.clone()} open={opened.setter()} /> }
        } else {
            html! { <div class="card">{ page::in_full(inspected, Some(Controls { store, index }), count == 1) }</div> }
        };
        // Hidden and not removed, so that filtering builds nothing and loses no edit.
        html! { <li key={index} id={card_id(index)} tabindex="-1" hidden={!is_shown}>{ card }</li> }
    });
    let dialog = opened.and_then(|index| {
        let (inspected, close) = (run.results.get(index)?.as_ref()?, opened.setter());
        Some(html! {
            <Dialog title={inspected.result.url().to_owned()} class="result-dialog" onclose={move |()| close.set(None)}>
                { page::in_full(inspected, Some(Controls { store, index }), true) }
            </Dialog>
        })
    });
    html! {
        <section class="results" aria-label="Results">
            <Toolbar store={store.clone()} run={run.clone()} offers_grid={is_desktop} />
            { progress::view(store, run) }
            { changes::view(run, known_summary) }
            { notes.iter().map(|note| say("fair", note)).collect::<Html>() }
            { (count > 1).then(|| summary::section(summary, &filter)) }
            { (count >= MIN_TO_FILTER || *filter != Filter::default()).then(|| filters::bar(&filter, known_summary, &rows)) }
            <ul class={classes!(if is_grid { "grid" } else { "list" }, is_many.then_some("many"))}>{ for cards }</ul>
            { dialog }
        </section>
    }
}

fn card_id(index: usize) -> String {
    format!("result-{index}")
}
