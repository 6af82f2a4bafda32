//! Generates docs/platform-rules.md from the definitions. `INSTA_UPDATE=always` rewrites it.

use urlmeta_model::Grade;
use urlmeta_model::platforms::rules::*;
use urlmeta_model::platforms::{ALL, weight};

const INTRODUCTION: &str = "# Platform rules

This page is generated from the definitions in `crates/model/src/platforms/definitions`. [Platforms](platforms.md)
explains the grades and costs. KB and MB are decimal here.
";

fn link(Cite(grade, url): Cite) -> String {
    format!("[{grade}]({url})")
}

fn order(Order(looks, _): &Order) -> String {
    let look = |look: &Look| match *look {
        Look::Meta(key) => format!("`{key}`"),
        Look::Earliest(keys) => format!("the earliest of `{}`", keys.join("`, `")),
        Look::TitleElement => "`<title>`".into(),
        Look::PlainPair => "`<title>` and `description` as a pair, where there is no Open Graph or Twitter text".into(),
        Look::Oembed(member) => format!("oEmbed `{member}`"),
        Look::SizedOembedThumbnail => "an oEmbed thumbnail with both dimensions".into(),
        Look::JsonLd(property, types) => format!("`{property}` of a top-level JSON-LD {}", types.join(" or ")),
        Look::JsonLdImage => "the JSON-LD image".into(),
        Look::Address => "the URL".into(),
    };
    if looks.is_empty() { "Not shown".into() } else { looks.iter().map(look).collect::<Vec<_>>().join("; then ") }
}

fn layout(layout: Layout) -> String {
    match layout {
        Layout::Always(card) => format!("Always {card}"),
        Layout::LargeFrom { width, height } => format!("Large from {}", size(width, height)),
        Layout::LargeIfWide => "Large if wider than tall, or a video".into(),
        Layout::ByTwitterCard => "Large if the last `twitter:card` is `summary_large_image`".into(),
        Layout::ByTwitterCardOrGallery => self::layout(Layout::ByTwitterCard) + ", or with several `og:image`",
    }
}

fn size(width: u32, height: u32) -> String {
    if height == 0 { format!("{width} px wide") } else { format!("{width} × {height}") }
}

fn limit(limit: Limit) -> String {
    let length = |length| match length {
        Length::Chars(most) => format!("{most} characters"),
        Length::Bytes(most) => format!("{most} bytes"),
        Length::Width(most, font) => format!("{most} px of Arial {font}"),
    };
    match limit {
        Limit::TagsWithin(bytes) => format!("Tags within the first {}", weight(bytes)),
        Limit::TagsInHead => "Tags inside `<head>`".into(),
        Limit::RedirectsAtMost(most) => format!("At most {most} redirects"),
        Limit::PlainHtmlWith200 => "Status 200 and `text/html`".into(),
        Limit::PageNotADownload => "Page not served as a download".into(),
        Limit::Indexable => "No `noindex`".into(),
        Limit::HasTag(key) => format!("Has `{key}`"),
        Limit::TagCharsAtMost(key, most) => format!("`{key}` at most {most} characters"),
        Limit::Cut(text, most) => format!("{text:?} is cut at {}", length(most)),
        Limit::Fits(text, most) => format!("{text:?} fits in about {}", length(most)),
        Limit::ImageAbsolute => "Image address absolute".into(),
        Limit::ImageAbsoluteOrFromRoot => "Image address absolute or from `/`".into(),
        Limit::ImageAddressAtMost(most) => format!("Image address at most {most} characters"),
        Limit::ImageSizeDeclared => "Image width and height declared".into(),
        Limit::ImageNotADownload => "Image not served as a download".into(),
        Limit::ImageServedAsImage => "Image served as `image/*`".into(),
        Limit::ImageBytesAtMost(most) => format!("Image at most {}", weight(most)),
        Limit::ImageBytesUnder(bound) => format!("Image under {}", weight(bound)),
        Limit::FormatIn(formats) => format!("Image is one of {}", formats.join(", ")),
        Limit::FormatNot(format) => format!("Image is not {format}"),
        Limit::SizeAtLeast(width, height) => format!("Image at least {}", size(width, height)),
        Limit::SizeAtLeastOn(card, width, height) => format!("Image at least {} on a {card} card", size(width, height)),
        Limit::SizeAtMost(width, height) => format!("Image at most {}", size(width, height)),
        Limit::PixelsAtMost(most) => format!("Image at most {most} pixels"),
        Limit::GifPixelsAtMost(most) => format!("A GIF at most {most} pixels"),
        Limit::WiderAtMost(times) => format!("Image no wider than {times}:1"),
        Limit::TallerAtMost(times) => format!("Image no taller than 1:{times}"),
        Limit::CropOn(card, ratio) => {
            format!("A {card} card's {}:1 crop hides at most a fifth", f64::from(ratio) / 100.0)
        }
    }
}

fn section(platform: &Platform) -> String {
    let mut text = format!(
        "\n## {}\n\n`{}`, checked on {}. {}\n\n",
        platform.name,
        platform.id,
        platform.checked,
        platform.unknown.join(" ")
    );
    text += "| Topic | Rule | Source |\n|---|---|---|\n";
    let mut row = |topic: &str, rule: String, source: Cite| {
        assert!(source.1.starts_with("https://"), "{topic} on {} has no source", platform.id);
        text += &format!("| {topic} | {rule} | {} |\n", link(source));
    };
    for (topic, part) in
        [("Title", &platform.title), ("Description", &platform.description), ("Image", &platform.image)]
    {
        row(topic, order(part), part.1);
    }
    row("Layout", layout(platform.layout.0), platform.layout.1);
    for &(quirk, source) in platform.quirks {
        let rule = match quirk {
            Quirk::StrictKeys => "Keys are case-sensitive, and a tag's `name` hides its `property`",
            Quirk::OembedReplacesTags => "An oEmbed document replaces every tag, unless its type is `rich`",
            Quirk::ThemeColor => "The last `theme-color` is the accent, if it has 6 or 8 hex digits",
            Quirk::SnippetControls => "Obeys `nosnippet`, `max-snippet` and `max-image-preview`",
        };
        row("Reading", rule.into(), source);
    }
    for check in platform.checks {
        assert!(check.source.0 != Grade::Reported || check.cost == Cost::Nothing, "a report can only warn");
        let cost = match check.cost {
            Cost::Card => "Costs the card",
            Cost::Picture => "Costs the picture",
            Cost::Tags => "Costs the tags",
            Cost::Nothing => "Warns",
        };
        row(cost, limit(check.limit), check.source);
    }
    let crawler = &platform.crawler;
    row("Crawler", format!("`{}`", crawler.user_agent.0), crawler.user_agent.1);
    crawler.range.into_iter().for_each(|(last, source)| row("Range", format!("`bytes=0-{last}`"), source));
    crawler
        .robots_token
        .into_iter()
        .for_each(|(token, source)| row("robots.txt", format!("Obeyed as `{token}`"), source));
    row("Refresh", platform.refresh.0.into(), platform.refresh.1);
    text
}

#[test]
fn the_manual_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/platform-rules.md");
    let expected = ALL.iter().fold(INTRODUCTION.to_owned(), |text, platform| text + &section(platform));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "run this test with INSTA_UPDATE=always");
}
