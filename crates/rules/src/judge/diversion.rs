//! Tells whether a crawler got another page than urlmeta's own request did.
//!
//! Two answers for one page often differ: sites prerender for crawlers, add parameters and pick a language. So the pages
//! are compared by what they say, and an address alone proves nothing.

use url::Url;
use urlmeta_model::Source;
use urlmeta_model::text::excerpt;

use crate::document::Document;
use crate::evidence::Obstacle;
use crate::signs::routes::is_language;

/// Less text than this, beside a script, is a page that the script fills in.
const SHELL_TEXT_BYTES: usize = 200;
/// Parts of a path or a host that mark a sign-in or consent page, without their hyphens and underscores.
const GATE_SEGMENTS: [&str; 10] =
    ["login", "logon", "signin", "sso", "auth", "authorize", "authwall", "wplogin", "consent", "cookieconsent"];
/// How the title of such a page, or a part of that title, begins.
const GATE_TITLES: [&str; 13] = [
    "sign in",
    "sign-in",
    "log in",
    "login",
    "please sign in",
    "please log in",
    "before you continue",
    "cookie consent",
    "access denied",
    "anmelden",
    "connexion",
    "iniciar sesión",
    "ログイン",
];

/// `own` is what urlmeta got, and `seen` what the crawler got from the same address.
pub fn diversion(own: &Document, seen: &Document) -> Option<Obstacle> {
    let own = PageAsServed::new(own);
    let seen = PageAsServed::new(seen);
    let is_redirected = !own.went_through(&seen.url);
    if !is_another_page(&own, &seen, is_redirected) {
        return None;
    }
    let title = match seen.title.as_str() {
        "" => "a page with no title".to_owned(),
        _ => format!("the page \"{}\"", excerpt(&seen.document.content.metadata.title, 80)),
    };
    Some(Obstacle::Diverted(if is_redirected {
        format!("was redirected to {}, {title}", excerpt(seen.url.as_str(), 200))
    } else {
        format!("was served {title}")
    }))
}

fn is_another_page(own: &PageAsServed<'_>, seen: &PageAsServed<'_>, is_redirected: bool) -> bool {
    // It is urlmeta that was kept from the page.
    if own.is_gate() || own.document.is_bot_challenge() {
        return false;
    }
    let has_lost_tags = own.has_preview_tags() && !seen.has_preview_tags();
    if seen.title == own.title {
        return is_redirected && has_lost_tags;
    }
    if seen.is_gate() && (is_redirected || !own.is_shell()) {
        return true;
    }
    let has_gained_tags = seen.has_preview_tags() && !own.has_preview_tags();
    if own.is_shell() && !has_lost_tags || has_gained_tags && !is_redirected {
        return false;
    }
    if own.url != seen.url && own.went_through(&seen.url) {
        return false;
    }

    let is_translated = !has_lost_tags && is_translation(own, seen);
    if let (Some(own_canonical), Some(seen_canonical)) = (own.canonical(), seen.canonical()) {
        if place(&own_canonical) != place(&seen_canonical) {
            return !is_translated;
        }
        if own_canonical.query() == seen_canonical.query() && !has_lost_tags {
            return false;
        }
    }
    if is_redirected {
        let has_same_title = !has_lost_tags && own.shares_title_with(seen);
        return !has_same_title && !is_translated;
    }
    !own.shares_title_with(seen) && !own.shares_description_or_image_with(seen)
}

/// The same place in another language, or a place in another language that has the same picture.
fn is_translation(own: &PageAsServed<'_>, seen: &PageAsServed<'_>) -> bool {
    if own.url == seen.url {
        return false;
    }
    let own_place = place(&own.url);
    let seen_place = place(&seen.url);
    let has_other_language = language(&seen.url).is_some_and(|code| language(&own.url) != Some(code));
    let is_front_page = seen_place.len() == 1;
    own_place == seen_place || has_other_language && !is_front_page && own.shares_description_or_image_with(seen)
}

/// The host and the path's segments, without a language, a `www` or `m`, and parameters.
fn place(url: &Url) -> Vec<&str> {
    let mut host = url.host_str().unwrap_or_default();
    while let Some((label, rest)) = host.split_once('.')
        && rest.contains('.')
        && (matches!(label, "www" | "m" | "mobile") || is_language(label))
    {
        host = rest;
    }
    let mut place = vec![host];
    place.extend(segments(url).skip(usize::from(language(url).is_some())));
    place
}

fn segments(url: &Url) -> impl Iterator<Item = &str> {
    let without_parameters = url.path().split('/').filter_map(|segment| segment.split(';').next());
    without_parameters.filter(|segment| !segment.is_empty())
}

fn language(url: &Url) -> Option<&str> {
    segments(url).next().filter(|first| is_language(first))
}

/// One answer for the address.
struct PageAsServed<'a> {
    document: &'a Document,
    /// After redirects.
    url: Url,
    /// In lower case.
    title: String,
}

impl<'a> PageAsServed<'a> {
    fn new(document: &'a Document) -> Self {
        Self { document, url: document.content.url.clone(), title: document.content.metadata.title.to_lowercase() }
    }

    fn went_through(&self, url: &Url) -> bool {
        self.url == *url || self.document.delivery.redirects.iter().any(|hop| hop.url == url.as_str())
    }

    fn has_preview_tags(&self) -> bool {
        self.document.content.observations.has_preview_tags
    }

    /// It may well have tags, but they are the whole site's.
    fn is_shell(&self) -> bool {
        let seen = &self.document.content.observations;
        !seen.scripts.is_empty() && seen.text_bytes < SHELL_TEXT_BYTES
    }

    /// Whether it asks for a sign-in or for consent.
    fn is_gate(&self) -> bool {
        let subdomain = self.url.host_str().and_then(|host| host.split('.').next());
        let names_gate = |part: &str| {
            let stem = part.split('.').next().unwrap_or_default();
            GATE_SEGMENTS.contains(&stem.replace(['-', '_'], "").to_ascii_lowercase().as_str())
        };
        let begins_as_gate = |part: &str| GATE_TITLES.iter().any(|start| part.trim_start().starts_with(start));
        segments(&self.url).chain(subdomain).any(names_gate)
            || self.title.replace(" - ", "|").split(['|', '–', '—', '·', ':']).any(begins_as_gate)
    }

    /// The address that it gives as its own.
    fn canonical(&self) -> Option<Url> {
        let content = &self.document.content;
        if matches!(content.sources.canonical_url, None | Some(Source::Derived)) {
            return None;
        }
        content.metadata.canonical_url.parse().ok()
    }

    /// One of the two may have the site's name after it.
    fn shares_title_with(&self, other: &Self) -> bool {
        let extends = |long: &str, short: &str| !short.is_empty() && long.starts_with(short);
        extends(&self.title, &other.title) || extends(&other.title, &self.title)
    }

    fn shares_description_or_image_with(&self, other: &Self) -> bool {
        let own = &self.document.content.metadata;
        let other = &other.document.content.metadata;
        !own.description.is_empty() && own.description == other.description
            || !own.image.is_empty() && own.image == other.image
    }
}
