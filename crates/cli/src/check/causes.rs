//! What each rule is about, in words for a report.

pub const PAGE_UNREACHABLE: &str = "page-unreachable";
pub const SITEMAP_BROKEN: &str = "sitemap-broken";
pub const LOW_SCORE: &str = "low-score";
pub const DUPLICATE_CARD: &str = "duplicate-card";
pub const CANONICAL_HOME: &str = "canonical-home";
pub const LOCAL_ADDRESS: &str = "local-address";
pub const STAGING_ADDRESS: &str = "staging-address";

/// A rule, its headline with `{}` for the subject, and its fix. A platform's finding brings its own fix.
type Cause = (&'static str, &'static str, &'static str);

const CAUSES: &[Cause] = &[
    (
        PAGE_UNREACHABLE,
        "The page cannot be read ({})",
        "Restore or redirect the page, or take it out of the sitemap and the links.",
    ),
    (
        SITEMAP_BROKEN,
        "A sitemap cannot be read, so pages may have been missed",
        "Mend the sitemap, or stop listing it.",
    ),
    (LOW_SCORE, "The score is under the minimum", "Add the missing tags; urlmeta inspect URL --fix writes them."),
    (
        DUPLICATE_CARD,
        "Different pages share one card",
        "Give each page its own title and description, sent by the server.",
    ),
    (
        CANONICAL_HOME,
        "Pages name the home page as their own address",
        "Set og:url and the canonical link to each page's own address.",
    ),
    (LOCAL_ADDRESS, "A local address is left in the tags", "Build the site with its production address."),
    (STAGING_ADDRESS, "A staging address is left in the tags", "Build the site with its production address."),
    ("noindex", "The page asks not to be indexed", "Remove noindex, or ignore this rule for the pages that mean it."),
    ("jsonld-invalid", "JSON-LD does not parse", "Write the block with a JSON serialiser, not by joining strings."),
    ("image-heavy", "The image is over 1 MB", "Compress the image."),
    ("image-insecure", "The image is on http://", "Serve the image over https."),
    ("double-escaped", "Text is escaped twice", "Escape it once, in the template only."),
    ("date-unreadable", "The publication date cannot be read", "Write it in ISO 8601."),
    ("meta-refresh", "The page redirects with a meta refresh", "Use an HTTP redirect."),
    ("page-truncated", "The page is too large to read whole", "Move inline scripts, styles and images into files."),
    ("bot-challenge", "Bot protection answers in place of the page", "Let crawlers through."),
    ("app-shell", "The page is an empty shell", "Prerender each path's tags on the server."),
    ("tag-missing", "The {} tag is missing", ""),
    ("tag-invalid", "A platform rejects the {} tag", ""),
    ("tags-too-late", "The preview tags come too late", ""),
    ("oembed-incomplete", "The oEmbed document has no {}", ""),
    ("title-cut", "The title is cut short", ""),
    ("description-cut", "The description is cut short", ""),
    ("image-broken", "The image does not load", "Point the tag at a public PNG or JPEG file."),
    ("image-unchecked", "The image was not checked", "Check again where the image can be requested."),
    ("image-relative", "The image's address is relative", "Write the address in full, from https://."),
    ("image-too-heavy", "The image is too heavy", ""),
    ("image-too-small", "The image is too small", ""),
    ("image-too-large", "The image has too many pixels", ""),
    ("image-format", "The image is in a form that not every platform takes", ""),
    ("image-ratio", "The image's shape does not fit the card", "Use an image of 1200 × 630."),
    ("image-size-undeclared", "The image's size is not declared", ""),
    ("page-format", "The page is served in a form that not every platform takes", ""),
    ("robots-blocked", "Crawlers are kept from the {}", ""),
    ("too-many-redirects", "The address redirects too often", ""),
];

pub fn find(rule: &str) -> Option<&'static Cause> {
    CAUSES.iter().find(|(known, ..)| *known == rule)
}

pub fn headline(rule: &str, subject: &str) -> String {
    find(rule).map_or(rule, |(_, headline, _)| headline).replace("{}", subject)
}

pub fn fix(rule: &str) -> Option<&'static str> {
    find(rule).map(|(_, _, fix)| *fix).filter(|fix| !fix.is_empty())
}

#[cfg(test)]
mod tests {
    use urlmeta_model::{PlatformRule, Rule};

    #[test]
    fn every_rule_that_a_check_can_find_has_its_words() {
        assert_eq!(Rule::ALL.iter().find(|rule| super::fix(rule.as_str()).is_none()), None);
        let mut rules = PlatformRule::ALL.iter().map(|rule| rule.as_str());
        assert_eq!(rules.find(|rule| !rule.starts_with("crawler-") && super::find(rule).is_none()), None);
    }
}
