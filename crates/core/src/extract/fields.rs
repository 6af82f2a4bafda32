//! Runs each field's lookups and cleans what they find.

use std::cell::OnceCell;

use url::Url;
use urlmeta_model::{Field, Metadata, Source, Sources, address};

use super::jsonld::Graph;
use super::keys::Key;
use super::layout::Layout;
use super::precedence::{self, Lookup};
use super::scan::{Roles, Scan};
use super::tags::Tags;
use super::{byline, dateline, dates, names, text};

const MAX_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;
const MAX_KEYWORDS: usize = 50;
const MAX_KEYWORD_CHARS: usize = 100;

/// One possible value: usually one text, but several for authors and keywords.
type Candidate = Vec<String>;

pub(super) struct Fields<'a> {
    url: &'a Url,
    base: Url,
    scan: &'a Scan,
    tags: &'a Tags,
    graph: &'a Graph<'a>,
    /// Only pages that leave something to guess pay for this.
    layout: OnceCell<Layout<'a>>,
}

impl<'a> Fields<'a> {
    pub fn new(url: &'a Url, scan: &'a Scan, tags: &'a Tags, graph: &'a Graph<'a>) -> Self {
        let base = tags.values(Key::Base).next().and_then(|href| url.join(href).ok()).filter(is_web);
        Self { url, base: base.unwrap_or_else(|| url.clone()), scan, tags, graph, layout: OnceCell::new() }
    }

    pub fn resolve(&self) -> (Metadata, Sources) {
        let (mut values, mut sources) = (Metadata::default(), Sources::default());
        let text = |field, max_chars| self.first(field, |_, found| text::usable(found.first()?, max_chars));
        let address = |field| self.first(field, |_, found| self.address(found.first()?));
        (values.title, sources.title) = text(Field::Title, MAX_CHARS);
        (values.description, sources.description) = text(Field::Description, MAX_DESCRIPTION_CHARS);
        (values.image, sources.image) = address(Field::Image);
        (values.image_alt, sources.image_alt) = text(Field::ImageAlt, MAX_CHARS);
        (values.site_name, sources.site_name) = text(Field::SiteName, MAX_CHARS);
        (values.favicon, sources.favicon) = address(Field::Favicon);
        (values.r#type, sources.r#type) = text(Field::Type, MAX_CHARS);
        (values.author, sources.author) =
            self.first(Field::Author, |_, found| text::usable(&names::declared(found), MAX_CHARS));
        (values.published_at, sources.published_at) =
            self.first(Field::PublishedAt, |_, found| dates::normalise(found.first()?));
        (values.canonical_url, sources.canonical_url) = address(Field::CanonicalUrl);
        (values.locale, sources.locale) = text(Field::Locale, MAX_CHARS);
        (values.theme_color, sources.theme_color) = text(Field::ThemeColor, MAX_CHARS);
        (values.keywords, sources.keywords) = self.first(Field::Keywords, keywords);
        (values, sources)
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    /// Every usable image, in the order that they are looked for.
    pub fn images(&self) -> impl Iterator<Item = (String, Source)> {
        precedence::order(Field::Image).iter().flat_map(move |&lookup| {
            let written = self.candidates(lookup).into_iter().flatten();
            written.filter_map(move |written| Some((self.address(&written)?, lookup.source())))
        })
    }

    /// The caption that JSON-LD gives the image at `url`.
    pub fn caption(&self, url: &str) -> Option<String> {
        let mut images = self.graph.images().into_iter();
        images
            .find_map(|(written, caption)| caption.filter(|_| self.address(&written).is_some_and(|found| found == url)))
    }

    /// The preview image as written, where that is not an absolute address.
    pub fn relative_image(&self) -> Option<String> {
        // A file without a base URL has relative images that resolve to nothing.
        let is_candidate =
            |written: &&String| self.address(written).is_some() || !is_web(&self.base) && is_relative(written);
        let (written, _) = self.first(Field::Image, |_, found| found.first().filter(is_candidate).cloned());
        is_relative(&written).then_some(written)
    }

    /// A declared date that was passed over because it cannot be read.
    pub fn unreadable_date(&self) -> Option<String> {
        let is_declared = |lookup: &&Lookup| lookup.source() != Source::Derived;
        let lookups = precedence::order(Field::PublishedAt).iter().filter(is_declared);
        let written = lookups
            .flat_map(|&lookup| self.candidates(lookup))
            .flatten()
            .find_map(|date| text::usable(&date, MAX_CHARS));
        written.filter(|date| dates::normalise(date).is_none())
    }

    fn first<T: Default>(&self, field: Field, clean: impl Fn(Lookup, &[String]) -> Option<T>) -> (T, Option<Source>) {
        let found = precedence::order(field).iter().find_map(|&lookup| {
            Some((
                self.candidates(lookup).iter().find_map(|candidate| clean(lookup, candidate))?,
                Some(lookup.source()),
            ))
        });
        found.unwrap_or_default()
    }

    fn candidates(&self, lookup: Lookup) -> Vec<Candidate> {
        match lookup {
            Lookup::Tag(key) => each(self.tag_values(key)),
            Lookup::AllTags(key) => vec![self.tag_values(key).map(str::to_owned).collect()],
            Lookup::OgImageAlt => each(self.tags.og_image_alts(self.is_preview_image())),
            Lookup::JsonLd(properties) => each(self.graph.texts(properties)),
            Lookup::JsonLdImage => each(self.graph.images().into_iter().map(|(address, _)| address)),
            Lookup::JsonLdCaption => {
                let is_preview_image = self.is_preview_image();
                each(
                    self.graph
                        .images()
                        .into_iter()
                        .filter_map(|(address, caption)| caption.filter(|_| is_preview_image(&address))),
                )
            }
            Lookup::JsonLdSiteName => each(self.graph.site_names()),
            Lookup::JsonLdAuthors => self.graph.authors(),
            Lookup::JsonLdKeywords => self.graph.keywords(),
            Lookup::TitleElement => each(&self.tags.title),
            Lookup::RelAuthor => vec![byline::linked_authors(self.layout())],
            Lookup::FirstHeading => {
                let outline = &self.scan.outline;
                each(
                    outline
                        .with(Roles::H1)
                        .map(|mark| outline.slice(mark.range.clone()))
                        .find(|text| !text.trim().is_empty()),
                )
            }
            Lookup::HostName => each(self.url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host))),
            Lookup::DefaultFavicon => each(self.url.join("/favicon.ico").ok()),
            Lookup::Byline => vec![byline::find(self.layout())],
            Lookup::Dateline => each(dateline::find(self.layout(), self.url, &self.scan.language)),
        }
    }

