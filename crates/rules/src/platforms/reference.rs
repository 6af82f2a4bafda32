//! Where a fact about a platform is stated, and how far that can be relied on.

use urlmeta_model::{Citation, Grade};

#[derive(Clone, Copy)]
pub struct Reference {
    pub grade: Grade,
    pub url: &'static str,
}

pub const fn vendor(url: &'static str) -> Reference {
    Reference { grade: Grade::Vendor, url }
}

pub const fn source_code(url: &'static str) -> Reference {
    Reference { grade: Grade::Source, url }
}

pub const fn reported(url: &'static str) -> Reference {
    Reference { grade: Grade::Reported, url }
}

impl Reference {
    /// A third party's report is not enough to take anything from a card.
    pub fn is_authoritative(self) -> bool {
        self.grade != Grade::Reported
    }
}

impl From<Reference> for Citation {
    fn from(reference: Reference) -> Self {
        Self { url: reference.url.to_owned(), grade: reference.grade }
    }
}
