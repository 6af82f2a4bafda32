//! Reads a page's JSON-LD and answers questions about its main entity.

mod blocks;
mod parse;

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use url::Url;
use urlmeta_model::text::cut;
use urlmeta_model::{JsonLdSummary, address};

use self::blocks::MAX_LISTED;
pub(super) use self::blocks::{Blocks, Shown};
use super::schema::{self, Rank};
use super::text;

const MAX_TYPE_CHARS: usize = 100;
/// Values looked at for one property. References can repeat one large node, so this bounds the work.
const MAX_CANDIDATES: usize = 50;
/// Nodes that may be the page's subject.
const MAX_SUBJECT_NODES: usize = 1000;
/// Well over what is shown of one, as decoding its references shortens it.
const MAX_CAPTION_CHARS: usize = 4000;

pub(crate) struct GraphImage<'a> {
    /// As written.
    pub address: String,
    caption: Option<&'a str>,
}

impl GraphImage<'_> {
    pub fn has_caption(&self) -> bool {
        self.caption.is_some()
    }

    pub fn caption(&self) -> Option<String> {
        self.caption.map(|caption| text::decode_entities(cut(caption, MAX_CAPTION_CHARS)))
    }
}

pub(super) struct Graph<'a> {
    /// Top-level and `@graph` nodes, in order.
    nodes: Vec<&'a Value>,
    by_id: HashMap<&'a str, &'a Value>,
    /// The main entity, then the `WebPage` around it.
    subjects: Vec<&'a Value>,
}

impl<'a> Graph<'a> {
    pub fn new(blocks: &'a [Value], page: &Url) -> Self {
        let mut graph = Self { nodes: Vec::new(), by_id: HashMap::new(), subjects: Vec::new() };
        for block in blocks {
            graph.add_nodes(block);
            graph.index(block);
        }
        graph.subjects = graph.find_subjects(page);
        graph
    }

    pub fn summary(&self, errors: Vec<String>) -> JsonLdSummary {
        let types =
            self.nodes.iter().flat_map(|node| types(node)).filter_map(|kind| text::usable(kind, MAX_TYPE_CHARS));
        JsonLdSummary { types: types.take(MAX_LISTED).collect(), errors }
    }

    /// The first of `properties` that the main entity has, then its other ones, then those of the page around it.
    pub fn texts(&self, properties: &[&str]) -> Vec<String> {
        self.values(properties).filter_map(text_of).collect()
    }

