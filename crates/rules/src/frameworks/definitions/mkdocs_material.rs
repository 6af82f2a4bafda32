//! Material for MkDocs.

use super::prelude::*;

pub(super) static FRAMEWORK: Framework = Framework {
    name: "MkDocs Material",
    signs: &[Generator("mkdocs-material")],
    public_folder: Some("docs/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress, RelativeImage],
            words: "set site_url in mkdocs.yml, and begin the addresses in overrides/main.html with config.site_url.",
            pastes: &[Paste {
                place: "mkdocs.yml, at the top",
                syntax: Settings,
                lines: &[(ALWAYS, r#"site_url: "@site@/""#)],
            }],
            docs: "https://www.mkdocs.org/user-guide/configuration/#site_url",
        },
        Guide {
            mends: &[NoImage, NoImageSize, NoTags, MissingTag, InheritedTitle, InheritedAddress, Locale],
            words: "write the tags in overrides/main.html, and name that folder in theme.custom_dir in mkdocs.yml. \
                The social plugin is another way, which draws a picture for each page.",
            pastes: &[
                Paste {
                    place: "mkdocs.yml, at the top",
                    syntax: Settings,
                    lines: &[
                        (ADDRESSES, r#"site_url: "@site@/""#),
                        (DESCRIPTION, r#"site_description: "@description@""#),
                    ],
                },
                Paste {
                    place: "mkdocs.yml, under theme",
                    syntax: Settings,
                    lines: &[(ALWAYS, "custom_dir: overrides")],
                },
                Paste {
                    place: "overrides/main.html",
                    syntax: Markup,
                    lines: &[
                        (ALWAYS, r#"{% extends "base.html" %}"#),
                        (ALWAYS, "{% block extrahead %}{% if page %}"),
                        (
                            ALWAYS,
                            r#"  <meta property="og:title" content="{{ (config.site_name if page.is_homepage else page.title) | striptags | e }}">"#,
                        ),
                        (
                            ALWAYS,
                            r#"  <meta property="og:description" content="{{ (page.meta.description or config.site_description or '') | e }}">"#,
                        ),
                        (ALWAYS, r#"  <meta property="og:url" content="{{ page.canonical_url }}">"#),
                        (ALWAYS, r#"  <meta property="og:image" content="@image_url@">"#),
                        (ALWAYS, r#"  <meta property="og:image:width" content="@width@">"#),
                        (ALWAYS, r#"  <meta property="og:image:height" content="@height@">"#),
                        (ALWAYS, r#"  <meta name="twitter:card" content="summary_large_image">"#),
                        (LOCALE, r#"  <meta property="og:locale" content="@locale@">"#),
                        (ALWAYS, "{% endif %}{% endblock %}"),
                    ],
                },
            ],
            docs: "https://squidfunk.github.io/mkdocs-material/customization/#overriding-blocks",
        },
        Guide {
            mends: &[StarterText],
            words: "the site's texts are site_name and site_description in mkdocs.yml.",
            pastes: &[Paste {
                place: "mkdocs.yml, at the top",
                syntax: Settings,
                lines: &[(TITLE, r#"site_name: "@title@""#), (DESCRIPTION, r#"site_description: "@description@""#)],
            }],
            docs: "https://www.mkdocs.org/user-guide/configuration/#site_name",
        },
    ],
};
