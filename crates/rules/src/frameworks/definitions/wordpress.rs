//! WordPress with no plugin that urlmeta knows.

use super::prelude::*;

pub(super) const GENERAL: &str = "https://wordpress.org/documentation/article/settings-general-screen/";

pub(super) const SITE_ADDRESS: Guide = Guide {
    mends: &[NoSiteAddress],
    words: "set WordPress Address and Site Address under Settings, General, or WP_HOME in wp-config.php. Old \
        addresses stay in the database until wp search-replace changes them.",
    pastes: &[Paste {
        place: "wp-config.php",
        syntax: JavaScript,
        lines: &[(ALWAYS, r#"define( "WP_HOME", "@site@" );"#)],
    }],
    docs: "https://developer.wordpress.org/advanced-administration/upgrade/migrating/",
};

pub(super) const SITE_TEXTS: Guide = Guide {
    mends: &[StarterText],
    words: "set Site Title and Tagline under Settings, General, and delete the sample post and page.",
    pastes: &[],
    docs: GENERAL,
};

pub(super) static FRAMEWORK: Framework = Framework {
    name: "WordPress",
    signs: &[Generator("WordPress"), Asset("/wp-content/"), Asset("/wp-includes/")],
    public_folder: None,
    guides: &[
        SITE_ADDRESS,
        Guide {
            mends: &[RelativeImage, NoImage, NoImageSize, NoTags, MissingTag, InheritedTitle, InheritedAddress, Locale],
            words: "the tags come from a plugin or the theme. Under Plugins, Add New, install one such as Yoast SEO \
                or Rank Math, and set its default image. Remove any og: tags from the theme's header.php, and \
                give each post a featured image.",
            pastes: &[],
            docs: "https://wordpress.org/documentation/article/manage-plugins/",
        },
        SITE_TEXTS,
    ],
};