    fn tag_values(&self, key: Key) -> impl Iterator<Item = &str> {
        let is_aside = move |position| matches!(key, Key::Item(_)) && self.layout().is_aside(position);
        self.tags.get(key).filter(move |tag| !tag.position.is_some_and(is_aside)).map(|tag| tag.value.as_str())
    }

    fn is_preview_image(&self) -> impl Fn(&str) -> bool {
        let (image, _) = self.first(Field::Image, |_, found| self.address(found.first()?));
        move |written| self.address(written).is_some_and(|address| address == image)
    }

    fn layout(&self) -> &Layout<'a> {
        self.layout.get_or_init(|| {
            let declared = precedence::order(Field::Title).iter().filter(|lookup| lookup.source() != Source::Derived);
            let titles: Vec<String> =
                declared.filter_map(|&lookup| self.candidates(lookup).into_iter().flatten().next()).collect();
            Layout::new(&self.scan.outline, &titles)
        })
    }

    pub fn address(&self, written: &str) -> Option<String> {
        let written = written.trim();
        if written.is_empty() || written.chars().count() > address::MAX_CHARS {
            return None;
        }
        self.base
            .join(written)
            .ok()
            .filter(|url| is_web(url) && url.as_str().len() <= address::MAX_CHARS)
            .map(String::from)
    }
}

fn each(values: impl IntoIterator<Item = impl Into<String>>) -> Vec<Candidate> {
    values.into_iter().map(|value| vec![value.into()]).collect()
}

fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

fn is_relative(written: &str) -> bool {
    !written.trim().is_empty() && Url::parse(written.trim()) == Err(url::ParseError::RelativeUrlWithoutBase)
}

fn keywords(lookup: Lookup, found: &[String]) -> Option<Vec<String>> {
    // A list has one keyword an entry, commas and all; a lone text is itself the list.
    let is_list = found.len() > 1 || matches!(lookup, Lookup::AllTags(_));
    let entries = found.iter().flat_map(|entry| entry.split(move |c| !is_list && ",，、".contains(c)));
    let mut keywords: Vec<String> = Vec::new();
    for keyword in entries.filter_map(|entry| text::usable(entry, MAX_KEYWORD_CHARS)) {
        if keywords.len() < MAX_KEYWORDS && !keywords.contains(&keyword) {
            keywords.push(keyword);
        }
    }
    (!keywords.is_empty()).then_some(keywords)
}
