//! The types that a platform is defined in. Its limits are in [`super::limits`].

use urlmeta_model::{Card, Decoder};

use super::limits::{Check, ImageLimit, PageLimit};
use super::reference::Reference;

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
    /// What it sends with its request for a page, where that is known. Without an `accept` it takes anything.
    pub headers: &'static [(&'static str, &'static str, Reference)],
    /// The last byte that it asks for.
    pub range: Option<(u64, Reference)>,
    /// Its name in robots.txt, where it obeys that.
    pub robots_token: Option<(&'static str, Reference)>,
    /// Sites verify it by its address, so a refusal of its borrowed name proves nothing.
    pub is_verified_by_address: bool,
}

impl Crawler {
    /// Whether more than a third party's report says that it obeys robots.txt.
    pub fn surely_obeys_robots(&self) -> bool {
        self.robots_token.is_some_and(|(_, source)| source.is_authoritative())
    }

    /// Its `Accept-Encoding` header, where that is known.
    pub fn accept_encoding(&self) -> Option<(&'static str, &'static str, Reference)> {
        self.headers.iter().copied().find(|(name, ..)| *name == "accept-encoding")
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
    /// How it finds a page's encoding. Only a platform with this quirk sees how each tag is spelt.
    Decodes(Decoder),
    /// The first value that a lookup gives ends the search, even if it is blank or no web address.
    TakesAnyValue,
    /// What is inside `<noscript>` is text, and no tag.
    SkipsNoscript,
    /// An address resolves against the page, never `<base>`.
    ResolvesAgainstPage,
    /// An address resolves against the one that was shared, before any redirect.
    ResolvesAgainstSharedAddress,
    /// A description that repeats the title is dropped, and so is the site's name at the title's end.
    /// That name stands in for a missing title.
    DropsRepeats,
    /// The page that the canonical link names is read instead, if its host or path differs.
    FollowsCanonical,
    /// Links with one og:url are one resource, with the card of the page at that address.
    FollowsOgUrl,
    /// A cookie that a redirect sets is sent on the next hop.
    KeepsCookies,
    /// Its tool that scrapes a page again is at this address, with the page's after it.
    Debugger(&'static str),
    /// What it does with a page that has an address in one of these tags.
    Player(&'static [&'static str], &'static str),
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
    /// The same, before any redirect.
    SharedAddress,
    /// The page's host.
    Host,
    /// A meta with exactly this key, in this letter case.
    Exact(KeyIn, Pick, &'static str),
    /// Whichever of these comes first in the page, even if it is empty.
    EarliestExact(KeyIn, &'static [&'static str]),
    /// The first meta with this word anywhere in its `name`.
    NameContaining(&'static str),
    /// The first link whose whole `rel` is this.
    Link(&'static str),
    /// Of the first few Open Graph images, the one nearest to a thumbnail's size.
    NearestToThumbnail,
    LastTitleElement,
    /// The text of every `<title>` run together, with those of SVG images.
    AllTitles,
    /// The first `<title>`, `<h1>`, `<h2>` or `<h3>` that holds one piece of text.
    TitleOrHeading,
    /// The first text of the body.
    Opening,
    /// The microdata image, the largest `<img>`, the first `<img>` or the icon.
    PagePicture,
}

/// The attribute that must hold a meta's key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyIn {
    Property,
    Name,
    /// `name` counts only on a tag without `property`.
    PropertyElseName,
}

/// Which of several metas with one key counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    /// If that is empty, the key gives nothing.
    First,
    /// Even if it is empty.
    Last,
    /// The last that is not empty.
    LastFilled,
}

impl Lookup {
    pub fn is_a_tag(self) -> bool {
        !self.keys().is_empty() || self.is_title_element()
    }

    /// The keys of the metas that it reads.
    pub(crate) fn keys(self) -> Vec<&'static str> {
        match self {
            Self::Meta(key) | Self::NamedMeta(key) | Self::Exact(_, _, key) | Self::NameContaining(key) => vec![key],
            Self::Earliest(keys) | Self::EarliestExact(_, keys) => keys.to_vec(),
            Self::NearestToThumbnail => vec!["og:image", "og:image:url", "og:image:secure_url"],
            _ => Vec::new(),
        }
    }

    /// Where it wants its keys, if it is strict about that.
    pub(crate) fn key_in(self) -> Option<KeyIn> {
        match self {
            Self::Exact(key_in, ..) | Self::EarliestExact(key_in, _) => Some(key_in),
            Self::NearestToThumbnail => Some(KeyIn::Property),
            _ => None,
        }
    }

    pub(crate) fn is_title_element(self) -> bool {
        matches!(self, Self::TitleElement | Self::TitleInHead | Self::PlainPair)
            || matches!(self, Self::LastTitleElement | Self::AllTitles | Self::TitleOrHeading)
    }
}

/// What there must be for more than a bare link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    Title,
    TitleOrDescription,
    /// A title, and a description or an image.
    TitleAndMore,
    /// One of these Open Graph tags.
    OneOf(&'static [&'static str]),
    Anything,
    /// Every page that loads gets a card.
    AnyPage,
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
    /// Large where the first `twitter:card` is `summary_large_image`.
    ByFirstTwitterCard,
    /// Large where both sides are this long, and they differ by a twentieth or more.
    LargeUnlessSquare {
        least_side: u32,
    },
    /// Large from this width and a ratio of 4:3. A declared size is taken on trust.
    LargeFromFourToThree {
        least_width: u32,
    },
    /// A thumbnail, unless `og:type` asks for the picture alone or for a player.
    SmallUnlessMedia,
}

