//! Tries another title, description or image on the cards.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use url::Url;
use urlmeta_model::{Probe, address};
use urlmeta_web_engine::messages::{Edited, Values};
use web_sys::{HtmlImageElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::copy;
use super::icon::{self, Icon};
use super::image_tool::{Chosen, ImageTool};
use super::messages::say;
use super::picture::use_source;
use crate::run::Inspected;

/// An address is requested only once the typing pauses, and not for each half-typed host.
const PAUSE_MS: u32 = 400;
const MAX_CHARS: &str = "4000";

/// What a person is trying on one result.
#[derive(Clone, Default, PartialEq)]
pub(super) struct EditorState {
    pub values: Values,
    pub chosen: Option<Chosen>,
    /// What the browser can tell of the image whose address was typed.
    measured: Option<Probe>,
    undone: u32,
}

type ValueField = fn(&mut Values) -> &mut Option<String>;

pub(super) enum EditorAction {
    Typed(ValueField, String),
    Measured(Probe),
    /// With the page that it is for.
    Chosen(Option<Chosen>, String),
    Undone,
}

impl EditorState {
    pub fn probe(&self) -> Option<Probe> {
        self.chosen.as_ref().map(|chosen| &chosen.probe).or(self.measured.as_ref()).cloned()
    }
}

impl Reducible for EditorState {
    type Action = EditorAction;

    fn reduce(self: Rc<Self>, change: EditorAction) -> Rc<Self> {
        let mut next = Rc::unwrap_or_clone(self);
        match change {
            EditorAction::Typed(slot, text) => {
                let image = next.values.image.clone();
                // Also a value that the page has: it may be in <title> alone, and missing from og:title.
                *slot(&mut next.values) = Some(text);
                next.measured.take_if(|_| next.values.image != image);
            }
            EditorAction::Measured(probe) => next.measured = Some(probe),
            EditorAction::Chosen(chosen, page) => {
                let name = |chosen: &Option<Chosen>| chosen.as_ref().map(|chosen| chosen.name.clone());
                if name(&chosen) != name(&next.chosen) {
                    next.values.image = name(&chosen).and_then(|name| address_at_root(&page, &name));
                    next.measured = None;
                }
                next.chosen = chosen;
            }
            EditorAction::Undone => next = Self { undone: next.undone + 1, ..Self::default() },
        }
        Rc::new(next)
    }
}

fn address_at_root(page: &str, file_name: &str) -> Option<String> {
    let mut url = address::resolve(None, page)?.join("/").ok()?;
    url.set_path(file_name);
    Some(url.into())
}

#[derive(Properties, PartialEq)]
pub(super) struct EditorProps {
    pub inspected: Rc<Inspected>,
    pub edits: UseReducerHandle<EditorState>,
    /// The address that was typed.
    pub image: Option<Url>,
    pub outcome: Option<Rc<Result<Edited, String>>>,
}

#[function_component]
pub(super) fn Editor(EditorProps { inspected, edits, image, outcome }: &EditorProps) -> Html {
    let Some(page) = inspected.page() else { return Html::default() };
    let field = |label: &'static str, original: &String, slot: ValueField| {
        let value = slot(&mut edits.values.clone()).take().unwrap_or_else(|| original.clone());
        let dispatcher = edits.dispatcher();
        let oninput = move |event: InputEvent| {
            dispatcher
                .dispatch(EditorAction::Typed(slot, event.target_unchecked_into::<HtmlTextAreaElement>().value()));
        };
        // A tag's value is one line.
        let onkeydown = |event: KeyboardEvent| {
            if event.key() == "Enter" && !event.is_composing() {
                event.prevent_default();
            }
        };
        html! { <label><span>{ label }</span><textarea rows="2" dir="auto" maxlength={MAX_CHARS} {value} {oninput} {onkeydown} /></label> }
    };
    let (dispatcher, url) = (edits.dispatcher(), page.final_url.clone());
    let onchange = Callback::from(move |chosen| dispatcher.dispatch(EditorAction::Chosen(chosen, url.clone())));
    let told = match outcome.as_deref() {
        None => Html::default(),
        Some(Err(message)) => say("poor", &format!("The cards do not show your edits. {message}")),
        Some(Ok(edited)) => tags(edited, edits),
    };
    html! {
        <div class="editor" role="group" aria-label="Try other values">
            { field("Try a title", &page.metadata.title, |values| &mut values.title) }
            { field("Try a description", &page.metadata.description, |values| &mut values.description) }
            { field("Try an image address", &page.metadata.image, |values| &mut values.image) }
            <Ruler url={image.clone().filter(|_| edits.chosen.is_none())} measured={edits.dispatcher()} />
            <div class="wide"><ImageTool key={edits.undone} {onchange} /></div>
            { told }
        </div>
    }
}

fn tags(edited: &Edited, edits: &UseReducerHandle<EditorState>) -> Html {
    let dispatcher = edits.dispatcher();
    html! {
        <div class="wide">
            { for edited.overrides.iter().map(|sentence| say("fair", sentence)) }
            { (!edited.snippet.is_empty()).then(|| copy::snippet(edited.snippet.clone(), "the edited tags".into())) }
            <p>
                { icon::button(Icon::Retry, "Undo edits", Callback::from(move |_| dispatcher.dispatch(EditorAction::Undone))) }
                { edits.chosen.is_some().then_some("Upload the image to the address above, or type the one that it will have.") }
            </p>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct RulerProps {
    url: Option<Url>,
    measured: UseReducerDispatcher<EditorState>,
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
        measured.dispatch(EditorAction::Measured(match event.type_().as_str() {
            "load" => Probe { status: Some(200), width, height, ..probe },
            _ => Probe { error: Some("Your browser could not load it.".into()), ..probe },
        }));
    });
    html! { <img hidden=true alt="" referrerpolicy="no-referrer" {src} onload={report.clone()} onerror={report} /> }
}
