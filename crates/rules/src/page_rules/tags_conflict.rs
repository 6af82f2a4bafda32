//! A tag that takes one value, written with several.

use urlmeta_extract::Tag;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Element, Level};

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::judge::Judge;
use crate::platforms;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

/// `og:image` and `twitter:image` are lists, in the eyes of some generators and platforms.
const SINGLE_METAS: [&str; 10] = [
    "og:title",
    "og:description",
    "og:url",
    "og:site_name",
    "og:type",
    "og:locale",
    "twitter:card",
    "twitter:title",
    "twitter:description",
    "description",
];

pub static RULE: Rule = Rule {
    id: "tags-conflict",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "A tag is written twice with different values",
    when: "A tag that takes one value, such as `og:title`, `og:url` or `<title>`, has different ones. Images and equal repeats are sound",
    fix: Some("Keep one of each. A theme and a plug-in often both write them: turn one off."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let conflicts = conflicts(page);
    let (conflict, others) = conflicts.split_first()?;
    let mut message = format!(
        "The page gives {} more than one value: \"{}\" and \"{}\". {}",
        conflict.name,
        differing_part(&conflict.first.value, &conflict.other.value),
        differing_part(&conflict.other.value, &conflict.first.value),
        who_takes_which(page, conflict)
    );
    if !others.is_empty() {
        let names: Vec<&str> = others.iter().map(|other| other.name).collect();
        message += &format!(" It does the same with {}.", names.join(", "));
    }
    message += " Keep the right one, and remove the rest.";
    Some(Diagnostic::new(&RULE, message).with_value(&conflict.first.value))
}

/// An excerpt that shows where `value` differs from `other`.
fn differing_part(value: &str, other: &str) -> String {
    const SHOWN_CHARS: usize = 100;
    const LEAD_CHARS: usize = 30;
    let shared = value.chars().zip(other.chars()).take_while(|(one, another)| one == another).count();
    if shared < SHOWN_CHARS - LEAD_CHARS {
        return excerpt(value, SHOWN_CHARS);
    }
    let rest: String = value.chars().skip(shared - LEAD_CHARS).collect();
    format!("…{}", excerpt(&rest, SHOWN_CHARS))
}

struct Conflict<'a> {
    name: &'static str,
    first: &'a Tag,
    /// The last that differs from it.
    other: &'a Tag,
}

fn conflicts<'a>(page: &Facts<'a>) -> Vec<Conflict<'a>> {
    let declarations = &page.declarations;
    let mut groups: Vec<(&str, Vec<&Tag>)> = Vec::new();
    for key in SINGLE_METAS {
        groups.push((key, declarations.metas(key).map(|meta| meta.tag).collect()));
    }
    groups.push(("<title>", declarations.elements(Element::Title).map(|title| title.tag).collect()));
    groups.push(("the canonical link", declarations.links("canonical").map(|link| link.tag).collect()));

    let mut conflicts = Vec::new();
    for (name, mut tags) in groups {
        // In the body, these two belong to an embedded document, and nothing takes them for the page's.
        tags.retain(|tag| !tag.value.is_empty() && (tag.in_head || tag.element == Element::Meta));
        let Some((first, rest)) = tags.split_first() else { continue };
        if let Some(other) = rest.iter().rfind(|other| !is_same(page, name, first, other)) {
            conflicts.push(Conflict { name, first, other });
        }
    }
    conflicts
}

fn is_same(page: &Facts<'_>, name: &str, one: &Tag, other: &Tag) -> bool {
    if one.value.eq_ignore_ascii_case(&other.value) {
        return true;
    }
    if name != "og:url" && one.element != Element::Link {
        return false;
    }
    page.declarations.address(&one.value) == page.declarations.address(&other.value)
}

/// From the platforms' definitions, where they say how the tag is read.
fn who_takes_which(page: &Facts<'_>, conflict: &Conflict<'_>) -> String {
    // Only some requests fetch the oEmbed document, and all must get the same message.
    let judge = Judge::without_oembed(page.document, page.evidence);
    let mut with_first = Vec::new();
    let mut with_other = Vec::new();
    for platform in platforms::DEFAULT {
        let taken = judge.tags_taken(platform);
        if taken.contains(&conflict.first) {
            with_first.push(platform.name);
        } else if taken.contains(&conflict.other) {
            with_other.push(platform.name);
        }
    }
    let mut sentences = Vec::new();
    for (place, names) in [("first", with_first), ("second", with_other)] {
        if !names.is_empty() {
            sentences.push(format!("The {place} is taken by {}.", names.join(", ")));
        }
    }
    if !sentences.is_empty() {
        sentences.join(" ")
    } else if conflict.name.starts_with("og:") {
        "Open Graph prefers the first.".to_owned()
    } else {
        "A crawler may take either.".to_owned()
    }
}
