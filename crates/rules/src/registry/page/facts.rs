//! All that a page rule may look at.

use url::Url;
use urlmeta_extract::{CardValue, Declarations, ValueKind};
use urlmeta_model::text::excerpt;

use crate::canonical::{self, Claim};
use crate::signs::hosts::{self, Leftover};
use crate::{Document, Evidence, ImageCheck};

/// Beside the card's own addresses.
const OTHER_ADDRESS_METAS: [&str; 2] = ["twitter:url", "og:video"];

pub(crate) struct Facts<'a> {
    pub document: &'a Document,
    pub evidence: &'a Evidence,
    pub declarations: Declarations<'a>,
    /// After redirects.
    pub url: Option<Url>,
    pub claims: Vec<Claim<'a>>,
}

impl<'a> Facts<'a> {
    pub fn new(document: &'a Document, evidence: &'a Evidence) -> Self {
        let details = &document.details;
        Self {
            document,
            evidence,
            declarations: document.content.declarations(),
            url: Url::parse(&details.response.url).ok(),
            claims: canonical::claims(document),
        }
    }

    pub fn content(&self) -> &'a urlmeta_extract::Document {
        &self.document.content
    }

    /// What requesting the image in the `image` field showed, if it was requested.
    pub fn image(&self) -> Option<&'a ImageCheck> {
        self.evidence.images.iter().find(|image| image.probe.url == self.content().metadata.image)
    }

    /// The same, unless the image is broken, when its size and weight are an error page's.
    pub fn unbroken_image(&self) -> Option<&'a ImageCheck> {
        self.image().filter(|image| image.probe.error.is_none())
    }

    /// The card's values of one kind.
    pub fn values(&self, kind: ValueKind) -> impl Iterator<Item = &'a CardValue> {
        self.content().observations.card_values.iter().filter(move |value| value.kind == kind)
    }

    /// As it would be requested.
    pub fn address_of(&self, declared: &CardValue) -> String {
        self.declarations.address(&declared.value).map_or_else(|| declared.value.clone(), String::from)
    }

    pub fn requested_image(&self, declared: &CardValue) -> Option<&'a ImageCheck> {
        if self.evidence.images.is_empty() {
            return None;
        }
        let url = self.declarations.address(&declared.value)?;
        self.evidence.images.iter().find(|image| image.probe.url == url.as_str())
    }

    /// The same, if a picture came.
    pub fn loaded_image(&self, declared: &CardValue) -> Option<&'a ImageCheck> {
        self.requested_image(declared).filter(|image| image.probe.error.is_none() && image.format().is_some())
    }

    pub fn loaded_images(&self) -> impl Iterator<Item = (&'a CardValue, &'a ImageCheck)> {
        self.values(ValueKind::Image).filter_map(|declared| Some((declared, self.loaded_image(declared)?)))
    }

    /// The first address of this kind, as the tag and its value.
    pub fn leftover(&self, kind: Leftover) -> Option<(&'static str, &'a str)> {
        let own = self.url.as_ref()?;
        let content = self.content();
        let mut addresses = Vec::new();
        for declared in self.values(ValueKind::PageAddress).chain(self.values(ValueKind::Image)) {
            addresses.push((declared.tag, declared.value.as_str()));
        }
        for key in OTHER_ADDRESS_METAS {
            addresses.extend(self.declarations.metas(key).map(|meta| (key, meta.tag.value.as_str())));
        }
        addresses.push(("an image's tag", &content.metadata.image));
        addresses.extend(content.images.iter().map(|image| ("an image's tag", image.url.as_str())));
        addresses.into_iter().find(|(_, written)| {
            self.declarations.address(written).is_some_and(|url| hosts::leftover(&url, own) == Some(kind))
        })
    }

    /// What to write as the page's address. A query may be a visitor's, so an address with one is not offered.
    pub fn own_address(&self) -> String {
        match &self.url {
            Some(url) if url.query().is_none() && !hosts::is_unpublished(url) => {
                format!("the page's own address, {}", excerpt(&url[..url::Position::AfterPath], 200))
            }
            _ => "the page's own public address, in full".to_owned(),
        }
    }
}
