//! A page that is read in the browser and sent nowhere: a person's own, or the example.

use std::rc::Rc;

use urlmeta_model::text::weight;
use urlmeta_model::{PlatformChoice, Probe};
use urlmeta_web_engine::messages::{self, Request};
use web_sys::{Blob, File, HtmlInputElement};
use yew::prelude::*;

use super::icon::{self, Icon};
use super::messages::say;
use super::{file_drop, page};
use crate::hooks::use_outcome;
use crate::run::Inspected;
use crate::{browser, engine};

const MAX_BYTES: f64 = 10_000_000.0;
const USUAL_ADDRESS: &str = "https://example.com/page";
const BLANK: &str = "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n</head>\n<body></body>\n</html>\n";
const EXAMPLE: &str = include_str!("example.html");

type PageResult = Option<Rc<Result<Rc<Inspected>, String>>>;

#[derive(Clone, PartialEq)]
enum PageInput {
    Text(Rc<str>),
    File(File),
}

#[derive(Properties, PartialEq)]
pub(super) struct UnpublishedProps {
    #[prop_or_default]
    pub source: Option<Rc<str>>,
    pub platforms: Vec<PlatformChoice>,
    pub onclose: Callback<MouseEvent>,
}

#[function_component]
pub(super) fn Example(props: &UnpublishedProps) -> Html {
    let outcome = use_outcome(props.platforms.clone(), |platforms| {
        let origin = browser::origin();
        let image = Probe {
            url: format!("{origin}/preview.png"),
            status: Some(200),
            content_type: Some("image/png".into()),
            format: Some("PNG".into()),
            width: Some(1200),
            height: Some(630),
            at_least_bytes: 771_000,
            ..Probe::default()
        };
        Some(read(
            PageInput::Text(EXAMPLE.replace("{origin}", &origin).into()),
            format!("{origin}/example"),
            Some(image),
            platforms.clone(),
        ))
    });
    let about = say("plain", "This page is invented, and so is its image's weight. Nothing was fetched.");
    panel("Example", props, about, &outcome)
}

#[function_component]
pub(super) fn Unpublished(props: &UnpublishedProps) -> Html {
    let (source, url) = (use_state(|| PageInput::Text("".into())), use_state(String::new));
    let setter = source.setter();
    use_effect_with(props.source.clone(), move |text| {
        if let Some(text) = text.clone().filter(|text| !text.is_empty()) {
            setter.set(PageInput::Text(text));
        }
        browser::focus(browser::element("source"));
    });
    let outcome =
        use_outcome(((*source).clone(), (*url).clone(), props.platforms.clone()), |(source, url, platforms)| {
            let url = if url.trim().is_empty() { USUAL_ADDRESS } else { url };
            let is_empty = matches!(source, PageInput::Text(text) if text.trim().is_empty());
            (!is_empty).then(|| read(source.clone(), url.to_owned(), None, platforms.clone()))
        });

    let (text, placeholder) = match &*source {
        PageInput::Text(text) => (text.clone(), "Paste it here".to_owned()),
        PageInput::File(file) => ("".into(), format!("Showing {}", file.name())),
    };
    // A textarea has a value as an input does.
    let value = |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value();
    let (set_text, set_file, set_blank, set_url) = (source.setter(), source.setter(), source.setter(), url.setter());
    let fields = html! {
        <>
            <label>
                <span>{ "The page's HTML" }</span>
                <textarea id="source" rows="6" spellcheck="false" {placeholder} value={AttrValue::from(text)} oninput={move |event| set_text.set(PageInput::Text(value(event).into()))} />
            </label>
            <label>
                <span>{ "The address that it will have" }</span>
                <input inputmode="url" autocapitalize="off" spellcheck="false" placeholder={USUAL_ADDRESS} value={(*url).clone()} oninput={move |event| set_url.set(value(event))} />
            </label>
            if outcome.as_deref().is_none_or(Result::is_err) {
                <p>{ icon::button(Icon::Code, "Start from blank", Callback::from(move |_| set_blank.set(PageInput::Text(BLANK.into())))) }</p>
            }
        </>
    };
    let onfile = Callback::from(move |file| set_file.set(PageInput::File(file)));
    panel(
        "Unpublished page",
        props,
        file_drop::area("Choose an HTML file", ".html,.htm,.xhtml", onfile, fields),
        &outcome,
    )
}

fn panel(name: &'static str, props: &UnpublishedProps, top: Html, outcome: &PageResult) -> Html {
    let outcome = outcome.as_deref();
    html! {
        <section class="results" aria-label={name}>
            <div class="toolbar"><h2>{ name }</h2>{ icon::button(Icon::Close, "Close", props.onclose.clone()) }</div>
            { top }
            <div class="messages" aria-live="polite">{ outcome.and_then(|read| read.as_ref().err()).map(|message| say("poor", message)) }</div>
            if let Some(Ok(inspected)) = outcome {
                <div class="card">{ page::in_full(inspected, None, true) }</div>
            }
        </section>
    }
}

async fn read(
    source: PageInput,
    url: String,
    known_image: Option<Probe>,
    platforms: Vec<PlatformChoice>,
) -> Result<Rc<Inspected>, String> {
    let (file, is_pasted) = match source {
        PageInput::Text(text) => (browser::text_file(&text, "text/html"), true),
        PageInput::File(file) => (Some(Blob::from(file)), false),
    };
    if file.as_ref().is_some_and(|file| file.size() > MAX_BYTES) {
        return Err(format!("That is over {}. Give the page's head alone.", weight(MAX_BYTES as u64)));
    }
    let page = messages::Unpublished { url, is_pasted, now_ms: browser::now() as i64, known_image, platforms };
    let json = engine::ask(&Request::Page(page), file.as_ref()).await?;
    Inspected::new(json, browser::now())
        .map(Rc::new)
        .ok_or_else(|| "The app has been updated. Reload this page.".into())
}