    pub fn images(&self) -> Vec<GraphImage<'a>> {
        let image = |value: &'a Value| {
            let address = [value, &value["url"], &value["contentUrl"]].into_iter().flat_map(items).find_map(text_of);
            Some(GraphImage { address: address?, caption: written_text(&value["caption"]) })
        };
        self.values(&["image", "thumbnailUrl"]).filter_map(image).collect()
    }

    /// The authors of each subject. In schema.org, `creator` means the same.
    pub fn authors(&self) -> Vec<Vec<String>> {
        let authors_of = |subject: &&'a Value| {
            let authors = self.follow(subject.get("author").unwrap_or(&subject["creator"]));
            // Templates put a list inside a list, or several names in one node.
            let nodes = authors.flat_map(items);
            let named = nodes.flat_map(|node| if node["name"].is_array() { items(&node["name"]) } else { items(node) });
            named.take(MAX_CANDIDATES).filter_map(|node| self.author_name(node)).collect()
        };
        self.subjects.iter().map(authors_of).collect()
    }

    /// A node may leave the name to another with its `@id`, and a `Role` leaves it to the author inside.
    fn author_name(&self, node: &Value) -> Option<String> {
        let by_id = || name_of(self.by_id.get(node["@id"].as_str()?)?);
        name_of(node).or_else(by_id).or_else(|| name_of(&node["author"]))
    }

    /// The names of the authors that have the type of an organisation.
    pub fn authoring_organisations(&self) -> Vec<String> {
        let is_organisation =
            |node: &&Value| types(node).any(|kind| kind.ends_with("Organization") || kind.ends_with("Corporation"));
        self.values(&["author", "creator"]).filter(is_organisation).filter_map(name_of).collect()
    }

    /// The keywords of each subject.
    pub fn keywords(&self) -> Vec<Vec<String>> {
        self.subjects.iter().map(|subject| self.follow(&subject["keywords"]).filter_map(name_of).collect()).collect()
    }

    pub fn site_names(&self) -> Vec<String> {
        let sites = self.values(&["isPartOf"]).chain(self.nodes.iter().copied());
        let sites =
            sites.filter(|node| types(node).any(|kind| schema::short_name(kind).eq_ignore_ascii_case("WebSite")));
        self.values(&["publisher"])
            .chain(sites.take(MAX_CANDIDATES))
            .filter_map(name_of)
            .filter(|name| !name.contains("://"))
            .collect()
    }

    /// The types of the main entity, in lower case and without their vocabulary.
    pub fn main_types(&self) -> Vec<String> {
        let written = self.subjects.first().into_iter().flat_map(|subject| types(subject)).take(MAX_LISTED);
        written.map(|kind| schema::short_name(cut(kind, MAX_TYPE_CHARS)).to_ascii_lowercase()).collect()
    }

    /// The amount and the currency of the main entity's first offer that has a price, as written.
    pub fn price(&self) -> Option<(&'a str, &'a str)> {
        let variant_offers = self.values(&["hasVariant"]).flat_map(|variant| self.follow(&variant["offers"]));
        self.values(&["offers"]).chain(variant_offers).take(MAX_CANDIDATES).find_map(|offer| {
            let inner = self.follow(&offer["priceSpecification"]).chain(self.follow(&offer["offers"]));
            std::iter::once(offer).chain(inner).find_map(|holder| {
                let mut amounts = [&holder["price"], &holder["lowPrice"]].into_iter().filter_map(written_text);
                let currency = written_text(&holder["priceCurrency"]).or(written_text(&offer["priceCurrency"]));
                Some((amounts.find(|amount| !amount.is_empty())?, currency.unwrap_or_default()))
            })
        })
    }

    fn values<'b>(&'b self, properties: &'b [&str]) -> impl Iterator<Item = &'a Value> + 'b {
        self.subjects
            .iter()
            .flat_map(move |&subject| properties.iter().flat_map(move |&name| self.follow(&subject[name])))
    }

    /// The items of a property, with `@id` references resolved one step, so that a cycle does no harm.
    fn follow(&self, property: &'a Value) -> impl Iterator<Item = &'a Value> {
        let mut seen = HashSet::new();
        let followed = items(property).iter().take(MAX_CANDIDATES).map(|item| {
            let is_reference =
                item.as_object().is_none_or(|node| node.keys().all(|key| key == "@id" || key == "@type"));
            if !is_reference {
                return item;
            }
            let id = item["@id"].as_str().or(item.as_str());
            id.and_then(|id| self.by_id.get(id).copied()).unwrap_or(item)
        });
        followed.filter(move |&node| seen.insert(std::ptr::from_ref(node)))
    }

    fn add_nodes(&mut self, value: &'a Value) {
        match value {
            Value::Array(list) => {
                for item in list {
                    self.add_nodes(item);
                }
            }
            Value::Object(_) => {
                self.nodes.push(value);
                self.add_nodes(&value["@graph"]);
            }
            _ => {}
        }
    }

    /// A node can be defined anywhere; its fullest mention is the definition.
    fn index(&mut self, value: &'a Value) {
        let size = |node: &Value| node.as_object().map_or(0, serde_json::Map::len);
        if let Some(id) = value["@id"].as_str()
            && self.by_id.get(id).is_none_or(|known| size(known) < size(value))
        {
            self.by_id.insert(id, value);
        }
        match value {
            Value::Array(list) => {
                for item in list {
                    self.index(item);
                }
            }
            Value::Object(node) => {
                for item in node.values() {
                    self.index(item);
                }
            }
            _ => {}
        }
    }

    fn find_subjects(&self, own_address: &Url) -> Vec<&'a Value> {
        // Only paths are compared, so a file gets a web address too.
        let Ok(page) = &Url::parse(&format!("https://site.invalid{}", own_address.path())) else { return Vec::new() };
        let nodes = || self.nodes.iter().copied().take(MAX_SUBJECT_NODES);
        let web_page = nodes().filter(|node| rank(node) == Some(Rank::WebPage));
        let web_page = web_page.min_by_key(|node| !is_about(node, page));
        // A list of main entities, such as an FAQ's questions, is the page's content and not its subject.
        let declared = web_page.map(|node| &node["mainEntity"]).filter(|entity| entity.is_object());
        let declared = declared.and_then(|entity| self.follow(entity).next());
        let publishers: Vec<&Value> =
            self.nodes.iter().take(MAX_CANDIDATES).flat_map(|node| self.follow(&node["publisher"])).collect();
        // A business repeats its own node on every page, so an unfamiliar type counts only on the page that it names.
        let other = |node: &Value| {
            let is_thing = types(node).next().is_some() && types(node).all(schema::may_be_the_subject);
            (is_thing && is_about(node, page) && !publishers.iter().any(|&publisher| std::ptr::eq(publisher, node)))
                .then_some(Rank::Other)
        };
        let candidates = declared.into_iter().chain(nodes());
        let ranked = candidates.filter_map(|node| Some((rank(node).or_else(|| other(node))?, node)));
        let ranked = ranked.filter(|&(rank, _)| rank != Rank::WebPage);
        match ranked.min_by_key(|&(rank, node)| (rank > Rank::WebPage, !is_about(node, page), rank)) {
            Some((rank, lesser)) if rank > Rank::WebPage => web_page.into_iter().chain([lesser]).collect(),
            best => best.map(|(_, node)| node).into_iter().chain(web_page).collect(),
        }
    }
}

