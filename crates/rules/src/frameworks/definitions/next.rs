//! Next.js with the App Router.

use super::prelude::*;

const METADATA: &str = "https://nextjs.org/docs/app/api-reference/functions/generate-metadata";

const OPEN_GRAPH: Paste = Paste {
    place: "app/layout.tsx, in metadata",
    syntax: JavaScript,
    lines: &[
        (ALWAYS, r#"metadataBase: new URL("@site@/"),"#),
        (META_DESCRIPTION, r#"description: "@description@","#),
        (ALWAYS, "openGraph: {"),
        (ALWAYS, r#"  url: "./","#),
        (ALWAYS, "  images: [{"),
        (ALWAYS, r#"    url: "@image@","#),
        (ALWAYS, "    width: @width@, height: @height@,"),
        (ALWAYS, "  }],"),
        (LOCALE, r#"  locale: "@locale@","#),
        (ALWAYS, "},"),
        (CARD, r#"twitter: { card: "summary_large_image" },"#),
        (URL, r#"alternates: { canonical: "./" },"#),
    ],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Next.js",
    signs: &[Marker("__next_f"), Asset("/_next/static/")],
    public_folder: Some("public/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress, RelativeImage],
            words: "set metadataBase in the metadata of app/layout.tsx. Every relative address in metadata is \
                completed with it.",
            pastes: &[Paste {
                place: "app/layout.tsx, in metadata",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"metadataBase: new URL("@site@/"),"#)],
            }],
            docs: "https://nextjs.org/docs/app/api-reference/functions/generate-metadata#metadatabase",
        },
        Guide {
            mends: &[InheritedTitle],
            words: "take title and description out of openGraph and twitter in app/layout.tsx, as every page \
                inherits them. Next.js then shares the title and description of each page's own metadata.",
            pastes: &[OPEN_GRAPH],
            docs: METADATA,
        },
        Guide {
            mends: &[InheritedAddress],
            words: "write \"./\" in openGraph.url and alternates.canonical in app/layout.tsx. That is each page's \
                own path, while \"/\" is the home page for all.",
            pastes: &[OPEN_GRAPH],
            docs: METADATA,
        },
        Guide {
            mends: &[NoImage, NoImageSize, NoTags, MissingTag, Locale],
            words: "set openGraph in the metadata of app/layout.tsx. It takes its texts from each page's title and \
                description. A page's own openGraph replaces the layout's whole, so it must repeat these.",
            pastes: &[OPEN_GRAPH],
            docs: METADATA,
        },
        Guide {
            mends: &[TagsInBrowser, SharedShell],
            words: "export metadata from app/layout.tsx and from each page.tsx. Only a file without \"use client\" \
                can, so give a client page a layout.tsx of its own.",
            pastes: &[OPEN_GRAPH],
            docs: METADATA,
        },
        Guide {
            mends: &[StreamedTags],
            words: "generateMetadata sends its tags after the head, except to the crawlers that htmlLimitedBots \
                matches. Set that in next.config.ts to match all.",
            pastes: &[Paste {
                place: "next.config.ts, in the config",
                syntax: JavaScript,
                lines: &[(ALWAYS, "htmlLimitedBots: /.*/,")],
            }],
            docs: "https://nextjs.org/docs/app/api-reference/config/next-config-js/htmlLimitedBots",
        },
        Guide {
            mends: &[StarterText],
            words: "the starter's title and description are in the metadata of app/layout.tsx.",
            pastes: &[Paste {
                place: "app/layout.tsx, in metadata",
                syntax: JavaScript,
                lines: &[(TITLE, r#"title: "@title@","#), (DESCRIPTION, r#"description: "@description@","#)],
            }],
            docs: METADATA,
        },
    ],
};
