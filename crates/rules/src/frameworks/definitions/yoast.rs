//! WordPress with Yoast SEO.

use super::prelude::*;
use super::wordpress::{GENERAL, SITE_ADDRESS, SITE_TEXTS};

const TAGS: &str = "https://developer.yoast.com/features/opengraph/functional-specification/";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "WordPress with Yoast SEO",
    signs: &[Marker("yoast-schema-graph")],
    public_folder: None,
    guides: &[
        SITE_ADDRESS,
        Guide {
            mends: &[RelativeImage, NoImage, NoImageSize],
            words: "choose a Site image from the media library, under Yoast SEO, Settings, Site basics. A post's \
                featured image, or the one in the Social tab of its Yoast SEO box, comes before that. Yoast \
                knows the size of an image in the library.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[NoTags, MissingTag],
            words: "turn on Open Graph data and X card data under Yoast SEO, Settings, Site features. Write each \
                post's description in its Yoast SEO box.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[InheritedTitle, InheritedAddress],
            words: "look at the post's Yoast SEO box: the title is in the Social tab, and Canonical URL under \
                Advanced. Empty fields give the post's own. Remove any og: tags from the theme's header.php.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[Locale],
            words: "set Site Language under Settings, General, or give the locale to the wpseo_locale filter in the \
                theme's functions.php.",
            pastes: &[Paste {
                place: "the theme's functions.php",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"add_filter( "wpseo_locale", fn() => "@locale@" );"#)],
            }],
            docs: GENERAL,
        },
        SITE_TEXTS,
    ],
};
