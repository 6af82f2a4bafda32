//! The image probe.

use std::time::Duration;

use rstest::rstest;
use urlmeta_model::{ImageInfo, Include, Options, Page};
use urlmeta_testkit::files::{compress, png};
use urlmeta_testkit::{Reply, Site, closed_port};

use crate::{fetch_with_everything, meta, open_config, rules, run, served};

const MB: usize = 1 << 20;

async fn site_with(image: Reply) -> Site {
    let site = Site::start().await;
    site.route("/", Reply::html(meta("og:image", &site.url("/hop"))))
        .route("/hop", Reply::redirect("/image"))
        .route("/image", image);
    site
}

async fn probed(image: Reply) -> Page {
    let site = site_with(image).await;
    run(open_config(), Options::default(), site.url("/")).await.unwrap()
}

fn picture(bytes: impl Into<Vec<u8>>) -> Reply {
    Reply::of("image/png", bytes)
}

fn jpeg(metadata_segments: usize) -> Vec<u8> {
    let segment = [&b"\xFF\xE1\xFF\xFF"[..], &[0; 0xFFFD]].concat();
    [&b"\xFF\xD8"[..], &segment.repeat(metadata_segments), b"\xFF\xC0\0\x11\x08\x02\x76\x04\xB0\x03", &[0; 9]].concat()
}

fn avif() -> Vec<u8> {
    let part = |name: &str, inner: &[u8]| [&(inner.len() as u32 + 8).to_be_bytes(), name.as_bytes(), inner].concat();
    let properties = part("iprp", &part("ipco", &part("ispe", b"\0\0\0\0\0\0\x04\xB0\0\0\x02\x76")));
    [part("ftyp", b"avif\0\0\0\0mif1"), part("meta", &[&[0; 4], &properties[..]].concat())].concat()
}

#[rstest]
#[case::png(png(1200, 630, 0))]
#[case::jpeg(jpeg(0))]
#[case::jpeg_after_metadata(jpeg(12))]
#[case::gif(b"GIF89a\xB0\x04\x76\x02\0\0\0;".into())]
#[case::webp(b"RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0\xAF\x04\0\x75\x02\0".into())]
#[case::avif(avif())]
#[case::svg(b"<?xml version='1.0'?><!-- a --><svg width='1200px' height='630'/>".into())]
#[case::svg_by_view_box(b"<svg width='100%' viewBox='0,0 1200 630'/>".into())]
#[tokio::test]
async fn reads_the_size_from_the_bytes(#[case] bytes: Vec<u8>) {
    let page = probed(picture(bytes.clone())).await;
    let content_type = Some("image/png".into());
    let expected = ImageInfo {
        status: Some(200),
        content_type,
        width: Some(1200),
        height: Some(630),
        bytes: Some(bytes.len() as u64),
    };
    assert_eq!((rules(&page), page.audit.image), (vec![], Some(expected)));
}

#[rstest]
#[case::stops_once_it_knows(picture(png(1200, 630, 100)).stalled(), Some(1_000_100), &[])]
#[case::counts_without_a_length(picture(png(1200, 630, MB)).without_length(), Some(MB), &[])]
#[case::heavy(picture(png(1200, 630, MB + 1)), Some(MB + 1), &["image-heavy"])]
#[case::endless(picture(png(1200, 630, 0)).endless([0; 65536]), None, &["image-heavy"])]
#[case::endless_metadata(picture(*b"\xFF\xD8").endless(&jpeg(1)[2..0x10003]), None, &["image-heavy"])]
#[case::compressed(picture(compress("gzip", &png(1200, 630, 5000)[..])).header("content-encoding", "gzip"), Some(5000), &[])]
#[case::narrowest(picture(png(1500, 1000, 50)), Some(50), &[])]
#[case::too_narrow(picture(png(1499, 1000, 50)), Some(50), &["image-ratio"])]
#[case::widest(picture(png(2300, 1000, 50)), Some(50), &[])]
#[case::too_wide(picture(png(2301, 1000, 50)), Some(50), &["image-ratio"])]
#[case::no_height(picture(png(u32::MAX, 0, 50)), Some(50), &[])]
#[case::missing(Reply::status(404).body("Gone"), None, &["image-broken"])]
#[case::empty(Reply::of("image/png", ""), Some(0), &["image-broken"])]
#[case::a_page(Reply::of("image/png", "<html><svg></svg>"), Some(17), &["image-broken"])]
#[case::a_video(picture(*b"\0\0\0\x10ftypisom\0\0\0\0"), Some(16), &["image-broken"])]
#[case::a_loop(Reply::redirect("/hop"), None, &["image-broken"])]
#[tokio::test]
async fn weighs_and_warns(#[case] image: Reply, #[case] bytes: Option<usize>, #[case] expected: &[&str]) {
    let page = probed(image).await;
    assert_eq!((rules(&page).as_slice(), page.audit.image.unwrap().bytes), (expected, bytes.map(|bytes| bytes as u64)));
}

