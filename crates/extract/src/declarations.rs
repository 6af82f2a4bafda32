//! The one way to ask what a page declares. Fields, rules and verdicts all use it, so they cannot disagree.

use std::cell::RefCell;
use std::collections::HashMap;

use url::Url;
use urlmeta_model::{Details, Element, KeyAttribute, Tag, address};

/// Keys in one attribute, as in `property="og:title twitter:title"`.
pub(crate) const MAX_KEYS: usize = 8;

/// One tag of a page.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub tag: &'a Tag,
    /// The attribute that gave the tag its key.
    pub attribute: KeyAttribute,
    /// Its place in the page's list.
    pub index: usize,
}

/// A view of a page's tags. Every query gives them in the page's order, empty ones included.
pub struct Declarations<'a> {
    all: Vec<Declaration<'a>>,
    /// Each key that a `<meta>` counts as, with the meta's index.
    meta_keys: Vec<(&'a str, usize)>,
    base: Option<Url>,
    resolved: RefCell<HashMap<String, Option<Url>>>,
}

impl<'a> Declarations<'a> {
    pub fn of(details: &'a Details) -> Self {
        Self::new(&details.tags, &details.tag_attributes, Url::parse(&details.response.base_url).ok())
    }

    /// A tag without an attribute of its own, as in an answer of the first release, is taken to have a `name`.
    pub(crate) fn new(tags: &'a [Tag], attributes: &[KeyAttribute], base: Option<Url>) -> Self {
        let mut all = Vec::with_capacity(tags.len());
        let mut meta_keys: Vec<(&str, usize)> = Vec::with_capacity(tags.len());
        for (index, tag) in tags.iter().enumerate() {
            let attribute = attributes.get(index).copied().unwrap_or(KeyAttribute::Name);
            let declaration = Declaration { tag, attribute, index };
            let first = meta_keys.len();
            for key in declaration.meta_keys() {
                if !meta_keys[first..].iter().any(|(known, _)| known.eq_ignore_ascii_case(key)) {
                    meta_keys.push((key, index));
                }
            }
            all.push(declaration);
        }
        Self { all, meta_keys, base, resolved: RefCell::default() }
    }

    pub fn all(&self) -> &[Declaration<'a>] {
        &self.all
    }

    /// The metas that have `key` in their `property` or `name`, in any letter case.
    pub fn metas(&self, key: &str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        let named = self.meta_keys.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(key));
        named.map(|&(_, index)| self.all[index])
    }

    /// The metas with this `http-equiv`.
    pub fn http_equivs(&self, name: &str) -> impl Iterator<Item = Declaration<'a>> {
        self.elements(Element::Meta)
            .filter(move |meta| meta.attribute == KeyAttribute::HttpEquiv && meta.tag.key.eq_ignore_ascii_case(name))
    }

    /// The links whose whole `rel` is this one.
    pub fn links(&self, rel: &str) -> impl Iterator<Item = Declaration<'a>> {
        self.elements(Element::Link).filter(move |link| has_same_words(&link.tag.key, rel))
    }

    pub fn elements(&self, element: Element) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        self.all.iter().copied().filter(move |declaration| declaration.tag.element == element)
    }

    /// What relative addresses resolve against.
    pub fn base(&self) -> Option<&Url> {
        self.base.as_ref()
    }

    /// The web address that `written` stands for on this page. Each text is parsed once, however often it is asked for.
    pub fn address(&self, written: &str) -> Option<Url> {
        if let Some(known) = self.resolved.borrow().get(written) {
            return known.clone();
        }
        let url = address::resolve(self.base.as_ref(), written);
        self.resolved.borrow_mut().insert(written.to_owned(), url.clone());
        url
    }
}

impl<'a> Declaration<'a> {
    /// Whether [`Declarations::metas`] gives it for `key`.
    pub fn is_meta(self, key: &str) -> bool {
        self.meta_keys().any(|known| known.eq_ignore_ascii_case(key))
    }

    /// The keys that it counts as. Only a `<meta>` with a `property` or `name` has any.
    pub fn meta_keys(self) -> impl Iterator<Item = &'a str> {
        let is_named = matches!(self.attribute, KeyAttribute::Property | KeyAttribute::Name);
        let key = if self.tag.element == Element::Meta && is_named { self.tag.key.as_str() } else { "" };
        let name = self.tag.name.as_deref().unwrap_or_default();
        key.split_ascii_whitespace().chain(name.split_ascii_whitespace()).take(MAX_KEYS)
    }
}

fn has_same_words(one: &str, other: &str) -> bool {
    let mut others = other.split_ascii_whitespace();
    let mut words = one.split_ascii_whitespace();
    words.all(|word| others.next().is_some_and(|other| other.eq_ignore_ascii_case(word))) && others.next().is_none()
}
