//! The limits that a platform can set, and what breaking one costs.

use urlmeta_extract::Tag;
use urlmeta_model::{Card, ImageFormat, Level};

use super::reference::Reference;

pub const KB: u64 = 1000;
pub const MB: u64 = 1000 * KB;
pub const KIB: u64 = 1024;
pub const MIB: u64 = 1024 * KIB;

/// A [`PageLimit`] or an [`ImageLimit`], as one platform applies it.
pub struct Check<Limit> {
    pub limit: Limit,
    pub cost: Cost,
    pub source: Reference,
}

pub const fn loses_card<Limit>(limit: Limit, source: Reference) -> Check<Limit> {
    Check { limit, cost: Cost::Card, source }
}

pub const fn loses_picture(limit: ImageLimit, source: Reference) -> Check<ImageLimit> {
    Check { limit, cost: Cost::Picture, source }
}

pub const fn loses_tags(limit: PageLimit, source: Reference) -> Check<PageLimit> {
    Check { limit, cost: Cost::Tags, source }
}

pub const fn warns<Limit>(limit: Limit, source: Reference) -> Check<Limit> {
    Check { limit, cost: Cost::Nothing, source }
}

/// What breaking a limit costs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Card,
    Picture,
    /// The tags beyond the limit, and whatever depends on them.
    Tags,
    Nothing,
}

impl Cost {
    /// This cost if `source` is good enough to rely on, and otherwise nothing.
    pub(crate) fn if_backed_by(self, source: Reference) -> Self {
        if source.is_authoritative() { self } else { Self::Nothing }
    }

    pub(crate) fn level(self) -> Level {
        match self {
            Self::Card | Self::Picture => Level::Error,
            Self::Tags | Self::Nothing => Level::Warning,
        }
    }
}

/// What a page's response, tags and text must keep to.
#[derive(Clone, Copy, Debug)]
pub enum PageLimit {
    TagsWithin(u64),
    TagsInHead,
    /// In the head as a browser that runs scripts ends it.
    TagsInParsedHead,
    /// `property` and `content` are in double quotes.
    TagsInDoubleQuotes,
    /// With this many distinct `og:` keys, one more tag voids them all.
    OpenGraphKeysAtMost(usize),
    /// The platform's choice of encoding leaves the text as a browser shows it.
    ReadAsMeant,
    /// The shared address and every redirect.
    HttpsOnly,
    RedirectsAtMost(usize),
    /// Each `Location` is a full address.
    RedirectsAbsolute,
    /// `text/html`, and not XHTML.
    PlainHtml,
    Status200,
    /// What the image tag holds can be parsed as an address.
    ImageAddressParses,
    /// An oEmbed document of type `rich` or `video` has its `html`.
    OembedHasHtml,
    /// Its host has no square brackets but those of an IPv6 address.
    ImageHostUnbracketed,
    PageBytesAtMost(u64),
    HasContentType,
    PlainHtmlWith200,
    PageNotADownload,
    /// The shared address's path does not end in a dot and one of these words.
    NoFileEnding(&'static str),
    /// The address that the card is stored under: the canonical one if it is on the same host, or else the page's.
    CanonicalCharsAtMost(usize),
    /// An oEmbed document that replaces the tags is of one of these types.
    OembedTypeIn(&'static [&'static str]),
    /// No `noindex` for all crawlers.
    Indexable,
    /// No `noindex` for all crawlers or for Google's, and no `unavailable_after` that has passed.
    IndexableByGoogle,
    /// No `noindex` in a meta that has `property` in place of `name`.
    NoNoindexProperty,
    HasTag(&'static str),
    /// Only a player needs it.
    PlayerHasTag(&'static str),
    /// The last tag with this key has one of these values.
    TagIn(&'static str, &'static [&'static str]),
    TagCharsAtMost(&'static str, usize),
    /// The text is cut there.
    Cut(Text, Length),
    /// A longer text may be cut, at a place that depends on the screen.
    Fits(Text, Length),
    /// The server cuts the text, and marks the cut.
    Shortened(Text, Shortening),
    /// A text of more characters is left out.
    DroppedOver(Text, usize),
}

impl PageLimit {
    /// Where tags must be, if that is what this limit says.
    pub fn placement(self) -> Option<Placement> {
        match self {
            Self::TagsWithin(bytes) => Some(Placement::Within(bytes)),
            Self::TagsInHead => Some(Placement::InHead),
            _ => None,
        }
    }
}

/// Where in a page a tag must be.
#[derive(Clone, Copy)]
pub enum Placement {
    /// It must end within this many bytes.
    Within(u64),
    InHead,
}

impl Placement {
    pub fn allows(self, tag: &Tag) -> bool {
        match self {
            Self::Within(bytes) => (tag.offset + tag.length) as u64 <= bytes,
            Self::InHead => tag.in_head,
        }
    }
}

/// What a card's picture must keep to.
#[derive(Clone, Copy, Debug)]
pub enum ImageLimit {
    ImageAbsolute,
    ImageAbsoluteOrFromRoot,
    ImageAddressAtMost(usize),
    ImageSizeDeclared,
    ImageNotADownload,
    ImageServedAsImage,
    /// Its `Content-Type` is one of these.
    ImageServedAs(&'static [&'static str]),
    /// It is served with a `Content-Length`.
    ImageHasLength,
    ImageOverHttps,
    /// Neither its address nor `og:image:type` says SVG.
    NotNamedSvg,
    ImageBytesAtMost(u64),
    ImageBytesUnder(u64),
    FormatIn(&'static [ImageFormat]),
    /// The format can fail.
    FormatNot(ImageFormat),
    FormatRefused(ImageFormat),
    /// The image's `og:image:type` is one of these.
    DeclaredTypeIn(&'static [&'static str]),
    /// Width and height; 0 is no limit.
    SizeAtLeast(u32, u32),
    SizeAtLeastOn(Card, u32, u32),
    SizeAtMost(u32, u32),
    PlayerPixelsAtLeast(u64),
    PixelsAtMost(u64),
    GifPixelsAtMost(u64),
    /// Width as a multiple of height.
    WiderAtMost(u32),
    /// This layout crops to a ratio, in hundredths. More than a fifth of the picture is worth a warning.
    CropOn(Card, u32),
    CropOnPlayer(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Title,
    Description,
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Chars(usize),
    Bytes(usize),
    /// Pixels, in Arial of the given size.
    Width(usize, usize),
}

/// Where a text is cut, and the mark that is added.
#[derive(Clone, Copy, Debug)]
pub enum Shortening {
    Chars(usize, &'static str),
    /// Of UTF-16, so that an emoji counts twice.
    CodeUnits(usize, &'static str),
    /// At the last space within so many characters.
    AtSpace(usize, &'static str),
    /// At a word, and marked with `…`. A plain meta description is left whole.
    Summary(usize),
}
