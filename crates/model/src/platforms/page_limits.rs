//! The limits on a page's response, tags and text.

use super::judge::Draft;
use super::reading::Reader;
use super::rules::{Cost, Length, Limit, Platform, Quirk, Text};
use super::wording::{Breach, weight};
use crate::PlatformRule::*;
use crate::text::{cut, excerpt};
use crate::{Tag, Verdict};

/// Also cuts the verdict's text where `limit` says so. `whole_page` sees the tags that `reader` is kept from.
pub(super) fn breach(
    limit: Limit,
    reader: &Reader<'_>,
    whole_page: &Reader<'_>,
    verdict: &mut Verdict,
) -> Option<Breach> {
    let (name, served) = (reader.platform.name, &reader.details.response);
    Some(match limit {
        Limit::RedirectsAtMost(most) if reader.details.redirects.len() > most => too_many_redirects(name, most),
        Limit::PlainHtmlWith200 if served.status != 200 || !matches!(&*served.content_type, "text/html" | "") => {
            let message = format!(
                "The page is served as {} with status {}, and {name} takes only text/html with 200.",
                served.content_type, served.status
            );
            Breach::new(PageFormat, "page", message, "Serve the page as text/html with status 200.")
        }
        Limit::PageNotADownload if served.attachment => {
            let message = format!("The page is served as a download, which {name} does not read.");
            Breach::new(PageFormat, "page", message, "Remove the page's Content-Disposition: attachment header.")
        }
        Limit::Indexable if served.robots.iter().any(|word| word == "noindex" || word == "none") => {
            let message = format!("The page is marked noindex, which {name} obeys.");
            Breach::new(RobotsBlocked, "noindex", message, "Remove noindex from the robots meta tag or X-Robots-Tag.")
        }
        Limit::HasTag(key) if reader.metas(key).next().is_none() => match whole_page.metas(key).next() {
            Some(tag) => {
                let check = reader.platform.checks.iter().find(|check| check.limit.hides(tag))?;
                too_late(check.limit, reader.platform, key, tag)
            }
            None => {
                let message = format!("{name} asks for {key}, and promises no card without it.");
                Breach::new(TagMissing, key, message, format!("Add the {key} meta tag to <head>."))
            }
        },
        Limit::TagCharsAtMost(key, most) => {
            reader.metas(key).next().filter(|tag| tag.value.chars().count() > most)?;
            let message = format!("{key} is longer than the {most} characters that {name} accepts.");
            Breach::new(TagInvalid, key, message, format!("Shorten {key} to {most} characters."))
        }
        Limit::Cut(text, length) | Limit::Fits(text, length) => {
            let (rule, subject, value) = match text {
                Text::Title => (TitleCut, "title", &mut verdict.title),
                Text::Description => (DescriptionCut, "description", &mut verdict.description),
            };
            let (size, most, unit, kept) = match length {
                Length::Chars(most) => (value.chars().count(), most, "characters", cut(value, most).len()),
                Length::Bytes(most) => (value.len(), most, "bytes of UTF-8", value.floor_char_boundary(most)),
                Length::Width(most, font) => (arial_width(value, font), most, "pixels, by estimate", value.len()),
            };
            if size <= most {
                return None;
            }
            let is_cut = matches!(limit, Limit::Cut(..));
            if is_cut {
                value.truncate(kept);
            }
            let verb = if is_cut { "cuts it at" } else { "may show only about" };
            let message = format!("The {subject} is {size} {unit}, and {name} {verb} {most}.");
            Breach::new(rule, subject, message, format!("Shorten the {subject}, or put what matters first."))
        }
        _ => return None,
    })
}

pub(super) fn too_many_redirects(name: &str, most: usize) -> Breach {
    let message = format!("The address redirects more than the {most} times that {name} follows.");
    Breach::new(TooManyRedirects, "page", message, "Share the final address, or redirect to it in one step.")
}

pub(super) fn too_late(limit: Limit, platform: &Platform, origin: &str, tag: &Tag) -> Breach {
    let name = platform.name;
    let message = match limit {
        Limit::TagsWithin(bytes) => {
            let end = weight((tag.offset + tag.length) as u64);
            format!("{origin} ends {end} into the page, past the {} that {name} asks for or reads.", weight(bytes))
        }
        _ => format!("{origin} is outside <head>, where {name} does not look."),
    };
    Breach::new(TagsTooLate, "page", message, "Put the preview tags at the top of <head>, before styles and scripts.")
}

pub(super) fn apply_quirks(draft: &mut Draft, reader: &Reader<'_>) {
    let name = reader.platform.name;
    if let Some((source, tag)) = reader.platform.quirk(Quirk::ThemeColor).zip(reader.metas("theme-color").next_back()) {
        let is_hex = |digits: &str| matches!(digits.len(), 6 | 8) && digits.bytes().all(|b| b.is_ascii_hexdigit());
        if tag.value.strip_prefix('#').is_some_and(is_hex) {
            draft.verdict.color.clone_from(&tag.value);
        } else {
            let message =
                format!("{name} ignores the theme-color {}: it needs 6 or 8 hex digits.", excerpt(&tag.value, 40));
            let breach = Breach::new(TagInvalid, "theme-color", message, "Write the colour in full, such as #224466.");
            draft.charge(breach, Cost::Nothing, source);
        }
    }
    let Some(source) = reader.platform.quirk(Quirk::SnippetControls) else { return };
    for directive in &reader.details.response.robots {
        let fix = format!("Remove {directive} from the robots meta tag or X-Robots-Tag, unless you mean it.");
        let most = directive.strip_prefix("max-snippet:").and_then(|most| most.parse().ok());
        let description = &mut draft.verdict.description;
        if let Some(most) =
            most.or((directive == "nosnippet").then_some(0)).filter(|&most| cut(description, most) != description)
        {
            description.truncate(cut(description, most).len());
            let message = format!("{directive} limits the text that {name} shows to {most} characters.");
            draft.charge(Breach::new(DescriptionCut, "robots", message, fix), Cost::Nothing, source);
        } else if directive == "max-image-preview:none" && !draft.verdict.image.is_empty() {
            let message = format!("{directive} keeps {name} from showing the image.");
            draft.charge(Breach::new(RobotsBlocked, "image", message, fix), Cost::Picture, source);
        }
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
