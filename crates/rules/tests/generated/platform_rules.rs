//! Writes docs/platform-rules.md from the platforms' definitions.

use urlmeta_rules::platforms::limits::*;
use urlmeta_rules::platforms::spec::*;
use urlmeta_rules::platforms::{ALL, weight};

const INTRODUCTION: &str = "# Platform rules

This page is generated from the definitions in `crates/rules/src/platforms/definitions`. [Platforms](platforms.md)
explains the grades and costs. KB and MB are decimal here.
";

fn link(Reference { grade, url }: Reference) -> String {
    format!("[{grade}]({url})")
}

fn order(order: &Order) -> String {
    let describe = |lookup: &Lookup| match *lookup {
        Lookup::Meta(key) => format!("`{key}`"),
        Lookup::Earliest(keys) => format!("the earliest of `{}`", keys.join("`, `")),
        Lookup::TitleElement => "`<title>`".into(),
        Lookup::PlainPair => {
            "`<title>` and `description` as a pair, where there is no Open Graph or Twitter text".into()
        }
        Lookup::Oembed(member) => format!("oEmbed `{member}`"),
        Lookup::SizedOembedThumbnail => "an oEmbed thumbnail with both dimensions".into(),
        Lookup::JsonLd(property, types) => format!("`{property}` of a top-level JSON-LD {}", types.join(" or ")),
        Lookup::JsonLdImage => "the JSON-LD image".into(),
        Lookup::Address => "the URL".into(),
    };
    if order.lookups.is_empty() {
        "Not shown".into()
    } else {
        order.lookups.iter().map(describe).collect::<Vec<_>>().join("; then ")
    }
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

fn page_limit(limit: PageLimit) -> String {
    let length = |length| match length {
        Length::Chars(most) => format!("{most} characters"),
        Length::Bytes(most) => format!("{most} bytes"),
        Length::Width(most, font) => format!("{most} px of Arial {font}"),
    };
    match limit {
        PageLimit::TagsWithin(bytes) => format!("Tags within the first {}", weight(bytes)),
        PageLimit::TagsInHead => "Tags inside `<head>`".into(),
        PageLimit::RedirectsAtMost(most) => format!("At most {most} redirects"),
        PageLimit::PlainHtmlWith200 => "Status 200 and `text/html`".into(),
        PageLimit::PageNotADownload => "Page not served as a download".into(),
        PageLimit::Indexable => "No `noindex`".into(),
        PageLimit::HasTag(key) => format!("Has `{key}`"),
        PageLimit::TagCharsAtMost(key, most) => format!("`{key}` at most {most} characters"),
        PageLimit::Cut(text, most) => format!("{text:?} is cut at {}", length(most)),
        PageLimit::Fits(text, most) => format!("{text:?} fits in about {}", length(most)),
    }
}

fn image_limit(limit: ImageLimit) -> String {
    match limit {
        ImageLimit::ImageAbsolute => "Image address absolute".into(),
        ImageLimit::ImageAbsoluteOrFromRoot => "Image address absolute or from `/`".into(),
        ImageLimit::ImageAddressAtMost(most) => format!("Image address at most {most} characters"),
        ImageLimit::ImageSizeDeclared => "Image width and height declared".into(),
        ImageLimit::ImageNotADownload => "Image not served as a download".into(),
        ImageLimit::ImageServedAsImage => "Image served as `image/*`".into(),
        ImageLimit::ImageBytesAtMost(most) => format!("Image at most {}", weight(most)),
        ImageLimit::ImageBytesUnder(bound) => format!("Image under {}", weight(bound)),
        ImageLimit::FormatIn(formats) => {
            format!("Image is one of {}", formats.iter().map(|format| format.as_str()).collect::<Vec<_>>().join(", "))
        }
        ImageLimit::FormatNot(format) => format!("Image is not {}", format.as_str()),
        ImageLimit::SizeAtLeast(width, height) => format!("Image at least {}", size(width, height)),
        ImageLimit::SizeAtLeastOn(card, width, height) => {
            format!("Image at least {} on a {card} card", size(width, height))
        }
        ImageLimit::SizeAtMost(width, height) => format!("Image at most {}", size(width, height)),
        ImageLimit::PixelsAtMost(most) => format!("Image at most {most} pixels"),
        ImageLimit::GifPixelsAtMost(most) => format!("A GIF at most {most} pixels"),
        ImageLimit::WiderAtMost(times) => format!("Image no wider than {times}:1"),
        ImageLimit::TallerAtMost(times) => format!("Image no taller than 1:{times}"),
        ImageLimit::CropOn(card, ratio) => {
            format!("A {card} card's {}:1 crop hides at most a fifth", f64::from(ratio) / 100.0)
        }
    }
}

fn cost<Limit>(check: &Check<Limit>) -> &'static str {
    assert!(check.source.is_authoritative() || check.cost == Cost::Nothing, "a report can only warn");
    match check.cost {
        Cost::Card => "Costs the card",
        Cost::Picture => "Costs the picture",
        Cost::Tags => "Costs the tags",
        Cost::Nothing => "Warns",
    }
}

fn section(platform: &Platform) -> String {
    let mut text = format!(
        "\n## {}\n\n`{}`, checked on {}. {}\n\n",
        platform.name,
        platform.id,
        platform.checked,
        platform.notes.join(" ")
    );
    text += "| Topic | Rule | Source |\n|---|---|---|\n";
    let mut row = |topic: &str, rule: String, source: Reference| {
        assert!(source.url.starts_with("https://"), "{topic} on {} has no source", platform.id);
        text += &format!("| {topic} | {rule} | {} |\n", link(source));
    };
    for (topic, part) in
        [("Title", &platform.title), ("Description", &platform.description), ("Image", &platform.image)]
    {
        row(topic, order(part), part.source);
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
    for check in platform.page_checks {
        row(cost(check), page_limit(check.limit), check.source);
    }
    for check in platform.image_checks {
        row(cost(check), image_limit(check.limit), check.source);
    }
    let crawler = &platform.crawler;
    row("Crawler", format!("`{}`", crawler.user_agent.0), crawler.user_agent.1);
    if let Some((last, source)) = crawler.range {
        row("Range", format!("`bytes=0-{last}`"), source);
    }
    if let Some((token, source)) = crawler.robots_token {
        row("robots.txt", format!("Obeyed as `{token}`"), source);
    }
    row("Refresh", platform.refresh.0.into(), platform.refresh.1);
    text
}

pub fn page() -> String {
    let sections: String = ALL.iter().map(|platform| section(platform)).collect();
    format!("{INTRODUCTION}{sections}")
}
