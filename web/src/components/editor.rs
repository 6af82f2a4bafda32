//! Tries another title, description or image on the cards.

use gloo_timers::callback::Timeout;
use url::Url;
use urlmeta_model::Probe;
use urlmeta_rules::fix::Edits;
use web_sys::{HtmlImageElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::copy;
use super::picture::use_source;
use crate::present;

/// An address is requested only once the typing pauses, and not for each half-typed host.
const PAUSE_MS: u32 = 400;
const MAX_CHARS: &str = "4000";

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    /// The page's title, description and image.
    pub original: [String; 3],
    pub edits: UseStateHandle<Edits>,
    /// Gets what the browser can tell of the image that was typed.
    pub measured: UseStateSetter<Option<Probe>>,
    pub snippet: Option<String>,
}

#[function_component]
pub(super) fn Editor(props: &Props) -> Html {
    let field = |label: &'static str, original: &String, slot: fn(&mut Edits) -> &mut Option<String>| {
        let value = slot(&mut (*props.edits).clone()).take().unwrap_or_else(|| original.clone());
        let (edits, original) = (props.edits.clone(), original.clone());
        let oninput = move |event: InputEvent| {
            let (text, mut next) = (event.target_unchecked_into::<HtmlTextAreaElement>().value(), (*edits).clone());
            *slot(&mut next) = Some(text.replace('\n', " ")).filter(|text| *text != original);
            edits.set(next);
        };
        html! { <label><span>{ label }</span><textarea rows="2" dir="auto" maxlength={MAX_CHARS} {value} {oninput} /></label> }
    };
    let ([title, description, image], reset) = (&props.original, props.edits.setter());
    html! {
        <div class="editor" role="group" aria-label="Try other values">
            { field("Try a title", title, |edits| &mut edits.title) }
            { field("Try a description", description, |edits| &mut edits.description) }
            { field("Try an image address", image, |edits| &mut edits.image) }
            <Ruler url={props.edits.image.as_deref().and_then(present::web_url)} measured={props.measured.clone()} />
            if let Some(snippet) = &props.snippet {
                <div class="edited">
                    { copy::snippet(snippet.clone(), "the edited tags".into()) }
                    <p>
                        <button class="button" onclick={move |_| reset.set(Edits::default())}>{ "Undo edits" }</button>
                        { props.edits.image.is_some().then_some("A new image's weight and format are checked once the page has it.") }
                    </p>
                </div>
            }
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct RulerProps {
    url: Option<Url>,
    measured: UseStateSetter<Option<Probe>>,
}

/// Loads an image out of sight to learn its size.
#[function_component]
fn Ruler(props: &RulerProps) -> Html {
    let settled = use_state(|| None);
    let setter = settled.setter();
    use_effect_with(props.url.clone(), |url| {
        let url = url.clone();
        let timer = Timeout::new(PAUSE_MS, move || setter.set(url));
        move || drop(timer)
    });
    let (source, _) = use_source((*settled).clone());
    let Some((src, url)) = source.zip((*settled).clone()) else { return Html::default() };
    let (measured, url) = (props.measured.clone(), String::from(url));
    let report = Callback::from(move |event: Event| {
        let image: HtmlImageElement = event.target_unchecked_into();
        let (width, height) = (Some(image.natural_width()).filter(|&width| width > 0), Some(image.natural_height()));
        let probe = Probe { url: url.clone(), ..Probe::default() };
        measured.set(Some(match event.type_().as_str() {
            "load" => Probe { status: Some(200), width, height, ..probe },
            _ => Probe { error: Some("Your browser could not load it.".into()), ..probe },
        }));
    });
    html! { <img hidden=true alt="" referrerpolicy="no-referrer" {src} onload={report.clone()} onerror={report} /> }
}
