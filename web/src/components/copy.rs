//! Buttons that copy, and say whether they could.

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::icon::Icon;
use crate::browser;

const FEEDBACK_MS: u32 = 2000;

#[derive(Properties, PartialEq)]
pub(super) struct CopyButtonProps {
    /// Called on the click, so that a long text is not made on every draw.
    pub text: Callback<(), String>,
    pub label: AttrValue,
    /// Completes the label for those who cannot see what is next to it.
    #[prop_or_default]
    pub subject: AttrValue,
    #[prop_or(Icon::Copy)]
    pub icon: Icon,
}

#[function_component]
pub(super) fn CopyButton(props: &CopyButtonProps) -> Html {
    let outcome = use_state(|| None);
    let setter = outcome.setter();
    use_effect_with(*outcome, move |outcome| {
        let timer = outcome.map(|_| Timeout::new(FEEDBACK_MS, move || setter.set(None)));
        move || drop(timer)
    });
    let (setter, text) = (outcome.setter(), props.text.clone());
    let onclick = move |_| {
        let (setter, text) = (setter.clone(), text.emit(()));
        wasm_bindgen_futures::spawn_local(async move { setter.set(Some(browser::copy(&text).await.is_some())) });
    };
    let (icon, label) = match *outcome {
        None => (props.icon, props.label.as_str()),
        Some(true) => (Icon::Check, "Copied"),
        Some(false) => (Icon::Alert, "Not allowed"),
    };
    html! {
        <button class="button" {onclick}>
            { icon.view() }<span aria-live="polite">{ label }</span><span class="unseen">{ &props.subject }</span>
        </button>
    }
}

/// Code with its copy button.
pub(super) fn snippet(code: String, subject: String) -> Html {
    html! {
        <div class="snippet">
            <code dir="ltr">{ code.clone() }</code>
            <CopyButton text={move |()| code.clone()} label="Copy" {subject} />
        </div>
    }
}

pub(super) fn command(line: String) -> Html {
    html! { <div class="command"><p>{ "From your own machine, run:" }</p>{ snippet(line, "the command".into()) }</div> }
}
