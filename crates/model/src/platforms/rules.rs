//! The vocabulary that a platform is defined in.

use crate::{Card, Citation, Grade};

pub const KB: u64 = 1000;
pub const MB: u64 = 1000 * KB;
pub const KIB: u64 = 1024;
pub const MIB: u64 = 1024 * KIB;

pub struct Platform {
    pub id: &'static str,
    pub name: &'static str,
    /// The day that the sources were last read.
    pub checked: &'static str,
    pub crawler: Crawler,
    pub quirks: &'static [(Quirk, Cite)],
    pub title: Order,
    pub description: Order,
    pub image: Order,
    pub needs: Needs,
    pub layout: (Layout, Cite),
    /// Of those with one rule id and subject, only the first that is broken is reported. So the gravest go first.
    pub checks: &'static [Check],
    pub refresh: (&'static str, Cite),
    /// What no source says.
    pub unknown: &'static [&'static str],
}

pub struct Crawler {
    pub user_agent: (&'static str, Cite),
    /// The last byte that it asks for.
    pub range: Option<(u64, Cite)>,
    /// Its name in robots.txt, where it obeys that.
    pub robots_token: Option<(&'static str, Cite)>,
    /// Sites verify it by its address, so a refusal of its borrowed name proves nothing.
    pub is_verified_by_address: bool,
}

#[derive(Clone, Copy)]
pub struct Cite(pub Grade, pub &'static str);

pub const fn vendor(url: &'static str) -> Cite {
    Cite(Grade::Vendor, url)
}

pub const fn source(url: &'static str) -> Cite {
    Cite(Grade::Source, url)
}

pub const fn reported(url: &'static str) -> Cite {
    Cite(Grade::Reported, url)
}

impl From<Cite> for Citation {
    fn from(Cite(grade, url): Cite) -> Self {
        Self { url: url.to_owned(), grade }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    /// Keys are case-sensitive, and a tag's `name` hides its `property`.
    StrictKeys,
    /// An oEmbed document that is not of type `rich` replaces every tag.
    OembedReplacesTags,
    /// The last `theme-color` is the card's accent, if it has 6 or 8 hex digits.
    ThemeColor,
    /// `nosnippet`, `max-snippet` and `max-image-preview` are obeyed.
    SnippetControls,
}

/// Where one part of the card is looked for, in order. An empty list means that the card has no such part.
pub struct Order(pub &'static [Look], pub Cite);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Meta(&'static str),
    /// Whichever of these comes first in the page.
    Earliest(&'static [&'static str]),
    TitleElement,
    /// `<title>` and the meta description, only as a pair and only without Open Graph or Twitter text.
    PlainPair,
    /// A member of the oEmbed document.
    Oembed(&'static str),
    /// The oEmbed thumbnail, only if both its dimensions are given.
    SizedOembedThumbnail,
    /// A property of a top-level JSON-LD node of one of these types.
    JsonLd(&'static str, &'static [&'static str]),
    /// The image of the page's main JSON-LD entity.
    JsonLdImage,
    /// The page's own address.
    Address,
}

/// What there must be for more than a bare link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Title,
    TitleOrDescription,
    Anything,
    /// A result is listed whatever the page has, and a picture is an extra.
    Nothing,
}

#[derive(Clone, Copy)]
pub enum Layout {
    Always(Card),
    LargeFrom {
        width: u32,
        height: u32,
    },
    LargeIfWide,
    /// Large where the last `twitter:card` is `summary_large_image`.
    ByTwitterCard,
    /// The same, or where there are several `og:image` tags.
    ByTwitterCardOrGallery,
}

pub struct Check {
    pub limit: Limit,
    pub cost: Cost,
    pub source: Cite,
}

/// What breaking a limit costs. On reported evidence it is always nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Card,
    Picture,
    /// The tags beyond the limit, and whatever depends on them.
    Tags,
    Nothing,
}

pub const fn loses_card(limit: Limit, source: Cite) -> Check {
    Check { limit, cost: Cost::Card, source }
}

pub const fn loses_picture(limit: Limit, source: Cite) -> Check {
    Check { limit, cost: Cost::Picture, source }
}

pub const fn loses_tags(limit: Limit, source: Cite) -> Check {
    Check { limit, cost: Cost::Tags, source }
}

pub const fn warns(limit: Limit, source: Cite) -> Check {
    Check { limit, cost: Cost::Nothing, source }
}

/// Each names what a page must keep to.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    TagsWithin(u64),
    TagsInHead,
    RedirectsAtMost(usize),
    PlainHtmlWith200,
    PageNotADownload,
    Indexable,
    HasTag(&'static str),
    TagCharsAtMost(&'static str, usize),
    /// The text is cut there.
    Cut(Text, Length),
    /// A longer text may be cut, at a place that depends on the screen.
    Fits(Text, Length),
    ImageAbsolute,
    ImageAbsoluteOrFromRoot,
    ImageAddressAtMost(usize),
    ImageSizeDeclared,
    ImageNotADownload,
    ImageServedAsImage,
    ImageBytesAtMost(u64),
    ImageBytesUnder(u64),
    FormatIn(&'static [&'static str]),
    FormatNot(&'static str),
    /// Width and height; 0 is no limit.
    SizeAtLeast(u32, u32),
    SizeAtLeastOn(Card, u32, u32),
    SizeAtMost(u32, u32),
    PixelsAtMost(u64),
    GifPixelsAtMost(u64),
    /// Width as a multiple of height.
    WiderAtMost(u32),
    TallerAtMost(u32),
    /// This layout crops to a ratio, in hundredths. More than a fifth of the picture is worth a warning.
    CropOn(Card, u32),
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

impl PartialEq for Platform {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Platform {
    pub fn quirk(&self, wanted: Quirk) -> Option<Cite> {
        self.quirks.iter().find(|(quirk, _)| *quirk == wanted).map(|(_, cite)| *cite)
    }

    pub fn redirect_limit(&self) -> Option<(usize, Cite)> {
        self.checks.iter().find_map(|check| match check.limit {
            Limit::RedirectsAtMost(most) => Some((most, check.source)),
            _ => None,
        })
    }
}
