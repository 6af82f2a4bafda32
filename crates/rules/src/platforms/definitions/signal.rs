use super::prelude::*;

const DESKTOP: Reference = source_code(
    "https://github.com/signalapp/Signal-Desktop/blob/240e165f41d7f0fead2ba556b9bcb439bb50ecd3/ts/linkPreviews/linkPreviewFetch.preload.ts",
);
const SIZE: Reference = source_code(
    "https://github.com/signalapp/Signal-Desktop/blob/3bdd7e2c38a3fc336503bd80e6d7562d994ce92b/ts/linkPreviews/shouldUseFullSizeLinkPreviewImage.std.ts",
);
const ANDROID: Reference = source_code(
    "https://github.com/signalapp/Signal-Android/blob/057231b9c3d49340fbeae520dc15606fb6f26915/app/src/main/java/org/thoughtcrime/securesms/linkpreview/LinkPreviewUtil.java",
);
const ANDROID_FETCH: Reference = source_code(
    "https://github.com/signalapp/Signal-Android/blob/8f4d64d37afa9f93c6c01a63d8f5cbc9f9fe14f7/app/src/main/java/org/thoughtcrime/securesms/linkpreview/LinkPreviewRepository.java",
);

pub(super) const PLATFORM: Platform = Platform {
    id: "signal",
    name: "Signal",
    checked: "2026-12-25",
    crawler: Crawler {
        user_agent: ("WhatsApp/2", DESKTOP),
        headers: &[("accept", "text/html,application/xhtml+xml", DESKTOP)],
        range: None,
        robots_token: None,
        is_verified_by_address: false,
    },
    quirks: &[
        (Quirk::Decodes(Decoder::Browser), DESKTOP),
        (Quirk::ResolvesAgainstPage, DESKTOP),
        (Quirk::Player(ANY_PLAYER, "Signal does not read video tags, and shows the still picture."), DESKTOP),
    ],
    title: order(&[Exact(Property, First, "og:title"), TitleElement], DESKTOP),
    description: order(&[Exact(Property, First, "og:description"), Exact(Name, First, "description")], DESKTOP),
    image: order(
        &[
            Exact(Property, First, "og:image"),
            Exact(Property, First, "og:image:url"),
            Link("apple-touch-icon"),
            Link("apple-touch-icon-precomposed"),
            Link("shortcut icon"),
            Link("icon"),
        ],
        DESKTOP,
    ),
    site_name: &[],
    requires: Requirement::Title,
    layout: (Layout::LargeUnlessSquare { least_side: 200 }, SIZE),
    page_checks: &[
        loses_card(HttpsOnly, ANDROID),
        loses_card(RedirectsAtMost(19), DESKTOP),
        loses_card(PlainHtml, DESKTOP),
        loses_card(HasContentType, DESKTOP),
        loses_card(PageNotADownload, DESKTOP),
        loses_tags(TagsWithin(1000 * KIB), DESKTOP),
        warns(TagsInDoubleQuotes, ANDROID),
    ],
    image_checks: &[
        loses_picture(ImageOverHttps, ANDROID_FETCH),
        loses_picture(ImageBytesAtMost(MIB), DESKTOP),
        loses_picture(FormatIn(&[Jpeg, Png, Gif, WebP, Ico]), DESKTOP),
        loses_picture(ImageServedAs(&["image/jpeg", "image/png", "image/gif", "image/webp", "image/x-icon"]), DESKTOP),
        loses_picture(ImageHasLength, DESKTOP),
    ],
    files: &[
        (FileKind::Image, FilePreview::NamedPicture, DESKTOP),
        (FileKind::Video, FilePreview::BareLink, DESKTOP),
        (FileKind::Audio, FilePreview::BareLink, DESKTOP),
        (FileKind::Other, FilePreview::BareLink, DESKTOP),
    ],
    refresh: ("Paste the link again: the sender's device fetches it anew.", ANDROID_FETCH),
    notes: &[
        "This is Signal Desktop's card. Android takes the last of two tags and no meta description, and iOS was not read.",
        "Some versions of Signal Desktop take an image without a Content-Length.",
    ],
};
