//! Tries an image file on the cards, and makes a copy that fits every platform.

use std::rc::Rc;

use urlmeta_model::text::weight;
use urlmeta_model::{ImageFormat, Probe};
use urlmeta_rules::platforms::strictest;
use urlmeta_web_engine::messages::{Frame, Picture, Request};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlInputElement};
use yew::prelude::*;

use super::file_drop;
use super::icon::{self, Icon};
use super::messages::say;
use super::picture::Canvas;
use crate::hooks::use_outcome;
use crate::{browser, canvas, engine};

const MAX_FILE_BYTES: f64 = 50_000_000.0;
const MAX_PIXELS: u64 = 70_000_000;

#[derive(Clone, PartialEq)]
pub(super) struct Chosen {
    pub name: String,
    pub probe: Probe,
    /// `None` where the browser cannot decode it.
    pub picture: Option<JsValue>,
    file: Blob,
    safe: Frame,
}

/// Each slider's value, as its input gives it.
#[derive(Clone, PartialEq)]
struct Crop {
    zoom: String,
    across: String,
    down: String,
    background: String,
}

#[derive(Properties, PartialEq)]
pub(super) struct ImageToolProps {
    /// Gets the file that the cards are to show.
    pub onchange: Callback<Option<Chosen>>,
}

#[function_component]
pub(super) fn ImageTool(props: &ImageToolProps) -> Html {
    let (file, adjusted, shows_copy) = (use_state(|| None::<File>), use_state(|| None::<Crop>), use_state(|| false));
    let opened = use_outcome((*file).clone(), |file| file.clone().map(open));
    let original = opened.as_deref().and_then(|opened| opened.as_ref().ok());
    let crop = (*adjusted).clone().unwrap_or_else(|| Crop::for_image(original));
    let frame = use_memo((original.cloned(), crop.clone()), |(original, crop)| crop.apply(original.as_ref()?));
    let source = original.cloned();
    let copy = use_outcome((*frame).clone(), move |frame| Some(fitted(frame.clone()?, source?)));
    let copy = copy.as_deref().and_then(Option::as_ref).filter(|_| frame.is_some());

    let onchange = props.onchange.clone();
    use_effect_with(copy.filter(|_| *shows_copy).or(original).cloned(), move |shown| onchange.emit(shown.clone()));

    let (set_file, set_crop, set_shows_copy) = (file.setter(), adjusted.setter(), shows_copy.setter());
    let onfile = Callback::from(move |file| {
        set_file.set(Some(file));
        set_crop.set(None);
        set_shows_copy.set(false);
    });
    let content = match (opened.as_deref(), &*frame) {
        (None, _) => Html::default(),
        (Some(Err(message)), _) => say("poor", message),
        (Some(Ok(original)), None) => say("fair", &format!("{}. {}", describe(original), why_no_picture(original))),
        (Some(Ok(original)), Some(frame)) => html! {
            <div class="crop">
                <Canvas class="crop-frame" picture={frame.clone()} />
                <div class="crop-controls">
                    { sliders(&crop, &adjusted, &shows_copy) }
                    { choice(original, copy, &shows_copy) }
                    { download(copy, frame) }
                    { is_too_small(original).then(|| say("fair", "This image is so small that the copy will look blurred. Use a larger one if you can.")) }
                </div>
            </div>
        },
    };
    file_drop::area("Choose an image file", "image/*", onfile, html! { <div aria-live="polite">{ content }</div> })
}

async fn open(file: File) -> Result<Chosen, String> {
    if file.size() > MAX_FILE_BYTES {
        return Err(format!("That file is over {}. Export a smaller copy first.", weight(MAX_FILE_BYTES as u64)));
    }
    let Picture { probe, frame: safe } = engine::ask(&Request::Image, Some(&file)).await?;
    let (width, height) = size(&probe);
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err("That image has over 70 million pixels. Export a smaller copy first.".to_owned());
    }
    let decoding = if is_svg(&probe) { canvas::rasterise(&file) } else { canvas::decode(&file) };
    let picture = JsFuture::from(decoding).await.ok();
    Ok(Chosen { name: file.name(), probe, picture, file: file.into(), safe })
}

async fn fitted(frame: JsValue, original: Chosen) -> Option<Chosen> {
    let file: Blob = JsFuture::from(canvas::encode(&frame, original.safe.bytes as f64)).await.ok()?.unchecked_into();
    let Picture { probe, frame: safe } = engine::ask(&Request::Image, Some(&file)).await.ok()?;
    let stem = original.name.rsplit_once('.').map_or(&*original.name, |(stem, _)| stem);
    let ending = if probe.format.as_deref() == Some(ImageFormat::Png.as_str()) { "png" } else { "jpg" };
    Some(Chosen { name: format!("{stem}-card.{ending}"), probe, picture: Some(frame), file, safe })
}

