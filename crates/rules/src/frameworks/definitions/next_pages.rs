//! Next.js with the Pages Router, which has no `metadata`.

use super::prelude::*;

pub(super) static FRAMEWORK: Framework = Framework {
    name: "Next.js (Pages Router)",
    signs: &[Marker("__NEXT_DATA__")],
    public_folder: Some("public/"),
    guides: &[Guide {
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
            TagsInBrowser,
            SharedShell,
            StarterText,
        ],
        words: "write the tags in <Head> from next/head: the site's in pages/_app.tsx, and each page's texts in \
                its own file, from props that getStaticProps or getServerSideProps gives. Of two tags with one \
                key, the page's is kept.",
        pastes: &[
            Paste {
                place: "pages/_app.tsx, in <Head>, with router among the props",
                syntax: Jsx,
                lines: &[
                    (URL, r#"<meta property="og:url" content={"@site@" + router.asPath.split(/[?#]/)[0]} />"#),
                    (IMAGE, r#"<meta property="og:image" content="@image_url@" />"#),
                    (SIZE, r#"<meta property="og:image:width" content="@width@" />"#),
                    (SIZE, r#"<meta property="og:image:height" content="@height@" />"#),
                    (CARD, r#"<meta name="twitter:card" content="summary_large_image" />"#),
                    (LOCALE, r#"<meta property="og:locale" content="@locale@" />"#),
                ],
            },
            Paste {
                place: "each page's file in pages/, in <Head>",
                syntax: Jsx,
                lines: &[
                    (TITLE, r#"<meta property="og:title" key="og:title" content="@title@" />"#),
                    (
                        OG_DESCRIPTION,
                        r#"<meta property="og:description" key="og:description" content="@description@" />"#,
                    ),
                    (META_DESCRIPTION, r#"<meta name="description" content="@description@" />"#),
                ],
            },
        ],
        docs: "https://nextjs.org/docs/pages/api-reference/components/head",
    }],
};
