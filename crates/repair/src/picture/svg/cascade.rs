//! Finds the value that each element declares for each CSS property.

use std::collections::{BTreeMap, HashMap};

use cssparser::Token;
use html5ever::{Attribute, QualName, ns};
use resvg::usvg::roxmltree::{Document, Node, NodeId};
use scraper::selector::Simple;
use scraper::{ElementRef, Html};
use selectors::matching::{self, MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags};
use selectors::parser::{ParseRelative, Selector, SelectorList};

use super::css::{self, CssDeclaration, StyleRule, StyleSheet};
use super::refusal::{TOO_COSTLY, unsupported};
use crate::picture::error::PictureError;

/// Elements times selectors. A large export has 10,000 elements and 2,000 classes.
const MAX_COMPARISONS: usize = 50_000_000;
/// Of the declarations that apply, over all elements.
const MAX_DECLARED_BYTES: usize = 20_000_000;
/// Nobody points at an image, and it has no boxes for these to style.
const NEVER_SHOWN: [&str; 7] = [":hover", ":focus", ":active", ":visited", ":target", ":host", "::selection"];

/// By property.
pub(super) type Declared = BTreeMap<String, String>;

pub(super) fn style_sheet(document: &Document<'_>) -> Result<StyleSheet, PictureError> {
    let mut sheet = StyleSheet::default();
    for node in document.descendants() {
        if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
            return Err(unsupported("a style sheet in another file"));
        }
        if node.has_tag_name("style") && css::is_for_a_light_screen(node.attribute("media").unwrap_or_default())? {
            let text: String = node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
            sheet.add(&text, 0)?;
        }
    }
    Ok(sheet)
}

/// From the style sheet and the `style` attributes.
pub(super) fn declared(document: &Document<'_>, sheet: &StyleSheet) -> Result<HashMap<NodeId, Declared>, PictureError> {
    let selectors = weakest_first(&sheet.rules)?;
    let elements: Vec<Node<'_, '_>> = document.descendants().filter(Node::is_element).collect();
    if elements.len() * selectors.len() > MAX_COMPARISONS {
        return Err(TOO_COSTLY);
    }
    let copy = copy_for_matching(&elements);
    let mut caches = matching::SelectorCaches::default();
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        &mut caches,
        matching::QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );

    let mut by_element = HashMap::new();
    let mut bytes = 0;
    for (element, copied) in elements.iter().zip(copy.tree.nodes().filter_map(ElementRef::wrap)) {
        let inline = css::declarations(element.attribute("style").unwrap_or_default())?;
        let rules = selectors
            .iter()
            .filter(|(selector, _)| matching::matches_selector(selector, 0, None, &copied, &mut context));
        let mut declarations: Vec<&CssDeclaration> =
            rules.flat_map(|(_, rule)| &rule.declarations).chain(&inline).collect();
        bytes += declarations.iter().map(|declared| declared.name.len() + declared.value.len()).sum::<usize>();
        if bytes > MAX_DECLARED_BYTES {
            return Err(TOO_COSTLY);
        }
        declarations.sort_by_key(|declared| declared.is_important);
        let mut winners = Declared::new();
        for declared in declarations {
            winners.insert(declared.name.clone(), declared.value.clone());
        }
        by_element.insert(element.id(), winners);
    }
    Ok(by_element)
}

fn weakest_first(rules: &[StyleRule]) -> Result<Vec<(Selector<Simple>, &StyleRule)>, PictureError> {
    let mut selectors = Vec::new();
    for rule in rules {
        for text in css::parts(&rule.selectors).split(|part| part.token == Token::Comma).map(css::joined) {
            let mut parser = cssparser::Parser::new(&text);
            match SelectorList::parse(&scraper::selector::Parser, &mut parser, ParseRelative::No) {
                Ok(list) => selectors.extend(list.slice().iter().map(|selector| (selector.clone(), rule))),
                Err(_) if NEVER_SHOWN.iter().any(|state| text.contains(state)) && !text.contains(":not(") => {}
                Err(_) => return Err(unsupported(&format!("the selector {text}"))),
            }
        }
    }
    selectors.sort_by_key(|(selector, _)| selector.specificity());
    Ok(selectors)
}

/// The same elements in the same order, in a tree that selectors can search.
fn copy_for_matching(elements: &[Node<'_, '_>]) -> Html {
    let mut copy = Html::new_document();
    let mut copies = HashMap::new();
    for element in elements {
        let attributes = element.attributes().filter(|attribute| attribute.namespace().is_none()).map(|attribute| {
            Attribute { name: QualName::new(None, ns!(), attribute.name().into()), value: attribute.value().into() }
        });
        let name = QualName::new(None, ns!(svg), element.tag_name().name().into());
        let node = scraper::Node::Element(scraper::node::Element::new(name, attributes.collect()));
        let parent = element.parent().and_then(|parent| copies.get(&parent.id()).copied());
        let id = match parent.and_then(|parent| copy.tree.get_mut(parent)) {
            Some(mut parent) => parent.append(node).id(),
            None => copy.tree.root_mut().append(node).id(),
        };
        copies.insert(element.id(), id);
    }
    copy
}
