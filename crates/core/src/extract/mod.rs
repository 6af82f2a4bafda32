//! From a page's bytes to its fields and their sources. Nothing here does I/O.

mod byline;
pub(crate) mod charset;
mod dateline;
pub(crate) mod dates;
mod details;
mod fields;
mod jsonld;
mod keys;
mod layout;
mod names;
mod offsets;
mod precedence;
mod scan;
mod schema;
mod tags;
mod text;

use scraper::Html;
use url::Url;
use urlmeta_model::{Field, JsonLdSummary, Metadata, Source, Sources};

pub(crate) use self::details::Listing;
use self::fields::Fields;
pub(crate) use self::jsonld::shallow;
use self::jsonld::{Blocks, Graph};
use self::keys::Key;
use self::scan::Scan;
pub(crate) use self::scan::{Attribute, first_tag};
use self::tags::Tags;
pub(crate) use self::text::decode_entities;

/// How much to take from a page. Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Fields,
    Details,
    Links,
}

pub(crate) struct Extraction {
    pub metadata: Metadata,
    pub sources: Sources,
    pub json_ld: JsonLdSummary,
    pub observations: Observations,
    /// Only beyond [`Depth::Fields`].
    pub listing: Option<Listing>,
}

/// What the audit needs to know beyond the fields.
pub(crate) struct Observations {
    /// The name and content of each robots meta.
    pub robots: Vec<(&'static str, String)>,
    /// The content of a meta refresh.
    pub refresh: Option<String>,
    pub relative_image: Option<String>,
    pub unreadable_date: Option<String>,
    /// A field that still holds a character reference, and that reference.
    pub double_escaped: Vec<(Field, String)>,
    pub has_preview_tags: bool,
    /// The `src` of each script, empty for an inline one.
    pub scripts: Vec<String>,
    /// The bytes of text that a person would see.
    pub text_bytes: usize,
}

pub(crate) fn extract(body: &[u8], content_type: &str, url: &Url, depth: Depth) -> Extraction {
    let scan = decode_and_scan(body, content_type, url, depth);
    let tags = Tags::read(&Html::parse_document(&scan.digest));
    let blocks = Blocks::parse(&scan.json_ld);
    let graph = Graph::new(&blocks.values, url);
    let fields = Fields::new(url, &scan, &tags, &graph);
    let (metadata, sources) = fields.resolve();
    let listing = scan.inventory.as_ref().map(|inventory| details::list(inventory, &fields, &blocks, &scan.json_ld));
    let leftover = |&field: &Field| Some((field, text::leftover_entity(&metadata.text(field))?.to_owned()));
    let observations = Observations {
        robots: keys::ROBOTS
            .iter()
            .flat_map(|&key| tags.values(key).map(move |content| (key.word(), content.to_owned())))
            .collect(),
        refresh: tags.values(Key::Refresh).next().map(text::one_line),
        relative_image: fields.relative_image(),
        unreadable_date: fields.unreadable_date(),
        double_escaped: Field::ALL.iter().filter_map(leftover).collect(),
        has_preview_tags: [sources.title, sources.description, sources.image]
            .iter()
            .any(|source| matches!(source, Some(Source::Og | Source::Twitter))),
        text_bytes: scan.outline.text.trim().len(),
        scripts: scan.scripts,
    };
    Extraction { metadata, sources, json_ld: graph.summary(blocks.errors.clone()), observations, listing }
}

fn decode_and_scan(body: &[u8], content_type: &str, url: &Url, depth: Depth) -> Scan {
    let is_xml = content_type.to_ascii_lowercase().contains("xhtml+xml");
    let from_content = || charset::from_content(body, scan::declared_charset(body, is_xml), url);
    let encoding = charset::certain(body, content_type).unwrap_or_else(from_content);
    let html = encoding.decode_with_bom_removal(body).0;
    let mut scan = scan::scan(&html, is_xml, depth);
    if let Some(inventory) = &mut scan.inventory {
        let tags = inventory.entries.iter_mut().map(|entry| &mut entry.tag).chain(&mut inventory.scripts);
        offsets::to_source(tags, &html, body, encoding);
    }
    scan
}
