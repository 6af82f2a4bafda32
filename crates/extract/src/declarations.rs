//! The one way to ask what a page declares. Fields, rules and verdicts all use it, so they cannot disagree.

use std::cell::RefCell;
use std::collections::HashMap;

use url::Url;
use urlmeta_model::{Element, KeyAttribute, address};

use crate::tag::Tag;

/// One tag of a page.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    pub tag: &'a Tag,
    /// Its place in the page's list.
    pub index: usize,
}

/// A view of a page's tags. Every query gives them in the page's order, empty ones included.
pub struct Declarations<'a> {
    tags: &'a [Tag],
    /// Each key that a `<meta>` counts as, with the meta's index.
    meta_keys: Vec<(&'a str, usize)>,
    base: Option<Url>,
    resolved: RefCell<HashMap<String, Option<Url>>>,
}

impl<'a> Declarations<'a> {
    /// `base` is what relative addresses resolve against.
    pub fn new(tags: &'a [Tag], base: Option<Url>) -> Self {
        let mut meta_keys: Vec<(&str, usize)> = Vec::with_capacity(tags.len());
        for (index, tag) in tags.iter().enumerate() {
            let first = meta_keys.len();
            for key in tag.meta_keys() {
                if !meta_keys[first..].iter().any(|(known, _)| known.eq_ignore_ascii_case(key)) {
                    meta_keys.push((key, index));
                }
            }
        }
        Self { tags, meta_keys, base, resolved: RefCell::default() }
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Declaration<'a>> + use<'a> {
        self.tags.iter().enumerate().map(|(index, tag)| Declaration { tag, index })
    }

    /// The metas that have `key` in their `property` or `name`, in any letter case.
    pub fn metas(&self, key: &str) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        let named = self.meta_keys.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(key));
        named.map(|&(_, index)| Declaration { tag: &self.tags[index], index })
    }

    /// The metas with this `http-equiv`.
    pub(crate) fn http_equivs(&self, name: &str) -> impl Iterator<Item = Declaration<'a>> {
        self.elements(Element::Meta).filter(move |meta| {
            meta.tag.attribute == KeyAttribute::HttpEquiv && meta.tag.key.eq_ignore_ascii_case(name)
        })
    }

    /// The links whose whole `rel` is this one.
    pub fn links(&self, rel: &str) -> impl Iterator<Item = Declaration<'a>> {
        // Keys are trimmed, so most links are ruled out by their first letter.
        let first = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
        let links = self.elements(Element::Link);
        links.filter(move |link| first(&link.tag.key) == first(rel) && has_same_words(&link.tag.key, rel))
    }

    pub fn elements(&self, element: Element) -> impl DoubleEndedIterator<Item = Declaration<'a>> {
        self.all().filter(move |declaration| declaration.tag.element == element)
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

impl Declaration<'_> {
    /// Whether [`Declarations::metas`] gives it for `key`.
    pub fn is_meta(self, key: &str) -> bool {
        self.tag.meta_keys().any(|known| known.eq_ignore_ascii_case(key))
    }
}

fn has_same_words(one: &str, other: &str) -> bool {
    let mut others = other.split_ascii_whitespace();
    let mut words = one.split_ascii_whitespace();
    words.all(|word| others.next().is_some_and(|other| other.eq_ignore_ascii_case(word))) && others.next().is_none()
}
