//! The addresses that a page names as its own, in og:url and its canonical link, and what was found there.

use std::sync::Arc;

use url::Url;
use urlmeta_extract::ValueKind;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Verdict, address};

use crate::platforms::spec::Quirk;
use crate::platforms::{self, Judge, Obstacle, Platform, Resource};
use crate::signs::hosts;
use crate::{Document, Evidence, ImageCheck};

const OG_URL: &str = "og:url";
/// To Facebook, links with one og:url are one resource, with the card of the page at that address:
/// <https://developers.facebook.com/docs/sharing/webmasters/optimizing>
pub(crate) const FOLLOWER: &str = "facebook";
const NOTE_OF_OTHER_PAGE: &str = "This is the verdict on";

/// What requesting one of those addresses showed.
#[derive(Clone)]
pub struct NamedPage {
    pub url: Url,
    /// After redirects.
    pub final_url: Url,
    pub answer: Answer,
    /// Those of the page that was found, where a platform shows its card.
    pub images: Vec<ImageCheck>,
}

#[derive(Clone)]
pub enum Answer {
    Page(Arc<Document>),
    /// Anything but HTML.
    File,
    /// With a sentence that says why.
    Broken(String),
    /// The request was refused or given up in a way that proves nothing.
    Unknown,
}

/// One tag's claim to the page's address.
pub(crate) struct Claim<'a> {
    pub tag: &'static str,
    pub written: &'a str,
    /// Without its fragment. The error completes the sentence "It is …".
    pub url: Result<Url, &'static str>,
}

/// The addresses to request for a page.
#[derive(Clone, Default)]
pub struct PagesWanted {
    pub og_url: Option<Url>,
    /// Unless it is the same.
    pub link: Option<Url>,
}

impl<'a> Claim<'a> {
    pub fn is_og_url(&self) -> bool {
        self.tag == OG_URL
    }

    pub fn found<'e>(&self, evidence: &'e Evidence) -> Option<&'e NamedPage> {
        evidence.named_pages.iter().find(|named| Ok(&named.url) == self.url.as_ref())
    }
}

/// og:url comes first.
pub(crate) fn claims(document: &Document) -> Vec<Claim<'_>> {
    let content = &document.content;
    let base = Some(content.base.clone()).filter(Url::has_host);
    let mut claims = Vec::new();
    for declared in &content.observations.card_values {
        if declared.kind != ValueKind::PageAddress || declared.value.is_empty() {
            continue;
        }
        let is_relative = address::is_relative(&declared.value);
        let url = match address::resolve(base.as_ref(), &declared.value) {
            _ if is_relative && declared.tag == OG_URL => Err("relative, which Open Graph does not allow"),
            // A saved file has no address to resolve it against.
            None if is_relative && base.is_none() => continue,
            Some(mut url) if address::check(&url).is_ok() => {
                url.set_fragment(None);
                Ok(url)
            }
            _ => Err("not a web address"),
        };
        claims.push(Claim { tag: declared.tag, written: &declared.value, url });
    }
    claims
}

/// `own` is the page's address after redirects.
pub fn pages_wanted(document: &Document, own: &Url) -> PagesWanted {
    let mut wanted = PagesWanted::default();
    for claim in claims(document) {
        let Ok(url) = &claim.url else { continue };
        // A local, staging or run-on address is a finding without a request.
        let is_at_fault = hosts::leftover(url, own).is_some() || hosts::run_on_host(url, own).is_some();
        let says_nothing = is_at_fault || hosts::is_copy_naming_production(own, url);
        if says_nothing || is_same_address(url.as_str(), own.as_str()) {
            continue;
        }
        if claim.is_og_url() {
            wanted.og_url = Some(url.clone());
        } else if wanted.og_url.as_ref() != Some(url) {
            wanted.link = Some(url.clone());
        }
    }
    wanted
}

/// Fragments aside.
pub(crate) fn is_same_address(one: &str, other: &str) -> bool {
    one.split('#').next() == other.split('#').next()
}

impl NamedPage {
    /// The page that was found, if its card is not that of `document`.
    pub fn other_card(&self, document: &Document) -> Option<&Document> {
        let Answer::Page(found) = &self.answer else { return None };
        let own = &document.content.metadata;
        let other = &found.content.metadata;
        let is_same_card = own.title == other.title
            && own.description == other.description
            && path_of(&own.image) == path_of(&other.image);
        // One page can say something else each time that it is asked.
        let is_itself = is_same_address(self.final_url.as_str(), &document.details.response.url);
        if is_same_card || is_itself { None } else { Some(found) }
    }
}

/// One picture can be on several hosts, and be signed anew for each request.
fn path_of(image: &str) -> Option<&str> {
    image.split('?').next()?.splitn(4, '/').nth(3)
}

/// Whether it shows the card of the page that og:url or the canonical link names.
pub fn is_follower(platform: &Platform) -> bool {
    platform.id == FOLLOWER || platform.has(Quirk::FollowsCanonical)
}

/// The verdict of a platform that shows another page's card for `document`. `None` where it shows the page's own.
pub fn verdict_elsewhere(
    platform: &Platform,
    document: &Document,
    evidence: &Evidence,
    obstacles: &[(Resource, Obstacle)],
) -> Option<Verdict> {
    // A crawler that was sent to another page never sees this one's og:url.
    let is_diverted = |(resource, obstacle): &(Resource, Obstacle)| {
        *resource == Resource::Page && matches!(obstacle, Obstacle::Diverted(_)) && obstacle.is_decisive(platform)
    };
    if !is_follower(platform) || evidence.named_pages.is_empty() || obstacles.iter().any(is_diverted) {
        return None;
    }
    let (tag, named) = if platform.id == FOLLOWER {
        (OG_URL, claims(document).iter().find(|claim| claim.is_og_url())?.found(evidence)?)
    } else {
        let url = Judge::new(&document.details, &document.content.tags).followed_canonical(platform)?;
        ("its canonical link", evidence.named_pages.iter().find(|named| named.url == url)?)
    };
    let images = Evidence { images: named.images.clone(), ..Evidence::default() };
    let details = crate::details_with(named.other_card(document)?, &images);
    // What stops the crawler at this page's image is beside the point.
    let mut obstacles = obstacles.to_vec();
    obstacles.retain(|(resource, _)| *resource == Resource::Page);
    let mut verdict = platforms::judge(platform, Some(&details), &obstacles);
    let address = excerpt(named.url.as_str(), 200);
    verdict.notes.insert(0, format!("{NOTE_OF_OTHER_PAGE} {address}, which the page names in {tag}."));
    Some(verdict)
}

/// Whether [`verdict_elsewhere`] gave it.
pub fn is_of_other_page(verdict: &Verdict) -> bool {
    verdict.notes.first().is_some_and(|note| note.starts_with(NOTE_OF_OTHER_PAGE))
}
