//! Applies the limits on a page's response, tags and text.

use url::Url;
use urlmeta_extract::Tag;
use urlmeta_model::address;
use urlmeta_model::text::{cut, excerpt, weight, weight_over};

use super::layout::Shape;
use super::preview::Preview;
use super::reading::{Origin, Part, Reader};
use super::{indexing, markup_limits, shortening};
use crate::diagnostic::Diagnostic;
use crate::platforms::Reference;
use crate::platforms::limits::{Length, PageLimit, Placement, Text};
use crate::platforms::measure::measure;
use crate::platforms::rules::{
    ADDRESS_LIKE_FILE, DESCRIPTION_CUT, PAGE_FORMAT, TAG_INVALID, TAG_MISSING, TAGS_TOO_LATE, TITLE_CUT,
    TOO_MANY_REDIRECTS,
};
use crate::rule::{Rule, Subject};
use crate::wording::{either, one_line};

/// Also cuts the verdict's text where `limit` says so.
pub(super) fn apply(
    limit: PageLimit,
    reader: Reader<'_, '_>,
    shape: Shape,
    preview: &mut Preview,
) -> Option<Diagnostic> {
    let name = reader.platform.name;
    let response = &reader.document.delivery;
    match limit {
        // These matter only for the tags that a card needs, so they are reported with those: see `misplacements`.
        PageLimit::TagsWithin(_) | PageLimit::TagsInHead | PageLimit::TagsInParsedHead => None,
        PageLimit::TagsInDoubleQuotes => markup_limits::unquoted(reader),
        PageLimit::OpenGraphKeysAtMost(most) => markup_limits::too_many_keys(reader, most),
        PageLimit::ReadAsMeant => markup_limits::misread(reader, preview),
        PageLimit::HttpsOnly => markup_limits::insecure_page(reader),
        PageLimit::RedirectsAbsolute => markup_limits::relative_redirect(reader),
        PageLimit::ImageAddressParses => markup_limits::unparsable_image(reader, |_| true),
        PageLimit::OembedHasHtml => markup_limits::oembed_without_html(reader),
        PageLimit::ImageHostUnbracketed => markup_limits::unparsable_image(reader, |host| host.contains(['[', ']'])),
        PageLimit::PlainHtml => {
            if matches!(response.content_type.as_str(), "text/html" | "") {
                return None;
            }
            let message = format!("The page is served as {}, and {name} takes only text/html.", response.content_type);
            Some(Diagnostic::new(&PAGE_FORMAT, message).with_fix("Serve the page as text/html."))
        }
        PageLimit::Status200 => {
            let message = format!("The page is served with status {}, and {name} takes only 200.", response.status);
            (response.status != 200)
                .then(|| Diagnostic::new(&PAGE_FORMAT, message).with_fix("Serve the page with status 200."))
        }
        PageLimit::RedirectsAtMost(most) => {
            (reader.document.delivery.redirects.len() > most).then(|| too_many_redirects(name, most))
        }
        PageLimit::PageBytesAtMost(most) => {
            let bytes = reader.document.delivery.bytes.filter(|&bytes| bytes > most)?;
            let message =
                format!("The page weighs {}, and {name} takes at most {}.", weight_over(bytes, most), weight(most));
            Some(Diagnostic::new(&PAGE_FORMAT, message).with_fix(format!("Keep the page under {}.", weight(most))))
        }
        PageLimit::HasContentType => {
            if !reader.document.delivery.is_content_type_missing {
                return None;
            }
            let message =
                format!("The page is served with no Content-Type, and {name} reads only what is labelled HTML.");
            Some(Diagnostic::new(&PAGE_FORMAT, message).with_fix("Serve the page with Content-Type: text/html."))
        }
        PageLimit::NoFileEnding(endings) => {
            let ending = file_ending(&Url::parse(reader.shared_address()).ok()?, endings)?;
            let message = format!("The address ends in .{ending}, so {name} takes it for a file and fetches nothing.");
            Some(Diagnostic::new(&ADDRESS_LIKE_FILE, message))
        }
        PageLimit::CanonicalCharsAtMost(most) => long_canonical(reader, most),
        PageLimit::OembedTypeIn(types) => {
            let written = reader.oembed()?["type"].as_str().filter(|written| !types.contains(written))?;
            let message = format!("{name} fails on an oEmbed document of type {}.", excerpt(written, 40));
            let fix = format!("Give the oEmbed document the type {}, or remove the link to it.", either(types));
            Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag("oEmbed")).with_fix(fix))
        }
        PageLimit::PlainHtmlWith200 => {
            if response.status == 200 && matches!(response.content_type.as_str(), "text/html" | "") {
                return None;
            }
            let message = format!(
                "The page is served as {} with status {}, and {name} takes only text/html with 200.",
                response.content_type, response.status
            );
            Some(Diagnostic::new(&PAGE_FORMAT, message).with_fix("Serve the page as text/html with status 200."))
        }
        PageLimit::PageNotADownload => {
            if !response.is_attachment {
                return None;
            }
            let message = format!("The page is served as a download, which {name} does not read.");
            let fix = "Remove the page's Content-Disposition: attachment header.";
            Some(Diagnostic::new(&PAGE_FORMAT, message).with_fix(fix))
        }
        PageLimit::Indexable => indexing::noindex_for_all(reader),
        PageLimit::IndexableByGoogle => indexing::unlisted_by_google(reader),
        PageLimit::NoNoindexProperty => indexing::noindex_as_property(reader),
        PageLimit::HasTag(key) => required_tag(reader, key),
        PageLimit::PlayerHasTag(key) => {
            if !shape.is_player || reader.has_meta(key) {
                return None;
            }
            let message = format!("twitter:card is player, and {name} draws no player card without {key}.");
            let fix = format!("Add the {key} meta tag to <head>, or set twitter:card to summary_large_image.");
            Some(Diagnostic::new(&TAG_MISSING, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::TagIn(key, values) => {
            let tag = reader.metas(key).next_back().filter(|tag| !values.contains(&tag.value.as_str()))?;
            let message =
                format!("{key} is \"{}\", and {name} knows only {}.", excerpt(&tag.value, 60), either(values));
            let fix = format!("Set {key} to {}.", values.first()?);
            Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::TagCharsAtMost(key, most) => {
            if reader.metas(key).next()?.value.chars().count() <= most {
                return None;
            }
            let message = format!("{key} is longer than the {most} characters that {name} accepts.");
            let fix = format!("Shorten {key} to {most} characters.");
            Some(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::Cut(text, length) => {
            let value = text_of(preview, text);
            let diagnostic = too_long(name, text, value, length, "cuts it at")?;
            value.truncate(bytes_kept(value, length));
            Some(diagnostic)
        }
        PageLimit::Fits(text, length) => too_long(name, text, text_of(preview, text), length, "may show only about"),
        PageLimit::Shortened(text, how) => {
            // A layout can leave the text out.
            let shown = Some(text_of(preview, text)).filter(|shown| !shown.is_empty())?;
            let (short, _) = shortening::spaced(reader, text).filter(|(_, is_shortened)| *is_shortened)?;
            *shown = one_line(&short);
            let subject = Part::from(text).name();
            let message = format!("The {subject} is longer than the {} characters that {name} keeps.", how.most());
            let diagnostic = Diagnostic::new(rule_for(text), message);
            // What the platform took from the body is not the author's to shorten.
            reader.find(Part::from(text))?.is_declared().then(|| diagnostic.with_fix(shorten(subject)))
        }
        PageLimit::DroppedOver(text, most) => {
            let (whole, _) = shortening::spaced(reader, text)?;
            let diagnostic = too_long(name, text, &whole, Length::Chars(most), "drops one of more than")?;
            text_of(preview, text).clear();
            preview.origins.remove(Part::from(text).name());
            Some(diagnostic)
        }
    }
}

pub(super) fn too_many_redirects(name: &str, most: usize) -> Diagnostic {
    let message = match most {
        1 => format!("The address redirects more than once, and {name} follows only one redirect."),
        _ => format!("The address redirects more than the {most} times that {name} follows."),
    };
    Diagnostic::new(&TOO_MANY_REDIRECTS, message)
}

/// Each of the platform's limits that `tag` is placed outside of, with that limit's source.
pub(super) fn misplacements(reader: Reader<'_, '_>, origin: Origin, tag: &Tag) -> Vec<(Diagnostic, Reference)> {
    let platform = reader.platform;
    let name = platform.name;
    let mut found = Vec::new();
    if reader.gets_tags_in_time() {
        return found;
    }
    for check in platform.page_checks {
        if matches!(check.limit, PageLimit::TagsInParsedHead) && reader.is_after_parsed_head(tag) {
            let message = format!("{origin} comes after a browser has ended the head, and {name} looks only there.");
            found.push((Diagnostic::new(&TAGS_TOO_LATE, message), check.source));
        }
        let Some(placement) = check.limit.placement().filter(|placement| !placement.allows(tag)) else { continue };
        let message = match placement {
            Placement::Within(bytes) => {
                let end = weight_over((tag.offset + tag.length) as u64, bytes);
                format!("{origin} ends {end} into the page, past the {} that {name} asks for or reads.", weight(bytes))
            }
            Placement::InHead => format!("{origin} is outside <head>, where {name} does not look."),
        };
        found.push((Diagnostic::new(&TAGS_TOO_LATE, message), check.source));
    }
    found
}

/// Which of `endings` follows the last dot of the address's path.
pub(super) fn file_ending(url: &Url, endings: &'static str) -> Option<&'static str> {
    let (_, ending) = url.path().rsplit_once('.')?;
    endings.split(' ').find(|known| *known == ending)
}

fn long_canonical(reader: Reader<'_, '_>, most: usize) -> Option<Diagnostic> {
    let name = reader.platform.name;
    let page = &reader.document.content.url;
    let declared = match reader.link("canonical") {
        _ if reader.is_replaced_by_oembed() => None,
        Some(link) => Some(("canonical link", link)),
        None => reader.metas("og:url").next().map(|meta| ("og:url", meta)),
    };
    let canonical = declared.and_then(|(key, tag)| Some((key, address::resolve(Some(page), &tag.value)?)));
    let fault = format!("is longer than the {most} characters that {name} can store.");
    match canonical.filter(|(_, url)| url.host() == page.host()) {
        Some((key, url)) if url.as_str().len() > most => {
            let diagnostic = Diagnostic::new(&TAG_INVALID, format!("The address in the {key} tag {fault}"));
            Some(diagnostic.about(Subject::Tag(key)).with_fix("Give the page a shorter canonical address."))
        }
        None if page.as_str().len() > most => {
            let diagnostic = Diagnostic::new(&PAGE_FORMAT, format!("The page's address {fault}"));
            Some(diagnostic.with_fix("Share a shorter address."))
        }
        _ => None,
    }
}

fn required_tag(reader: Reader<'_, '_>, key: &'static str) -> Option<Diagnostic> {
    if reader.has_meta(key) {
        return None;
    }
    if let Some(tag) = reader.whole_page().metas(key).next() {
        let (diagnostic, _) = misplacements(reader, Origin::Meta(key), tag).into_iter().next()?;
        return Some(diagnostic);
    }
    let message = format!("{} asks for {key}, and promises no card without it.", reader.platform.name);
    let fix = format!("Add the {key} meta tag to <head>.");
    Some(Diagnostic::new(&TAG_MISSING, message).about(Subject::Tag(key)).with_fix(fix))
}

fn text_of(preview: &mut Preview, text: Text) -> &mut String {
    match text {
        Text::Title => &mut preview.title,
        Text::Description => &mut preview.description,
    }
}

fn rule_for(text: Text) -> &'static Rule {
    match text {
        Text::Title => &TITLE_CUT,
        Text::Description => &DESCRIPTION_CUT,
    }
}

fn too_long(name: &str, text: Text, value: &str, length: Length, verb: &str) -> Option<Diagnostic> {
    let (size, most, unit) = measure(value, length);
    if size <= most {
        return None;
    }
    let rule = rule_for(text);
    let subject = Part::from(text).name();
    let message = format!("The {subject} is {size} {unit}, and {name} {verb} {most}.");
    Some(Diagnostic::new(rule, message).with_fix(shorten(subject)))
}

fn shorten(subject: &str) -> String {
    format!("Shorten the {subject}, or put what matters first.")
}

fn bytes_kept(value: &str, length: Length) -> usize {
    match length {
        Length::Chars(most) => cut(value, most).len(),
        Length::Bytes(most) => value.floor_char_boundary(most),
        // A cut by pixels is left to the card.
        Length::Width(..) => value.len(),
    }
}
