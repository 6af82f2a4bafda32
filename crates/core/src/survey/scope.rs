//! The part of a site that a survey keeps to.

use url::Url;
use urlmeta_model::address;

/// One folder of one site.
#[derive(Clone)]
pub struct SiteFolder {
    /// Ends in a slash.
    pub folder: Url,
}

impl SiteFolder {
    /// The folder of the address that was `named`, on the site that it led to. `links` are that page's.
    pub(super) fn around_start(named: &Url, reached: &Url, links: &[Url]) -> Self {
        let at = |path: &str| {
            let mut folder = reached.join("/").unwrap_or_else(|_| reached.clone());
            folder.set_path(path);
            Self { folder }
        };
        // `/docs` is a folder if anything is seen to be in it.
        let itself = at(&format!("{}/", named.path().trim_end_matches('/')));
        let is_inside = |url: &Url| itself.contains(url) && url.path().starts_with(itself.folder.path());
        if itself.contains(reached) && links.iter().chain([reached]).any(is_inside) {
            return itself;
        }
        let parent = at(folder_of(named.path()));
        if parent.contains(reached) { parent } else { at(folder_of(reached.path())) }
    }

    pub fn contains(&self, url: &Url) -> bool {
        let folder = self.folder.path();
        let is_inside = url.path().starts_with(folder) || Some(url.path()) == folder.strip_suffix('/');
        is_inside && address::is_same_site(url, &self.folder)
    }

    /// Grows until it contains `url`, unless that is on another site.
    pub(super) fn widen_to(&mut self, url: &Url) {
        while address::is_same_site(url, &self.folder) && !self.contains(url) {
            let path = self.folder.path();
            let parent = folder_of(&path[..path.len() - 1]).to_owned();
            self.folder.set_path(&parent);
        }
    }
}

fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("/", |slash| &path[..=slash])
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("/", "/en/", "", "https://a.example/")]
    #[case("/docs/", "/docs/en/latest/", "", "https://a.example/docs/")]
    #[case("/docs", "/docs/", "", "https://a.example/docs/")]
    #[case("/docs", "/docs", "/docs/install", "https://a.example/docs/")]
    #[case("/about", "/about", "/docs/install", "https://a.example/")]
    #[case("/docs/index.html?a=1", "/docs/index.html?a=1", "", "https://a.example/docs/")]
    #[case("/docs/", "https://www.a.example/docs/", "", "https://www.a.example/docs/")]
    #[case("/docs/", "https://manual.example/en/start", "", "https://manual.example/en/")]
    fn a_start_has_a_folder(#[case] named: &str, #[case] reached: &str, #[case] link: &str, #[case] expected: &str) {
        let url = |path| Url::parse("https://a.example/").unwrap().join(path).unwrap();
        assert_eq!(SiteFolder::around_start(&url(named), &url(reached), &[url(link)]).folder.as_str(), expected);
    }
}
