//! What is read, and how much of it.

use url::Url;

/// A page's bytes, and what is known of them from outside.
#[derive(Clone, Copy)]
pub struct Html<'a> {
    pub body: &'a [u8],
    /// After redirects.
    pub url: &'a Url,
    /// The `charset` of its Content-Type.
    pub charset: Option<&'a str>,
    /// Whether it was served as XHTML, where `<script/>` is a whole element.
    pub is_xml: bool,
}

/// How much to take from a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// The fields and the tags.
    Fields,
    /// Also its images, icons and JSON-LD blocks, and what platforms fall back on.
    Details,
    /// The details, and where the page's links lead.
    Links,
    /// The fields, tags, images and icons, and what a link's card needs beyond them.
    Card,
}

impl Depth {
    /// Whether the platforms can judge a page that was read so.
    pub(crate) fn has_details(self) -> bool {
        matches!(self, Self::Details | Self::Links)
    }
}
