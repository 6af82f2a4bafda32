//! SvelteKit.

use super::prelude::*;

const SEO: &str = "https://svelte.dev/docs/kit/seo";

const ORIGIN: Paste = Paste {
    place: "svelte.config.js, in kit",
    syntax: JavaScript,
    lines: &[(ADDRESSES, r#"prerender: { origin: "@origin@" },"#)],
};

const IMPORT: Paste = Paste {
    place: "src/routes/+layout.svelte, in <script>",
    syntax: JavaScript,
    lines: &[(ADDRESSES, r#"import { page } from "$app/state";"#)],
};

const SITE_TAGS: Paste = Paste {
    place: "src/routes/+layout.svelte, in <svelte:head>",
    syntax: Markup,
    lines: &[
        (URL, r#"<meta property="og:url" content={page.url.origin + page.url.pathname} />"#),
        (IMAGE, r#"<meta property="og:image" content={new URL("@image_path@", page.url.origin).href} />"#),
        (SIZE, r#"<meta property="og:image:width" content="@width@" />"#),
        (SIZE, r#"<meta property="og:image:height" content="@height@" />"#),
        (CARD, r#"<meta name="twitter:card" content="summary_large_image" />"#),
        (LOCALE, r#"<meta property="og:locale" content="@locale@" />"#),
    ],
};

const PAGE_TAGS: Paste = Paste {
    place: "each +page.svelte, in <svelte:head>",
    syntax: Markup,
    lines: &[
        (TITLE, r#"<meta property="og:title" content="@title@" />"#),
        (OG_DESCRIPTION, r#"<meta property="og:description" content="@description@" />"#),
        (META_DESCRIPTION, r#"<meta name="description" content="@description@" />"#),
    ],
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "SvelteKit",
    signs: &[Marker("__sveltekit"), Asset("/_app/immutable/")],
    public_folder: Some("static/"),
    guides: &[
        Guide {
            mends: &[NoSiteAddress],
            words: "set kit.prerender.origin in svelte.config.js, which is the origin of page.url in a prerendered \
                page. From SvelteKit 3 it is paths.origin, in the options of sveltekit() in vite.config.js.",
            pastes: &[Paste {
                place: "svelte.config.js, in kit",
                syntax: JavaScript,
                lines: &[(ALWAYS, r#"prerender: { origin: "@origin@" },"#)],
            }],
            docs: "https://svelte.dev/docs/kit/configuration#prerender",
        },
        Guide {
            mends: FAULTS_OF_TAGS,
            words: "write the tags in <svelte:head>: the site's in src/routes/+layout.svelte, and the texts in each \
                +page.svelte and not in the layout, as both would be sent. Prerendered addresses need \
                kit.prerender.origin (paths.origin from SvelteKit 3).",
            pastes: &[ORIGIN, IMPORT, SITE_TAGS, PAGE_TAGS],
            docs: SEO,
        },
        Guide {
            mends: &[TagsInBrowser],
            words: "keep ssr on in src/routes/+layout.js, and write the tags in <svelte:head>: the site's in \
                src/routes/+layout.svelte, and the texts in each +page.svelte. Prerendered addresses need \
                kit.prerender.origin (paths.origin from SvelteKit 3).",
            pastes: &[
                Paste {
                    place: "src/routes/+layout.js",
                    syntax: JavaScript,
                    lines: &[(ALWAYS, "export const ssr = true;")],
                },
                ORIGIN,
                IMPORT,
                SITE_TAGS,
                PAGE_TAGS,
            ],
            docs: SEO,
        },
        Guide {
            mends: &[SharedShell],
            words: "turn ssr and prerender on in src/routes/+layout.js, so that each route is sent with its own \
                <svelte:head>. Remove the adapter's fallback page if no route needs it.",
            pastes: &[Paste {
                place: "src/routes/+layout.js",
                syntax: JavaScript,
                lines: &[(ALWAYS, "export const ssr = true;"), (ALWAYS, "export const prerender = true;")],
            }],
            docs: "https://svelte.dev/docs/kit/page-options",
        },
    ],
};
