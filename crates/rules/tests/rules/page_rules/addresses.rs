//! Faults in addresses, and in what the requests for them showed.

use std::time::Duration;

use rstest::rstest;
use urlmeta_model::Probe;
use urlmeta_model::text::meta_tag;
use urlmeta_rules::Rule;
use urlmeta_rules::page_rules::{canonical_broken, image_expires, image_size_mismatch, image_unescaped};
use urlmeta_rules::page_rules::{local_address, slash_missing, slow_answer, staging_address};
use urlmeta_rules::{Delivery, Evidence, ImageCheck, SideRequest, wanted};

use super::{PAGE_URL, assert_edge, document, message, message_at, message_in, warnings};

const IMAGE_URL: &str = "https://www.example.com/card.jpg";

#[test]
fn an_unusable_own_address_needs_no_request() {
    let faulty =
        ["/notes/tides", "www.example.com/a", "file:///site/a.html", "https://", "https://https://example.com"];
    assert_edge(&canonical_broken::RULE, "og:url", &faulty, &["https://example.com/a#b", ""]);
    assert!(message(&canonical_broken::RULE, "<link rel=canonical href='file:///a'>").is_some());
    assert_eq!(message(&canonical_broken::RULE, "<link rel=canonical href='/a'>"), None);
    assert_eq!(message_at("file:///a.html", &canonical_broken::RULE, "<link rel=canonical href='/a'>"), None);
}

#[rstest]
#[case("https://www.example.com/", "http://localhost:4321/a", Some(&local_address::RULE))]
#[case("https://www.example.com/", "//192.168.1.4/a", Some(&local_address::RULE))]
#[case("https://www.example.com/", "http://shop.test/", Some(&local_address::RULE))]
#[case("file:///site/a.html", "http://127.0.0.1:3000/a", Some(&local_address::RULE))]
#[case("https://www.example.com/", "https://shop-staging2.example.org/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://dev.example.com/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://shop-k3x9p2m7q-team.vercel.app/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://fix--shop.netlify.app/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://shop--pr7-k3x9p2m7.web.app/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://0a1b2c3d-shop.team.workers.dev/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://pr-7.d1k3x9p2m7.amplifyapp.com/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://shop-pr-7.onrender.com/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://calm-sea-0a1b-7.westus2.1.azurestaticapps.net/", Some(&staging_address::RULE))]
#[case("https://www.example.com/", "https://calm-sea-0a1b.1.azurestaticapps.net/", None)]
#[case("https://www.example.com/", "https://og-cards.team.workers.dev/", None)]
#[case("https://www.example.com/", "https://pr-agency.onrender.com/", None)]
#[case("https://www.example.com/", "https://og-image2024-maker.vercel.app/", None)]
#[case("https://www.example.com/", "https://dev-uploads.example.org/", None)]
#[case("https://www.example.com/", "https://cdn.example.com/staging/", None)]
#[case("https://staging.example.com/", "https://cdn-staging.example.com/", None)]
#[case("http://localhost:3000/", "http://localhost:4000/", None)]
#[case("https://shop.test/", "https://cdn.shop.test/", None)]
fn a_host_is_judged_against_the_pages_own(#[case] page: &str, #[case] value: &str, #[case] expected: Option<&Rule>) {
    for key in ["og:url", "og:image"] {
        let fires = |rule: &&Rule| message_at(page, rule, meta_tag(key, value)).is_some();
        assert_eq!([&local_address::RULE, &staging_address::RULE].into_iter().find(fires), expected);
    }
}

#[test]
fn a_path_must_not_run_on_from_the_host() {
    let faulty = ["https://www.example.comcard.png", "https://example.comimages/a.png", "https://example.comnotes"];
    let sound = ["https://example.com/a", "https://example.com.au/a", "https://example.community/a", "https://a.org/"];
    for key in ["og:url", "og:image"] {
        assert_edge(&slash_missing::RULE, key, &faulty, &sound);
    }
    let image = meta_tag("og:image", "https://example.com/a.png");
    assert_eq!(message_at("https://example.co/", &slash_missing::RULE, image), None);
}