/// What a link can lead to, other than a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Image,
    Video,
    Audio,
    /// Where a platform does not list it, it is one of the others.
    Pdf,
    Other,
}

/// What a link to a file becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePreview {
    /// The picture alone, if it keeps to the platform's limits on formats.
    Picture,
    /// The same, in a card with the file's name for a title.
    NamedPicture,
    Player,
    /// A card with the file's name and weight.
    NameAndSize,
    /// The server notes the file's type, and the client decides.
    TypeOnly,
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

    /// It lists a page whatever tags that has, and its picture is an extra.
    pub(crate) fn is_search_engine(&self) -> bool {
        self.requires == Requirement::Nothing
    }

    pub(crate) fn debugger(&self) -> Option<&'static str> {
        self.quirks.iter().find_map(|(quirk, _)| if let Quirk::Debugger(start) = quirk { Some(*start) } else { None })
    }

    pub(crate) fn follows_og_url(&self) -> bool {
        self.has(Quirk::FollowsOgUrl)
    }

    pub fn decoder(&self) -> Option<Decoder> {
        self.quirks
            .iter()
            .find_map(|(quirk, _)| if let Quirk::Decodes(decoder) = quirk { Some(*decoder) } else { None })
    }

    /// The attributes that it takes `key` from. Empty where it reads no such meta, or is not strict about that.
    pub fn attributes_for(&self, key: &str) -> Vec<KeyIn> {
        self.lookups().filter(|lookup| lookup.keys().contains(&key)).filter_map(Lookup::key_in).collect()
    }

    /// Whether an empty meta with this key hides the ones before it.
    pub fn takes_last_even_if_empty(&self, key: &str) -> bool {
        self.lookups().any(|lookup| matches!(lookup, Lookup::Exact(_, Pick::Last, own) if own == key))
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
            || self.page_checks.iter().any(|check| matches!(check.limit, PageLimit::OembedHasHtml))
    }

    pub fn reads_title_element(&self) -> bool {
        self.lookups().any(Lookup::is_title_element)
    }

    /// Whether a meta with this key has a say in its card, or is one that it asks for.
    pub fn reads_meta(&self, key: &str) -> bool {
        let is_looked_up = self.lookups().any(|lookup| lookup.keys().contains(&key));
        let is_asked_for =
            self.page_checks.iter().any(|check| matches!(check.limit, PageLimit::HasTag(own) if own == key));
        let has_other_use = match key {
            "twitter:card" => {
                matches!(
                    self.layout.0,
                    Layout::ByTwitterCard
                        | Layout::ByTwitterCardOrPlayer
                        | Layout::ByLastLayoutTag
                        | Layout::ByFirstTwitterCard
                )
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
