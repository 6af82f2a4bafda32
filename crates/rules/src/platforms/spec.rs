//! The types that a platform is defined in. Its limits are in [`super::limits`].

use urlmeta_model::{Card, Citation, Grade};

use super::limits::{Check, ImageLimit, PageLimit};

pub struct Platform {
    pub id: &'static str,
    pub name: &'static str,
    /// The day that the sources were last read.
    pub checked: &'static str,
    pub crawler: Crawler,
    pub quirks: &'static [(Quirk, Reference)],
    pub title: Order,
    pub description: Order,
    pub image: Order,
    pub site_name: &'static [Lookup],
    pub requires: Requirement,
    pub layout: (Layout, Reference),
    /// Of the checks with one rule and subject, only the first that fails is reported. So the gravest go first.
    pub page_checks: &'static [Check<PageLimit>],
    pub image_checks: &'static [Check<ImageLimit>],
    /// What it does with a link to a file. No source says what becomes of a kind that is not listed.
    pub files: &'static [(FileKind, FilePreview, Reference)],
    /// How to clear its cache.
    pub refresh: (&'static str, Reference),
    /// What no source says.
    pub notes: &'static [&'static str],
}

pub struct Crawler {
    pub user_agent: (&'static str, Reference),
    /// What it sends with its request for a page, where that is known and differs from what urlmeta sends.
    pub headers: &'static [(&'static str, &'static str, Reference)],
    /// The last byte that it asks for.
    pub range: Option<(u64, Reference)>,
    /// Its name in robots.txt, where it obeys that.
    pub robots_token: Option<(&'static str, Reference)>,
    /// Sites verify it by its address, so a refusal of its borrowed name proves nothing.
    pub is_verified_by_address: bool,
}

impl Crawler {
    /// Its `Accept-Encoding` header, where that is known.
    pub fn accept_encoding(&self) -> Option<(&'static str, &'static str, Reference)> {
        self.headers.iter().copied().find(|(name, ..)| *name == "accept-encoding")
    }
}

/// Where a fact about a platform is stated.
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quirk {
    /// Keys are case-sensitive, and a tag's `name` hides its `property`.
    StrictKeys,
    /// A meta without `content` is read by its `value`.
    ValueAttribute,
    /// Only the first tag with a key is read, and it ends the search even if it is empty.
    FirstTagCounts,
    /// Character references are decoded once more than HTML asks, and in JSON-LD both before and after parsing.
    DecodesTwice,
    /// An address resolves against the page or the oEmbed endpoint, never `<base>`. `null` and `undefined` are none.
    IgnoresBase,
    /// A valid oEmbed document that is not of type `rich` replaces every tag.
    OembedReplacesTags,
    /// An oEmbed document in XML is ignored.
    JsonOembedOnly,
    /// The author's name is shown in place of the description.
    AuthorForDescription,
    /// A component embed replaces the card.
    ComponentEmbeds,
    /// What the tags do not give is guessed from the page.
    Guesses,
    /// The last `theme-color` is the card's accent, if it has 6 or 8 hex digits.
    ThemeColor,
    /// `nosnippet`, `max-snippet`, `max-image-preview` and `noimageindex` are obeyed.
    SnippetControls,
}

/// Where one part of the card is looked for.
pub struct Order {
    /// The first that gives a value wins. Empty where the card has no such part.
    pub lookups: &'static [Lookup],
    pub source: Reference,
}

pub const fn order(lookups: &'static [Lookup], source: Reference) -> Order {
    Order { lookups, source }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    Meta(&'static str),
    /// A meta with this `name`, but not one with it as its `property`.
    NamedMeta(&'static str),
    /// Whichever of these comes first in the page.
    Earliest(&'static [&'static str]),
    TitleElement,
    /// `<title>`, only where a browser would put it in the head.
    TitleInHead,
    /// `<title>` and the meta description, only as a pair and only without Open Graph or Twitter text.
    PlainPair,
    /// A member of the oEmbed document.
    Oembed(&'static str),
    /// The oEmbed thumbnail, only if both its dimensions are given.
    SizedOembedThumbnail,
    /// A property of a top-level JSON-LD node of one of these types.
    JsonLd(&'static str, &'static [&'static str]),
    /// The `name` of what such a property holds, as of a `publisher`.
    JsonLdName(&'static str, &'static [&'static str]),
    /// The image of the page's main JSON-LD entity.
    JsonLdImage,
    /// The page's own address.
    Address,
}

impl Lookup {
    pub fn is_a_tag(self) -> bool {
        matches!(self, Self::Meta(_) | Self::NamedMeta(_) | Self::Earliest(_)) || self.is_title_element()
    }

    fn is_title_element(self) -> bool {
        matches!(self, Self::TitleElement | Self::TitleInHead | Self::PlainPair)
    }
}

/// What there must be for more than a bare link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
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
    /// A `twitter:player` or an oEmbed video is a player, and any other picture is large if it is wider than tall.
    LargeIfWide,
    /// Small where `og:type` is `article`.
    LargeUnlessArticle,
    /// Large where the last `twitter:card` is `summary_large_image`.
    ByTwitterCard,
    /// The same, and a player where it is `player`.
    ByTwitterCardOrPlayer,
    /// By the last `og:type` or `twitter:card` that names a layout. Several `og:image` tags make a gallery.
    ByLastLayoutTag,
}

/// What a link can lead to, other than a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Image,
    Video,
    Audio,
    Other,
}

/// What a link to a file becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePreview {
    /// The picture alone, if it keeps to the platform's limits on formats.
    Picture,
    Player,
    BareLink,
}

impl PartialEq for Platform {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Platform {
    /// The source of a quirk, if the platform has it.
    pub fn quirk(&self, wanted: Quirk) -> Option<Reference> {
        self.quirks.iter().find(|(quirk, _)| *quirk == wanted).map(|(_, source)| *source)
    }

    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirk(quirk).is_some()
    }

    /// How many redirects its crawler follows, where that is known.
    pub fn redirect_limit(&self) -> Option<(usize, Reference)> {
        for check in self.page_checks {
            if let PageLimit::RedirectsAtMost(most) = check.limit {
                return Some((most, check.source));
            }
        }
        None
    }

    /// Whether its crawler requests the oEmbed document that a page links.
    pub fn reads_oembed(&self) -> bool {
        self.lookups().any(|lookup| matches!(lookup, Lookup::Oembed(_) | Lookup::SizedOembedThumbnail))
    }

    pub fn reads_title_element(&self) -> bool {
        self.lookups().any(Lookup::is_title_element)
    }

    /// Whether a meta with this key has a say in its card, or is one that it asks for.
    pub fn reads_meta(&self, key: &str) -> bool {
        let is_looked_up = self.lookups().any(|lookup| match lookup {
            Lookup::Meta(own) | Lookup::NamedMeta(own) => own == key,
            Lookup::Earliest(keys) => keys.contains(&key),
            _ => false,
        });
        let is_asked_for =
            self.page_checks.iter().any(|check| matches!(check.limit, PageLimit::HasTag(own) if own == key));
        let has_other_use = match key {
            "twitter:card" => {
                matches!(self.layout.0, Layout::ByTwitterCard | Layout::ByTwitterCardOrPlayer | Layout::ByLastLayoutTag)
            }
            "og:image:width" | "og:image:height" => {
                self.image_checks.iter().any(|check| matches!(check.limit, ImageLimit::ImageSizeDeclared))
            }
            _ => false,
        };
        is_looked_up || is_asked_for || has_other_use
    }

    fn lookups(&self) -> impl Iterator<Item = Lookup> {
        [&self.title, &self.description, &self.image].into_iter().flat_map(|order| order.lookups).copied()
    }
}
