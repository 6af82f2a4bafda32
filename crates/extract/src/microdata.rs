//! Reads the values of microdata properties. Their nesting matters, so scraper parses each one's bounded fragment.

use std::cell::{Cell, OnceCell};
use std::sync::LazyLock;

use scraper::{ElementRef, Html, Node, Selector};

use crate::scan::{Property, breaks_line, is_unread};
use crate::schema::PropertyName;
use crate::text;

/// A full parse takes time that is quadratic in a fragment's tags, so all three are small.
const MAX_FRAGMENT_BYTES: usize = 8 * 1024;
const MAX_FRAGMENT_TAGS: usize = 100;
const MAX_PARSED_BYTES: usize = 32 * 1024;

static NAME: LazyLock<Selector> = LazyLock::new(|| selector("name"));
static ADDRESSES: LazyLock<[Selector; 2]> = LazyLock::new(|| ["contentUrl", "url"].map(selector));

fn selector(property: &str) -> Selector {
    Selector::parse(&format!("[itemprop~='{property}' i]")).expect("the selector is well-formed")
}

/// A fragment is parsed only when its value is asked for, and then once.
pub(crate) struct Microdata<'a> {
    properties: &'a [Property<'a>],
    values: Vec<OnceCell<Option<String>>>,
    room: Cell<usize>,
}

impl<'a> Microdata<'a> {
    pub fn new(properties: &'a [Property<'a>]) -> Self {
        Self { properties, values: vec![OnceCell::new(); properties.len()], room: Cell::new(MAX_PARSED_BYTES) }
    }

    /// The values of one property, where `is_wanted` accepts it.
    pub fn values(&self, name: PropertyName, is_wanted: impl Fn(&Property<'_>) -> bool) -> impl Iterator<Item = &str> {
        let all = self.properties.iter().zip(&self.values);
        all.filter(move |(property, _)| property.name == name && is_wanted(property))
            .filter_map(|(property, value)| value.get_or_init(|| self.read(property)).as_deref())
    }

    fn read(&self, property: &Property<'_>) -> Option<String> {
        if property.name.is_address() {
            return property.own_value.clone().or_else(|| inner_address(&self.parse(property)?, property));
        }
        let fragment = self.parse(property);
        let name = fragment.as_ref().and_then(|fragment| inner_property(fragment, &NAME, property));
        let value = match name {
            Some(name) => name.attr("content").or(name.attr("datetime")).map_or_else(|| text_of(name), str::to_owned),
            None => property.own_value.clone().or_else(|| Some(text_of(fragment.as_ref()?.root_element())))?,
        };
        Some(text::one_line(&value))
    }

    fn parse(&self, property: &Property<'_>) -> Option<Html> {
        let content = property.content;
        let past_the_tags = memchr::memchr_iter(b'<', content.as_bytes()).nth(MAX_FRAGMENT_TAGS);
        let end = past_the_tags.unwrap_or(content.len()).min(MAX_FRAGMENT_BYTES).min(self.room.get());
        if end == 0 {
            return None;
        }
        self.room.set(self.room.get() - end);
        Some(Html::parse_fragment(&content[..content.floor_char_boundary(end)]))
    }
}

fn inner_address(fragment: &Html, property: &Property<'_>) -> Option<String> {
    let mut holders = ADDRESSES.iter().filter_map(|selector| inner_property(fragment, selector, property));
    holders.find_map(|holder| ["content", "src", "href"].iter().find_map(|name| holder.attr(name))).map(str::to_owned)
}

/// The element that holds a property of the item, such as an author's name, and not that of an item inside it.
fn inner_property<'f>(fragment: &'f Html, selector: &Selector, item: &Property<'_>) -> Option<ElementRef<'f>> {
    let is_own = |holder: &ElementRef<'_>| {
        let mut around = holder.ancestors().filter_map(ElementRef::wrap);
        around.all(|outer| outer.value().name() != "template" && !(item.is_item && outer.attr("itemscope").is_some()))
    };
    fragment.select(selector).find(is_own)
}

/// The text that a person reads in an element, with a space where a line would break.
fn text_of(element: ElementRef<'_>) -> String {
    let mut text = String::new();
    for child in element.children() {
        if let Node::Text(part) = child.value() {
            text.push_str(part);
        }
        let Some(child) = ElementRef::wrap(child) else { continue };
        let name = child.value().name().as_bytes();
        let gap = if breaks_line(name) { " " } else { "" };
        if !is_unread(name) {
            text.extend([gap, &text_of(child), gap]);
        }
    }
    text
}
