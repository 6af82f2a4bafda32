//! What the app has to say under the field.

use std::rc::Rc;

use urlmeta_model::text::excerpt;
use yew::prelude::*;

use super::icon::Icon;
use crate::entries::Verdict;
use crate::store::Store;

const MAX_INVALID_SHOWN: usize = 3;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub store: Store,
    pub verdicts: Rc<Vec<Verdict>>,
}

#[function_component]
pub(super) fn Messages(Props { store, verdicts }: &Props) -> Html {
    let invalid = store.entries.chips.iter().zip(verdicts.iter()).filter_map(|(chip, verdict)| match verdict {
        Verdict::Invalid(reason) => Some(notice(
            "poor",
            html! { <><strong><bdi>{ excerpt(chip, 40) }</bdi></strong>{ " will be left out. " }{ reason }</> },
        )),
        _ => None,
    });
    let progress = match &store.job {
        Some(_) => "Inspecting…".to_owned(),
        None if store.results.is_empty() => String::new(),
        None => format!("Results: {}.", super::toolbar::tally(&store.results)),
    };
    // The seconds are hidden from the announcement, which would otherwise repeat at every tick.
    let countdown = html! { <>{ "That was too many requests. " }<span aria-live="off">{ format!("You can try again in {} s.", store.wait) }</span></> };
    html! {
        <div class="messages" aria-live="polite">
            <p class="unseen">{ progress }</p>
            { for invalid.take(MAX_INVALID_SHOWN) }
            { store.entries.note.as_ref().map(|note| notice("plain", note.into())) }
            { store.problem.as_ref().map(|problem| notice("poor", problem.into())) }
            { (store.wait > 0).then(|| notice("fair", countdown)) }
        </div>
    }
}

pub(super) fn notice(tone: &'static str, content: Html) -> Html {
    let icon = if tone == "plain" { Icon::Info } else { Icon::Alert };
    html! { <div class={classes!("notice", tone)}>{ icon.view() }<div>{ content }</div></div> }
}
