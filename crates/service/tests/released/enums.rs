//! The enums with names on the wire: their variants, names, order and `as` values.

use std::fmt::Display;
use std::hash::Hash;

use serde_json::json;
use urlmeta_model::{
    Card, Element, ErrorCode, Field, FieldStatus, Grade, Importance, Include, Level, PlatformRule, RequestErrorCode,
    Rule, Source,
};

use crate::traits::assert_wire;

fn assert_named<T: Copy + Ord + Hash + Display>(value: T, name: &str) {
    assert_eq!(value.to_string(), name);
    assert_eq!(format!("{value:<30}"), format!("{name:<30}"));
}

/// The released variants come first in `ALL`, in order, with the same names and numbers.
macro_rules! assert_variants {
    ($name:ident { $($variant:ident = $text:literal,)+ }) => {
        let all: &'static [$name] = $name::ALL;
        let as_str: fn($name) -> &'static str = $name::as_str;
        let released = [$(($name::$variant, $text)),+];
        assert!(all.is_sorted());
        for (index, (variant, text)) in released.into_iter().enumerate() {
            assert_eq!(all[index], variant);
            assert_eq!(variant as usize, index);
            assert_eq!(as_str(variant), text);
            assert_named(variant, text);
            assert_wire(&variant, json!(text));
        }
    };
}

/// As `assert_variants`, and there are no others.
macro_rules! assert_exhaustive {
    ($name:ident { $($variant:ident = $text:literal,)+ }) => {
        assert_variants!($name { $($variant = $text,)+ });
        for value in $name::ALL {
            let text = match value {
                $($name::$variant => $text,)+
            };
            assert_eq!(value.as_str(), text);
        }
    };
}

#[test]
fn exhaustive_enums_have_exactly_their_released_variants() {
    assert_exhaustive!(FieldStatus {
        Published = "published",
        Inferred = "inferred",
        Missing = "missing",
    });
    assert_exhaustive!(Level {
        Error = "error",
        Warning = "warning",
    });
    assert_exhaustive!(Element {
        Meta = "meta",
        Link = "link",
        Title = "title",
        Script = "script",
    });
    assert_exhaustive!(ErrorCode {
        InvalidUrl = "INVALID_URL",
        UnsupportedProtocol = "UNSUPPORTED_PROTOCOL",
        BlockedPort = "BLOCKED_PORT",
        BlockedHost = "BLOCKED_HOST",
        DnsError = "DNS_ERROR",
        ConnectionRefused = "CONNECTION_REFUSED",
        Timeout = "TIMEOUT",
        TooManyRedirects = "TOO_MANY_REDIRECTS",
        HttpError = "HTTP_ERROR",
        UnsupportedContentType = "UNSUPPORTED_CONTENT_TYPE",
        ResponseTooLarge = "RESPONSE_TOO_LARGE",
        NetworkError = "NETWORK_ERROR",
    });
    assert_exhaustive!(RequestErrorCode {
        InvalidRequest = "INVALID_REQUEST",
        Forbidden = "FORBIDDEN",
        NotFound = "NOT_FOUND",
        MethodNotAllowed = "METHOD_NOT_ALLOWED",
        PayloadTooLarge = "PAYLOAD_TOO_LARGE",
        RateLimited = "RATE_LIMITED",
        InternalError = "INTERNAL_ERROR",
        Unavailable = "UNAVAILABLE",
    });
    assert_exhaustive!(Field {
        Title = "title",
        Description = "description",
        Image = "image",
        ImageAlt = "imageAlt",
        SiteName = "siteName",
        Favicon = "favicon",
        Type = "type",
        Author = "author",
        PublishedAt = "publishedAt",
        CanonicalUrl = "canonicalUrl",
        Locale = "locale",
        ThemeColor = "themeColor",
        Keywords = "keywords",
    });
    assert_exhaustive!(Source {
        Og = "og",
        Twitter = "twitter",
        JsonLd = "jsonld",
        Html = "html",
        Derived = "derived",
    });
    assert_exhaustive!(Importance {
        Essential = "essential",
        Recommended = "recommended",
        Optional = "optional",
    });
    assert_exhaustive!(Card {
        Large = "large",
        Small = "small",
        Text = "text",
        None = "none",
    });
    assert_exhaustive!(Grade {
        Vendor = "vendor",
        Source = "source",
        Reported = "reported",
    });
}

#[test]
fn open_enums_keep_their_released_variants() {
    assert_variants!(Rule {
        Noindex = "noindex",
        ImageBroken = "image-broken",
        JsonLdInvalid = "jsonld-invalid",
        ImageUnchecked = "image-unchecked",
        ImageRelative = "image-relative",
        ImageRatio = "image-ratio",
        ImageHeavy = "image-heavy",
        ImageInsecure = "image-insecure",
        DoubleEscaped = "double-escaped",
        DateUnreadable = "date-unreadable",
        MetaRefresh = "meta-refresh",
        PageTruncated = "page-truncated",
        BotChallenge = "bot-challenge",
        AppShell = "app-shell",
    });
    assert_variants!(Include {
        Platforms = "platforms",
        Details = "details",
        Fix = "fix",
    });
    assert_variants!(PlatformRule {
        TagMissing = "tag-missing",
        TagInvalid = "tag-invalid",
        TagsTooLate = "tags-too-late",
        OembedIncomplete = "oembed-incomplete",
        TitleCut = "title-cut",
        DescriptionCut = "description-cut",
        ImageBroken = "image-broken",
        ImageUnchecked = "image-unchecked",
        ImageRelative = "image-relative",
        ImageTooHeavy = "image-too-heavy",
        ImageTooSmall = "image-too-small",
        ImageTooLarge = "image-too-large",
        ImageFormat = "image-format",
        ImageRatio = "image-ratio",
        ImageSizeUndeclared = "image-size-undeclared",
        PageFormat = "page-format",
        RobotsBlocked = "robots-blocked",
        CrawlerRefused = "crawler-refused",
        CrawlerUnchecked = "crawler-unchecked",
        TooManyRedirects = "too-many-redirects",
    });
}

#[test]
fn enums_keep_their_methods_and_defaults() {
    let level: fn(Rule) -> Level = Rule::level;
    assert_eq!(level(Rule::ImageBroken), Level::Error);
    assert_eq!(level(Rule::ImageRatio), Level::Warning);

    let http_status: fn(RequestErrorCode) -> u16 = RequestErrorCode::http_status;
    let statuses: Vec<u16> = RequestErrorCode::ALL.iter().copied().map(http_status).collect();
    assert_eq!(statuses, [400, 403, 404, 405, 413, 429, 500, 503]);

    assert_eq!(Card::default(), Card::None);
    assert_eq!(Element::default(), Element::Meta);
}
