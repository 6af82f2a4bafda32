//! The field where links become chips.

use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlInputElement};
use yew::prelude::*;

use super::StoreProps;
use super::icon::Icon;
use super::messages::Messages;
use crate::browser;
use crate::entries::Verdict;
use crate::hooks::sends;
use crate::state::Action;
use crate::store::Store;

pub(super) const INPUT_ID: &str = "links";

#[function_component]
pub(super) fn Composer(StoreProps { store }: &StoreProps) -> Html {
    let entries = &store.entries;
    let verdicts = use_memo(entries.chips.clone(), |_| entries.verdicts());
    let count = verdicts.iter().filter(|verdict| **verdict == Verdict::Fine).count();
    let is_running = store.job.is_some();
    use_effect_with(store.is_shared_list, |&is_shared| {
        if !is_shared {
            browser::focus(browser::element(INPUT_ID));
        }
    });

    let onsubmit = sends(store, || Action::Submit).reform(|event: SubmitEvent| event.prevent_default());
    // One button that changes its job, so that the focus stays on it.
    let onclick = sends(store, move || if is_running { Action::Cancel } else { Action::Submit });
    html! {
        <form class="composer" {onsubmit}>
            <div class="entry">
                <div class="entry-items">
                    if !entries.chips.is_empty() {
                        <ul aria-label="Links in the list">
                            { for entries.chips.iter().zip(verdicts.iter()).enumerate().map(|(index, (text, verdict))| chip(store, index, text, verdict)) }
                        </ul>
                    }
                    { input(store) }
                </div>
                <button type="button" class={classes!("button", if is_running { "large" } else { "primary" })} aria-disabled={(store.wait > 0).to_string()} {onclick}>
                    { if is_running { "Cancel" } else { "Inspect" } }
                </button>
            </div>
            <div class="entry-help">
                <p id="links-help">{ "Type a link, or paste a whole list." }</p>
                if !entries.chips.is_empty() {
                    <button type="button" onclick={sends_and_refocuses(store, || Action::Clear)}>{ "Clear" }</button>
                }
                if let Some(max) = store.max_urls() {
                    <span class={classes!("count", if count > max { "poor" } else { "plain" })}>{ format!("{count} of {max}") }</span>
                }
            </div>
            <Messages store={store.clone()} {verdicts} />
        </form>
    }
}

fn input(store: &Store) -> Html {
    let dispatcher = store.dispatcher();
    let oninput = move |event: InputEvent| {
        dispatcher.dispatch(Action::Type(event.target_unchecked_into::<HtmlInputElement>().value()))
    };

    // A one-line field would turn line breaks into spaces, so a list is read from the clipboard itself.
    let dispatcher = store.dispatcher();
    let onpaste = move |event: Event| {
        let pasted = event
            .unchecked_ref::<ClipboardEvent>()
            .clipboard_data()
            .and_then(|data| data.get_data("text").ok())
            .unwrap_or_default();
        let is_editing = !event.target_unchecked_into::<HtmlInputElement>().value().is_empty();
        if pasted.trim().contains(char::is_whitespace) || !is_editing && !pasted.trim().is_empty() {
            event.prevent_default();
            dispatcher.dispatch(Action::Paste(pasted));
        }
    };

    let dispatcher = store.dispatcher();
    let onkeydown = move |event: KeyboardEvent| {
        // A held key stops at the empty field instead of eating the list.
        if event.key() == "Backspace"
            && !event.repeat()
            && event.target_unchecked_into::<HtmlInputElement>().value().is_empty()
        {
            event.prevent_default();
            dispatcher.dispatch(Action::EditLast);
        }
    };
    let placeholder = if store.entries.chips.is_empty() { "example.com/page" } else { "Add another" };
    html! {
        <input
            id={INPUT_ID} aria-label="Links to inspect" aria-describedby="links-help" {placeholder} value={store.entries.draft.clone()}
            inputmode="url" enterkeyhint="go" autocomplete="off" autocapitalize="off" spellcheck="false"
            {oninput} {onpaste} {onkeydown}
        />
    }
}

fn chip(store: &Store, index: usize, text: &str, verdict: &Verdict) -> Html {
    let (tone, flag) = match verdict {
        Verdict::Fine => ("plain", None),
        Verdict::Duplicate => ("fair", Some("duplicate")),
        Verdict::Invalid(_) => ("poor", Some("invalid")),
    };
    html! {
        <li class={classes!("chip", tone)}>
            <span class="chip-text" title={text.to_owned()}>{ text }</span>
            if let Some(flag) = flag {
                <span class="badge">{ flag }</span>
            }
            <button type="button" aria-label={format!("Remove {text}")} onclick={sends_and_refocuses(store, move || Action::Remove(index))}>
                { Icon::Close.view() }
            </button>
        </li>
    }
}

/// For a button that removes itself.
fn sends_and_refocuses(store: &Store, action: impl Fn() -> Action + 'static) -> Callback<MouseEvent> {
    sends(store, action).reform(|_| browser::focus(browser::element(INPUT_ID)))
}
