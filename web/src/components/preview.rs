//! A likeness of one platform's card. The markup is the same for all; `styles/previews.css` gives each its layout.

use url::Url;
use urlmeta_model::platforms::Platform;
use urlmeta_model::platforms::rules::{Limit, Text};
use urlmeta_model::{Card, PlatformRule, Verdict, address};
use yew::prelude::*;

use super::analysis::swatch;
use super::icon::Icon;
use super::picture::use_source;

pub(super) fn preview(platform: &Platform, verdict: &Verdict, image: Option<Url>, url: &str) -> Html {
    let host = address::parse(url).ok().and_then(|url| Some(url.host_str()?.trim_start_matches("www.").to_owned()));
    let line = |class: &'static str, text: &str, is_cut: bool| {
        (!text.is_empty()).then(|| html! { <span {class} dir="auto">{ text }{ is_cut.then_some("…") }</span> })
    };
    let card = match verdict.card {
        Card::None => html! { <span class="bare-link">{ url }</span> },
        card => html! {
            <div class={classes!("mock", card.as_str())}>
                { swatch(&verdict.color) }
                if card != Card::Text {
                    <CardImage url={image} />
                }
                <div class="mock-text">
                    { line("mock-site", &verdict.site_name, false) }
                    { line("mock-host", &host.unwrap_or_default(), false) }
                    { line("mock-title", &verdict.title, is_cut(platform, verdict, Text::Title)) }
                    { line("mock-description", &verdict.description, is_cut(platform, verdict, Text::Description)) }
                </div>
            </div>
        },
    };
    html! { <div class="stage" data-platform={platform.id}>{ card }</div> }
}

/// Whether the verdict's text was cut, and not just found long.
fn is_cut(platform: &Platform, verdict: &Verdict, text: Text) -> bool {
    let rule = if text == Text::Title { PlatformRule::TitleCut } else { PlatformRule::DescriptionCut };
    let mut cuts = platform.checks.iter().filter(|check| matches!(check.limit, Limit::Cut(cut, _) if cut == text));
    cuts.any(|check| verdict.findings.iter().any(|found| found.rule == rule && found.source.url == check.source.1))
}

#[derive(Properties, PartialEq)]
struct ImageProps {
    url: Option<Url>,
}

#[function_component]
fn CardImage(props: &ImageProps) -> Html {
    match use_source(props.url.clone()) {
        (Some(src), onerror) => {
            html! { <img class="mock-image" alt="" referrerpolicy="no-referrer" {src} {onerror} /> }
        }
        (None, _) => html! { <span class="mock-image placeholder">{ Icon::Image.view() }</span> },
    }
}
