//! Docusaurus.

use super::prelude::*;

const SEO: &str = "https://docusaurus.io/docs/seo";

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Docusaurus",
    signs: &[Generator("Docusaurus"), Marker("__docusaurus")],
    public_folder: Some("static/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress, RelativeImage],
            words: "set url in docusaurus.config.js (or .ts). A path goes in baseUrl.",
            pastes: &[Paste {
                place: "docusaurus.config.js, in the config",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"url: "@origin@","#)],
            }],
            docs: "https://docusaurus.io/docs/api/docusaurus-config#url",
        },
        Guide {
            mends: &[NoImage, NoImageSize, NoTags, MissingTag],
            words: "set image and metadata in the themeConfig of docusaurus.config.js. A page's description is in \
                its front matter, or is a prop of its <Layout>.",
            pastes: &[
                Paste {
                    place: "docusaurus.config.js, in themeConfig",
                    syntax: JavaScript,
                    lines: &[(IMAGE, r#"image: "@image@","#)],
                },
                Paste {
                    place: "docusaurus.config.js, in themeConfig.metadata",
                    syntax: JavaScript,
                    lines: &[
                        (SIZE, r#"{ property: "og:image:width", content: "@width@" },"#),
                        (SIZE, r#"{ property: "og:image:height", content: "@height@" },"#),
                        (OG_DESCRIPTION, r#"{ property: "og:description", content: "@description@" },"#),
                        (META_DESCRIPTION, r#"{ name: "description", content: "@description@" },"#),
                        (CARD, r#"{ name: "twitter:card", content: "summary_large_image" },"#),
                    ],
                },
            ],
            docs: SEO,
        },
        Guide {
            mends: &[InheritedTitle, InheritedAddress],
            words: "remove og:title and og:url from themeConfig.metadata and headTags in docusaurus.config.js. \
                Docusaurus writes each page's own, with the title from its front matter or its <Layout>.",
            pastes: &[],
            docs: SEO,
        },
        Guide {
            mends: &[Locale],
            words: "og:locale is made from htmlLang, in the i18n of docusaurus.config.js.",
            pastes: &[Paste {
                place: "docusaurus.config.js, in i18n",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"localeConfigs: { "@language@": { htmlLang: "@language_tag@" } },"#)],
            }],
            docs: "https://docusaurus.io/docs/api/docusaurus-config#i18n",
        },
        Guide {
            mends: &[StarterText],
            words: "the starter's texts are title and tagline in docusaurus.config.js, the title and description of \
                <Layout> in src/pages/index.js, and the sample posts in blog/.",
            pastes: &[],
            docs: SEO,
        },
    ],
};
