//! Applies the limits on a page's response, tags and text.

use url::Url;
use urlmeta_extract::Tag;
use urlmeta_model::text::{cut, excerpt, weight, weight_over};
use urlmeta_model::{Verdict, address};

use super::findings::Violation;
use super::layout::Shape;
use super::limits::{Length, PageLimit, Placement, Text};
use super::reading::{Origin, Part, Reader};
use super::spec::Reference;
use super::wording::{either, one_line};
use super::{indexing, markup_limits, shortening};
use crate::registry::platform::{
    ADDRESS_LIKE_FILE, DESCRIPTION_CUT, PAGE_FORMAT, TAG_INVALID, TAG_MISSING, TAGS_TOO_LATE, TITLE_CUT,
    TOO_MANY_REDIRECTS,
};
use crate::registry::{Rule, Subject};

/// Also cuts the verdict's text where `limit` says so.
pub(super) fn apply(
    limit: PageLimit,
    reader: Reader<'_, '_>,
    shape: Shape,
    verdict: &mut Verdict,
) -> Option<Violation> {
    let name = reader.platform.name;
    let response = &reader.details.response;
    match limit {
        // These matter only for the tags that a card needs, so they are reported with those: see `misplacements`.
        PageLimit::TagsWithin(_) | PageLimit::TagsInHead | PageLimit::TagsInParsedHead => None,
        PageLimit::TagsInDoubleQuotes => markup_limits::unquoted(reader),
        PageLimit::OpenGraphKeysAtMost(most) => markup_limits::too_many_keys(reader, most),
        PageLimit::ReadAsMeant => markup_limits::misread(reader, verdict),
        PageLimit::HttpsOnly => markup_limits::insecure_page(reader),
        PageLimit::RedirectsAbsolute => markup_limits::relative_redirect(reader),
        PageLimit::ImageAddressParses => markup_limits::unparsable_image(reader, |_| true),
        PageLimit::ImageHostUnbracketed => markup_limits::unparsable_image(reader, |host| host.contains(['[', ']'])),
        PageLimit::PlainHtml => {
            if matches!(response.content_type.as_str(), "text/html" | "") {
                return None;
            }
            let message = format!("The page is served as {}, and {name} takes only text/html.", response.content_type);
            Some(Violation::new(&PAGE_FORMAT, message).with_fix("Serve the page as text/html."))
        }
        PageLimit::Status200 => {
            let message = format!("The page is served with status {}, and {name} takes only 200.", response.status);
            (response.status != 200)
                .then(|| Violation::new(&PAGE_FORMAT, message).with_fix("Serve the page with status 200."))
        }
        PageLimit::RedirectsAtMost(most) => {
            (reader.details.redirects.len() > most).then(|| too_many_redirects(name, most))
        }
        PageLimit::PageBytesAtMost(most) => {
            let bytes = reader.details.particulars.page_bytes.filter(|&bytes| bytes > most)?;
            let message =
                format!("The page weighs {}, and {name} takes at most {}.", weight_over(bytes, most), weight(most));
            Some(Violation::new(&PAGE_FORMAT, message).with_fix(format!("Keep the page under {}.", weight(most))))
        }
        PageLimit::HasContentType => {
            if !reader.details.particulars.content_type_missing {
                return None;
            }
            let message =
                format!("The page is served with no Content-Type, and {name} reads only what is labelled HTML.");
            Some(Violation::new(&PAGE_FORMAT, message).with_fix("Serve the page with Content-Type: text/html."))
        }
        PageLimit::NoFileEnding(endings) => {
            let ending = file_ending(&Url::parse(reader.shared_address()).ok()?, endings)?;
            let message = format!("The address ends in .{ending}, so {name} takes it for a file and fetches nothing.");
            Some(Violation::new(&ADDRESS_LIKE_FILE, message))
        }
        PageLimit::CanonicalCharsAtMost(most) => long_canonical(reader, most),
        PageLimit::OembedTypeIn(types) => {
            let written = reader.oembed()?["type"].as_str().filter(|written| !types.contains(written))?;
            let message = format!("{name} fails on an oEmbed document of type {}.", excerpt(written, 40));
            let fix = format!("Give the oEmbed document the type {}, or remove the link to it.", either(types));
            Some(Violation::new(&TAG_INVALID, message).about(Subject::Tag("oEmbed")).with_fix(fix))
        }
        PageLimit::PlainHtmlWith200 => {
            if response.status == 200 && matches!(response.content_type.as_str(), "text/html" | "") {
                return None;
            }
            let message = format!(
                "The page is served as {} with status {}, and {name} takes only text/html with 200.",
                response.content_type, response.status
            );
            Some(Violation::new(&PAGE_FORMAT, message).with_fix("Serve the page as text/html with status 200."))
        }
        PageLimit::PageNotADownload => {
            if !response.attachment {
                return None;
            }
            let message = format!("The page is served as a download, which {name} does not read.");
            let fix = "Remove the page's Content-Disposition: attachment header.";
            Some(Violation::new(&PAGE_FORMAT, message).with_fix(fix))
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
            Some(Violation::new(&TAG_MISSING, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::TagIn(key, values) => {
            let tag = reader.metas(key).next_back().filter(|tag| !values.contains(&tag.value.as_str()))?;
            let message =
                format!("{key} is \"{}\", and {name} knows only {}.", excerpt(&tag.value, 60), either(values));
            let fix = format!("Set {key} to {}.", values.first()?);
            Some(Violation::new(&TAG_INVALID, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::TagCharsAtMost(key, most) => {
            if reader.metas(key).next()?.value.chars().count() <= most {
                return None;
            }
            let message = format!("{key} is longer than the {most} characters that {name} accepts.");
            let fix = format!("Shorten {key} to {most} characters.");
            Some(Violation::new(&TAG_INVALID, message).about(Subject::Tag(key)).with_fix(fix))
        }
        PageLimit::Cut(text, length) => {
            let value = text_of(verdict, text);
            let violation = too_long(name, text, value, length, "cuts it at")?;
            value.truncate(bytes_kept(value, length));
            Some(violation)
        }
        PageLimit::Fits(text, length) => too_long(name, text, text_of(verdict, text), length, "may show only about"),
        PageLimit::Shortened(text, how) => {
            // A layout can leave the text out.
            let shown = Some(text_of(verdict, text)).filter(|shown| !shown.is_empty())?;
            let (short, _) = shortening::spaced(reader, text).filter(|(_, is_shortened)| *is_shortened)?;
            *shown = one_line(&short);
            let subject = Part::from(text).name();
            let message = format!("The {subject} is longer than the {} characters that {name} keeps.", how.most());
            let violation = Violation::new(rule_for(text), message);
            // What the platform took from the body is not the author's to shorten.
            reader.find(Part::from(text))?.is_declared().then(|| violation.with_fix(shorten(subject)))
        }
        PageLimit::DroppedOver(text, most) => {
            let (whole, _) = shortening::spaced(reader, text)?;
            let violation = too_long(name, text, &whole, Length::Chars(most), "drops one of more than")?;
            text_of(verdict, text).clear();
            verdict.tags.remove(Part::from(text).name());
            Some(violation)
        }
    }
}

pub(super) fn too_many_redirects(name: &str, most: usize) -> Violation {
    let message = match most {
        1 => format!("The address redirects more than once, and {name} follows only one redirect."),
        _ => format!("The address redirects more than the {most} times that {name} follows."),
    };
    Violation::new(&TOO_MANY_REDIRECTS, message)
}

/// Each of the platform's limits that `tag` is placed outside of, with that limit's source.
pub(super) fn misplacements(reader: Reader<'_, '_>, origin: Origin, tag: &Tag) -> Vec<(Violation, Reference)> {
    let platform = reader.platform;
    let name = platform.name;
    let mut found = Vec::new();
    for check in platform.page_checks {
        if matches!(check.limit, PageLimit::TagsInParsedHead) && reader.is_after_parsed_head(tag) {
            let message = format!("{origin} comes after a browser has ended the head, and {name} looks only there.");
            found.push((Violation::new(&TAGS_TOO_LATE, message), check.source));
        }
        let Some(placement) = check.limit.placement().filter(|placement| !placement.allows(tag)) else { continue };
        let message = match placement {
            Placement::Within(bytes) => {
                let end = weight_over((tag.offset + tag.length) as u64, bytes);
                format!("{origin} ends {end} into the page, past the {} that {name} asks for or reads.", weight(bytes))
            }
            Placement::InHead => format!("{origin} is outside <head>, where {name} does not look."),
        };
        found.push((Violation::new(&TAGS_TOO_LATE, message), check.source));
    }
    found
}

/// Which of `endings` follows the last dot of the address's path.
pub(super) fn file_ending(url: &Url, endings: &'static str) -> Option<&'static str> {
    let (_, ending) = url.path().rsplit_once('.')?;
    endings.split(' ').find(|known| *known == ending)
}

fn long_canonical(reader: Reader<'_, '_>, most: usize) -> Option<Violation> {
    let name = reader.platform.name;
    let page = Url::parse(&reader.details.response.url).ok()?;
    let declared = match reader.link("canonical") {
        _ if reader.is_replaced_by_oembed() => None,
        Some(link) => Some(("canonical link", link)),
        None => reader.metas("og:url").next().map(|meta| ("og:url", meta)),
    };
    let canonical = declared.and_then(|(key, tag)| Some((key, address::resolve(Some(&page), &tag.value)?)));
    let fault = format!("is longer than the {most} characters that {name} can store.");
    match canonical.filter(|(_, url)| url.host() == page.host()) {
        Some((key, url)) if url.as_str().len() > most => {
            let violation = Violation::new(&TAG_INVALID, format!("The address in the {key} tag {fault}"));
            Some(violation.about(Subject::Tag(key)).with_fix("Give the page a shorter canonical address."))
        }
        None if page.as_str().len() > most => {
            let violation = Violation::new(&PAGE_FORMAT, format!("The page's address {fault}"));
            Some(violation.with_fix("Share a shorter address."))
        }
        _ => None,
    }
}

fn required_tag(reader: Reader<'_, '_>, key: &'static str) -> Option<Violation> {
    if reader.has_meta(key) {
        return None;
    }
    if let Some(tag) = reader.whole_page().metas(key).next() {
        let (violation, _) = misplacements(reader, Origin::Meta(key), tag).into_iter().next()?;
        return Some(violation);
    }
    let message = format!("{} asks for {key}, and promises no card without it.", reader.platform.name);
    let fix = format!("Add the {key} meta tag to <head>.");
    Some(Violation::new(&TAG_MISSING, message).about(Subject::Tag(key)).with_fix(fix))
}

fn text_of(verdict: &mut Verdict, text: Text) -> &mut String {
    match text {
        Text::Title => &mut verdict.title,
        Text::Description => &mut verdict.description,
    }
}

fn rule_for(text: Text) -> &'static Rule {
    match text {
        Text::Title => &TITLE_CUT,
        Text::Description => &DESCRIPTION_CUT,
    }
}

pub(super) fn fits(value: &str, length: Length) -> bool {
    let (size, most, _) = measure(value, length);
    size <= most
}

/// The text's size, the limit, and their unit.
fn measure(value: &str, length: Length) -> (usize, usize, &'static str) {
    match length {
        Length::Chars(most) => (value.chars().count(), most, "characters"),
        Length::Bytes(most) => (value.len(), most, "bytes of UTF-8"),
        Length::Width(most, font) => (arial_width(value, font), most, "pixels, by estimate"),
    }
}

fn too_long(name: &str, text: Text, value: &str, length: Length, verb: &str) -> Option<Violation> {
    let (size, most, unit) = measure(value, length);
    if size <= most {
        return None;
    }
    let rule = rule_for(text);
    let subject = rule.subject.as_str();
    let message = format!("The {subject} is {size} {unit}, and {name} {verb} {most}.");
    Some(Violation::new(rule, message).with_fix(shorten(subject)))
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

/// In pixels, from the widths of a few classes of letter.
fn arial_width(text: &str, font_pixels: usize) -> usize {
    let hundredths_of_em = |c: char| match c {
        'i' | 'j' | 'l' | '\'' | '|' => 22,
        ' ' | 'f' | 't' | 'I' | 'r' | '.' | ',' | ':' | ';' | '!' | '/' | '-' | '(' | ')' => 29,
        'm' | 'M' | 'W' => 86,
        'w' | 'A'..='Z' => 69,
        '\u{2e80}'.. | '—' => 100,
        _ => 54,
    };
    text.chars().map(hundredths_of_em).sum::<usize>() * font_pixels / 100
}
