//! Analyses a page as `urlmeta check --offline` does, from bytes that need not be on disk yet.

use jiff::Timestamp;
use url::Url;
use urlmeta_extract::{Depth, Html, ValueKind};
use urlmeta_model::{Include, Options, PlatformChoice};
use urlmeta_rules::{Analysis, Delivery, Document, OtherPage, PageContent, SideAnswer, SideRequest};
use urlmeta_rules::{analyse, gather, platforms};

use crate::copies::Copies;

pub(crate) fn inspect(html: Html<'_>, copies: &Copies, choices: &[PlatformChoice]) -> Analysis {
    let now = Timestamp::now();
    let content_type = if html.is_xml { "application/xhtml+xml" } else { "text/html" };
    let day = now.strftime("%F").to_string();
    let delivery = Delivery { status: 200, content_type: content_type.into(), day, ..Delivery::default() };
    let document = Document::read(html, delivery, Depth::Details, &platforms::chosen(choices));
    let mut options = Options::default();
    options.include = vec![Include::Todo];
    options.platforms = choices.to_vec();
    let mut evidence = gather(&document, &options, |request| answer(request, copies));
    evidence.now = now;
    analyse(document.into(), evidence, &options)
}

/// Another page may be under repair at the same time, so all that is told of it is whether it is there.
fn answer(request: &SideRequest, copies: &Copies) -> Option<SideAnswer> {
    match request {
        SideRequest::Image(url) => Some(SideAnswer::Image(copies.check(url))),
        SideRequest::Page(url) if copies.folder.holds(url) && copies.folder.file_for(url).is_none() => {
            let content = PageContent::Broken("The folder has no file for it.".to_owned());
            Some(SideAnswer::Page(OtherPage { url: url.clone(), final_url: url.clone(), content }))
        }
        SideRequest::Page(_) | SideRequest::Oembed(_) | SideRequest::Robots(..) => None,
    }
}

/// Those that the page's preview tags name, each once.
pub(crate) fn images(document: &Document) -> Vec<Url> {
    let content = &document.content;
    let declared = content.observations.card_values.iter().filter(|value| value.kind == ValueKind::Image);
    let written = declared.map(|image| &image.value).chain([&content.metadata.image]);
    let mut images: Vec<Url> =
        written.filter_map(|image| urlmeta_model::address::resolve(Some(&content.base), image)).collect();
    images.sort();
    images.dedup();
    images
}
