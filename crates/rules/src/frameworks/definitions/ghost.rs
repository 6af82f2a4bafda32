//! Ghost.

use super::prelude::*;

const META: &str = "https://docs.ghost.org/themes/helpers/data/meta_data";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Ghost",
    signs: &[Generator("Ghost")],
    public_folder: None,
    guides: &[
        Guide {
            mends: &[NoSiteAddress, RelativeImage],
            words: "set url in config.production.json, which these commands do.",
            pastes: &[Paste {
                place: "a shell, in Ghost's folder",
                syntax: Settings,
                lines: &[(ALWAYS, r#"ghost config url "@site@/" && ghost restart"#)],
            }],
            docs: "https://docs.ghost.org/config#url",
        },
        Guide {
            mends: &[NoImage, NoImageSize],
            words: "upload a picture under Settings, Meta data, Facebook card, or as the Publication cover. A post's \
                feature image, or the one of its own Facebook card, comes before that. Ghost writes the size of \
                a picture that it can read.",
            pastes: &[],
            docs: META,
        },
        Guide {
            mends: &[NoTags, MissingTag, InheritedTitle, InheritedAddress],
            words: "{{ghost_head}} in the theme's default.hbs writes the tags, so remove any others from the theme \
                and from Code injection. A post's texts and Canonical URL are in its settings, under Meta data \
                and Facebook card.",
            pastes: &[],
            docs: META,
        },
        Guide {
            mends: &[Locale],
            words: "Ghost itself writes no og:locale, so correct it in the theme's default.hbs or under Settings, \
                Code injection.",
            pastes: &[Paste {
                place: "default.hbs, in <head>",
                syntax: Markup,
                lines: &[(ALWAYS, r#"<meta property="og:locale" content="@locale@">"#)],
            }],
            docs: META,
        },
        Guide {
            mends: &[StarterText],
            words: "set the site's texts under Settings, Title & description, and delete the sample post.",
            pastes: &[],
            docs: META,
        },
    ],
};
