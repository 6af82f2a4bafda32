//! Shopify.

use super::prelude::*;

const PAGE_IMAGE: &str = "https://shopify.dev/docs/api/liquid/objects/page_image";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Shopify",
    signs: &[
        Meta("shopify-digital-wallet"),
        Meta("shopify-checkout-api-token"),
        Asset("/cdn/shop/t/"),
        Asset("//cdn.shopify.com/s/files/"),
    ],
    public_folder: None,
    guides: &[
        Guide {
            mends: &[NoImage],
            words: "upload a Social sharing image under Online Store, Preferences. A product's, collection's or \
                post's featured image comes before that.",
            pastes: &[],
            docs: PAGE_IMAGE,
        },
        Guide {
            mends: &[
                NoSiteAddress,
                RelativeImage,
                NoImageSize,
                NoTags,
                MissingTag,
                InheritedTitle,
                InheritedAddress,
                Locale,
            ],
            words: "the tags are in the theme's snippets/meta-tags.liquid, under Online Store, Themes, Edit code. \
                Their host is the primary one under Settings, Domains.",
            pastes: &[Paste {
                place: "snippets/meta-tags.liquid",
                syntax: Markup,
                lines: &[
                    (TITLE, r#"<meta property="og:title" content="{{ page_title | escape }}">"#),
                    (
                        OG_DESCRIPTION,
                        r#"<meta property="og:description" content="{{ page_description | default: shop.description | escape }}">"#,
                    ),
                    (
                        META_DESCRIPTION,
                        r#"<meta name="description" content="{{ page_description | default: shop.description | escape }}">"#,
                    ),
                    (URL, r#"<meta property="og:url" content="{{ canonical_url }}">"#),
                    (
                        IMAGE,
                        r#"{% if page_image %}<meta property="og:image" content="https:{{ page_image | image_url: width: page_image.width }}">{% endif %}"#,
                    ),
                    (
                        SIZE,
                        r#"{% if page_image %}<meta property="og:image:width" content="{{ page_image.width }}">{% endif %}"#,
                    ),
                    (
                        SIZE,
                        r#"{% if page_image %}<meta property="og:image:height" content="{{ page_image.height }}">{% endif %}"#,
                    ),
                    (CARD, r#"<meta name="twitter:card" content="summary_large_image">"#),
                    (LOCALE, r#"<meta property="og:locale" content="@locale@">"#),
                ],
            }],
            docs: PAGE_IMAGE,
        },
        Guide {
            mends: &[StarterText],
            words: "set the home page's title and meta description under Online Store, Preferences.",
            pastes: &[],
            docs: "https://shopify.dev/docs/storefronts/themes/seo/metadata",
        },
    ],
};
