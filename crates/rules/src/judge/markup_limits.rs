//! Applies the limits on how a page is reached, encoded and written, beyond where its tags are.

use urlmeta_extract::Tag;
use urlmeta_model::address;
use urlmeta_model::text::excerpt;

use super::preview::Preview;
use super::reading::{Part, Reader};
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::{OEMBED_INCOMPLETE, PAGE_FORMAT, TAG_INVALID};
use crate::platforms::spec::KeyIn;
use crate::rule::Subject;

pub(super) fn insecure_page(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    let document = reader.document;
    let mut hops =
        document.delivery.redirects.iter().map(|hop| hop.url.as_str()).chain([document.content.url.as_str()]);
    hops.find(|url| url.starts_with("http:")).map(|url| not_https(reader.platform.name, url))
}

pub(super) fn not_https(name: &str, url: &str) -> Diagnostic {
    let message = format!("{name} requests only https addresses, and {} is not one.", excerpt(url, 200));
    let fix = "Share an https address, and let it redirect only to https addresses.";
    Diagnostic::new(&PAGE_FORMAT, message).with_fix(fix)
}

pub(super) fn relative_redirect(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    if !reader.document.delivery.has_relative_redirect {
        return None;
    }
    let message =
        format!("The address redirects with a relative Location, which {} cannot follow.", reader.platform.name);
    let fix = "Share the final address, or send it in full in the Location header.";
    Some(Diagnostic::new(&PAGE_FORMAT, message).about(Subject::Tag("Location")).with_fix(fix))
}

/// Only where the card's text is the worse for it.
pub(super) fn misread(reader: Reader<'_, '_>, preview: &Preview) -> Option<Diagnostic> {
    let reading = reader.reading().filter(|reading| reading.differs_from_browser)?;
    let is_garbled =
        |text: &String| if reading.encoding == "UTF-8" { text.contains('\u{fffd}') } else { !text.is_ascii() };
    let differs = |tag: &Tag| !reader.as_written(tag).split_whitespace().eq(tag.value.split_whitespace());
    let texts = [(Part::Title, &preview.title), (Part::Description, &preview.description)];
    let (part, _) = texts.into_iter().find(|(part, text)| {
        is_garbled(text) && reader.find(*part).is_some_and(|found| found.tag.is_none_or(differs))
    })?;
    let name = reader.platform.name;
    let message = format!("{name} reads the page as {}, and so garbles the {}.", reading.encoding, part.name());
    let fix = "Serve the page in UTF-8, with <meta charset=\"utf-8\"> as the first and only such tag in <head>.";
    Some(Diagnostic::new(&PAGE_FORMAT, message).about(Subject::Tag("charset")).with_fix(fix))
}

pub(super) fn too_many_keys(reader: Reader<'_, '_>, most: usize) -> Option<Diagnostic> {
    if !reader.has_too_many_keys() {
        return None;
    }
    let name = reader.platform.name;
    let message = format!("The page has {most} or more kinds of og: tag, and so {name} ignores them all.");
    let fix = format!("Keep to fewer than {most} kinds of og: tag.");
    Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag("Open Graph")).with_fix(fix))
}

pub(super) fn oembed_without_html(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    let document = reader.oembed()?;
    let kind = document["type"].as_str().filter(|kind| matches!(*kind, "rich" | "video"))?;
    if document["version"] != "1.0" || document["html"].is_string() {
        return None;
    }
    let message = format!(
        "{} gives up on the page, because its oEmbed document of type {kind} has no html.",
        reader.platform.name
    );
    let fix = "Give the oEmbed document its html, or the type link.";
    Some(Diagnostic::new(&OEMBED_INCOMPLETE, message).about(Subject::Tag("html")).with_fix(fix))
}

pub(super) fn unquoted(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    let key = ["og:title", "og:image", "og:description"].into_iter().find(|key| {
        let mut metas = reader.exact_metas(KeyIn::Property, key).peekable();
        metas.peek().is_some() && metas.all(|meta| meta.tag.is_unquoted)
    })?;
    let name = reader.platform.name;
    let message = format!("{name} for Android misses {key}, because its attributes are not in double quotes.");
    let fix = "Put the property and content of each og: tag in double quotes. A minifier may have removed them.";
    Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag(key)).with_fix(fix))
}

/// `is_fatal` is asked about the host of an address that does not parse.
pub(super) fn unparsable_image(reader: Reader<'_, '_>, is_fatal: fn(&str) -> bool) -> Option<Diagnostic> {
    let image = reader.dead_end(Part::Image)?;
    let written = image.written.trim();
    let is_web_address = written.starts_with("http:") || written.starts_with("https:") || written.starts_with("//");
    // A long one is refused by urlmeta's own limit, and may well parse.
    let is_long = written.len() > address::MAX_CHARS / 4;
    if !is_web_address || is_long || !is_fatal(written.split('/').nth(2).unwrap_or_default()) {
        return None;
    }
    let name = reader.platform.name;
    let message =
        format!("{name} gives up on the page, because {} in {} is no address.", excerpt(written, 100), image.origin);
    let fix = format!("Give the image's full address in {}, or remove the tag.", image.origin);
    Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Image).with_value(written).with_fix(fix))
}