#[test]
fn a_signed_address_is_a_fault_if_it_lapses_within_years() {
    let faulty = [
        "/a?X-Amz-Date=20240514T090000Z&X-Amz-Expires=3600&X-Amz-Signature=0a",
        "/a?X-Goog-Date=20240514T090000Z&X-Goog-Expires=604800&X-Goog-Signature=0a",
        "/a?Expires=1715700000&Signature=0a&Key-Pair-Id=K",
        "/a?Policy=eyJEYXRlTGVzc1RoYW4iOnsiQVdTOkVwb2NoVGltZSI6MTcxNTcwMDAwMH19&Signature=0a&Key-Pair-Id=K",
        "/a?sv=2022-11-02&se=2025-05-14T09%3A00%3A00Z&sig=0a",
        "/a?ex=66444a00&is=6642f880&hm=0a",
        "/a?oh=00_a&oe=66444A00",
        "/a?token=e30.eyJleHAiOjE3MTU3MDAwMDB9.0a",
        "/a?hdnts=st=1715600000~exp=1715700000~hmac=0a",
        "/_next/image?url=%2Fa%3FExpires%3D1715700000%26Signature%3D0a&w=1200",
    ];
    let sound = [
        "/a?w=1200&s=0a1b2c",
        "/a?alt=media&token=0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f",
        "/a?GoogleAccessId=a&Expires=16447017600&Signature=0a",
        "/a?se=2099-01-01&sig=0a",
        "/a?e=2147483647&v=beta&t=0a",
        "/a?expires=1715700000",
        "/a?exp=10&s=0a",
    ];
    assert_edge(&image_expires::RULE, "og:image", &faulty, &sound);
}

#[test]
fn a_space_must_be_escaped() {
    assert_edge(
        &image_unescaped::RULE,
        "twitter:image",
        &["/a b.png", "/og?t=a b"],
        &["/a%20b.png", "{{ image }}", " /é+b.png\n"],
    );
}

/// Of a JPEG of 1200 × 630.
fn with_image(change: impl FnOnce(&mut ImageCheck)) -> Evidence {
    let format = Some("JPEG".to_owned());
    let probe = Probe { url: IMAGE_URL.into(), format, width: Some(1200), height: Some(630), ..Probe::default() };
    let mut image = ImageCheck { probe, ..ImageCheck::default() };
    change(&mut image);
    Evidence { images: vec![image], ..Evidence::default() }
}

#[rstest]
#[case(&[(":width", "1200px"), (":height", "631"), (":type", "image/jpg")], false, None)]
#[case(&[("", "/other.png"), (":width", "400"), (":type", "image/png")], false, None)]
#[case(&[(":width", "630"), (":height", "1200")], true, None)]
#[case(&[(":width", "630"), (":height", "1200")], false, Some("Write a width of 1200 and a height of 630."))]
#[case(&[(":width", "400")], true, Some("Write a width of 630 and a height of 1200."))]
#[case(&[(":height", "632")], false, Some("Write a width of 1200 and a height of 630."))]
#[case(&[(":type", "image/png")], false, Some("Write image/jpeg."))]
fn what_is_declared_of_an_image_is_held_to_its_file(
    #[case] properties: &[(&str, &str)],
    #[case] is_rotated: bool,
    #[case] advice: Option<&str>,
) {
    let mut html = meta_tag("og:image", IMAGE_URL);
    for (ending, value) in properties {
        html += &meta_tag(&format!("og:image{ending}"), value);
    }
    let evidence = with_image(|image| image.is_rotated = is_rotated);
    let said =
        message_in(warnings(PAGE_URL, html.as_bytes(), Delivery::default(), evidence), &image_size_mismatch::RULE);
    assert_eq!(said.as_ref().and_then(|said| Some(&said[said.find("Write")?..])), advice);
}

#[rstest]
#[case(4000, 4000, None)]
#[case(4001, 0, Some("The page"))]
#[case(0, 4001, Some("The image in og:image"))]
fn over_four_seconds_is_slow(#[case] page_ms: u64, #[case] image_ms: u64, #[case] expected: Option<&str>) {
    let delivery = Delivery { time: Duration::from_millis(page_ms), ..Delivery::default() };
    let evidence = with_image(|image| image.time = Duration::from_millis(image_ms));
    let found = warnings(PAGE_URL, meta_tag("og:image", IMAGE_URL).as_bytes(), delivery, evidence);
    let said = message_in(found, &slow_answer::RULE);
    assert_eq!(said.as_ref().and_then(|said| said.split(',').next()), expected);
}

#[rstest]
#[case("https://www.example.com/a?from=mail", true)]
#[case("https://old.example.com/a", true)]
#[case("https://www.example.com/a#top", false)]
#[case("http://localhost:3000/a", false)]
#[case("http://192.168.1.4/a", false)]
#[case("https://dev.example.com/a", false)]
#[case("https://staging.example.org/a", false)]
#[case("https://shop-k3x9p2m7q-team.vercel.app/a", false)]
#[case("file:///site/a.html", false)]
fn a_copy_under_development_is_not_held_to_production(#[case] page: &str, #[case] is_requested: bool) {
    let document = document(page, meta_tag("og:url", "https://www.example.com/a").as_bytes(), Delivery::default());
    assert_eq!(
        wanted(&document, &Evidence::default(), &crate::options(&crate::ALL_PARTS, &[]))
            .iter()
            .any(|request| matches!(request, SideRequest::Page(_))),
        is_requested
    );
}
