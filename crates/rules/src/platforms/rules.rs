//! The rules that a platform's verdict can name. The limits behind them are in each platform's definition.

use urlmeta_model::Level;

use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject, rules};

rules! {
    pub static TAG_MISSING: Rule = Rule {
        id: "tag-missing",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::AnyTag,
        title: "The {} tag is missing",
        when: "The platform finds no usable tag. `subject` names the one to add",
        fix: None,
        goal: Goal::AddTag,
    };

    pub static TAG_INVALID: Rule = Rule {
        id: "tag-invalid",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::AnyTag,
        title: "A platform rejects the {} tag",
        when: "The platform rejects a tag's value. `subject` names the tag",
        fix: None,
        goal: Goal::Other,
    };

    pub static TAGS_TOO_LATE: Rule = Rule {
        id: "tags-too-late",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "The preview tags come too late",
        when: "A tag is past what the platform reads, or outside `<head>`",
        fix: Some("Put the preview tags at the top of <head>, before styles and scripts."),
        goal: Goal::MoveToHead,
    };

    pub static OEMBED_INCOMPLETE: Rule = Rule {
        id: "oembed-incomplete",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::AnyTag,
        title: "The oEmbed document has no {}",
        when: "An oEmbed document replaces the tags and lacks a title or thumbnail",
        fix: None,
        goal: Goal::Other,
    };

    pub static OEMBED_DIFFERS: Rule = Rule {
        id: "oembed-differs",
        level: Level::Warning,
        loses: Loss::Polish,
        subject: Subject::AnyTag,
        title: "oEmbed gives some platforms another {} than the tags",
        when: "The platform takes its title or picture from the oEmbed document, and the tags have another",
        fix: Some("Make the oEmbed document agree with the tags, or remove the link to it."),
        goal: Goal::AlignOembed,
    };

    pub static TITLE_CUT: Rule = Rule {
        id: "title-cut",
        level: Level::Warning,
        loses: Loss::Text,
        subject: Subject::Title,
        title: "The title is cut short",
        when: "The title is too long",
        fix: None,
        goal: Goal::Shorten,
    };

    pub static DESCRIPTION_CUT: Rule = Rule {
        id: "description-cut",
        level: Level::Warning,
        loses: Loss::Text,
        subject: Subject::Description,
        title: "The description is cut short",
        when: "The description is too long, or a robots directive limits it",
        fix: None,
        goal: Goal::Shorten,
    };

    pub static IMAGE_BROKEN: Rule = Rule {
        id: "image-broken",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image does not load",
        when: "The platform's image does not load",
        fix: Some("Publish the file, or correct its address."),
        goal: Goal::PublishImage,
    };

    pub static IMAGE_UNCHECKED: Rule = Rule {
        id: "image-unchecked",
        level: Level::Warning,
        loses: Loss::Nothing,
        subject: Subject::Image,
        title: "The image was not checked",
        when: "The platform's image was not checked, and is assumed usable",
        fix: Some("Check again where the image can be requested."),
        goal: Goal::CheckAgain,
    };

    pub static IMAGE_RELATIVE: Rule = Rule {
        id: "image-relative",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image's address is relative",
        when: "The platform needs the image's full address",
        fix: Some("Write the address in full, from https://."),
        goal: Goal::CompleteAddress,
    };

    pub static IMAGE_TOO_HEAVY: Rule = Rule {
        id: "image-too-heavy",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image is too heavy",
        when: "The file weighs more than the platform takes",
        fix: None,
        goal: Goal::FitImage,
    };

    pub static IMAGE_TOO_SMALL: Rule = Rule {
        id: "image-too-small",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image is too small",
        when: "The image is narrower or lower than the platform asks for",
        fix: Some("Use an image of 1200 × 630."),
        goal: Goal::FitImage,
    };

    pub static IMAGE_TOO_LARGE: Rule = Rule {
        id: "image-too-large",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image has too many pixels",
        when: "The image has more pixels than the platform takes",
        fix: Some("Use an image of 1200 × 630."),
        goal: Goal::FitImage,
    };

    pub static IMAGE_FORMAT: Rule = Rule {
        id: "image-format",
        level: Level::Error,
        loses: Loss::Picture,
        subject: Subject::Image,
        title: "The image is in a form that not every platform takes",
        when: "The platform does not take the file's format, or the headers that it is served with",
        fix: None,
        goal: Goal::FitImage,
    };

    pub static IMAGE_RATIO: Rule = Rule {
        id: "image-ratio",
        level: Level::Warning,
        loses: Loss::Polish,
        subject: Subject::Image,
        title: "The image's shape does not fit the card",
        when: "The image is too wide, or the card's crop hides over a fifth of it",
        fix: Some("Use an image of 1200 × 630."),
        goal: Goal::FitImage,
    };

    pub static IMAGE_SIZE_UNDECLARED: Rule = Rule {
        id: "image-size-undeclared",
        level: Level::Warning,
        loses: Loss::Polish,
        subject: Subject::Image,
        title: "The image's size is not declared",
        when: "`og:image:width` or `og:image:height` is missing",
        fix: Some("Add og:image:width and og:image:height."),
        goal: Goal::DeclareImageSize,
    };

    pub static PAGE_FORMAT: Rule = Rule {
        id: "page-format",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "The page is served in a form that not every platform takes",
        when: "The crawler does not take the page's status, type, compression, weight or address, or a download or a file",
        fix: None,
        goal: Goal::Other,
    };

    pub static ROBOTS_BLOCKED: Rule = Rule {
        id: "robots-blocked",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "Crawlers are kept from the {}",
        when: "robots.txt or a robots tag keeps the crawler out",
        fix: None,
        goal: Goal::AllowInRobotsTxt,
    };

    pub static CRAWLER_REFUSED: Rule = Rule {
        id: "crawler-refused",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "A crawler is refused the {}",
        when: "The request made as the crawler was turned away",
        fix: None,
        goal: Goal::AdmitCrawler,
    };

    pub static CRAWLER_UNCHECKED: Rule = Rule {
        id: "crawler-unchecked",
        level: Level::Warning,
        loses: Loss::Nothing,
        subject: Subject::Page,
        title: "The {} was not checked as a crawler",
        when: "The request made as the crawler met one of urlmeta's own limits",
        fix: Some("Run the crawler check again."),
        goal: Goal::CheckAgain,
    };

    pub static CRAWLER_DIVERTED: Rule = Rule {
        id: "crawler-diverted",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "A crawler is given another page",
        when: "The crawler was redirected elsewhere, or got another page than urlmeta did, such as one that asks it to sign in",
        fix: Some("Give the crawler the page itself: exempt it from the sign-in, consent or bot rule that diverts it."),
        goal: Goal::Other,
    };

    pub static ADDRESS_LIKE_FILE: Rule = Rule {
        id: "address-like-file",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "The address ends like a file's",
        when: "The path ends in something like `.js` or `.md`, so the platform does not fetch the page",
        fix: Some("Share an address for the page that ends in a slash or .html, or has no dot in its last part."),
        goal: Goal::Other,
    };

    pub static TOO_MANY_REDIRECTS: Rule = Rule {
        id: "too-many-redirects",
        level: Level::Error,
        loses: Loss::Card,
        subject: Subject::Page,
        title: "The address redirects too often",
        when: "The address redirects more often than the crawler follows",
        fix: Some("Share the final address, or redirect to it in one step."),
        goal: Goal::Other,
    };
}

/// The page's rules find it too, and list it. In a verdict's JSON it is `robots-blocked`, about `noindex`.
pub static NOINDEX: Rule = Rule {
    id: "noindex",
    level: Level::Error,
    loses: Loss::Listing,
    subject: Subject::Page,
    title: "The page asks not to be indexed",
    when: "`noindex` or `none` in meta robots, meta googlebot or `X-Robots-Tag` (for all crawlers or Google's)",
    fix: Some("Remove noindex, or ignore this rule for the pages that mean it."),
    goal: Goal::AllowIndexing,
};
