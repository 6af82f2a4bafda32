//! Pages built to exhaust a parser. Each must still give the tag at its end.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use crate::{json_ld, meta, read};

fn filled(piece: &str) -> String {
    piece.repeat(1_500_000 / piece.len())
}

#[rstest]
#[case::nesting(filled("<div>"))]
#[case::unmatched_end_tags("<span>".repeat(500) + &filled("</b>"))]
#[case::nested_svg(filled("<svg>"))]
#[case::attributes(format!("<p {}>", (0..150_000).map(|number| format!("a{number}=1 ")).collect::<String>()))]
#[case::one_long_name(format!("<{}>", filled("x")))]
#[case::one_long_value(format!("<meta name=keywords content='{}'>", filled("\"")))]
#[case::one_long_script(format!("<script>{}</script>", filled("a<b;")))]
#[case::unknown_metas(filled("<meta name=x content=y>"))]
#[case::known_metas(filled("<meta name=author content=1>"))]
#[case::microdata(filled("<b itemprop=author itemscope>x"))]
#[case::bylines(filled("<p class=author>By <time>1 May</time> 2024 <h2>x</h2>"))]
#[case::ampersands(meta("og:title", &filled("&amp;a")))]
#[case::deep_json(json_ld(&filled("[")))]
#[case::wide_json(json_ld(&format!("[{}0]", filled(r#"{"name":0},"#))))]
#[case::cyclic_json(json_ld(
    r#"{"@id": "a", "@type": "WebPage", "mainEntity": {"@id": "a"}, "author": "a", "image": {"@id": "a"}}"#
))]
fn the_tag_at_the_end_is_found(#[case] html: String) {
    assert_eq!(read(html + &meta("og:description", "At the bottom")).metadata.description, "At the bottom");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `read` fails on a panic, which is what slicing inside a character would cause.
    #[test]
    fn odd_text_gives_clean_values(text in "([0-9]{1,8}|[-./:,;&#() T\n\u{1b}]|İ|ß|港|é|By |von |May|März|GMT|<b>|</b>|<h1>|<p>){0,30}") {
        let wrappers = [meta("date", &text), meta("author", &text), json_ld(&text), format!("<p class='author date'>{text}")];
        for html in wrappers {
            let fields = read(html).metadata;
            prop_assert!(!(fields.author + &fields.title).contains(char::is_control));
            prop_assert!(fields.published_at.is_empty() || fields.published_at[..10].parse::<jiff::civil::Date>().is_ok());
        }
    }
}
