//! Astro.

use super::prelude::*;

const LAYOUTS: &str = "https://docs.astro.build/en/basics/layouts/";

const SITE: Paste = Paste {
    place: "astro.config.mjs, in defineConfig",
    syntax: JavaScript,
    lines: &[(ADDRESSES, r#"site: "@origin@","#)],
};

const TAGS: Paste = Paste {
    place: "src/layouts/Layout.astro, in <head>",
    syntax: Markup,
    lines: &[
        (TITLE, r#"<meta property="og:title" content={Astro.props.title} />"#),
        (OG_DESCRIPTION, r#"<meta property="og:description" content={Astro.props.description} />"#),
        (META_DESCRIPTION, r#"<meta name="description" content={Astro.props.description} />"#),
        (URL, r#"<meta property="og:url" content={new URL(Astro.url.pathname, Astro.url)} />"#),
        (IMAGE, r#"<meta property="og:image" content={new URL("@image_path@", Astro.url)} />"#),
        (SIZE, r#"<meta property="og:image:width" content="@width@" />"#),
        (SIZE, r#"<meta property="og:image:height" content="@height@" />"#),
        (CARD, r#"<meta name="twitter:card" content="summary_large_image" />"#),
        (LOCALE, r#"<meta property="og:locale" content="@locale@" />"#),
    ],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Astro",
    signs: &[Generator("Astro"), Asset("/_astro/")],
    public_folder: Some("public/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress],
            words: "set site in astro.config.mjs. Astro.site and Astro.url are made from it.",
            pastes: &[Paste {
                place: "astro.config.mjs, in defineConfig",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"site: "@origin@","#)],
            }],
            docs: "https://docs.astro.build/en/reference/configuration-reference/#site",
        },
        Guide {
            mends: &[RelativeImage, NoImage, NoImageSize, NoTags, MissingTag, InheritedTitle, InheritedAddress, Locale],
            words: "write the tags in the <head> of your layout, such as src/layouts/Layout.astro or the blog \
                starter's src/components/BaseHead.astro, and pass it each page's title and description. \
                Addresses are completed with site from astro.config.mjs.",
            pastes: &[SITE, TAGS],
            docs: LAYOUTS,
        },
        Guide {
            mends: &[TagsInBrowser, SharedShell],
            words: "write the tags in the layout's <head>, and not in a client:only component. Give each route a \
                file in src/pages, or list the routes in getStaticPaths.",
            pastes: &[SITE, TAGS],
            docs: LAYOUTS,
        },
        Guide {
            mends: &[StarterText],
            words: "the blog starter's texts are SITE_TITLE and SITE_DESCRIPTION in src/consts.ts, and title and \
                description at the top of each page and post.",
            pastes: &[],
            docs: LAYOUTS,
        },
    ],
};