#[tokio::test]
async fn a_compressed_image_that_is_too_large_to_hold_still_shows_its_size_and_least_weight() {
    let noise =
        std::iter::successors(Some(1_u64), |state| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1)));
    let bytes = [png(1200, 630, 0), noise.take(3 * MB).map(|state| (state >> 56) as u8).collect()].concat();
    let page = probed(picture(compress("gzip", &bytes[..])).header("content-encoding", "gzip")).await;
    let message = &page.audit.warnings.iter().find(|warning| warning.rule.as_str() == "image-heavy").unwrap().message;
    assert!(message.contains("more than 3"), "{message}");
    assert_eq!(page.audit.image.unwrap().width, Some(1200));
}

#[tokio::test]
async fn a_dead_server_breaks_the_image_and_not_the_result() {
    let (_socket, address) = closed_port();
    let page = served(Reply::html(meta("og:image", &format!("http://{address}/a.png")))).await.unwrap();
    assert_eq!((rules(&page), page.audit.image), (vec!["image-broken"], Some(ImageInfo::default())));
}

#[tokio::test]
async fn running_out_of_time_keeps_what_was_learned() {
    let (site, mut config) = (site_with(picture("").stalled()).await, open_config());
    config.fetch_timeout = Duration::from_secs(2);
    let page = run(config, Options::default(), site.url("/")).await.unwrap();
    assert_eq!((rules(&page), page.audit.image.unwrap().status), (vec!["image-unchecked"], Some(200)));
}

#[tokio::test]
async fn the_probe_can_be_left_out() {
    let (site, mut options) = (site_with(Reply::status(404)).await, Options::default());
    options.probe_image = false;
    let page = run(open_config(), options, site.url("/")).await.unwrap();
    assert_eq!((rules(&page), page.audit.image, site.seen().len()), (vec![], None, 1));
}

fn whole_png() -> Vec<u8> {
    png(1200, 630, 0)
}

#[rstest]
#[case::sound(picture(whole_png()), &[])]
#[case::padded(picture(png(1200, 630, 500_000)), &[])]
#[case::cut(picture(&whole_png()[..40]), &["image-incomplete"])]
#[case::cut_without_a_length(picture(&whole_png()[..40]).without_length(), &["image-incomplete"])]
#[case::shorter_than_announced(picture(whole_png()).cut_short(), &["image-incomplete"])]
#[case::past_our_limit(picture(jpeg(0)).endless([0; 65536]), &["image-heavy"])]
#[case::octet_stream(Reply::of("application/octet-stream", whole_png()), &["image-content-type"])]
#[case::no_type(Reply::status(200).body(whole_png()), &["image-content-type"])]
#[case::another_image_type(Reply::of("image/jpeg", whole_png()), &[])]
#[case::redirected(Reply::redirect("/moved"), &["image-redirects"])]
#[tokio::test]
async fn for_the_platforms_an_image_is_read_whole(#[case] image: Reply, #[case] expected: &[&str]) {
    let site = site_with(image).await;
    site.route("/", Reply::html(meta("og:image", &site.url("/image")))).route("/moved", picture(whole_png()));
    assert_eq!(rules(&fetch_with_everything(site.url("/")).await), expected);
}

#[tokio::test]
async fn an_image_that_our_clock_cut_off_is_not_incomplete() {
    let site = site_with(picture(&whole_png()[..40]).stalled()).await;
    site.route("/", Reply::html(meta("og:image", &site.url("/image"))));
    let mut config = open_config();
    config.fetch_timeout = Duration::from_secs(2);
    let mut options = Options::default();
    options.include = vec![Include::Platforms];
    let page = run(config, options, site.url("/")).await.unwrap();
    assert_eq!((rules(&page), page.audit.image.unwrap().width), (vec![], Some(1200)));
}
