//! Applies the quirks that change a finished card. Those that change how tags are read are in `reading`.

use url::Url;
use urlmeta_model::address;
use urlmeta_model::text::{cut, excerpt};

use super::findings::Findings;
use super::preview::Preview;
use super::reading::{Part, Reader};
use super::shortening;
use crate::diagnostic::Diagnostic;
use crate::platforms::Reference;
use crate::platforms::limits::{Cost, Text};
use crate::platforms::rules::{DESCRIPTION_CUT, ROBOTS_BLOCKED, TAG_INVALID};
use crate::platforms::spec::{Lookup, Quirk};
use crate::remedy::Goal;
use crate::rule::Subject;
use crate::wording::one_line;

const MAX_AUTHOR_CHARS: usize = 100;
const AUTHOR: [Lookup; 4] = [
    Lookup::Oembed("author_name"),
    Lookup::JsonLdName("author", &["NewsArticle", "WebPage"]),
    Lookup::Meta("og:author"),
    Lookup::Meta("og:author:username"),
];

pub(super) fn apply(reader: Reader<'_, '_>, preview: &mut Preview, findings: &mut Findings) {
    for &(quirk, source) in reader.platform.quirks {
        match quirk {
            Quirk::ThemeColor => theme_color(reader, source, preview, findings),
            Quirk::SnippetControls => snippet_controls(reader, source, preview, findings),
            Quirk::AuthorForDescription => {
                if let Some(author) = author(reader) {
                    let name = reader.platform.name;
                    preview.notes.push(format!("{name} shows \"By {author}\" in place of the description."));
                }
            }
            Quirk::ComponentEmbeds if reader.document.content.observations.has_component_embed => {
                let note = "The page has a component embed. If that is valid, it is shown in place of this card.";
                preview.notes.push(note.to_owned());
            }
            Quirk::DropsRepeats => drop_repeats(reader, preview),
            Quirk::FollowsCanonical => {
                if let Some(url) = followed_canonical(reader) {
                    let name = reader.platform.name;
                    let address = excerpt(url.as_str(), 200);
                    preview
                        .notes
                        .push(format!("{name} shows the card of the canonical page, {address}, if that loads."));
                }
            }
            Quirk::Player(keys, note) if keys.iter().any(|key| reader.has_address_in(key)) => {
                preview.notes.push(note.to_owned());
            }
            _ => {}
        }
    }
}

/// The address in the canonical link, where the platform reads that page in place of this one.
pub(super) fn followed_canonical(reader: Reader<'_, '_>) -> Option<Url> {
    let is_ignored = reader.metas("og:ignore_canonical").next().is_some_and(|tag| tag.value == "true");
    if is_ignored || !reader.platform.has(Quirk::FollowsCanonical) {
        return None;
    }
    // It cannot request a relative one.
    let mut canonical = address::resolve(None, &reader.declarations().links("canonical").next()?.tag.value)?;
    canonical.set_fragment(None);
    let own = Some(&reader.document.content.url).filter(|own| own.has_host())?;
    (canonical.host() != own.host() || canonical.path() != own.path()).then_some(canonical)
}

fn drop_repeats(reader: Reader<'_, '_>, preview: &mut Preview) {
    let name = reader.platform.name;
    let text = |text| shortening::spaced(reader, text).map(|(text, _)| text);
    let title = text(Text::Title);
    if title.is_some() && title == text(Text::Description) {
        preview.description.clear();
        preview.origins.remove(Part::Description.name());
        preview.notes.push(format!("{name} drops a description that only repeats the title."));
    }
    let Some(site) = reader.find_in(reader.platform.site_name) else { return };
    match title.filter(|title| !title.is_empty()) {
        Some(title) => {
            if let Some(start) = shortening::without_site_name(&title, &reader.spaced_text(site)) {
                preview.title = one_line(start);
            }
        }
        None => {
            preview.title.clone_from(&preview.site_name);
            preview.origins.insert(Part::Title.name().to_owned(), site.origin.to_string());
        }
    }
}

/// The name that the platform shows in place of the description, if it does that.
pub(super) fn author(reader: Reader<'_, '_>) -> Option<String> {
    if !reader.platform.has(Quirk::AuthorForDescription) {
        return None;
    }
    Some(reader.find_text(&AUTHOR, MAX_AUTHOR_CHARS)).filter(|name| !name.is_empty())
}

fn theme_color(reader: Reader<'_, '_>, source: Reference, preview: &mut Preview, findings: &mut Findings) {
    const KEY: &str = "theme-color";
    let Some(tag) = reader.metas(KEY).next_back() else { return };
    let digits = tag.value.strip_prefix('#').unwrap_or_default();
    if matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        preview.color.clone_from(&tag.value);
        return;
    }
    let name = reader.platform.name;
    let message = format!("{name} ignores the theme-color {}: it needs 6 or 8 hex digits.", excerpt(&tag.value, 40));
    let fix = "Write the colour in full, such as #224466.";
    findings.add(Diagnostic::new(&TAG_INVALID, message).about(Subject::Tag(KEY)).with_fix(fix), Cost::Nothing, source);
}

fn snippet_controls(reader: Reader<'_, '_>, source: Reference, preview: &mut Preview, findings: &mut Findings) {
    let name = reader.platform.name;
    for directive in &reader.document.robots_directives() {
        let fix = || format!("Remove {directive} from the robots meta tag or X-Robots-Tag, unless you mean it.");
        if let Some(most) = snippet_limit(directive) {
            let kept = cut(&preview.description, most).len();
            if kept < preview.description.len() {
                preview.description.truncate(kept);
                let message = format!("{directive} limits the text that {name} shows to {most} characters.");
                let diagnostic =
                    Diagnostic::new(&DESCRIPTION_CUT, message).about(Subject::RobotsDirective).with_value(directive);
                findings.add(diagnostic.with_goal(Goal::Other).with_fix(fix()), Cost::Nothing, source);
            }
        } else if matches!(directive.as_str(), "max-image-preview:none" | "noimageindex") && !preview.image.is_empty() {
            let message = format!("{directive} keeps {name} from showing the image.");
            let diagnostic = Diagnostic::new(&ROBOTS_BLOCKED, message).about(Subject::Image).with_value(directive);
            findings.add(diagnostic.with_goal(Goal::Other).with_fix(fix()), Cost::Picture, source);
        }
    }
}

/// The characters of description that a directive allows, if it sets a limit.
fn snippet_limit(directive: &str) -> Option<usize> {
    if directive == "nosnippet" {
        return Some(0);
    }
    directive.strip_prefix("max-snippet:")?.parse().ok()
}
