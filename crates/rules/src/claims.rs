//! The addresses that a page names as its own, in og:url and its canonical link.

use url::Url;
use urlmeta_extract::ValueKind;
use urlmeta_model::address;

use crate::document::Document;
use crate::evidence::{Evidence, OtherPage};

const OG_URL: &str = "og:url";

/// One tag's claim to the page's address.
pub struct Claim<'a> {
    pub tag: &'a str,
    pub written: &'a str,
    /// Without its fragment. The error completes the sentence "It is …".
    pub url: Result<Url, &'static str>,
}

impl Claim<'_> {
    pub fn is_og_url(&self) -> bool {
        self.tag == OG_URL
    }

    pub(crate) fn found<'e>(&self, evidence: &'e Evidence) -> Option<&'e OtherPage> {
        evidence.page(self.url.as_ref().ok()?)
    }
}

/// og:url comes first.
pub fn claims(document: &Document) -> Vec<Claim<'_>> {
    let content = &document.content;
    let base = Some(&content.base).filter(|base| base.has_host());
    let mut claims = Vec::new();
    for declared in &content.observations.card_values {
        if declared.kind != ValueKind::PageAddress || declared.value.is_empty() {
            continue;
        }
        let is_relative = address::is_relative(&declared.value);
        let url = match address::resolve(base, &declared.value) {
            _ if is_relative && declared.tag == OG_URL => Err("relative, which Open Graph does not allow"),
            // A saved file has no address to resolve it against.
            None if is_relative && base.is_none() => continue,
            Some(mut url) if address::check(&url).is_ok() => {
                url.set_fragment(None);
                Ok(url)
            }
            _ => Err("not a web address"),
        };
        claims.push(Claim { tag: &declared.tag, written: &declared.value, url });
    }
    claims
}

/// Fragments aside.
pub(crate) fn is_same_address(one: &Url, other: &Url) -> bool {
    one[..url::Position::AfterQuery] == other[..url::Position::AfterQuery]
}

/// The page that was found, if its card is not that of `document`.
pub(crate) fn other_card<'e>(named: &'e OtherPage, document: &Document) -> Option<&'e Document> {
    let found = named.document()?;

    // One page can say something else each time that it is asked.
    let is_itself = is_same_address(&named.final_url, &document.content.url);
    if has_same_card(found, document) || is_itself { None } else { Some(found) }
}

pub(crate) fn has_same_card(one: &Document, other: &Document) -> bool {
    let [one, other] = [one, other].map(|document| &document.content.metadata);
    one.title == other.title && one.description == other.description && path_of(&one.image) == path_of(&other.image)
}

/// One picture can be on several hosts, and be signed anew for each request.
fn path_of(image: &str) -> Option<&str> {
    image.split('?').next()?.splitn(4, '/').nth(3)
}
