//! Reads a page: decode, scan, then resolve the fields from what the scan listed.

use url::Url;
use urlmeta_model::{Details, Field, JsonLdSummary, Metadata, Source, Sources, address};

use crate::fields::Fields;
use crate::jsonld::{Blocks, Graph};
use crate::microdata::Microdata;
use crate::{
    CardFacts, CardValue, Declarations, Intruder, card_values, charset, json, media, offsets, precedence, scan, text,
};

/// Of the addresses of a page's links together. A long `<base>` would otherwise multiply them.
const MAX_LINK_BYTES: usize = 1 << 20;
/// What a tag takes in memory beside its text.
const TAG_OVERHEAD_BYTES: usize = 160;
/// The outline, the parsed JSON-LD and the lists, at their limits.
const WORKING_OVERHEAD_BYTES: usize = 4 << 20;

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
    /// The fields, and the tags in `details`.
    Fields,
    /// All of `details` that the page itself gives.
    Details,
    /// The details, and where the page's links lead.
    Links,
    /// The details but for JSON-LD, and what a link's card needs beyond them.
    Card,
}

/// What a page declares and shows.
pub struct Document {
    pub metadata: Metadata,
    pub sources: Sources,
    pub json_ld: JsonLdSummary,
    pub observations: Observations,
    /// Its tags are the one list that fields, rules and verdicts query through [`Declarations`].
    /// Of the response, only `url` and `base_url` are filled in.
    pub details: Details,
    pub oembed_url: Option<Url>,
    /// Where its anchors lead on its own origin.
    pub links: Vec<Url>,
    /// The names of the lists in `details` that reached a limit.
    pub truncated: Vec<&'static str>,
    /// Empty but at [`Depth::Card`].
    pub card: Box<CardFacts>,
}

