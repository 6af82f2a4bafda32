//! Bounds what a simplified SVG grows to. The renderer makes a copy for each reference, before its cost can be told.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{PathParser, PointsParser};

use super::refusal::{MAX_NESTING, TOO_COSTLY};
use super::{properties, simplify};
use crate::picture::error::PictureError;

const MAX_ELEMENTS: usize = 500_000;
/// A letter becomes outlines, and takes the memory of so many elements. That allows 20,000 letters.
const ELEMENTS_PER_LETTER: usize = 25;
const PATH_BYTES_PER_ELEMENT: usize = 50;
/// A `<use>` and its copy are two levels here, and so are an element and its mask.
const MAX_DEPTH: u32 = 2 * MAX_NESTING;

const INHERITED_REFERENCES: [&str; 5] = ["fill", "stroke", "marker-start", "marker-end", "marker-mid"];
const OWN_REFERENCES: [&str; 3] = ["clip-path", "mask", "filter"];

/// The values of `INHERITED_REFERENCES`.
type Inherited<'a> = [Option<&'a str>; 5];

struct Expansion<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    /// The elements whose references are being followed. The renderer skips a reference back to one.
    open: Vec<Node<'a, 'input>>,
    elements: usize,
}

pub(super) fn check(document: &Document<'_>) -> Result<(), PictureError> {
    let mut expansion = Expansion { by_id: simplify::by_id(document), open: Vec::new(), elements: 0 };
    expansion.add(document.root_element(), Inherited::default(), 1, 0)
}

impl<'a, 'input> Expansion<'a, 'input> {
    fn add(
        &mut self,
        node: Node<'a, 'input>,
        outer: Inherited<'a>,
        times: usize,
        depth: u32,
    ) -> Result<(), PictureError> {
        self.elements = self.elements.saturating_add(own_size(node).saturating_mul(times));
        if self.elements > MAX_ELEMENTS || depth > MAX_DEPTH {
            return Err(TOO_COSTLY);
        }
        if node.has_tag_name("defs") {
            return Ok(());
        }
        let inherited = inherit(node, outer);
        for child in node.children().filter(|child| child.is_element()) {
            self.add(child, inherited, times, depth + 1)?;
        }

        let target = node.attribute("href").and_then(|href| self.by_id.get(href.strip_prefix('#')?));
        if let Some(&target) = target {
            self.follow(target, inherited, times, depth)?;
        }
        let mut references: Vec<(&str, Option<&str>)> = OWN_REFERENCES.map(|name| (name, node.attribute(name))).into();
        if properties::is_listed("path rect circle ellipse line polyline polygon text tspan", node.tag_name().name()) {
            references.extend(INHERITED_REFERENCES.into_iter().zip(inherited));
        }
        for (name, value) in references {
            let Some(&target) = value.and_then(properties::referenced_id).and_then(|id| self.by_id.get(id)) else {
                continue;
            };
            let places = if name == "marker-mid" { corners(node).max(1) } else { 1 };
            // A resource inherits from where it stands, and not from what uses it.
            let ancestors: Vec<Node<'a, 'input>> = target.ancestors().collect();
            let around = ancestors.into_iter().rev().fold(Inherited::default(), |outer, node| inherit(node, outer));
            self.follow(target, around, times.saturating_mul(places), depth)?;
        }
        Ok(())
    }

    fn follow(
        &mut self,
        target: Node<'a, 'input>,
        outer: Inherited<'a>,
        times: usize,
        depth: u32,
    ) -> Result<(), PictureError> {
        if self.open.contains(&target) {
            return Ok(());
        }
        self.open.push(target);
        self.add(target, outer, times, depth + 1)?;
        self.open.pop();
        Ok(())
    }
}

fn inherit<'a>(node: Node<'a, '_>, outer: Inherited<'a>) -> Inherited<'a> {
    std::array::from_fn(|at| node.attribute(INHERITED_REFERENCES[at]).filter(|value| *value != "inherit").or(outer[at]))
}

/// In elements, without its children.
fn own_size(node: Node<'_, '_>) -> usize {
    let texts = node.children().filter(Node::is_text).filter_map(|text| text.text());
    let letters: usize = texts.map(|text| text.trim().chars().count()).sum();
    let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
    1 + letters * ELEMENTS_PER_LETTER + outline.len() / PATH_BYTES_PER_ELEMENT
}

fn corners(node: Node<'_, '_>) -> usize {
    let segments = PathParser::from(node.attribute("d").unwrap_or_default()).count();
    segments + PointsParser::from(node.attribute("points").unwrap_or_default()).count()
}
