//! Gatsby.

use super::prelude::*;

const HEAD: &str = "https://www.gatsbyjs.com/docs/reference/built-in-components/gatsby-head/";

const TAGS: Paste = Paste {
    place: "each page's file in src/pages, in export const Head = ({ location }) => <>…</>",
    syntax: Jsx,
    lines: &[
        (TITLE, r#"<meta property="og:title" content="@title@" />"#),
        (OG_DESCRIPTION, r#"<meta property="og:description" content="@description@" />"#),
        (META_DESCRIPTION, r#"<meta name="description" content="@description@" />"#),
        (URL, r#"<meta property="og:url" content={"@origin@" + location.pathname} />"#),
        (IMAGE, r#"<meta property="og:image" content="@image_url@" />"#),
        (SIZE, r#"<meta property="og:image:width" content="@width@" />"#),
        (SIZE, r#"<meta property="og:image:height" content="@height@" />"#),
        (CARD, r#"<meta name="twitter:card" content="summary_large_image" />"#),
        (LOCALE, r#"<meta property="og:locale" content="@locale@" />"#),
    ],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Gatsby",
    signs: &[Generator("Gatsby"), Marker("___gatsby")],
    public_folder: Some("static/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress],
            words: "set siteMetadata.siteUrl in gatsby-config.js, and build the addresses in the Head export from \
                that, or write them in full.",
            pastes: &[Paste {
                place: "gatsby-config.js, in siteMetadata",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"siteUrl: "@origin@","#)],
            }],
            docs: "https://www.gatsbyjs.com/docs/reference/config-files/gatsby-config/#sitemetadata",
        },
        Guide {
            mends: FAULTS_OF_TAGS,
            words: "write the tags in the Head that each page and template exports, or in the component that those \
                share, often src/components/seo.js.",
            pastes: &[TAGS],
            docs: HEAD,
        },
        Guide {
            mends: &[TagsInBrowser, SharedShell],
            words: "export a Head from each page and template, in place of react-helmet or an effect. A client-only \
                route needs a page of its own, from createPage.",
            pastes: &[TAGS],
            docs: HEAD,
        },
    ],
};
