//! Groups diagnostics by their cause: the diagnostic whose remedy cures them too.

use urlmeta_model::{Impact, address};

use crate::diagnosis::Diagnosis;
use crate::diagnostic::Diagnostic;
use crate::judge::Sight;
use crate::platforms::Platform;
use crate::platforms::rules::{IMAGE_RATIO, IMAGE_UNCHECKED, TAG_MISSING};
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};
use crate::wording::either;

/// The subject of the one item for a page that has next to no tags.
pub(super) const ALL_TAGS: Subject = Subject::Tag("preview tags");
pub(super) const TWITTER_CARD: Subject = Subject::Tag("twitter:card");
const MAIN_TAGS: [&str; 3] = ["og:title", "og:description", "og:image"];
/// A cause can have a cause of its own. No chain of remedies is this long.
const MAX_STEPS: usize = 4;

pub(super) struct Cause<'a> {
    pub rule: &'static Rule,
    pub subject: Subject,
    /// Tells two images or texts apart.
    value: &'a str,
    pub diagnostics: Vec<&'a Diagnostic>,
}

impl<'a> Cause<'a> {
    fn named_after(root: &'a Diagnostic) -> Self {
        // A page is one cause, whichever of its addresses a platform names. So are all the images that went unchecked.
        let is_one_cause = root.subject == Subject::Page || root.is(&IMAGE_UNCHECKED);
        let value = if is_one_cause { "" } else { &root.value };
        Self { rule: root.rule, subject: root.subject, value, diagnostics: Vec::new() }
    }

    pub fn alone(diagnostic: &'a Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], ..Self::named_after(diagnostic) }
    }

    pub fn impact(&self) -> Impact {
        self.diagnostics.iter().map(|diagnostic| diagnostic.impact()).min().unwrap_or(Impact::Cosmetic)
    }

    /// The one that speaks for the others: of those with the cause's own rule, the first of the gravest.
    pub fn lead(&self) -> &'a Diagnostic {
        let rank = |diagnostic: &&&Diagnostic| {
            let is_effect = !diagnostic.is(self.rule) || diagnostic.subject != self.subject;
            (is_effect, diagnostic.impact(), diagnostic.level)
        };
        self.diagnostics.iter().min_by_key(rank).expect("a cause is made with its first diagnostic")
    }

    pub fn title(&self) -> String {
        if self.subject == ALL_TAGS {
            return "The preview tags are missing".to_owned();
        }
        self.rule.title_for(self.subject)
    }

    pub fn message(&self) -> String {
        if self.subject == ALL_TAGS {
            return format!("The page has no usable {}.", either(&self.missing_tags()));
        }
        // Only the page's own rule says where the directive is.
        let says_where = |found: &&&Diagnostic| found.needs(Goal::AllowIndexing) && found.platform.is_none();
        let lead = self.lead();
        let teller = self.diagnostics.iter().find(says_where).filter(|teller| teller.is(self.rule));
        teller.unwrap_or(&lead).message.clone()
    }

    /// Each once, the main ones first.
    pub fn missing_tags(&self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        for key in self.diagnostics.iter().filter_map(|diagnostic| diagnostic.missing_tag()) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys.sort_by_key(|key| MAIN_TAGS.iter().position(|main| main == key).unwrap_or(MAIN_TAGS.len()));
        keys
    }
}

pub(super) fn group(diagnosis: &Diagnosis) -> Vec<Cause<'_>> {
    let counted: Vec<&Diagnostic> = diagnosis.diagnostics.iter().filter(|diagnostic| !diagnostic.is_moot).collect();
    let lacks = |key| counted.iter().any(|diagnostic| diagnostic.missing_tag() == Some(key));
    let search = Search { diagnosis, has_no_tags: lacks("og:title") && lacks("og:image"), counted: &counted };
    let mut causes: Vec<Cause<'_>> = Vec::new();
    for &diagnostic in &counted {
        let mut cause = search.cause_of(diagnostic);
        let is_same = |known: &&mut Cause<'_>| {
            known.rule == cause.rule && known.subject == cause.subject && known.value == cause.value
        };
        if let Some(known) = causes.iter_mut().find(is_same) {
            known.diagnostics.push(diagnostic);
        } else {
            cause.diagnostics.push(diagnostic);
            causes.push(cause);
        }
    }
    causes
}

/// Each once, in the order of the diagnostics.
pub(super) fn platforms_in<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> Vec<&'static Platform> {
    let mut platforms = Vec::new();
    for platform in diagnostics.filter_map(|diagnostic| diagnostic.platform) {
        if !platforms.contains(&platform) {
            platforms.push(platform);
        }
    }
    platforms
}

struct Search<'r, 'a> {
    diagnosis: &'a Diagnosis,
    counted: &'r [&'a Diagnostic],
    has_no_tags: bool,
}

