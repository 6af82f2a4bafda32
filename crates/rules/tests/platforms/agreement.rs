//! Fields and verdicts agree on what a page declares, however its tags are written.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use urlmeta_extract::{Depth, Html};
use urlmeta_model::{Field, Include, Options, Page, Source};
use urlmeta_rules::platforms::edit::Edits;
use urlmeta_rules::platforms::judge_all;
use urlmeta_rules::{Delivery, Document, Evidence};

const ATTRIBUTES: &[&str] = &["property", "name", "itemprop", "http-equiv", "data-key"];
const KEYS: &[&str] =
    &["og:title", "OG:Title", " og:title ", "og:description", "og:title og:description", "og:image", "OG:IMAGE"];
const VALUES: &[&str] = &["", " ", "tides", "two  words", "/a.png", "https://example.com/b.png", "javascript:1"];

fn read(head: &str) -> Page {
    let url = "https://example.com/notes/".parse().unwrap();
    let html = Html { body: head.as_bytes(), url: &url, charset: None, is_xml: false };
    let delivery = Delivery { status: 200, ..Delivery::default() };
    let document = Document::new(urlmeta_extract::read(html, Depth::Details), delivery);
    let mut options = Options::default();
    options.include = Include::ALL.to_vec();
    urlmeta_rules::report(document, Evidence::default(), &options)
}

fn meta() -> impl Strategy<Value = String> {
    (select(ATTRIBUTES), select(KEYS), select(VALUES))
        .prop_map(|(attribute, key, value)| format!("<meta {attribute}=\"{key}\" content=\"{value}\">"))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// Facebook takes each part from its Open Graph tag first, as the fields do.
    #[test]
    fn a_field_is_from_open_graph_exactly_when_facebooks_part_is(metas in prop::collection::vec(meta(), 0..10)) {
        let page = read(&format!("<title>Plain</title>{}", metas.concat()));
        let verdict = &page.platforms.as_ref().unwrap()["facebook"];
        let parts =
            [(Field::Title, &verdict.title), (Field::Description, &verdict.description), (Field::Image, &verdict.image)];
        for (field, shown) in parts {
            let is_from_open_graph = verdict.tags.get(field.as_str()) == Some(&format!("og:{field}"));
            prop_assert_eq!(page.sources.get(field) == Some(Source::Og), is_from_open_graph, "{}", field);
            if is_from_open_graph {
                prop_assert_eq!(page.metadata.text(field), shown.as_str());
            }
        }
    }
}

#[test]
fn microdata_is_no_meta_description_before_or_after_an_edit() {
    let page =
        read("<meta property=og:title content=Old><title>Notes</title><meta itemprop=description content=Tides>");
    assert_eq!(page.platforms.unwrap()["google"].description, "");

    let edits = Edits { title: Some("New".into()), description: Some("Quays".into()), image: None };
    let verdicts = judge_all(&edits.apply(&page.details.unwrap()));
    assert_eq!(verdicts["facebook"].title, "New");
    assert_eq!(verdicts["google"].description, "");
}
