//! Says why a part of a card is missing, or comes from a tag that is too far down.

use urlmeta_model::text::excerpt;

use super::findings::Findings;
use super::reading::{Found, Origin, Part, Reader};
use super::{page_limits, quirks};
use crate::diagnostic::Diagnostic;
use crate::platforms::limits::Cost;
use crate::platforms::rules::{OEMBED_INCOMPLETE, TAG_MISSING, TAGS_TOO_LATE};
use crate::platforms::spec::{KeyIn, Lookup, Order, Pick, Quirk};
use crate::remedy::Goal;
use crate::rule::Subject;
use crate::wording::either;

/// `found` is what the platform itself finds for `part`, and `cost` what it costs where that is nothing.
pub(super) fn explain<'a>(
    reader: Reader<'_, 'a>,
    part: Part,
    found: Option<Found<'a>>,
    cost: Cost,
    findings: &mut Findings,
) {
    let platform = reader.platform;
    let order = part.order(platform);
    let in_whole_page = reader.whole_page().find(part);
    if let Some(Found { origin, tag: Some(tag), .. }) = in_whole_page {
        for (diagnostic, source) in page_limits::misplacements(reader, origin, tag) {
            findings.add(diagnostic, cost, source);
        }
    }

    let is_declared = found.or(in_whole_page).is_some_and(|found| found.is_declared());
    let is_taken_by_author = || part == Part::Description && quirks::author(reader).is_some();
    if is_declared || order.lookups.is_empty() || is_taken_by_author() {
        return;
    }
    if let Some(source) = platform.quirk(Quirk::OembedReplacesTags)
        && reader.is_replaced_by_oembed()
    {
        if let Some(diagnostic) = missing_from_oembed(platform.name, part) {
            findings.add(diagnostic, cost, source);
        }
        return;
    }
    // Its own finding says why no Open Graph tag is read.
    if reader.has_too_many_keys() && reader.has_meta(key_to_add(reader, part)) && cost == Cost::Nothing {
        return;
    }
    let diagnostic = match reader.dead_end(part).filter(Found::is_declared) {
        Some(dead_end) => unusable_tag(reader, part, dead_end),
        None => title_outside_head(reader, part)
            .or_else(|| overlooked_tag(reader, part))
            .unwrap_or_else(|| missing_tag(reader, part)),
    };
    findings.add(diagnostic, cost, order.source);
}

fn unusable_tag(reader: Reader<'_, '_>, part: Part, dead_end: Found<'_>) -> Diagnostic {
    let name = reader.platform.name;
    let Found { origin, written, .. } = dead_end;
    let fault = if written.trim().is_empty() { "is empty".to_owned() } else { format!("is {}", excerpt(written, 100)) };
    let is_last = |lookup: &Lookup| matches!(lookup, Lookup::Exact(_, Pick::Last | Pick::LastFilled, _));
    let place = if part.order(reader.platform).lookups.iter().any(is_last) { "last" } else { "first" };
    let message =
        format!("{name} reads the {place} {origin}, which {fault}, and looks no further for its {}.", part.name());
    let key = match origin {
        Origin::Meta(key) => key,
        _ => key_to_add(reader, part),
    };
    let fix = format!("Fill in the {place} {origin}, or remove it.");
    Diagnostic::new(&TAG_MISSING, message).about(Subject::Tag(key)).with_fix(fix)
}

fn title_outside_head(reader: Reader<'_, '_>, part: Part) -> Option<Diagnostic> {
    let needs_it_in_head = part.order(reader.platform).lookups.contains(&Lookup::TitleInHead);
    if !needs_it_in_head || !reader.document.content.observations.is_title_outside_head {
        return None;
    }
    let name = reader.platform.name;
    let message =
        format!("There is no og:title, and <title> comes after the head has ended, where {name} does not look.");
    Some(Diagnostic::new(&TAGS_TOO_LATE, message))
}