impl<'a> Search<'_, 'a> {
    fn cause_of(&self, diagnostic: &'a Diagnostic) -> Cause<'a> {
        let mut root = diagnostic;
        for _ in 0..MAX_STEPS {
            let cures_it = |other: &&'a Diagnostic| !std::ptr::eq(*other, root) && self.cures(other, root);
            let Some(deeper) = self.counted.iter().copied().filter(cures_it).min_by_key(|other| other.loses) else {
                break;
            };
            root = deeper;
        }
        if self.has_no_tags && root.needs(Goal::AddTag) {
            return Cause { rule: &TAG_MISSING, subject: ALL_TAGS, value: "", diagnostics: Vec::new() };
        }
        Cause::named_after(root)
    }

    /// Whether the remedy of `cause` is that of `effect` too.
    fn cures(&self, cause: &Diagnostic, effect: &Diagnostic) -> bool {
        let preview = || self.diagnosis.preview(effect.platform?);
        let is_of_page = cause.platform.is_none();
        match cause.remedy.goal {
            // What is wrong with a bot protection page, or with the one that og:url names, says nothing of this one.
            Goal::PassChallenge => preview().is_none_or(|preview| preview.shown == Sight::Assumed),
            Goal::NameOwnPage => {
                effect.subject != Subject::Page && preview().is_some_and(|preview| preview.is_of_named_page)
            }
            Goal::Prerender => {
                effect.needs(Goal::AddTag) || effect.needs(Goal::OwnTitle) || effect.needs(Goal::NameOwnPage)
            }
            Goal::RedirectByHttp => effect.needs(Goal::AddTag) && self.has_no_tags,
            Goal::ClearHead => effect.needs(Goal::MoveToHead),
            // One robots.txt keeps crawlers from a page and from its image, and one group of lines lets them in.
            Goal::AllowInRobotsTxt => {
                let is_of_image = effect.needs(Goal::AllowInRobotsTxt) && effect.subject == Subject::Image;
                cause.subject == Subject::Page && is_of_image && self.is_on_site(&effect.value)
            }
            Goal::SetContentType => {
                is_of_page && effect.subject == Subject::ImageHeaders && effect.value == cause.value
            }
            Goal::UseHttps => is_of_page && effect.needs(Goal::UseHttps) && effect.value == cause.value,
            // One new file mends all that is wrong with the old one, and its size is declared with it.
            Goal::FitImage if effect.value == cause.value && !effect.is(cause.rule) => match effect.remedy.goal {
                Goal::FitImage => self.rank(cause) < self.rank(effect),
                Goal::DeclareImageSize => {
                    !cause.is(&IMAGE_RATIO) || !self.diagnosis.needs_only_large_card(&cause.value)
                }
                _ => false,
            },
            // One setting gives every address its host.
            Goal::SetSiteAddress => {
                let origin = |found: &Diagnostic| {
                    address::resolve(None, &self.diagnosis.resolve(&found.value)).map(|url| url.origin())
                };
                let is_same = self.diagnosis.resolve(&cause.value) == self.diagnosis.resolve(&effect.value);
                let has_its_host =
                    origin(cause).is_some_and(|unset| Some(unset) == origin(effect)) && !self.is_on_site(&cause.value);
                is_fault_of_address(effect) && (is_same || has_its_host)
            }
            Goal::MendTemplate => {
                is_fault_of_address(effect)
                    && self.diagnosis.resolve(&cause.value) == self.diagnosis.resolve(&effect.value)
            }
            _ if cause.subject == TWITTER_CARD => {
                effect.is(&IMAGE_RATIO) && self.diagnosis.needs_only_large_card(&effect.value)
            }
            Goal::AddTag => {
                cause.missing_tag() == Some("og:description") && effect.missing_tag() == Some("description")
            }
            _ => false,
        }
    }

    /// The gravest comes first, and of those the first that was found.
    fn rank(&self, diagnostic: &Diagnostic) -> (Loss, Option<usize>) {
        (diagnostic.loses, self.counted.iter().position(|other| std::ptr::eq(*other, diagnostic)))
    }

    /// Whether an address has the page's origin.
    fn is_on_site(&self, value: &str) -> bool {
        let own = self.diagnosis.url.as_ref();
        address::resolve(None, value).zip(own).is_some_and(|(url, own)| url.origin() == own.origin())
    }
}

fn is_fault_of_address(diagnostic: &Diagnostic) -> bool {
    match diagnostic.remedy.goal {
        Goal::PublishImage | Goal::ReachImage | Goal::CompleteAddress | Goal::UseHttps | Goal::MendOwnAddress => true,
        Goal::CheckAgain => diagnostic.subject == Subject::Image,
        _ => false,
    }
}
