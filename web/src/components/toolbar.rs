//! The results' heading, time, exports and choice of view.

use std::rc::Rc;

use urlmeta_model::Summary;
use urlmeta_web_engine::messages::Request;
use yew::prelude::*;

use super::copy::CopyButton;
use super::icon::{self, Icon};
use super::messages::say;
use super::summary;
use crate::hooks::{sends, use_outcome};
use crate::link::SharedLink;
use crate::run::Run;
use crate::saved::View;
use crate::state::Action;
use crate::store::Store;
use crate::{browser, engine, history};

const TOO_LONG: &str = "These links are too long to fit in one address. Download the report or the CSV to share them.";

#[derive(Properties, PartialEq)]
pub(super) struct ToolbarProps {
    pub store: Store,
    pub run: Rc<Run>,
    pub offers_grid: bool,
}

#[function_component]
pub(super) fn Toolbar(ToolbarProps { store, run, offers_grid }: &ToolbarProps) -> Html {
    let problem = use_state(|| None::<String>);
    let link = use_memo(run.clone(), |run| link(run));
    let kept = use_outcome(run.clone(), |run| {
        let run = run.clone();
        Some(async move { (history::save(&run).await, run) })
    });
    let keeping = match kept.as_deref().filter(|(_, saved)| Rc::ptr_eq(saved, run)) {
        None => "",
        Some((true, _)) => " Kept in this browser.",
        Some((false, _)) => " This browser would not keep them.",
    };
    let site = run.site.as_ref().map(|site| format!("the pages of {} on ", site.url)).unwrap_or_default();
    let view = |view: View, icon: Icon, label: &'static str| {
        html! {
            <button class="button" aria-pressed={(store.view == view).to_string()} onclick={sends(store, move || Action::SetView(view))}>
                { icon.view() }{ label }
            </button>
        }
    };
    let (exported, saved, complain) = (run.clone(), run.clone(), problem.setter());
    let copy_link = match (*link).clone() {
        Some(link) => html! { <CopyButton text={move |()| link.clone()} label="Copy link" icon={Icon::Link} /> },
        None => icon::button(Icon::Link, "Copy link", Callback::from(move |_| complain.set(Some(TOO_LONG.into())))),
    };
    html! {
        <div class="toolbar">
            <h2>{ "Results " }<span>{ run.tally() }</span></h2>
            <div class="exports">
                { icon::button_unless(store.job.is_some(), Icon::Retry, "Inspect again", sends(store, || Action::InspectAgain)) }
                { copy_link }
                <CopyButton text={move |()| json(&exported)} label="Copy JSON" />
                { download("Report", export(run, ExportFile::Report, problem.setter())) }
                { download("JSON", Callback::from(move |_| save("urlmeta.json", "application/json", &json(&saved)))) }
                { download("CSV", export(run, ExportFile::Table, problem.setter())) }
            </div>
            if *offers_grid {
                <div class="views" role="group" aria-label="View">
                    { view(View::List, Icon::List, "List") }
                    { view(View::Grid, Icon::Grid, "Grid") }
                </div>
            }
            <p class="inspected-at">
                { format!("Inspected {site}{}.{keeping} ", browser::local_time(run.id)) }
                <button class="text-button" onclick={sends(store, || Action::ClearResults)}>{ "Clear results" }</button>
            </p>
            <div class="messages" aria-live="polite">{ problem.as_ref().map(|message| say("poor", message)) }</div>
        </div>
    }
}

fn download(label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="button" {onclick}>{ Icon::Download.view() }<span class="unseen">{ "Download" }</span>{ label }</button> }
}

fn save(name: &str, content_type: &str, text: &str) {
    browser::text_file(text, content_type).and_then(|file| browser::download(name, &file));
}

/// One that the engine writes.
enum ExportFile {
    Report,
    Table,
}

fn export(run: &Rc<Run>, file: ExportFile, problem: UseStateSetter<Option<String>>) -> Callback<MouseEvent> {
    let run = run.clone();
    Callback::from(move |_| {
        let results = summary::request(&run);
        let (request, name, content_type) = match file {
            ExportFile::Report => (Request::Report(results), "urlmeta.html", "text/html"),
            ExportFile::Table => (Request::Table(results), "urlmeta.csv", "text/csv"),
        };
        let written = engine::ask::<String>(&request, None);
        let problem = problem.clone();
        wasm_bindgen_futures::spawn_local(async move {
            problem.set(written.await.map(|text| save(name, content_type, &text)).err());
        });
    })
}

fn link(run: &Run) -> Option<String> {
    let link = match &run.site {
        Some(site) => SharedLink { site: Some(site.url.clone()), urls: Vec::new() },
        None => SharedLink { site: None, urls: run.urls.clone() },
    };
    Some(browser::origin() + &link.path()?)
}

/// The API's answer, put together from the results as it sent them.
fn json(run: &Run) -> String {
    let mut summary = Summary::default();
    let mut results = Vec::new();
    for (_, inspected) in run.arrived() {
        summary.count(&inspected.result);
        results.push(inspected.json.get());
    }
    let summary = serde_json::to_string(&summary).unwrap_or_default();
    let answer = format!(r#"{{"results":[{}],"summary":{summary}}}"#, results.join(","));
    browser::indented_json(&answer, &[]).unwrap_or(answer)
}
