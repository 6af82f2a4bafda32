//! Draws an SVG, or refuses one that would come out wrong or cost too much.

use std::sync::atomic::{AtomicBool, Ordering};

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Fill, Group, ImageHrefResolver, Node, Options, Paint, Path, Resolvers, Stroke, Tree};
use urlmeta_extract::ImageReader;

use super::fonts::Fonts;
use super::{Decoded, MAX_PIXELS, PictureError};

const MAX_BYTES: u64 = 10_000_000;
const MAX_NESTING: u32 = 64;
const MAX_SHAPES: usize = 100_000;
/// Each see-through or filtered group, and each step of a filter, is drawn on a canvas of its own.
const MAX_CANVASES_AT_ONCE: usize = 24;
const MAX_FILTER_STEPS: usize = 500;
/// A pattern's tile is drawn whole, however little of it shows.
const MAX_TILE_PIXELS: f32 = 4e6;
/// Each reference to an entity of the file's own can expand to megabytes. Illustrator writes about ten.
const MAX_ENTITY_REFERENCES: usize = 50;
const TOO_COSTLY: PictureError = PictureError::Undrawable("has more shapes, layers or filters than urlmeta draws");

pub(super) fn draw(bytes: &[u8], width: u32, height: u32) -> Result<Decoded, PictureError> {
    draw_with(&Fonts::system(), bytes, width, height)
}

fn draw_with(fonts: &Fonts<'_>, bytes: &[u8], width: u32, height: u32) -> Result<Decoded, PictureError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(PictureError::TooHeavy(MAX_BYTES));
    }
    let has_entities = bytes.windows(8).any(|window| window == b"<!ENTITY");
    if has_entities && bytes.iter().filter(|&&byte| byte == b'&').count() > MAX_ENTITY_REFERENCES {
        return Err(TOO_COSTLY);
    }
    let tree = parse(fonts, bytes)?;

    // Large enough to cover the card if it will be cropped, and to fit inside it if it will not.
    let size = tree.size();
    let (across, down) = (width as f32 / size.width(), height as f32 / size.height());
    let scale = across.max(down).min(across.min(down) * 1.5);
    let mut cost = Cost::default();
    cost.add(tree.root(), 0, scale);
    if cost.is_too_high() {
        return Err(TOO_COSTLY);
    }

    let [width, height] = [size.width(), size.height()].map(|side| ((side * scale).round() as u32).max(1));
    let mut canvas = Pixmap::new(width, height).ok_or(PictureError::Undrawable("has no size"))?;
    let transform = Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
    resvg::render(&tree, transform, &mut canvas.as_mut());
    if canvas.pixels().iter().all(|pixel| pixel.alpha() == 0) {
        return Err(PictureError::Undrawable("draws nothing without a browser"));
    }
    let pixels = RgbaImage::from_raw(width, height, canvas.take_demultiplied()).ok_or(PictureError::NotAnImage)?;
    Ok(Decoded { pixels: DynamicImage::from(pixels), colour_profile: None })
}

fn parse(fonts: &Fonts<'_>, bytes: &[u8]) -> Result<Tree, PictureError> {
    let lacks_an_image = AtomicBool::new(false);
    let leave_out = || {
        lacks_an_image.store(true, Ordering::Relaxed);
        None
    };
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|media_type, data, options, resolvers| {
            let is_too_large = pixels_of(&data) > MAX_PIXELS;
            if is_too_large { leave_out() } else { embedded(media_type, data, options, resolvers).or_else(leave_out) }
        }),
        // The default would read any file on this machine into the picture.
        resolve_string: Box::new(|_, _, _| leave_out()),
    };
    let options = Options { max_depth: MAX_NESTING, ..Options::default() };
    let tree = Tree::from_data(bytes, &options, &Resolvers { image_href, font: fonts });
    let tree = tree.map_err(|error| PictureError::Damaged(error.to_string()))?;
    if lacks_an_image.load(Ordering::Relaxed) {
        return Err(PictureError::Undrawable("links to another file, or holds a picture that cannot be drawn"));
    }
    if fonts.lacks_one() {
        return Err(PictureError::Undrawable("has text that no font on this machine can show"));
    }
    Ok(tree)
}

fn pixels_of(image: &[u8]) -> u64 {
    let mut reader = ImageReader::default();
    reader.add(image);
    reader.finish();
    reader.size().map_or(0, |(width, height)| u64::from(width) * u64::from(height))
}

/// What drawing will take.
#[derive(Default)]
struct Cost {
    shapes: usize,
    filter_steps: usize,
    canvases_at_once: usize,
    tile_pixels: f32,
}

impl Cost {
    fn is_too_high(&self) -> bool {
        self.shapes > MAX_SHAPES
            || self.filter_steps > MAX_FILTER_STEPS
            || self.canvases_at_once > MAX_CANVASES_AT_ONCE
            || self.tile_pixels > MAX_TILE_PIXELS
    }

    /// `canvases` are those in use around the group, and `scale` is the pixels to a unit of the tree that it is in.
    fn add(&mut self, group: &Group, canvases: usize, scale: f32) {
        let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
        let canvases = canvases + usize::from(group.should_isolate());
        self.filter_steps += steps;
        self.canvases_at_once = self.canvases_at_once.max(canvases + steps);
        for node in group.children() {
            self.shapes += 1;
            if self.is_too_high() {
                return;
            }
            let mut inner_scale = scale * enlargement(node.abs_transform());
            match node {
                Node::Group(inner) => self.add(inner, canvases, scale),
                Node::Path(path) => inner_scale = self.add_tiles(path, inner_scale),
                Node::Image(_) | Node::Text(_) => {}
            }
            // Masks, clips, patterns, glyphs and embedded drawings.
            node.subroots(|root| self.add(root, canvases + 1, inner_scale));
        }
    }

    /// Returns the largest scale at which a tile is drawn.
    fn add_tiles(&mut self, path: &Path, scale: f32) -> f32 {
        let mut largest = scale;
        for paint in [path.fill().map(Fill::paint), path.stroke().map(Stroke::paint)] {
            let Some(Paint::Pattern(pattern)) = paint else { continue };
            let scale = scale * enlargement(pattern.transform());
            let pixels = pattern.rect().width() * pattern.rect().height() * scale * scale;
            self.tile_pixels = self.tile_pixels.max(pixels);
            largest = largest.max(scale);
        }
        largest
    }
}

fn enlargement(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across.max(down)
}

#[cfg(test)]
mod tests {
    use resvg::usvg::FontdbResolver;

    use super::*;

    #[test]
    fn text_is_never_left_out_for_want_of_a_font() {
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 21"><rect width="9" height="9"/><text y="9">Tides</text></svg>"#;
        let none = FontdbResolver::default();
        let error = draw_with(&Fonts::of(&none), svg, 1200, 630).err().unwrap();
        assert_eq!(error.to_string(), "has text that no font on this machine can show. Export it as PNG");
    }
}
