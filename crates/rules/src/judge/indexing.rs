//! Which robots directives keep a page from a platform.

use super::reading::Reader;
use crate::diagnostic::Diagnostic;
use crate::platforms::rules::{NOINDEX, ROBOTS_BLOCKED};
use crate::remedy::Goal;
use crate::robots::{forbids_indexing, forbids_indexing_to_all};

const GOOGLES_METAS: [&str; 2] = ["robots", "googlebot"];

pub(super) fn noindex_for_all(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    let metas = reader.values("robots").filter(|(_, is_named)| *is_named).map(|(value, _)| value);
    metas.chain(headers(reader)).any(forbids_indexing_to_all).then(|| noindex(reader))
}

pub(super) fn unlisted_by_google(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    if googles_metas(reader, true).chain(headers(reader)).any(forbids_indexing) {
        return Some(noindex(reader));
    }
    let day = reader.document.unavailable_since()?;
    let message =
        format!("The page is marked unavailable_after {day}, so {} no longer lists it.", reader.platform.name);
    let fix = "Remove unavailable_after from the robots meta tag or X-Robots-Tag, unless you mean it.";
    Some(Diagnostic::new(&ROBOTS_BLOCKED, message).with_value("unavailable_after").with_goal(Goal::Other).with_fix(fix))
}

pub(super) fn noindex_as_property(reader: Reader<'_, '_>) -> Option<Diagnostic> {
    if !googles_metas(reader, false).any(forbids_indexing) {
        return None;
    }
    let name = reader.platform.name;
    let message =
        format!("A robots meta tag says noindex under property. {name} documents only name, but may obey it.");
    let fix = "Remove the tag, or write it with name if you mean it.";
    Some(Diagnostic::new(&NOINDEX, message).with_fix(fix))
}

fn noindex(reader: Reader<'_, '_>) -> Diagnostic {
    let message = format!("The page is marked noindex, which {} obeys.", reader.platform.name);
    let fix = "Remove noindex from the robots meta tag or X-Robots-Tag.";
    Diagnostic::new(&NOINDEX, message).with_fix(fix)
}

/// Those that are written with `name`, or else those with `property`.
fn googles_metas<'a>(reader: Reader<'_, 'a>, with_name: bool) -> impl Iterator<Item = &'a str> {
    let metas = GOOGLES_METAS.into_iter().flat_map(move |key| reader.values(key));
    metas.filter(move |(_, is_named)| *is_named == with_name).map(|(value, _)| value)
}

fn headers<'a>(reader: Reader<'_, 'a>) -> impl Iterator<Item = &'a str> {
    reader.document.delivery.robots_headers.iter().map(String::as_str)
}