impl Crop {
    /// As `urlmeta image` does, it crops where a quarter or less is lost, and otherwise pads.
    fn for_image(image: Option<&Chosen>) -> Self {
        let (across, down) = image.map_or((1.0, 1.0), enlargements);
        let zoom = if across.min(down) >= 0.75 * across.max(down) { "0" } else { "-100" };
        Self { zoom: zoom.into(), across: "50".into(), down: "50".into(), background: "#ffffff".into() }
    }

    fn apply(&self, image: &Chosen) -> Option<JsValue> {
        let safe = image.safe;
        let [zoom, across, down] =
            [&self.zoom, &self.across, &self.down].map(|text| f64::from(text.parse::<i8>().unwrap_or(0)) / 100.0);
        Some(canvas::compose(image.picture.as_ref()?, safe.width, safe.height, zoom, across, down, &self.background))
    }
}

fn sliders(crop: &Crop, adjusted: &UseStateHandle<Option<Crop>>, shows_copy: &UseStateHandle<bool>) -> Html {
    let control = |label: &'static str, kind: &'static str, min: &'static str, slot: fn(&mut Crop) -> &mut String| {
        let (value, crop) = (slot(&mut crop.clone()).clone(), crop.clone());
        let (adjusted, shows_copy) = (adjusted.setter(), shows_copy.setter());
        let oninput = move |event: InputEvent| {
            let mut next = crop.clone();
            *slot(&mut next) = event.target_unchecked_into::<HtmlInputElement>().value();
            adjusted.set(Some(next));
            shows_copy.set(true);
        };
        html! { <label class="slider">{ label }<input type={kind} {min} max="100" {value} {oninput} /></label> }
    };
    let controls = [
        control("Zoom", "range", "-100", |crop| &mut crop.zoom),
        control("Left to right", "range", "0", |crop| &mut crop.across),
        control("Top to bottom", "range", "0", |crop| &mut crop.down),
        control("Background", "color", "0", |crop| &mut crop.background),
    ];
    controls.into_iter().collect()
}

fn choice(original: &Chosen, copy: Option<&Chosen>, shows_copy: &UseStateHandle<bool>) -> Html {
    let option = |label: &str, image: Option<&Chosen>, is_copy: bool| {
        let setter = shows_copy.setter();
        html! {
            <button class="button" aria-pressed={(**shows_copy == is_copy).to_string()} onclick={move |_| setter.set(is_copy)}>
                { format!("{label}: {}", image.map_or("…".into(), describe)) }
            </button>
        }
    };
    html! { <div class="views" role="group" aria-label="The cards show">{ option("Original", Some(original), false) }{ option("Fitted", copy, true) }</div> }
}

/// It waits for the copy of the crop that is shown.
fn download(copy: Option<&Chosen>, frame: &JsValue) -> Html {
    let copy = copy.filter(|copy| copy.picture.as_ref() == Some(frame)).cloned().map(Rc::new);
    let is_pending = copy.is_none();
    let onclick = Callback::from(move |_| {
        copy.as_ref().and_then(|copy| browser::download(&copy.name, &copy.file));
    });
    icon::button_unless(is_pending, Icon::Download, "Download the fitted copy", onclick)
}

fn is_svg(probe: &Probe) -> bool {
    probe.format.as_deref() == Some(ImageFormat::Svg.as_str())
}

fn size(probe: &Probe) -> (u32, u32) {
    probe.width.zip(probe.height).unwrap_or((1, 1))
}

/// What would make its width, and its height, those of a fitted copy.
fn enlargements(image: &Chosen) -> (f64, f64) {
    let (safe, (width, height)) = (image.safe, size(&image.probe));
    (f64::from(safe.width) / f64::from(width), f64::from(safe.height) / f64::from(height))
}

fn is_too_small(image: &Chosen) -> bool {
    let (across, down) = enlargements(image);
    !is_svg(&image.probe) && across.min(down) > strictest::MAX_ENLARGEMENT
}

fn describe(Chosen { probe, .. }: &Chosen) -> String {
    let size = probe.width.zip(probe.height).map(|(width, height)| format!("{width} × {height} ")).unwrap_or_default();
    format!("{size}{}, {}", probe.format.as_deref().unwrap_or_default(), weight(probe.at_least_bytes))
}

fn why_no_picture(image: &Chosen) -> &'static str {
    match image.probe.format.as_deref().and_then(ImageFormat::from_name) {
        Some(ImageFormat::Heif | ImageFormat::Avif) => {
            "The cards are judged by it, but this browser cannot draw it here. Export it as PNG or JPEG to crop it."
        }
        _ => "This browser cannot draw it, so it may be damaged. Export it again.",
    }
}