/// What the rules need to know beyond the fields and the tags.
#[derive(Default)]
pub struct Observations {
    /// The name and content of each robots meta.
    pub robots: Vec<(&'static str, String)>,
    /// The content of a meta refresh.
    pub refresh: Option<String>,
    pub relative_image: Option<String>,
    pub unreadable_date: Option<String>,
    /// A declared author that is only the publisher or a handle, and gave way to a byline.
    pub generic_author: Option<String>,
    /// A field that still holds a character reference, and that reference.
    pub double_escaped: Vec<(Field, String)>,
    pub card_values: Vec<CardValue>,
    /// The name of the encoding that the page was read in.
    pub encoding: &'static str,
    /// `<html lang>`, in lower case.
    pub language: String,
    /// What ends the head before the page does, and the index in `details.tags` of the first tag after it.
    pub intruder: Option<(Intruder, usize)>,
    pub has_preview_tags: bool,
    /// Whether the page wrote `</head>` or `<body>`.
    pub has_whole_head: bool,
    /// The `src` of each script, empty for an inline one.
    pub scripts: Vec<String>,
    /// The bytes of text that a person would see.
    pub text_bytes: usize,
}

pub fn read(page: Html<'_>, depth: Depth) -> Document {
    let encoding = charset::of(page);
    let html = encoding.decode_with_bom_removal(page.body).0;
    let mut scan = scan::scan(&html, page.is_xml, depth);
    let blocks = Blocks::parse(&scan.json_ld, depth == Depth::Card);
    let mut truncated = Vec::new();
    if scan.tags.is_cut {
        truncated.push("details.tags");
    }

    let mut details = Details::default();
    let mut listed = std::mem::take(&mut scan.tags.entries);
    let mut is_json_ld_cut = false;
    if matches!(depth, Depth::Details | Depth::Links) {
        let shown = blocks.shown(&scan.json_ld);
        listed.extend(shown.origins.iter().filter_map(|&index| scan.tags.scripts.get(index).cloned()));
        listed.sort_by_key(|entry| entry.tag.offset);
        details.json_ld = shown.values;
        details.unparsed_json_ld = blocks.unparsed(&scan.json_ld);
        is_json_ld_cut = shown.is_cut;
    }
    let mut link_attributes = Vec::with_capacity(listed.len());
    for entry in listed {
        details.tags.push(entry.tag);
        details.tag_attributes.push(entry.attribute);
        link_attributes.push(entry.link);
    }
    // The tags' places are in the decoded page only up to here.
    let markup: Vec<&str> =
        details.tags.iter().map(|tag| html.get(tag.offset..tag.offset + tag.length).unwrap_or_default()).collect();
    let mut intruder = None;
    if !page.is_xml
        && let Some((found, place)) = scan.head.intruder.take()
    {
        intruder = Some((found, details.tags.partition_point(|tag| tag.offset < place)));
    }
    offsets::to_source(&mut details.tags, &html, page.body, encoding);
    details.particulars.metas_without_content.clone_from(&scan.tags.without_content);
    offsets::to_source(&mut details.particulars.metas_without_content, &html, page.body, encoding);

    let declared_base = scan.base.as_ref().and_then(|href| address::resolve(Some(page.url), href));
    let base = declared_base.unwrap_or_else(|| page.url.clone());
    details.response.url = page.url.to_string();
    details.response.base_url = base.to_string();

    let declarations = Declarations::new(&details.tags, &details.tag_attributes, Some(base.clone()));
    let graph = Graph::new(&blocks.values, page.url);
    let microdata = Microdata::new(&scan.properties);
    let fields = Fields::new(page.url, &scan, &declarations, &microdata, &graph);
    let (metadata, sources) = fields.resolve();
    let mut card_values = card_values::of_tags(&declarations, &markup);
    card_values.extend(card_values::of_json_ld(&metadata, &sources));
    let observations = Observations {
        card_values,
        encoding: encoding.name(),
        intruder,
        ..observe(&scan, &declarations, &fields, &metadata, &sources)
    };

    let mut oembed_url = None;
    if depth != Depth::Fields {
        let lists = media::list(&declarations, &link_attributes, &fields);
        details.images = lists.images;
        details.icons = lists.icons;
        details.videos = lists.videos;
        details.feeds = lists.feeds;
        oembed_url = lists.oembed.as_ref().and_then(|link| link.url.parse().ok());
        let particulars = &mut details.particulars;
        particulars.oembed_link = lists.oembed;
        particulars.title_outside_head = scan.is_title_outside_head;
        particulars.component_embed =
            scan.has_component_embed || declarations.links(scan::COMPONENT_EMBED).next().is_some();
        truncated.extend(lists.truncated);
    }
    if is_json_ld_cut {
        truncated.push("details.jsonLd");
    }
    let links = links(&scan.anchors, &base, page.url);
    let mut card = Box::<CardFacts>::default();
    if depth == Depth::Card {
        *card = CardFacts::declared(&fields, &declarations, &graph);
        card.add_body(scan);
    }
    Document {
        metadata,
        sources,
        json_ld: graph.summary(blocks.errors.clone()),
        observations,
        details,
        oembed_url,
        links,
        truncated,
        card,
    }
}

fn observe(
    scan: &scan::Scan<'_>,
    declarations: &Declarations<'_>,
    fields: &Fields<'_>,
    metadata: &Metadata,
    sources: &Sources,
) -> Observations {
    let mut robots = Vec::new();
    for name in precedence::ROBOTS {
        robots.extend(declarations.metas(name).map(|meta| (name, meta.tag.value.clone())));
    }
    let mut double_escaped = Vec::new();
    for &field in Field::ALL {
        if let Some(entity) = text::leftover_entity(&metadata.text(field)) {
            double_escaped.push((field, entity.to_owned()));
        }
    }
    let card_sources = [sources.title, sources.description, sources.image];
    Observations {
        robots,
        refresh: declarations.http_equivs("refresh").next().map(|meta| meta.tag.value.clone()),
        relative_image: fields.relative_image(),
        unreadable_date: fields.unreadable_date(),
        generic_author: fields.generic_author(),
        double_escaped,
        has_preview_tags: card_sources.iter().any(|source| matches!(source, Some(Source::Og | Source::Twitter))),
        has_whole_head: scan.head.written_end.is_some(),
        language: scan.language.clone(),
        scripts: scan.scripts.clone(),
        text_bytes: scan.outline.text.trim().len(),
        ..Observations::default()
    }
}

fn links(anchors: &[String], base: &Url, page: &Url) -> Vec<Url> {
    let mut links = Vec::new();
    let mut room = MAX_LINK_BYTES;
    for href in anchors {
        let url = address::resolve(Some(base), href);
        let Some(left) = room.checked_sub(url.as_ref().map_or(href.len(), |url| url.as_str().len())) else { break };
        room = left;
        let Some(mut url) = url else { continue };
        url.set_fragment(None);
        if url.scheme() == page.scheme() && url.authority() == page.authority() {
            links.push(url);
        }
    }
    links
}

impl Document {
    /// About what the limits of its parts add up to. Links, which only a crawl asks for, can add their own limit.
    pub const MAX_BYTES: usize = 2 << 20;

    /// The most memory that [`read`] takes beside a body of this length. Decoding can make three bytes of one.
    pub fn working_bytes(body_bytes: usize) -> usize {
        4 * body_bytes + WORKING_OVERHEAD_BYTES
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let details = &self.details;
        let fields: usize = Field::ALL.iter().map(|&field| self.metadata.text(field).len()).sum();
        let tags = details.tags.iter().chain(&details.particulars.metas_without_content);
        let tags: usize = tags.map(|tag| TAG_OVERHEAD_BYTES + tag.key.len() + tag.value.len()).sum();
        let images: usize = details.images.iter().map(|image| image.url.len() + image.alt.len()).sum();
        let linked = details.icons.iter().chain(&details.videos).chain(&details.feeds);
        let linked: usize = linked.map(|link| link.url.len()).sum();
        let unparsed = details.unparsed_json_ld.iter().map(String::len);
        let json_ld: usize = details.json_ld.iter().map(json::bytes).chain(unparsed).sum();
        let links: usize = self.links.iter().map(|url| size_of::<Url>() + url.as_str().len()).sum();
        let card_values: usize = self.observations.card_values.iter().map(CardValue::bytes).sum();
        let readings = details.particulars.extras.iter().flat_map(|extras| &extras.readings);
        let readings: usize = readings.map(crate::rereading::bytes).sum();
        readings + card_values + fields + tags + images + linked + json_ld + links + self.card.bytes()
    }
}
