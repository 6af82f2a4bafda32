//! Hugo, which signs only the home page.

use super::prelude::*;

const SETTINGS: &str = "https://gohugo.io/configuration/all/";
const EMBEDDED: &str = "https://gohugo.io/templates/embedded/#open-graph";

const PARAMS: Paste = Paste {
    place: "hugo.toml, under [params]",
    syntax: Settings,
    lines: &[(DESCRIPTION, r#"description = "@description@""#), (IMAGE, r#"images = ["@image_path@"]"#)],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Hugo",
    signs: &[Generator("Hugo")],
    public_folder: Some("static/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress],
            words: "set baseURL in hugo.toml, and publish what hugo builds, not what hugo server leaves in public.",
            pastes: &[Paste {
                place: "hugo.toml, at the top",
                syntax: Settings,
                lines: &[(ALWAYS, r#"baseURL = "@site@/""#)],
            }],
            docs: SETTINGS,
        },
        Guide {
            mends: &[RelativeImage],
            words: "set baseURL in hugo.toml in full, and pass the image through absURL in the head template, or use \
                .Permalink in place of .RelPermalink.",
            pastes: &[
                Paste {
                    place: "hugo.toml, at the top",
                    syntax: Settings,
                    lines: &[(ALWAYS, r#"baseURL = "@site@/""#)],
                },
                Paste {
                    place: "layouts/_partials/head.html",
                    syntax: Markup,
                    lines: &[(ALWAYS, r#"<meta property="og:image" content="{{ absURL "@image_path@" }}">"#)],
                },
            ],
            docs: "https://gohugo.io/functions/urls/absurl/",
        },
        Guide {
            mends: &[NoImage],
            words: "set images under [params] in hugo.toml, which Hugo's own Open Graph template reads. A page can \
                set images in its front matter. A theme that writes its own tags may read another parameter.",
            pastes: &[
                PARAMS,
                Paste {
                    place: "layouts/_partials/head.html, after og:image",
                    syntax: Markup,
                    lines: &[
                        (SIZE, r#"<meta property="og:image:width" content="@width@">"#),
                        (SIZE, r#"<meta property="og:image:height" content="@height@">"#),
                    ],
                },
            ],
            docs: EMBEDDED,
        },
        Guide {
            mends: &[NoImageSize],
            words: "the built-in Open Graph template writes no size, so add it after that template in \
                layouts/_partials/head.html. Copy that file from the theme if your project lacks it.",
            pastes: &[Paste {
                place: "layouts/_partials/head.html, after og:image",
                syntax: Markup,
                lines: &[
                    (SIZE, r#"<meta property="og:image:width" content="@width@">"#),
                    (SIZE, r#"<meta property="og:image:height" content="@height@">"#),
                ],
            }],
            docs: EMBEDDED,
        },
        Guide {
            mends: &[MissingTag],
            words: "write the tag in layouts/_partials/head.html. Copy that file from the theme if your project \
                lacks it. A page's description is in its front matter, and the site's under [params] in \
                hugo.toml.",
            pastes: &[
                PARAMS,
                Paste {
                    place: "layouts/_partials/head.html",
                    syntax: Markup,
                    lines: &[
                        (TITLE, r#"<meta property="og:title" content="{{ .Title }}">"#),
                        (
                            OG_DESCRIPTION,
                            r#"<meta property="og:description" content="{{ or .Description site.Params.description }}">"#,
                        ),
                        (
                            META_DESCRIPTION,
                            r#"<meta name="description" content="{{ or .Description site.Params.description }}">"#,
                        ),
                        (URL, r#"<meta property="og:url" content="{{ .Permalink }}">"#),
                        (CARD, r#"<meta name="twitter:card" content="summary_large_image">"#),
                    ],
                },
            ],
            docs: "https://gohugo.io/methods/page/",
        },
        Guide {
            mends: &[NoTags],
            words: "call the built-in templates in layouts/_partials/head.html. Copy that file from the theme if \
                your project lacks it. They read [params] in hugo.toml, and description and images in a page's \
                front matter.",
            pastes: &[
                PARAMS,
                Paste {
                    place: "layouts/_partials/head.html",
                    syntax: Markup,
                    lines: &[
                        (ALWAYS, r#"{{ partial "opengraph.html" . }}"#),
                        (SIZE, r#"<meta property="og:image:width" content="@width@">"#),
                        (SIZE, r#"<meta property="og:image:height" content="@height@">"#),
                        (ALWAYS, r#"{{ partial "twitter_cards.html" . }}"#),
                        (
                            META_DESCRIPTION,
                            r#"<meta name="description" content="{{ or .Description site.Params.description }}">"#,
                        ),
                    ],
                },
            ],
            docs: EMBEDDED,
        },
        Guide {
            mends: &[InheritedTitle, InheritedAddress],
            words: "have layouts/_partials/head.html write the page's own values, and not those of site.",
            pastes: &[Paste {
                place: "layouts/_partials/head.html",
                syntax: Markup,
                lines: &[
                    (TITLE, r#"<meta property="og:title" content="{{ .Title }}">"#),
                    (URL, r#"<meta property="og:url" content="{{ .Permalink }}">"#),
                    (URL, r#"<link rel="canonical" href="{{ .Permalink }}">"#),
                ],
            }],
            docs: "https://gohugo.io/methods/page/",
        },
        Guide {
            mends: &[Locale],
            words: "set locale in hugo.toml, with a country. Older versions call it languageCode.",
            pastes: &[Paste {
                place: "hugo.toml, at the top",
                syntax: Settings,
                lines: &[(ALWAYS, r#"locale = "@language_tag@""#)],
            }],
            docs: SETTINGS,
        },
        Guide {
            mends: &[StarterText],
            words: "the site's title is in hugo.toml, and its description under [params] there. A page's own are in \
                its front matter.",
            pastes: &[
                Paste { place: "hugo.toml, at the top", syntax: Settings, lines: &[(TITLE, r#"title = "@title@""#)] },
                PARAMS,
            ],
            docs: SETTINGS,
        },
    ],
};
