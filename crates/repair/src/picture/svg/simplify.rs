//! Rewrites an SVG without CSS, of which the renderer knows little, and refuses what it would leave out.

use std::collections::HashMap;

use cssparser::Token;
use quick_xml::escape::escape;
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node, NodeId};

use super::cascade::{self, Declared};
use super::css;
use super::properties::{self, is_listed};
use super::refusal::{LINKS_TO_A_FILE, MAX_NESTING, TOO_COSTLY, unsupported};
use crate::picture::error::PictureError;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// Of what is read, with every `<use>` and variable written out.
const MAX_EXPANDED_BYTES: usize = 50_000_000;
/// What an element or a variable counts as beside its text, so that empty ones are bounded too.
const OVERHEAD_BYTES: usize = 100;
const MAX_NESTED_VARIABLES: usize = 32;

/// A browser draws none of these in an image.
const NEVER_DRAWN: &str = "style script title desc metadata tref flowRoot";
const ANIMATIONS: &str = "animate animateMotion animateTransform set";
/// Drawn where `url()` names them.
const RESOURCES: &str = "linearGradient radialGradient pattern clipPath mask filter marker";

/// An element, under the parent that it is drawn in. For the copy that a `<use>` shows, that is the `<use>`.
struct ElementScope<'a> {
    declared: &'a Declared,
    parent: Option<&'a ElementScope<'a>>,
    depth: u32,
    /// Whether it shows here, and is not only defined for use elsewhere.
    is_shown: bool,
    is_copy: bool,
}

impl<'a> ElementScope<'a> {
    /// The nearest value of an inherited property, and the scope that declares it.
    fn inherited(&'a self, name: &str) -> Option<(&'a str, &'a Self)> {
        let mut scopes = std::iter::successors(Some(self), |scope| scope.parent);
        scopes.find_map(|scope| Some((scope.declared.get(name).filter(|value| *value != "inherit")?.as_str(), scope)))
    }
}

struct Simplifier<'a, 'input> {
    declared: &'a HashMap<NodeId, Declared>,
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    embedded_fonts: &'a [String],
    /// Each `<use>` gets its own, because its variables may differ.
    copies: String,
    copy_count: usize,
    expanded_bytes: usize,
}

pub(super) fn without_css(document: &Document<'_>) -> Result<String, PictureError> {
    let sheet = cascade::style_sheet(document)?;
    let declared = cascade::declared(document, &sheet)?;
    let mut simplifier = Simplifier {
        declared: &declared,
        by_id: by_id(document),
        embedded_fonts: &sheet.embedded_fonts,
        copies: String::new(),
        copy_count: 0,
        expanded_bytes: 0,
    };
    let outside = ElementScope { declared: &Declared::new(), parent: None, depth: 0, is_shown: true, is_copy: false };
    let mut output = String::new();
    simplifier.element(document.root_element(), None, &outside, &mut output)?;
    let open = output.strip_suffix("</svg>").ok_or(PictureError::NotAnImage)?;
    Ok(format!("{open}<defs>{}</defs></svg>", simplifier.copies))
}

/// The first element with each id.
pub(super) fn by_id<'a, 'input>(document: &'a Document<'input>) -> HashMap<&'a str, Node<'a, 'input>> {
    document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

