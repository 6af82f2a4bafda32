//! A single-page app that Vite built. Many frameworks build with Vite, so it is tried last.

use super::prelude::*;

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Vite",
    signs: &[Script("/assets/index-"), Script("/@vite/client")],
    public_folder: Some("public/"),
    guides: &[
        Guide {
            mends: &[SharedShell, InheritedTitle, InheritedAddress],
            words: "index.html is sent for every route. For each route that is shared, copy it to an index.html in a \
                folder of the route's name, give the copy its own tags, and list it in build.rollupOptions.input \
                in vite.config.js. Many routes call for a framework that prerenders.",
            pastes: &[
                Paste {
                    place: "vite.config.js, in build.rollupOptions.input",
                    syntax: JavaScript,
                    lines: &[(ALWAYS, r#""index.html", "@route@/index.html","#)],
                },
                Paste {
                    place: "the route's index.html, in <head>",
                    syntax: Markup,
                    lines: &[
                        (ALWAYS, "<title>@title@</title>"),
                        (ALWAYS, r#"<meta property="og:title" content="@title@">"#),
                        (ALWAYS, r#"<meta property="og:description" content="@description@">"#),
                        (ALWAYS, r#"<meta property="og:url" content="@site@/@route@/">"#),
                    ],
                },
            ],
            docs: "https://vite.dev/guide/build#multi-page-app",
        },
        Guide {
            mends: &[
                NoSiteAddress,
                RelativeImage,
                NoImage,
                NoImageSize,
                NoTags,
                MissingTag,
                TagsInBrowser,
                Locale,
                StarterText,
            ],
            words: "write the tags in the <head> of index.html, beside vite.config.js, with every address in full. \
                All routes then share that card, so write og:url only if the app has one route.",
            pastes: &[Paste {
                place: "index.html, in <head>",
                syntax: Markup,
                lines: &[
                    (TITLE, r#"<meta property="og:title" content="@title@">"#),
                    (OG_DESCRIPTION, r#"<meta property="og:description" content="@description@">"#),
                    (META_DESCRIPTION, r#"<meta name="description" content="@description@">"#),
                    (IMAGE, r#"<meta property="og:image" content="@image_url@">"#),
                    (SIZE, r#"<meta property="og:image:width" content="@width@">"#),
                    (SIZE, r#"<meta property="og:image:height" content="@height@">"#),
                    (CARD, r#"<meta name="twitter:card" content="summary_large_image">"#),
                    (LOCALE, r#"<meta property="og:locale" content="@locale@">"#),
                ],
            }],
            docs: "https://vite.dev/guide/#index-html-and-project-root",
        },
    ],
};
