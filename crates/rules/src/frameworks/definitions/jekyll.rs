//! Jekyll with jekyll-seo-tag, which writes the generator tag.

use super::prelude::*;

const USAGE: &str = "https://jekyll.github.io/jekyll-seo-tag/usage/";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Jekyll",
    signs: &[Generator("Jekyll")],
    public_folder: Some(""),
    guides: &[
        Guide {
            mends: &[NoSiteAddress, RelativeImage],
            words: "set url in _config.yml, and publish what jekyll build writes, as jekyll serve puts localhost in \
                its place.",
            pastes: &[Paste { place: "_config.yml", syntax: Settings, lines: &[(ALWAYS, r#"url: "@origin@""#)] }],
            docs: USAGE,
        },
        Guide {
            mends: &[NoImage, NoImageSize, NoTags, MissingTag, Locale],
            words: "jekyll-seo-tag writes the tags from _config.yml, where url makes the addresses whole. A page can \
                set image and description in its front matter.",
            pastes: &[
                Paste {
                    place: "_config.yml",
                    syntax: Settings,
                    lines: &[
                        (ADDRESSES, r#"url: "@origin@""#),
                        (DESCRIPTION, r#"description: "@description@""#),
                        (LOCALE, r#"locale: "@locale@""#),
                    ],
                },
                Paste {
                    place: "_config.yml, as one more entry under any defaults that it has",
                    syntax: Settings,
                    lines: &[
                        (SIZE, "defaults:"),
                        (SIZE, r#"  - scope: { path: "" }"#),
                        (SIZE, "    values:"),
                        (SIZE, "      image:"),
                        (SIZE, r#"        path: "@image@""#),
                        (SIZE, "        width: @width@"),
                        (SIZE, "        height: @height@"),
                    ],
                },
            ],
            docs: "https://jekyll.github.io/jekyll-seo-tag/advanced-usage/",
        },
        Guide {
            mends: &[InheritedTitle],
            words: "jekyll-seo-tag shares the site's title for a page that has none in its front matter.",
            pastes: &[Paste {
                place: "each page's front matter",
                syntax: Settings,
                lines: &[(ALWAYS, r#"title: "@title@""#)],
            }],
            docs: USAGE,
        },
        Guide {
            mends: &[InheritedAddress],
            words: "remove canonical_url from defaults in _config.yml, and from the front matter of a page that is \
                no copy.",
            pastes: &[],
            docs: USAGE,
        },
        Guide {
            mends: &[StarterText],
            words: "the starter's title and description are in _config.yml.",
            pastes: &[Paste {
                place: "_config.yml",
                syntax: Settings,
                lines: &[(TITLE, r#"title: "@title@""#), (DESCRIPTION, r#"description: "@description@""#)],
            }],
            docs: USAGE,
        },
    ],
};
