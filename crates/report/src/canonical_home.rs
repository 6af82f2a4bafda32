//! Finds pages that name the home page as their own address.

use url::{Position, Url};
use urlmeta_model::Page;

/// The key of the tag in which the page at `url` names `home`, unless it is the home page.
pub fn tag_naming_home(page: &Page, url: &Url, home: &Url) -> Option<&'static str> {
    if is_home_path(first_of_series(url.path()), home) {
        return None;
    }
    let tags = &page.details.as_ref()?.tags;
    ["og:url", "canonical"].into_iter().find(|key| {
        let tag = tags.iter().find(|tag| tag.key.eq_ignore_ascii_case(key) && !tag.value.is_empty());
        let named = tag.and_then(|tag| url.join(&tag.value).ok());
        named.is_some_and(|named| named.query().is_none() && is_home_path(named.path(), home))
    })
}

/// The address that a page counts as where it names none.
pub fn own_address(url: &Url) -> String {
    [&url[..Position::BeforePath], first_of_series(url.path()), &url[Position::AfterPath..]].concat()
}

fn is_home_path(path: &str, home: &Url) -> bool {
    let path = path.trim_end_matches("index.html").trim_end_matches('/');
    path.is_empty() || path == home.path().trim_end_matches('/')
}

/// `/blog/` from `/blog/page/2/`: the later pages of a list are that list.
fn first_of_series(path: &str) -> &str {
    match path.trim_end_matches('/').rsplit_once("/page/") {
        Some((list, number)) if number.parse::<u32>().is_ok() => &path[..=list.len()],
        _ => path,
    }
}