impl<'a, 'input> Simplifier<'a, 'input> {
    /// `copy_id` is given for the element that a `<use>` names.
    fn element(
        &mut self,
        node: Node<'a, 'input>,
        copy_id: Option<&str>,
        parent: &ElementScope<'_>,
        output: &mut String,
    ) -> Result<(), PictureError> {
        self.count(node.attributes().map(|attribute| attribute.value().len()).sum())?;
        if parent.depth > MAX_NESTING {
            return Err(TOO_COSTLY);
        }
        let name = node.tag_name().name();
        let is_resource = is_listed(RESOURCES, name);
        let is_copy = parent.is_copy || copy_id.is_some();
        if is_never_drawn(node) || is_resource && is_copy {
            return Ok(());
        }
        let declared = &self.declared[&node.id()];
        let display = declared.get("display").map(String::as_str).or(node.attribute("display"));
        let is_hidden = display == Some("none") || name == "defs" || name == "symbol" && copy_id.is_none();
        let is_shown = is_resource || parent.is_shown && !is_hidden;
        let scope = ElementScope { declared, parent: Some(parent), depth: parent.depth + 1, is_shown, is_copy };
        if is_shown {
            refuse_undrawable(node, declared)?;
        }

        let mut attributes = self.attributes(node, &scope)?;
        if is_copy {
            attributes.remove("id");
        }
        attributes.extend(copy_id.map(|id| ("id".to_owned(), id.to_owned())));
        attributes.extend(self.href(node, &scope)?.map(|href| ("href".to_owned(), href)));
        *output += &format!("<{name}");
        for (name, value) in attributes {
            *output += &format!(" {name}=\"{}\"", escape(value));
        }
        output.push('>');
        for child in node.children() {
            if child.is_element() {
                self.element(child, None, &scope, output)?;
            } else if let Some(text) = child.text().filter(|_| child.is_text()) {
                self.count(text.len())?;
                *output += &escape(self.transformed(text, &scope)?);
            }
        }
        *output += &format!("</{name}>");
        Ok(())
    }

    /// Its own attributes but `href`, and one for each CSS property.
    fn attributes(&mut self, node: Node<'_, '_>, scope: &ElementScope<'_>) -> Result<Declared, PictureError> {
        let mut attributes = Declared::new();
        let mut values = HashMap::new();
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let name = attribute.name();
            if properties::is_attribute(name) {
                values.insert(name, attribute.value());
            } else if !is_listed("class style href requiredFeatures requiredExtensions", name) {
                attributes.insert(name.to_owned(), attribute.value().to_owned());
            }
        }
        for (name, value) in scope.declared {
            if properties::applies(name, node.tag_name().name()) {
                values.insert(name, value);
            }
        }
        let mut values: Vec<(&str, &str)> = values.into_iter().collect();
        values.sort_unstable();

