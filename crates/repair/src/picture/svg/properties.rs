//! What the renderer does with each CSS property and value. It skips what it does not know, so that is refused here.

use std::str::FromStr;

use color::Srgb;
use cssparser::Token;
use svgtypes::{FilterValueListParser, Paint, Transform};

use super::refusal::{LINKS_TO_A_FILE, TOO_COSTLY, unsupported};
use super::{css, fonts};
use crate::picture::error::PictureError;

const MAX_NESTED_FUNCTIONS: usize = 8;

const COLOURS: &str = "fill stroke color stop-color flood-color lighting-color background-color";
/// With the colours, these are drawn, and may be attributes too.
const PRESENTATION: &str = "alignment-baseline baseline-shift clip-path clip-rule color-interpolation \
    color-interpolation-filters display dominant-baseline fill-opacity fill-rule filter flood-opacity font-family \
    font-optical-sizing font-size font-stretch font-style font-variant font-variation-settings font-weight \
    image-rendering letter-spacing marker-end marker-mid marker-start mask mask-type opacity overflow paint-order \
    shape-rendering stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit \
    stroke-opacity stroke-width text-anchor text-decoration text-rendering transform transform-origin visibility \
    word-spacing writing-mode";
/// Drawn only from a `style` attribute.
const STYLE_ONLY: &str = "font-kerning isolation mix-blend-mode";
/// Attributes, which CSS sets too on `SHAPES`.
const GEOMETRY: &str = "x y width height r rx ry cx cy";
const SHAPES: &str = "rect circle ellipse image";
/// These change a browser's picture unless they have a `NEUTRAL` value. All others mean nothing to an SVG's shapes.
const NOT_DRAWN: &str = "all animation animation-name -webkit-animation background-image d direction font-variant-caps \
    mask-image -webkit-mask -webkit-mask-image offset offset-path rotate scale text-shadow translate vector-effect";
const NEUTRAL: &str = "none normal ltr inherit initial unset";
/// Editors and scripts leave these where they have no value, and a browser skips them.
const NO_VALUE: &str = "null undefined NaN unset revert";

const UNITS: &str = "px pt pc mm cm in em ex deg grad rad turn";
const COLOUR_FUNCTIONS: &str = "rgb rgba hsl hsla hwb lab lch oklab oklch color";
const DRAWN_FUNCTIONS: &str = "matrix translate scale rotate skewX skewY blur brightness contrast drop-shadow grayscale \
    hue-rotate invert opacity saturate sepia";

pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether an attribute of this name has a CSS value.
pub(super) fn is_attribute(name: &str) -> bool {
    let is_not_drawn = matches!(name, "direction" | "vector-effect");
    is_not_drawn || [COLOURS, PRESENTATION, GEOMETRY].iter().any(|list| is_listed(list, name))
}

/// Whether CSS changes a browser's picture of `element` with this property.
pub(super) fn applies(name: &str, element: &str) -> bool {
    if name.starts_with("background") && element != "svg" {
        return false;
    }
    let is_geometry = is_listed(GEOMETRY, name) && is_listed(SHAPES, element);
    is_geometry || [COLOURS, PRESENTATION, STYLE_ONLY, NOT_DRAWN].iter().any(|list| is_listed(list, name))
}

pub(super) fn needs_style_attribute(name: &str) -> bool {
    name == "image-rendering" || is_listed(STYLE_ONLY, name)
}

/// `value`, which has no variables, as the renderer reads it. `None` leaves the property out.
pub(super) fn drawable(name: &str, value: &str) -> Result<Option<String>, PictureError> {
    let refusal = || unsupported(&format!("{name}: {value}"));
    if value.is_empty() || is_listed(NO_VALUE, value) {
        return Ok(None);
    }
    if is_listed(NOT_DRAWN, name) {
        return if is_listed(NEUTRAL, value) { Ok(None) } else { Err(refusal()) };
    }
    if name == "font-family" {
        return Ok(Some(fonts::with_substitutes(value)));
    }
    let plain = plain(value, name == "transform", 0)?;
    let is_understood = match name {
        _ if value == "inherit" || value == "none" => true,
        _ if value == "initial" => false,
        _ if is_listed(COLOURS, name) => Paint::from_str(&plain).is_ok(),
        "transform" => Transform::from_str(&plain).is_ok(),
        "filter" => FilterValueListParser::from(plain.as_str()).all(|filter| filter.is_ok()),
        _ => true,
    };
    if is_understood { Ok(Some(plain)) } else { Err(refusal()) }
}

/// With every colour in sRGB. A transform's numbers lose the units that are its default.
fn plain(value: &str, is_transform: bool, depth: usize) -> Result<String, PictureError> {
    if depth > MAX_NESTED_FUNCTIONS {
        return Err(TOO_COSTLY);
    }
    let mut output = String::new();
    for part in css::parts(value) {
        output += &match &part.token {
            Token::Ident(word) if word.eq_ignore_ascii_case("currentcolor") => "currentColor".to_owned(),
            Token::Ident(word) => in_srgb(word).unwrap_or_else(|| part.text.to_owned()),
            Token::Dimension { value, unit, .. } if is_transform && matches!(&**unit, "px" | "deg") => {
                value.to_string()
            }
            Token::Dimension { unit, .. } if !is_transform && !is_listed(UNITS, unit) => {
                return Err(unsupported(&format!("the unit {unit}")));
            }
            Token::UnquotedUrl(address) => reference(address)?,
            Token::Function(name) => match name.to_ascii_lowercase().as_str() {
                "url" => reference(part.inside.trim().trim_matches(['"', '\'']))?,
                "light-dark" => plain(&css::split_at_comma(part.inside).0, is_transform, depth + 1)?,
                name if is_listed(COLOUR_FUNCTIONS, name) => {
                    in_srgb(part.text).ok_or_else(|| unsupported(part.text))?
                }
                _ if is_listed(DRAWN_FUNCTIONS, name) => {
                    format!("{name}({})", plain(part.inside, is_transform, depth + 1)?)
                }
                _ => return Err(unsupported(&format!("{name}()"))),
            },
            _ => part.text.to_owned(),
        };
    }
    Ok(output)
}

fn in_srgb(colour: &str) -> Option<String> {
    let channels = color::parse_color(colour).ok()?.to_alpha_color::<Srgb>().to_rgba8().to_u8_array();
    Some(format!("#{}", hex::encode(channels)))
}

fn reference(address: &str) -> Result<String, PictureError> {
    if address.starts_with('#') { Ok(format!("url({address})")) } else { Err(LINKS_TO_A_FILE) }
}

/// The id in `url(#id)`.
pub(super) fn referenced_id(drawable: &str) -> Option<&str> {
    Some(drawable.split_once("url(#")?.1.split_once(')')?.0)
}