/// Where the page has the tag, but not in the way that a platform which matches it exactly needs.
fn overlooked_tag(reader: Reader<'_, '_>, part: Part) -> Option<Diagnostic> {
    let platform = reader.platform;
    let name = platform.name;
    let key = key_to_add(reader, part);
    let key_in = *platform.attributes_for(key).first()?;
    if !reader.has_meta(key) || reader.has_too_many_keys() {
        return None;
    }
    let diagnostic = if reader.exact_metas(key_in, key).any(|meta| !meta.tag.value.is_empty()) {
        let place = if platform.takes_last_even_if_empty(key) { "last" } else { "first" };
        let message = format!("{name} reads only the {place} {key}, which is empty.");
        Diagnostic::new(&TAG_MISSING, message).with_fix(format!("Remove the empty {key}."))
    } else {
        let attribute = if key_in == KeyIn::Name { "name" } else { "property" };
        let noscript = if platform.has(Quirk::SkipsNoscript) { ", outside <noscript>" } else { "" };
        let form = format!("{attribute}=\"{key}\", in lower case{noscript}");
        let message = format!("{name} misses {key}, because it is not written as {form}.");
        Diagnostic::new(&TAG_MISSING, message).with_fix(format!("Write it as {form}."))
    };
    Some(diagnostic.about(Subject::Tag(key)))
}

fn key_to_add(reader: Reader<'_, '_>, part: Part) -> &'static str {
    let keys = main_keys(part.order(reader.platform));
    let open_graph_key = keys.iter().find(|key| key.starts_with("og:"));
    open_graph_key.or(keys.first()).copied().unwrap_or(part.name())
}

fn missing_from_oembed(name: &str, part: Part) -> Option<Diagnostic> {
    let member = match part {
        Part::Title => "title",
        Part::Image => "thumbnail_url",
        Part::Description => return None,
    };
    let message = format!("{name} builds the whole card from the page's oEmbed document, which has no {member}.");
    let fix = format!("Add {member} to the oEmbed document, or remove the link to it.");
    let goal = if part == Part::Image { Goal::SupplyImage } else { Goal::Other };
    Some(Diagnostic::new(&OEMBED_INCOMPLETE, message).about(part.subject()).with_goal(goal).with_fix(fix))
}

fn missing_tag(reader: Reader<'_, '_>, part: Part) -> Diagnostic {
    let name = reader.platform.name;
    let keys = main_keys(part.order(reader.platform));
    let key_to_add = key_to_add(reader, part);

    let misspelt = reader.whole_page().lenient().find(part).filter(Found::is_declared);
    let diagnostic = if let Some(Found { origin, .. }) = misspelt {
        let message =
            format!("{name} misses {origin}: its keys are case-sensitive, and a tag's name hides its property.");
        let fix = format!("Write {origin} in lower case, on a tag with no other name.");
        Diagnostic::new(&TAG_MISSING, message).with_fix(fix)
    } else {
        let places: Vec<&str> =
            keys.iter().map(|&key| if key == "description" { "the meta description" } else { key }).collect();
        let mut message =
            format!("{name} takes its {} from {}, and the page has no usable one.", part.name(), either(&places));
        if reader.platform.has(Quirk::Guesses) {
            message.push_str(" It then guesses from the page, and may show something else or nothing.");
        }
        if let Some(Found { origin: Origin::Guess(what), written, .. }) = reader.find(part).or(reader.dead_end(part)) {
            let inline =
                if written.starts_with("data:") { ", which is inline and so most likely a placeholder" } else { "" };
            message.push_str(&format!(" It falls back on {what}{inline}."));
        }
        Diagnostic::new(&TAG_MISSING, message).with_fix(format!("Add the {key_to_add} meta tag to <head>."))
    };
    diagnostic.about(Subject::Tag(key_to_add))
}

/// The tags that an order reads, without aliases such as `og:image:url`.
fn main_keys(order: &Order) -> Vec<&'static str> {
    let mut keys = Vec::new();
    for lookup in order.lookups {
        keys.extend(lookup.keys());
        if lookup.is_title_element() && *lookup != Lookup::PlainPair {
            keys.push("<title>");
        }
    }
    keys.dedup();
    keys.retain(|key| key.matches(':').count() < 2);
    keys
}
