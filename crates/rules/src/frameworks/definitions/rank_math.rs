//! WordPress with Rank Math.

use super::prelude::*;
use super::wordpress::{GENERAL, SITE_ADDRESS, SITE_TEXTS};

const TAGS: &str = "https://rankmath.com/kb/open-graph-meta-tags/";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "WordPress with Rank Math",
    signs: &[Marker("rank-math-schema")],
    public_folder: None,
    guides: &[
        SITE_ADDRESS,
        Guide {
            mends: &[RelativeImage, NoImage, NoImageSize],
            words: "choose an OpenGraph Thumbnail from the media library, under Rank Math SEO, Titles & Meta, Global \
                Meta. A post's featured image, or the one in its Social tab, comes before that.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[NoTags, MissingTag],
            words: "write each post's description with Edit Snippet in its Rank Math panel, and set Twitter Card \
                Type under Rank Math SEO, Titles & Meta, Global Meta.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[InheritedTitle, InheritedAddress],
            words: "look at the post's Rank Math panel: the title is in the Social tab, and Canonical URL under \
                Advanced. Empty fields give the post's own. Remove any og: tags from the theme's header.php.",
            pastes: &[],
            docs: TAGS,
        },
        Guide {
            mends: &[Locale],
            words: "set Site Language under Settings, General, or give the locale to the \
                rank_math/opengraph/facebook/og_locale filter in the theme's functions.php.",
            pastes: &[Paste {
                place: "the theme's functions.php",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"add_filter( "rank_math/opengraph/facebook/og_locale", fn() => "@locale@" );"#)],
            }],
            docs: GENERAL,
        },
        SITE_TEXTS,
    ],
};
