//! Tells a page's framework from what it wrote.

use urlmeta_extract::Document;
use urlmeta_model::Element;

use super::definitions::ALL;
use super::spec::{Framework, Sign};

const ASSET_LINKS: [&str; 3] = ["stylesheet", "preload", "modulepreload"];

/// A page can load another site's assets, so those count only where nothing else names a framework.
pub(super) fn recognise(page: &Document) -> Option<&'static Framework> {
    let declarations = page.declarations();
    let generators: Vec<&str> = declarations.metas("generator").flat_map(|meta| meta.tag.value.split(',')).collect();
    let is_named = |sign: &Sign| match *sign {
        Sign::Generator(name) => generators.iter().any(|generator| names(generator.trim(), name)),
        Sign::Meta(name) => declarations.metas(name).next().is_some(),
        Sign::Marker(start) => page.observations.markers.iter().any(|marker| marker.starts_with(start)),
        Sign::Asset(_) | Sign::Script(_) => false,
    };
    let is_loaded = |sign: &Sign| match *sign {
        Sign::Asset(part) => assets(page).any(|path| path.contains(part)),
        Sign::Script(part) => scripts(page).any(|path| path.contains(part)),
        Sign::Generator(_) | Sign::Meta(_) | Sign::Marker(_) => false,
    };
    let named = ALL.iter().find(|framework| framework.signs.iter().any(is_named));
    named.or_else(|| ALL.iter().find(|framework| framework.signs.iter().any(is_loaded))).copied()
}

/// The path that the site lives under, as the addresses of its assets show it. It has no last slash.
pub(super) fn path_before_assets<'a>(page: &'a Document, framework: &Framework) -> Option<&'a str> {
    framework.signs.iter().find_map(|sign| {
        let (Sign::Asset(part) | Sign::Script(part)) = *sign else { return None };
        let mut starts = assets(page).filter_map(|path| Some(path.split_once(part)?.0));
        starts.find(|start| page.url.path().strip_prefix(start).is_some_and(|rest| rest.starts_with('/')))
    })
}

/// As `Astro v5.1` and `mkdocs-material-9.7` do, but not `Astro Boy`.
fn names(generator: &str, name: &str) -> bool {
    let Some((start, rest)) = generator.split_at_checked(name.len()) else { return false };
    let version = rest.strip_prefix([' ', '-']).map(|version| version.trim_start_matches('v'));
    let has_version = version.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit()));
    start.eq_ignore_ascii_case(name) && (rest.is_empty() || has_version)
}

fn scripts(page: &Document) -> impl Iterator<Item = &str> {
    page.observations.scripts.iter().map(|address| without_query(address))
}

fn assets(page: &Document) -> impl Iterator<Item = &str> {
    let is_asset = |word: &str| ASSET_LINKS.iter().any(|known| word.eq_ignore_ascii_case(known));
    let links = page.tags.iter().filter(move |tag| tag.element == Element::Link && tag.key.split(' ').any(is_asset));
    scripts(page).chain(links.map(|link| without_query(&link.value)))
}

fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}
