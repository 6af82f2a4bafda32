//! What drawing a parsed SVG will take.

use resvg::tiny_skia::Transform;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Fill, Group, Node, Paint, Path, Rect, Stroke};

const MAX_SHAPES: usize = 100_000;
/// Each see-through or filtered group, and each step of a filter, is drawn on a canvas of its own.
const MAX_CANVASES_AT_ONCE: usize = 24;
/// A pattern's tile is drawn whole, however little of it shows.
const MAX_TILE_PIXELS: f32 = 4e6;
/// As much as filling the card 5,000 times, which takes a few seconds.
const MAX_PAINTED_PIXELS: f32 = 5_000.0 * CARD_PIXELS;
const CARD_PIXELS: f32 = 1200.0 * 630.0;
/// The renderer cuts a layer to five times the canvas each way.
const MAX_LAYER_PIXELS: f32 = 25.0 * CARD_PIXELS;
/// These take as long as painting so many pixels.
const PIXELS_PER_FILTERED_PIXEL: f32 = 10.0;
const PIXELS_PER_DECODED_PIXEL: f32 = 5.0;
const PIXELS_PER_DASH: f32 = 2_000.0;

#[derive(Default)]
struct DrawingCost {
    shapes: usize,
    canvases_at_once: usize,
    tile_pixels: f32,
    painted_pixels: f32,
}

/// `scale` is the pixels to a unit of the drawing.
pub(super) fn is_too_high(root: &Group, scale: f32) -> bool {
    let mut cost = DrawingCost::default();
    cost.add(root, 0, scale);
    cost.is_too_high()
}

impl DrawingCost {
    fn is_too_high(&self) -> bool {
        self.shapes > MAX_SHAPES
            || self.canvases_at_once > MAX_CANVASES_AT_ONCE
            || self.tile_pixels > MAX_TILE_PIXELS
            || self.painted_pixels > MAX_PAINTED_PIXELS
    }

    /// `canvases` are those in use around the group, and `scale` is the pixels to a unit of the tree that it is in.
    fn add(&mut self, group: &Group, canvases: usize, scale: f32) {
        let steps = group.filters().iter().flat_map(|filter| filter.nodes());
        let canvases = canvases + usize::from(group.should_isolate());
        self.canvases_at_once = self.canvases_at_once.max(canvases + steps.clone().count());
        if group.should_isolate() {
            let layer =
                pixels_in(group.abs_layer_bounding_box().map(|layer| layer.to_rect()), scale).min(MAX_LAYER_PIXELS);
            let passes: f32 = steps.map(|step| passes(&step.primitive)).sum();
            self.painted_pixels += layer * (1.0 + passes * PIXELS_PER_FILTERED_PIXEL);
        }
        for node in group.children() {
            self.shapes += 1;
            if self.is_too_high() {
                return;
            }
            let mut inner_scale = scale * enlargement(node.abs_transform());
            match node {
                Node::Group(inner) => self.add(inner, canvases, scale),
                Node::Path(path) => {
                    self.painted_pixels +=
                        path.fill().map_or(0.0, |_| pixels_in(path.abs_bounding_box(), scale).min(CARD_PIXELS));
                    self.painted_pixels += dashes(path) * PIXELS_PER_DASH;
                    inner_scale = self.add_tiles(path, inner_scale);
                }
                Node::Image(image) => {
                    self.painted_pixels += image.size().width() * image.size().height() * PIXELS_PER_DECODED_PIXEL;
                }
                Node::Text(_) => {}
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
            self.painted_pixels += pixels;
            largest = largest.max(scale);
        }
        largest
    }
}

/// How often a filter's step goes over each pixel.
fn passes(step: &Primitive<Group>) -> f32 {
    match step {
        Primitive::Turbulence(noise) => 4.0 * noise.num_octaves.max(1) as f32,
        Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f32,
        _ => 1.0,
    }
}

fn dashes(path: &Path) -> f32 {
    let Some(lengths) = path.stroke().and_then(Stroke::dasharray) else { return 0.0 };
    let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    length * lengths.len() as f32 / lengths.iter().sum::<f32>() / 2.0
}

fn pixels_in(area: Option<Rect>, scale: f32) -> f32 {
    area.map_or(0.0, |area| area.width() * area.height() * scale * scale)
}

fn enlargement(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across.max(down)
}
