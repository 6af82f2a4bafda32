//! What a tag's record says of how it is written.

use urlmeta_extract::{Depth, Document, Html, places};
use urlmeta_model::Decoder;

fn read(body: &[u8]) -> Document {
    let url = "https://example.com/".parse().unwrap();
    let page = Html { body, url: &url, charset: Some("windows-1252"), is_xml: false };
    let mut document = urlmeta_extract::read(page, Depth::Details);
    document.add_readings(page, &[Decoder::Browser, Decoder::MetaCharset]);
    document
}

#[test]
fn a_tag_has_its_quotes_white_space_and_surroundings() {
    let html = "<noscript><meta property=og:title name=og:title content=' Low  tide'></noscript>\
                <meta property=\"og:url\" value=\"/a\">";
    let [title, url] = read(html.as_bytes()).tags.try_into().unwrap();
    assert!(title.in_noscript && title.is_named_twice && title.is_unquoted && title.has_content());
    assert_eq!((title.value.as_str(), title.uncleaned.as_deref()), ("Low tide", Some(" Low  tide")));
    let markup = &html[title.span()];
    assert_eq!(&markup[places::value_in(markup, &title).unwrap()], "' Low  tide'");

    assert!(!url.in_noscript && !url.is_named_twice && !url.is_unquoted && url.value.is_empty());
    let by_value = url.by_value_attribute.as_ref().unwrap();
    assert_eq!((by_value.value.as_str(), by_value.span()), ("/a", url.span()));
}

#[test]
fn each_encoding_has_its_own_titles_and_the_same_places() {
    let html = b"<!-- \xe4 --><title>K\xf6ln</title><p><svg><title/> <title>Map</title></svg>";
    let document = read(html);
    let [in_browser, in_utf8] = document.readings.as_slice() else { panic!("two encodings were asked for") };
    assert_eq!([&in_browser.all_titles, &in_utf8.all_titles], ["KölnMap", "K\u{fffd}lnMap"]);
    assert_eq!([in_browser.head_end, in_utf8.head_end], [Some(29), Some(29)]);
    assert_eq!((in_browser.spellings.len(), in_utf8.spellings[0].offset), (0, document.tags[0].offset));
}
