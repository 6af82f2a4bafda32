//! Runs each field's lookups and cleans what they find.

use std::cell::OnceCell;

use url::Url;
use urlmeta_model::{Element, Field, Metadata, Source, Sources, address};

use crate::jsonld::{Graph, GraphImage};
use crate::layout::Layout;
use crate::microdata::Microdata;
use crate::precedence::{self, Key, Lookup};
use crate::scan::{Roles, Scan};
use crate::{Declarations, byline, dateline, dates, media, names, text};

const MAX_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;
/// From one lookup.
const MAX_ALTERNATIVES: usize = 2;
const MAX_KEYWORDS: usize = 50;
const MAX_KEYWORD_CHARS: usize = 100;

/// One possible value: usually one text, but several for authors and keywords.
type Candidate = Vec<String>;

pub(crate) struct Fields<'a> {
    url: &'a Url,
    scan: &'a Scan<'a>,
    declarations: &'a Declarations<'a>,
    microdata: &'a Microdata<'a>,
    graph: &'a Graph<'a>,
    graph_images: OnceCell<Vec<GraphImage<'a>>>,
    /// Only pages that leave something to guess pay for this.
    layout: OnceCell<Layout<'a>>,
}

/// Writes what was found, if anything was, to a field and its source.
fn set<T>(found: Option<(T, Source)>, value: &mut T, source: &mut Option<Source>) {
    if let Some((found_value, found_source)) = found {
        *value = found_value;
        *source = Some(found_source);
    }
}

impl<'a> Fields<'a> {
    pub fn new(
        url: &'a Url,
        scan: &'a Scan<'a>,
        declarations: &'a Declarations<'a>,
        microdata: &'a Microdata<'a>,
        graph: &'a Graph<'a>,
    ) -> Self {
        Self { url, scan, declarations, microdata, graph, graph_images: OnceCell::new(), layout: OnceCell::new() }
    }

    pub fn resolve(&self) -> (Metadata, Sources) {
        let text = |field, max_chars| self.first(field, |_, found| text::usable(found.first()?, max_chars));
        let address = |field| self.first(field, |_, found| self.declarations.address(found.first()?).map(String::from));
        let author = || self.first(Field::Author, |_, found| text::usable(&names::declared(found), MAX_CHARS));
        let date = || self.first(Field::PublishedAt, |_, found| dates::normalise(found.first()?));

        let mut values = Metadata::default();
        let mut sources = Sources::default();
        set(text(Field::Title, MAX_CHARS), &mut values.title, &mut sources.title);
        set(text(Field::Description, MAX_DESCRIPTION_CHARS), &mut values.description, &mut sources.description);
        set(address(Field::Image), &mut values.image, &mut sources.image);
        set(text(Field::ImageAlt, MAX_CHARS), &mut values.image_alt, &mut sources.image_alt);
        set(text(Field::SiteName, MAX_CHARS), &mut values.site_name, &mut sources.site_name);
        set(address(Field::Favicon), &mut values.favicon, &mut sources.favicon);
        set(text(Field::Type, MAX_CHARS), &mut values.r#type, &mut sources.r#type);
        set(author(), &mut values.author, &mut sources.author);
        set(date(), &mut values.published_at, &mut sources.published_at);
        set(address(Field::CanonicalUrl), &mut values.canonical_url, &mut sources.canonical_url);
        set(text(Field::Locale, MAX_CHARS), &mut values.locale, &mut sources.locale);
        set(text(Field::ThemeColor, MAX_CHARS), &mut values.theme_color, &mut sources.theme_color);
        set(self.first(Field::Keywords, keywords), &mut values.keywords, &mut sources.keywords);
        (values, sources)
    }

    /// The first few usable values of a text field, for a reader who may refuse the first.
    pub fn alternatives(&self, field: Field) -> Vec<(String, Source)> {
        let of_lookup = |&lookup: &Lookup| {
            let written = self.candidates(lookup).into_iter().flatten();
            let usable = written.filter_map(|written| text::usable(&written, MAX_CHARS));
            usable.take(MAX_ALTERNATIVES).map(move |value| (value, lookup.source()))
        };
        precedence::order(field).iter().flat_map(of_lookup).collect()
    }

    /// Every image as written, in the order that they are looked for.
    pub fn images(&self) -> impl Iterator<Item = (String, Source)> {
        precedence::order(Field::Image).iter().flat_map(move |&lookup| {
            self.candidates(lookup).into_iter().flatten().map(move |written| (written, lookup.source()))
        })
    }

    /// The captions that JSON-LD gives the image at `url`.
    pub fn captions(&self, url: &Url) -> impl Iterator<Item = String> {
        let is_that_image = move |image: &&GraphImage<'_>| {
            image.has_caption() && self.declarations.address(&image.address).as_ref() == Some(url)
        };
        self.graph_images().iter().filter(is_that_image).filter_map(GraphImage::caption)
    }

