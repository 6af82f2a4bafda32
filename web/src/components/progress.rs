//! How far a run has come.

use urlmeta_report::formats::words::counted;
use yew::prelude::*;

use super::icon::{self, Icon};
use super::messages::{notice, say};
use crate::hooks::sends;
use crate::run::Run;
use crate::state::{Action, Job};
use crate::store::Store;

const MAX_PENDING_SHOWN: usize = 3;

/// Until the first results come.
pub(super) fn pending(store: &Store) -> Html {
    let count = store.next_run.as_ref().map_or(1, |run| run.urls.len());
    let heading = match store.job {
        None => "Opening your results…".to_owned(),
        Some(Job::ListPages(_)) => "Finding the site's pages…".to_owned(),
        Some(_) => format!("Inspecting {}…", counted(count, "link")),
    };
    let card = || {
        html! {
            <div class="card overview">
                <div class="picture" />
                <div class="summary"><div class="bone" /><div class="bone" /><div class="bone" /></div>
            </div>
        }
    };
    html! {
        <section class="results pending">
            <div class="toolbar"><h2>{ heading }</h2></div>
            <div class="messages" aria-live="polite">{ countdown(store.wait) }</div>
            { for (0..count.min(MAX_PENDING_SHOWN)).map(|_| card()) }
        </section>
    }
}

pub(super) fn view(store: &Store, run: &Run) -> Html {
    let (done, total) = (run.arrived().count(), run.urls.len());
    let button = match store.job {
        _ if store.is_outdated => {
            return say("fair", "The last inspection did not finish. These are the results from before it.");
        }
        _ if done == total => return Html::default(),
        Some(Job::Batches) => ("Stop inspecting", Icon::Close, sends(store, || Action::Stop)),
        _ => ("Continue", Icon::Retry, sends(store, || Action::Continue)),
    };
    let (label, icon, onclick) = button;
    let is_running = store.job == Some(Job::Batches);
    html! {
        <div class="progress">
            <progress max={total.to_string()} value={done.to_string()} aria-label="Links inspected" />
            <span>{ format!("{} {done} of {total}", if is_running { "Inspected" } else { "Stopped at" }) }</span>
            { icon::button(icon, label, onclick) }
            <div class="messages" aria-live="polite">{ countdown(if is_running { store.wait } else { 0 }) }</div>
        </div>
    }
}

pub(super) fn countdown(seconds: u64) -> Html {
    if seconds == 0 {
        return Html::default();
    }
    // The seconds are hidden from the announcement, which would otherwise repeat at every tick.
    notice(
        "fair",
        html! { <>{ "The server asks for a pause. " }<span aria-live="off">{ format!("Going on by itself in {seconds} s.") }</span></> },
    )
}
