//! VitePress.

use super::prelude::*;

pub(super) static FRAMEWORK: Framework = Framework {
    name: "VitePress",
    signs: &[Generator("VitePress"), Marker("__VP_")],
    public_folder: Some("public/"),
    guides: &[
        Guide {
            mends: &[
                NoSiteAddress,
                RelativeImage,
                NoImage,
                NoImageSize,
                NoTags,
                MissingTag,
                InheritedTitle,
                InheritedAddress,
                Locale,
            ],
            words: "write the tags with transformHead in .vitepress/config.mts, and take them out of head there, \
                which is the same on every page.",
            pastes: &[Paste {
                place: ".vitepress/config.mts, in defineConfig",
                syntax: JavaScript,
                lines: &[
                    (ALWAYS, "transformHead: ({ page, title, description }) => ["),
                    (ALWAYS, r#"  ["meta", { property: "og:title", content: title }],"#),
                    (ALWAYS, r#"  ["meta", { property: "og:description", content: description }],"#),
                    (
                        ALWAYS,
                        r#"  ["meta", { property: "og:url", content: "@site@/" + page.replace(/(^|\/)index\.md$/, "$1").replace(/\.md$/, ".html") }],"#,
                    ),
                    (ALWAYS, r#"  ["meta", { property: "og:image", content: "@image_url@" }],"#),
                    (ALWAYS, r#"  ["meta", { property: "og:image:width", content: "@width@" }],"#),
                    (ALWAYS, r#"  ["meta", { property: "og:image:height", content: "@height@" }],"#),
                    (ALWAYS, r#"  ["meta", { name: "twitter:card", content: "summary_large_image" }],"#),
                    (LOCALE, r#"  ["meta", { property: "og:locale", content: "@locale@" }],"#),
                    (ALWAYS, "],"),
                ],
            }],
            docs: "https://vitepress.dev/reference/site-config#transformhead",
        },
        Guide {
            mends: &[StarterText],
            words: "the site's title and description are in .vitepress/config.mts. A page's own are in its front \
                matter.",
            pastes: &[Paste {
                place: ".vitepress/config.mts, in defineConfig",
                syntax: JavaScript,
                lines: &[(TITLE, r#"title: "@title@","#), (DESCRIPTION, r#"description: "@description@","#)],
            }],
            docs: "https://vitepress.dev/reference/site-config#site-metadata",
        },
    ],
};
