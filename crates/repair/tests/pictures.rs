//! Fitted copies, decoded again.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use rstest::rstest;
use urlmeta_repair::picture::{Format, Shaping, fit};

const RED: [u8; 3] = [200, 0, 0];
const BLUE: [u8; 3] = [0, 0, 200];

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn card(bytes: Vec<u8>) -> (RgbImage, Shaping) {
    let fitted = fit(bytes, None).unwrap();
    let pixels = image::load_from_memory(&fitted.bytes).unwrap().into_rgb8();
    assert!(pixels.dimensions() == (1200, 630) && fitted.bytes.len() < 300_000);
    (pixels, fitted.shaping)
}

#[track_caller]
fn assert_near(pixel: Rgb<u8>, expected: [u8; 3]) {
    assert!(pixel.0.iter().zip(expected).all(|(one, other)| one.abs_diff(other) < 12), "{pixel:?}");
}

fn svg(content: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 21'>{content}</svg>").into_bytes()
}

#[rstest]
#[case(800, 420, ImageFormat::WebP, Shaping::Scaled)]
#[case(900, 600, ImageFormat::Png, Shaping::Cropped { percent_lost: 21 })]
#[case(800, 600, ImageFormat::Bmp, Shaping::Padded)]
#[case(400, 400, ImageFormat::Jpeg, Shaping::Padded)]
#[case(5000, 2, ImageFormat::Png, Shaping::Padded)]
fn it_is_cropped_only_where_little_is_lost(
    #[case] width: u32,
    #[case] height: u32,
    #[case] format: ImageFormat,
    #[case] expected: Shaping,
) {
    let (pixels, shaping) = card(encoded(RgbImage::from_pixel(width, height, Rgb(RED)), format));
    assert_eq!(shaping, expected);
    assert_near(pixels[(0, 0)], RED);
}

#[test]
fn noise_gets_the_best_jpeg_that_fits_and_no_png() {
    let mut state = 1_u32;
    let noise = RgbImage::from_fn(1200, 630, |_, _| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Rgb([(state >> 24) as u8; 3])
    });
    let file = encoded(noise, ImageFormat::Bmp);
    let fitted = fit(file.clone(), None).unwrap();
    assert!(
        fitted.format == Format::Jpeg && (280_000..300_000).contains(&fitted.bytes.len()),
        "{}",
        fitted.bytes.len()
    );
    assert!(fit(file, Some(Format::Png)).err().unwrap().to_string().ends_with("with a name that ends in .jpg"));
}

#[test]
fn a_photo_is_turned_upright() {
    let on_its_side = RgbImage::from_fn(630, 1200, |x, _| Rgb(if x < 315 { RED } else { BLUE }));
    let mut file = encoded(on_its_side, ImageFormat::Jpeg);
    // One entry, Orientation, which says to turn it a quarter clockwise.
    let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    file.splice(2..2, *exif);
    let (pixels, shaping) = card(file);
    assert_eq!(shaping, Shaping::Scaled);
    assert_near(pixels[(600, 50)], RED);
    assert_near(pixels[(600, 580)], BLUE);
}

#[rstest]
#[case([0, 0, 200], [255, 255, 255])]
#[case([255, 255, 255], [32, 33, 36])]
fn a_cut_out_gets_a_background_that_shows_it(#[case] ink: [u8; 3], #[case] background: [u8; 3]) {
    let is_inked = |x: u32, y: u32| x.abs_diff(300) + y.abs_diff(300) < 300;
    let logo =
        RgbaImage::from_fn(600, 600, |x, y| Rgba([ink[0], ink[1], ink[2], if is_inked(x, y) { 255 } else { 0 }]));
    let (pixels, _) = card(encoded(logo, ImageFormat::Png));
    assert_near(pixels[(600, 315)], ink);
    assert_near(pixels[(600, 20)], background);
    assert_near(pixels[(380, 90)], background);
}

#[test]
fn an_svg_is_drawn_at_the_cards_size() {
    let (pixels, _) =
        card(svg("<rect width='40' height='21' fill='#c80000'/><rect width='20' height='21' fill='#0000c8'/>"));
    assert_eq!([pixels[(599, 9)].0, pixels[(600, 9)].0], [BLUE, RED]);
}

#[rstest]
#[case(b"<html>".to_vec(), "is not a JPEG")]
#[case(encoded(RgbImage::new(500, 300), ImageFormat::Png), "is 500 × 300, too small")]
#[case(encoded(RgbImage::new(900, 600), ImageFormat::Jpeg)[..2000].to_vec(), "ends early")]
#[case([&b"GIF89a\xFF\xFF\xFF\xFF"[..], &encoded(RgbImage::new(1, 1), ImageFormat::Gif)[10..]].concat(), "is 65535 × 65535, over the 70 million")]
#[case(svg("<image href='photo.png' width='9' height='9'/>"), "links to another file")]
#[case(svg(""), "draws nothing")]
#[case(
    svg(
        "<pattern id='p' width='900' height='900' patternUnits='userSpaceOnUse'><rect width='9' height='9'/></pattern><rect width='9' height='9' fill='url(#p)'/>"
    ),
    "more shapes"
)]
#[case([b"<!DOCTYPE svg [<!ENTITY a 'x'>]>".to_vec(), svg(&"&a;".repeat(51))].concat(), "more shapes")]
#[case(svg(&format!("{}<rect width='9' height='9'/>{}", "<g opacity='.9'>".repeat(40), "</g>".repeat(40))), "more shapes, layers or filters")]
fn a_refusal_names_its_cause(#[case] file: Vec<u8>, #[case] cause: &str) {
    let error = fit(file, None).err().unwrap().to_string();
    assert!(error.contains(cause), "{error}");
}
