//! Judges a page as `urlmeta check --offline` does, from bytes that need not be on disk yet.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use jiff::Timestamp;
use url::Url;
use urlmeta_extract::{Depth, Html, ImageReader, ValueKind};
use urlmeta_model::{Include, Options, Page, PlatformChoice, Probe};
use urlmeta_rules::canonical::{self, Answer, NamedPage};
use urlmeta_rules::fix::Hints;
use urlmeta_rules::{Delivery, Document, Evidence, ImageCheck, platforms};

use crate::Copies;
use crate::picture::MAX_BYTES;

const STEP_BYTES: u64 = 256 * 1024;

pub(crate) struct Inspection {
    /// With its verdicts, to-do list and details.
    pub page: Page,
    pub hints: Hints,
    pub encoding: &'static str,
    /// Those that its preview tags name.
    pub images: Vec<Url>,
    /// Whether scripts supply its content.
    pub is_shell: bool,
    pub text_bytes: usize,
}

pub(crate) fn inspect(html: Html<'_>, copies: &Copies, choices: &[PlatformChoice]) -> Inspection {
    let now = Timestamp::now();
    let content_type = if html.is_xml { "application/xhtml+xml" } else { "text/html" };
    let day = now.strftime("%F").to_string();
    let delivery = Delivery { status: 200, content_type: content_type.into(), day, ..Delivery::default() };
    let chosen = platforms::chosen(choices);
    let mut document = Document::new(urlmeta_extract::read(html, Depth::Details), delivery);
    if !choices.is_empty() {
        document.add_extras(html, &chosen);
    }
    let content = &document.content;

    let base = Some(content.base.clone());
    let declared = content.observations.card_values.iter().filter(|value| value.kind == ValueKind::Image);
    let written = declared.map(|image| &image.value).chain([&content.metadata.image]);
    let mut images: Vec<Url> =
        written.filter_map(|image| urlmeta_model::address::resolve(base.as_ref(), image)).collect();
    images.sort();
    images.dedup();

    let mut evidence = Evidence { now, named_pages: missing_pages(&document, html.url, copies), ..Evidence::default() };
    let mut wanted = urlmeta_rules::images_wanted(&document, None, &chosen);
    wanted.retain(|url| !images.contains(url));
    evidence.images = images.iter().chain(&wanted).map(|url| copies.check(url)).collect();

    let hints = Hints::of_document(&document, &evidence);
    let encoding = content.observations.encoding;
    let text_bytes = content.observations.text_bytes;
    let is_shell = document.is_shell();
    let mut options = Options::default();
    options.include = vec![Include::Platforms, Include::Details, Include::Todo];
    options.platforms = choices.to_vec();
    Inspection {
        page: urlmeta_rules::report(document, evidence, &options),
        hints,
        encoding,
        images,
        is_shell,
        text_bytes,
    }
}

/// The addresses that the page names as its own, and that no file answers.
fn missing_pages(document: &Document, own: &Url, copies: &Copies) -> Vec<NamedPage> {
    let wanted = canonical::pages_wanted(document, own);
    let is_missing = |url: &Url| copies.folder.holds(url) && copies.folder.file_for(url).is_none();
    let missing = |url: Url| NamedPage {
        final_url: url.clone(),
        url,
        answer: Answer::Broken("The folder has no file for it.".to_owned()),
        images: Vec::new(),
    };
    wanted.og_url.into_iter().chain(wanted.link).filter(is_missing).map(missing).collect()
}

/// What a crawler would learn of an image file at `url`.
pub(crate) fn measure_file(url: &Url, path: Option<&Path>) -> ImageCheck {
    let read = |path: &Path| {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        measure(url, file, length)
    };
    let reason = match path.map(read) {
        Some(Ok(check)) => return check,
        Some(Err(error)) => format!("Its file cannot be read: {}.", error.kind()),
        None => "The folder has no file for it.".to_owned(),
    };
    let probe = Probe { url: url.to_string(), error: Some(reason), ..Probe::default() };
    ImageCheck { probe, is_from_folder: true, ..ImageCheck::default() }
}

pub(crate) fn measure(url: &Url, mut file: impl Read, length: u64) -> io::Result<ImageCheck> {
    let mut reader = ImageReader::default();
    let mut step = Vec::new();
    let is_read_whole = length <= MAX_BYTES;
    while (is_read_whole || !reader.has_seen_enough()) && reader.bytes_read() < length.min(MAX_BYTES) {
        step.clear();
        if file.by_ref().take(STEP_BYTES).read_to_end(&mut step)? == 0 {
            break;
        }
        reader.add(&step);
    }
    reader.finish();
    let probe = Probe {
        url: url.to_string(),
        status: Some(200),
        format: reader.format().map(|format| format.as_str().to_owned()),
        width: reader.size().map(|(width, _)| width),
        height: reader.size().map(|(_, height)| height),
        at_least_bytes: length,
        error: reader.format().is_none().then(|| "Its file is not a picture in a web format.".to_owned()),
        ..Probe::default()
    };
    Ok(ImageCheck {
        probe,
        bytes: Some(length),
        is_from_folder: true,
        is_rotated: reader.is_rotated(),
        ends_early_at: (is_read_whole && reader.needs_more()).then_some(length),
        ..ImageCheck::default()
    })
}