        for (name, value) in values {
            // The card gives the outermost element its size.
            let is_optional = !scope.is_shown || scope.depth == 1 && matches!(name, "width" | "height");
            match self.drawable(name, value, scope) {
                Ok(Some(value)) if properties::needs_style_attribute(name) => {
                    *attributes.entry("style".to_owned()).or_default() += &format!("{name}:{value};");
                }
                Ok(value) => attributes.extend(value.map(|value| (name.to_owned(), value))),
                Err(_) if is_optional => {}
                Err(error) => return Err(error),
            }
        }
        let keeps_spaces = scope.declared.get("white-space").is_some_and(|value| is_listed("pre pre-wrap", value));
        let spaces = if keeps_spaces { Some("preserve") } else { node.attribute((NS_XML_URI, "space")) };
        attributes.extend(spaces.map(|spaces| ("xml:space".to_owned(), spaces.to_owned())));
        Ok(attributes)
    }

    fn drawable(&mut self, name: &str, value: &str, scope: &ElementScope<'_>) -> Result<Option<String>, PictureError> {
        let value = self.without_variables(value, scope, 0)?;
        if name == "font-family" {
            let family = css::split_at_comma(&value).0;
            if self.embedded_fonts.contains(&family.trim_matches(['"', '\'']).to_lowercase()) {
                return Err(unsupported(&format!("a font of its own, {family}")));
            }
        }
        let value = properties::drawable(name, value.trim())?;
        // A browser draws the element without the effect, and the renderer does not draw it at all.
        let names_nothing =
            |value: &String| properties::referenced_id(value).is_some_and(|id| !self.by_id.contains_key(id));
        Ok(value.filter(|value| !(is_listed("filter mask clip-path", name) && names_nothing(value))))
    }

    fn without_variables(
        &mut self,
        value: &str,
        scope: &ElementScope<'_>,
        depth: usize,
    ) -> Result<String, PictureError> {
        self.count(value.len())?;
        if depth > MAX_NESTED_VARIABLES {
            return Err(TOO_COSTLY);
        }
        let mut output = String::new();
        for part in css::parts(value) {
            output += &match &part.token {
                Token::Function(function) if function.eq_ignore_ascii_case("var") => {
                    let (name, fallback) = css::split_at_comma(part.inside);
                    match (scope.inherited(&name), fallback) {
                        (Some((value, owner)), _) => self.without_variables(value, owner, depth + 1)?,
                        (None, Some(fallback)) => self.without_variables(&fallback, scope, depth + 1)?,
                        (None, None) => return Err(unsupported(&format!("var({name}) and does not define it"))),
                    }
                }
                Token::Function(function) => {
                    format!("{function}({})", self.without_variables(part.inside, scope, depth + 1)?)
                }
                _ => part.text.to_owned(),
            };
        }
        Ok(output)
    }

    fn transformed(&mut self, text: &str, scope: &ElementScope<'_>) -> Result<String, PictureError> {
        let (case, owner) = scope.inherited("text-transform").unwrap_or(("none", scope));
        match self.without_variables(case, owner, 0)?.as_str() {
            "uppercase" => Ok(text.to_uppercase()),
            "lowercase" => Ok(text.to_lowercase()),
            "none" | "initial" => Ok(text.to_owned()),
            case => Err(unsupported(&format!("text-transform: {case}"))),
        }
    }

    /// For a `<use>`, this makes the copy that it names.
    fn href(&mut self, node: Node<'_, '_>, scope: &ElementScope<'_>) -> Result<Option<String>, PictureError> {
        let href = |namespace| node.attributes().find(|href| href.name() == "href" && href.namespace() == namespace);
        let Some(href) = href(None).or(href(Some(XLINK))).filter(|_| scope.is_shown) else { return Ok(None) };
        let href = href.value().trim();
        if !node.has_tag_name("use") {
            return Ok(Some(href.to_owned()));
        }
        let id = href.strip_prefix('#').ok_or(LINKS_TO_A_FILE)?;
        let Some(&original) = self.by_id.get(id) else { return Ok(None) };
        self.copy_count += 1;
        let copy_id = format!("urlmeta-copy-{}", self.copy_count);
        let mut copy = String::new();
        self.element(original, Some(&copy_id), scope, &mut copy)?;
        self.copies += &copy;
        Ok(Some(format!("#{copy_id}")))
    }

    fn count(&mut self, bytes: usize) -> Result<(), PictureError> {
        self.expanded_bytes += bytes + OVERHEAD_BYTES;
        if self.expanded_bytes > MAX_EXPANDED_BYTES { Err(TOO_COSTLY) } else { Ok(()) }
    }
}

/// Illustrator keeps its own data in a `<foreignObject>` that asks for an extension which no browser has.
fn is_never_drawn(node: Node<'_, '_>) -> bool {
    let is_foreign = node.tag_name().namespace().is_some_and(|namespace| namespace != SVG);
    let lacks_extension = node.attribute("requiredExtensions").is_some_and(|extension| extension != XHTML);
    is_foreign || lacks_extension || is_listed(NEVER_DRAWN, node.tag_name().name())
}

fn refuse_undrawable(node: Node<'_, '_>, declared: &Declared) -> Result<(), PictureError> {
    let name = node.tag_name().name();
    if is_listed(ANIMATIONS, name) || name == "foreignObject" && node.has_children() {
        return Err(unsupported(&format!("<{name}>")));
    }
    if name == "feImage" && node.attributes().any(|href| href.name() == "href" && href.value().starts_with('#')) {
        return Err(unsupported("an <feImage> that names an element"));
    }
    let is_transformed = declared.contains_key("transform") || node.has_attribute("transform");
    match declared.get("transform-box") {
        Some(own_box) if is_transformed && own_box != "view-box" => {
            Err(unsupported(&format!("transform-box: {own_box}")))
        }
        _ => Ok(()),
    }
}
