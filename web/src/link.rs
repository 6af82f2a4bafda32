//! The app's own address, as a way to share what is inspected.

use url::{Url, form_urlencoded};

/// Every proxy passes a query of this length. A longer list goes in the fragment, which is never sent.
const MAX_QUERY_BYTES: usize = 2000;
/// What every browser opens.
const MAX_FRAGMENT_BYTES: usize = 60_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedLink {
    pub urls: Vec<String>,
    /// A page or sitemap whose whole site is to be checked.
    pub site: Option<String>,
}

impl SharedLink {
    pub fn from_address(address: &str) -> Self {
        let mut link = Self::default();
        let Ok(address) = Url::parse(address) else { return link };
        let in_fragment = form_urlencoded::parse(address.fragment().unwrap_or_default().as_bytes());
        for (name, value) in address.query_pairs().chain(in_fragment).filter(|(_, value)| !value.trim().is_empty()) {
            match &*name {
                "url" => link.urls.push(value.into_owned()),
                "site" => link.site = Some(value.into_owned()),
                _ => {}
            }
        }
        link
    }

    /// `None` where it would be too long to open.
    pub fn path(&self) -> Option<String> {
        let pairs = self.site.iter().map(|site| ("site", site)).chain(self.urls.iter().map(|url| ("url", url)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        match query.len() {
            0 => Some("/".to_owned()),
            length if length <= MAX_QUERY_BYTES => Some(format!("/?{query}")),
            length if length <= MAX_FRAGMENT_BYTES => Some(format!("/#{query}")),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_opens_as_it_was_made_or_is_not_made() {
        let of = |count| SharedLink { urls: vec!["a.example/?b=1&c#d".to_owned(); count], site: None };
        for (count, start) in [(2, "/?"), (500, "/#")] {
            let path = of(count).path().unwrap();
            assert!(path.starts_with(start));
            assert_eq!(SharedLink::from_address(&format!("https://app.example{path}")), of(count));
        }
        assert_eq!(of(5000).path(), None);
    }
}
