//! The results' heading, exports and choice of view.

use std::rc::Rc;

use urlmeta_model::{Answer, UrlResult, csv};
use yew::prelude::*;

use super::copy::CopyButton;
use super::icon::Icon;
use crate::browser;
use crate::hooks::sends;
use crate::saved::View;
use crate::state::Action;
use crate::store::Store;

pub(super) fn toolbar(store: &Store, offers_grid: bool) -> Html {
    let made_by = |make: fn(&[Rc<UrlResult>]) -> String| {
        let results = store.results.clone();
        Callback::from(move |()| make(&results))
    };
    let download = |label: &'static str, name: &'static str, content_type: &'static str, text: Callback<(), String>| {
        let onclick = move |_| {
            browser::download(name, content_type, text.emit(()).as_bytes());
        };
        html! { <button class="button" {onclick}>{ Icon::Download.view() }<span class="unseen">{ "Download" }</span>{ label }</button> }
    };
    let view = |view: View, icon: Icon, label: &'static str| {
        html! {
            <button class="button" aria-pressed={(store.view == view).to_string()} onclick={sends(store, move || Action::SetView(view))}>
                { icon.view() }{ label }
            </button>
        }
    };
    html! {
        <div class="toolbar">
            <h2>{ "Results " }<span>{ tally(&store.results) }</span></h2>
            <div class="exports">
                <CopyButton text={made_by(link)} label="Copy link" icon={Icon::Link} />
                <CopyButton text={made_by(json)} label="Copy JSON" />
                { download("JSON", "urlmeta.json", "application/json", made_by(json)) }
                { download("CSV", "urlmeta.csv", "text/csv", made_by(table)) }
            </div>
            if offers_grid {
                <div class="views" role="group" aria-label="View">
                    { view(View::List, Icon::List, "List") }
                    { view(View::Grid, Icon::Grid, "Grid") }
                </div>
            }
        </div>
    }
}

pub(super) fn tally(results: &[Rc<UrlResult>]) -> String {
    match results.iter().filter(|result| matches!(***result, UrlResult::Failure(_))).count() {
        0 => format!("{} read", results.len()),
        failed => format!("{} read, {failed} failed", results.len() - failed),
    }
}

fn link(results: &[Rc<UrlResult>]) -> String {
    browser::share_link(results.iter().map(|result| result.url()))
}

fn json(results: &[Rc<UrlResult>]) -> String {
    serde_json::to_string_pretty(&Answer::new(results.iter().map(|result| (**result).clone()).collect()))
        .unwrap_or_default()
}

fn table(results: &[Rc<UrlResult>]) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ =
        csv::Writer::new(&mut bytes).and_then(|mut writer| results.iter().try_for_each(|result| writer.write(result)));
    String::from_utf8(bytes).unwrap_or_default()
}