fn items(value: &Value) -> &[Value] {
    match value.get("@list").unwrap_or(value) {
        Value::Array(list) => list,
        single => std::slice::from_ref(single),
    }
}

fn types(node: &Value) -> impl Iterator<Item = &str> {
    items(&node["@type"]).iter().filter_map(Value::as_str)
}

fn rank(node: &Value) -> Option<Rank> {
    let by_type = types(node).filter_map(|kind| schema::rank(schema::short_name(kind))).min();
    by_type.or_else(|| (node["headline"].is_string() && node["@type"] != "Comment").then_some(Rank::Subject))
}

/// Whether a node names the page's own path, as the main entity does and a teaser for another page does not.
fn is_about(node: &Value, page: &Url) -> bool {
    let addresses = [&node["url"], &node["@id"], &node["mainEntityOfPage"], &node["mainEntityOfPage"]["@id"]];
    let path = page.path().trim_end_matches('/');
    let mut addresses = addresses.into_iter().filter_map(Value::as_str).peekable();
    let is_own = |written: &str| {
        let url =
            if written.is_empty() { Some(page.clone()) } else { address::resolve(Some(page), without_host(written)) };
        url.is_some_and(|url| url.path().trim_end_matches('/') == path)
    };
    addresses.peek().is_none() || addresses.any(is_own)
}

/// A host is slow to parse, and staging sites name their production one anyway.
fn without_host(written: &str) -> &str {
    match written.split_once("//") {
        Some((scheme, rest)) if scheme.is_empty() || scheme.ends_with(':') && !scheme.contains(['/', '?', '#']) => {
            match rest.find(['/', '?', '#']) {
                Some(start) if rest[start..].starts_with('/') => &rest[start..],
                _ => "/",
            }
        }
        _ => written,
    }
}

fn written_text(value: &Value) -> Option<&str> {
    value.as_str().or(value["@value"].as_str())
}

/// Templates escape JSON-LD as HTML, though no HTML parser decodes a script; so it is decoded here, once.
fn text_of(value: &Value) -> Option<String> {
    written_text(value).map(text::decode_entities)
}

fn name_of(value: &Value) -> Option<String> {
    let in_parts = || Some(format!("{} {}", text_of(&value["givenName"])?, text_of(&value["familyName"])?));
    text_of(value).or_else(|| text_of(items(&value["name"]).first()?)).or_else(in_parts)
}
