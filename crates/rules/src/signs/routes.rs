//! Tells a site's front pages from its other addresses.

use url::Url;

/// The root of the page's site, unless the page is that or one of its other names, such as `/en/` or `/index.html`.
pub(crate) fn home_above(page: &Url) -> Option<Url> {
    let names_front = |segment: &str| {
        let stem = segment.split('.').next().unwrap_or_default().to_ascii_lowercase();
        matches!(stem.as_str(), "" | "index" | "home" | "default") || is_language(segment)
    };
    // The later pages of its list are the front page too.
    let numbered = page.path().trim_end_matches('/').rsplit_once("/page/");
    let list = numbered.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(page.path(), |(list, _)| list);
    let is_front = list.split('/').all(names_front);
    page.join("/").ok().filter(|_| page.has_host() && !is_front)
}

/// Such as `de`, `pt-BR` or `zh_Hans`.
pub(crate) fn is_language(text: &str) -> bool {
    let (language, region) = text.split_once(['-', '_']).unwrap_or((text, "xx"));
    language.len() == 2
        && matches!(region.len(), 2 | 4)
        && language.bytes().chain(region.bytes()).all(|byte| byte.is_ascii_alphabetic())
}