    /// The preview image as written, where that is not an absolute address.
    pub fn relative_image(&self) -> Option<String> {
        // A file without a base URL has relative images that resolve to nothing.
        let is_file = self.declarations.base().is_none_or(|base| !matches!(base.scheme(), "http" | "https"));
        let is_candidate =
            |written: &str| self.declarations.address(written).is_some() || is_file && address::is_relative(written);
        let (written, _) = self.images().find(|(written, _)| is_candidate(written))?;
        address::is_relative(&written).then_some(written)
    }

    /// A declared date that was passed over because it cannot be read.
    pub fn unreadable_date(&self) -> Option<String> {
        let lookups = precedence::order(Field::PublishedAt).iter().filter(|lookup| lookup.source() != Source::Derived);
        let mut dates = lookups.flat_map(|&lookup| self.candidates(lookup)).flatten();
        let first = dates.find_map(|date| text::usable(&date, MAX_CHARS))?;
        dates::normalise(&first).is_none().then_some(first)
    }

    fn first<T>(&self, field: Field, clean: impl Fn(Lookup, &[String]) -> Option<T>) -> Option<(T, Source)> {
        precedence::order(field).iter().find_map(|&lookup| {
            let value = self.candidates(lookup).iter().find_map(|candidate| clean(lookup, candidate))?;
            Some((value, lookup.source()))
        })
    }

    fn candidates(&self, lookup: Lookup) -> Vec<Candidate> {
        match lookup {
            Lookup::Tag(key) => each(self.tag_values(key)),
            Lookup::AllTags(key) => vec![self.tag_values(key).into_iter().map(str::to_owned).collect()],
            Lookup::OgImageAlt => each(media::og_image_alts(self.declarations, self.preview_image().as_ref())),
            Lookup::JsonLd(properties) => each(self.graph.texts(properties)),
            Lookup::JsonLdImage => each(self.graph_images().iter().map(|image| &image.address)),
            Lookup::JsonLdCaption => self.preview_image().map(|url| each(self.captions(&url))).unwrap_or_default(),
            Lookup::JsonLdSiteName => each(self.graph.site_names()),
            Lookup::JsonLdAuthors => self.graph.authors(),
            Lookup::JsonLdKeywords => self.graph.keywords(),
            Lookup::TitleElement => {
                let mut titles = self.declarations.elements(Element::Title).map(|title| &title.tag.value);
                each(titles.find(|title| !title.is_empty()))
            }
            Lookup::RelAuthor => vec![byline::linked_authors(self.layout())],
            Lookup::FirstHeading => {
                let outline = &self.scan.outline;
                let mut headings = outline.with(Roles::H1).map(|mark| outline.slice(mark.range.clone()));
                each(headings.find(|text| !text.trim().is_empty()))
            }
            Lookup::HostName => each(self.url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host))),
            Lookup::DefaultFavicon => each(self.url.join("/favicon.ico").ok()),
            Lookup::Byline => vec![byline::find(self.layout())],
            Lookup::Dateline => each(dateline::find(self.layout(), self.url, &self.scan.language)),
        }
    }

    fn tag_values(&self, key: Key) -> Vec<&str> {
        match key {
            Key::Meta(name) => self.declarations.metas(name).map(|meta| meta.tag.value.as_str()).collect(),
            Key::Link(rel) => self.declarations.links(rel).map(|link| link.tag.value.as_str()).collect(),
            Key::Item(name) => self.microdata.values(name, |position| !self.layout().is_aside(position)).collect(),
        }
    }

    fn preview_image(&self) -> Option<Url> {
        self.images().find_map(|(written, _)| self.declarations.address(&written))
    }

    fn graph_images(&self) -> &[GraphImage<'a>] {
        self.graph_images.get_or_init(|| self.graph.images())
    }

    fn layout(&self) -> &Layout<'a> {
        self.layout.get_or_init(|| {
            let declared = precedence::order(Field::Title).iter().filter(|lookup| lookup.source() != Source::Derived);
            let titles: Vec<String> =
                declared.filter_map(|&lookup| self.candidates(lookup).into_iter().flatten().next()).collect();
            Layout::new(&self.scan.outline, &titles)
        })
    }
}

fn each(values: impl IntoIterator<Item = impl Into<String>>) -> Vec<Candidate> {
    values.into_iter().map(|value| vec![value.into()]).collect()
}

fn keywords(lookup: Lookup, found: &[String]) -> Option<Vec<String>> {
    // A list has one keyword an entry, commas and all; a lone text is itself the list.
    let is_list = found.len() > 1 || matches!(lookup, Lookup::AllTags(_));
    let entries = found.iter().flat_map(|entry| entry.split(move |c| !is_list && ",，、".contains(c)));
    let mut keywords: Vec<String> = Vec::new();
    for keyword in entries.filter_map(|entry| text::usable(entry, MAX_KEYWORD_CHARS)) {
        if !keywords.contains(&keyword) {
            keywords.push(keyword);
        }
        if keywords.len() == MAX_KEYWORDS {
            break;
        }
    }
    (!keywords.is_empty()).then_some(keywords)
}
