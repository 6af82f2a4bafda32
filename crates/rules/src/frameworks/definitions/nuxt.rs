//! Nuxt.

use super::prelude::*;

const SEO: &str = "https://nuxt.com/docs/getting-started/seo-meta";

const SITE_TAGS: Paste = Paste {
    place: "app.vue, in <script setup>",
    syntax: JavaScript,
    lines: &[
        (URL, "const route = useRoute();"),
        (URL, r#"useSeoMeta({ ogUrl: () => "@site@" + route.path });"#),
        (IMAGE, r#"useSeoMeta({ ogImage: "@image_url@" });"#),
        (SIZE, "useSeoMeta({ ogImageWidth: @width@, ogImageHeight: @height@ });"),
        (CARD, r#"useSeoMeta({ twitterCard: "summary_large_image" });"#),
        (LOCALE, r#"useSeoMeta({ ogLocale: "@locale@" });"#),
    ],
};

const PAGE_TAGS: Paste = Paste {
    place: "each page's file in pages/, in <script setup>",
    syntax: JavaScript,
    lines: &[
        (TITLE, r#"useSeoMeta({ ogTitle: "@title@" });"#),
        (OG_DESCRIPTION, r#"useSeoMeta({ ogDescription: "@description@" });"#),
        (META_DESCRIPTION, r#"useSeoMeta({ description: "@description@" });"#),
    ],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Nuxt",
    signs: &[Marker("__NUXT"), Marker("__nuxt"), Asset("/_nuxt/")],
    public_folder: Some("public/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress],
            words: "write the addresses in full with useSeoMeta in app.vue, as useRequestURL gives localhost while \
                pages are prerendered. With the Nuxt SEO modules, set site.url in nuxt.config.ts instead.",
            pastes: &[SITE_TAGS],
            docs: SEO,
        },
        Guide {
            mends: FAULTS_OF_TAGS,
            words: "call useSeoMeta: in app.vue for what all pages share, and in each page's file for its texts. It \
                does not complete a relative address.",
            pastes: &[SITE_TAGS, PAGE_TAGS],
            docs: SEO,
        },
        Guide {
            mends: &[TagsInBrowser, SharedShell],
            words: "leave ssr on in nuxt.config.ts, and call useSeoMeta at the top of <script setup>, not in \
                onMounted.",
            pastes: &[
                Paste {
                    place: "nuxt.config.ts, in defineNuxtConfig",
                    syntax: JavaScript,
                    lines: &[(ALWAYS, "ssr: true,")],
                },
                SITE_TAGS,
                PAGE_TAGS,
            ],
            docs: SEO,
        },
    ],
};
