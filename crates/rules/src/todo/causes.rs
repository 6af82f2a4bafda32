//! Groups symptoms by what causes them.

use urlmeta_model::Impact;

use super::Diagnosis;
use super::symptoms::{Symptom, TWITTER_CARD, rests_on_own_request};
use crate::canonical;
use crate::platforms::either;
use crate::registry::page::{
    app_shell, bot_challenge, canonical_broken, canonical_elsewhere, head_ends_early, image_content_type, image_heavy,
    image_insecure, local_address, meta_refresh, noindex, placeholder_text, slash_missing, staging_address,
};
use crate::registry::platform::{
    IMAGE_BROKEN, IMAGE_RATIO, IMAGE_RELATIVE, IMAGE_TOO_HEAVY, IMAGE_UNCHECKED, ROBOTS_BLOCKED, TAG_INVALID,
    TAG_MISSING, TAGS_TOO_LATE,
};
use crate::registry::{Rule, Subject};

/// The subject of the one item for a page that has next to no tags.
pub(super) const ALL_TAGS: &str = "preview tags";
const MAIN_TAGS: [&str; 3] = ["og:title", "og:description", "og:image"];

/// A wrong address that a build left in a tag, and what follows from it.
static LEFTOVERS: &[&Rule] =
    &[&placeholder_text::RULE, &local_address::RULE, &staging_address::RULE, &slash_missing::RULE];
static EFFECTS_OF_LEFTOVERS: &[&Rule] =
    &[&IMAGE_BROKEN, &IMAGE_UNCHECKED, &IMAGE_RELATIVE, &image_insecure::RULE, &canonical_broken::RULE];

pub(super) struct Cause<'s, 'a> {
    pub rule: &'static Rule,
    pub subject: &'a str,
    /// Tells two images or texts apart.
    value: &'a str,
    pub symptoms: Vec<&'s Symptom<'a>>,
}

impl<'s, 'a> Cause<'s, 'a> {
    fn named_after(symptom: &Symptom<'a>) -> Self {
        // A page is one cause, whichever of its addresses a platform names. So are all the images that went unchecked.
        let is_one_cause = symptom.is_about(Subject::Page) || symptom.is(&IMAGE_UNCHECKED);
        let value = if is_one_cause { "" } else { symptom.value };
        Self { rule: symptom.rule, subject: symptom.subject, value, symptoms: Vec::new() }
    }

    pub fn of_one(symptom: &'s Symptom<'a>) -> Self {
        Self { symptoms: vec![symptom], ..Self::named_after(symptom) }
    }

    pub fn impact(&self) -> Impact {
        self.symptoms.iter().map(|symptom| symptom.impact).min().unwrap_or(Impact::Cosmetic)
    }

    /// The symptom that speaks for the others: of those with the cause's own rule, the first of the gravest.
    pub fn lead(&self) -> &'s Symptom<'a> {
        let rank = |symptom: &&&Symptom<'a>| {
            let is_effect = !symptom.is(self.rule) || symptom.subject != self.subject;
            (is_effect, symptom.impact, symptom.level)
        };
        self.symptoms.iter().min_by_key(rank).expect("a cause is made with its first symptom")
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
        // Only the audit says where the directive is.
        let warning = self.symptoms.iter().find(|symptom| symptom.is(&noindex::RULE) && symptom.platform.is_none());
        match warning {
            Some(warning) if *self.rule == noindex::RULE => warning.message.to_owned(),
            _ => self.lead().message.to_owned(),
        }
    }

    /// Each once, the main ones first.
    pub fn missing_tags(&self) -> Vec<&'a str> {
        let mut keys = Vec::new();
        for symptom in &self.symptoms {
            if symptom.is(&TAG_MISSING) && !keys.contains(&symptom.subject) {
                keys.push(symptom.subject);
            }
        }
        keys.sort_by_key(|key| MAIN_TAGS.iter().position(|main| main == key).unwrap_or(MAIN_TAGS.len()));
        keys
    }
}

pub(super) fn of<'s, 'a>(diagnosis: &'s Diagnosis<'a>) -> Vec<Cause<'s, 'a>> {
    let symptoms: Vec<&Symptom<'a>> = diagnosis.symptoms.iter().filter(|symptom| !symptom.is_harmless).collect();
    let lacks = |key| symptoms.iter().any(|symptom| symptom.is_missing(key));
    let search = Search { diagnosis, has_no_tags: lacks("og:title") && lacks("og:image"), symptoms: &symptoms };
    let mut causes: Vec<Cause<'s, 'a>> = Vec::new();
    for &symptom in &symptoms {
        let mut cause = search.cause_of(symptom);
        let is_same = |known: &&mut Cause<'s, 'a>| {
            known.rule == cause.rule && known.subject == cause.subject && known.value == cause.value
        };
        if let Some(known) = causes.iter_mut().find(is_same) {
            known.symptoms.push(symptom);
        } else {
            cause.symptoms.push(symptom);
            causes.push(cause);
        }
    }
    causes
}

struct Search<'r, 'a> {
    diagnosis: &'r Diagnosis<'a>,
    symptoms: &'r [&'r Symptom<'a>],
    has_no_tags: bool,
}

impl<'r, 'a> Search<'r, 'a> {
    fn cause_of<'s>(&self, symptom: &'r Symptom<'a>) -> Cause<'s, 'a> {
        let root = self.other_page_behind(symptom).or_else(|| self.root_of(symptom)).unwrap_or(symptom);
        if self.has_no_tags && root.is(&TAG_MISSING) {
            return Cause { rule: &TAG_MISSING, subject: ALL_TAGS, value: "", symptoms: Vec::new() };
        }
        Cause::named_after(root)
    }

    fn find(&self, is_wanted: impl Fn(&Symptom<'a>) -> bool) -> Option<&'r Symptom<'a>> {
        self.symptoms.iter().copied().find(|symptom| is_wanted(symptom))
    }

    fn with_rule(&self, rule: &Rule) -> Option<&'r Symptom<'a>> {
        self.find(|symptom| symptom.is(rule))
    }

    /// What is wrong with a bot protection page, or with the one that og:url names, says nothing of this one.
    fn other_page_behind(&self, symptom: &Symptom<'a>) -> Option<&'r Symptom<'a>> {
        let verdict = self.diagnosis.verdicts.iter().find(|(platform, _)| Some(*platform) == symptom.platform);
        if let Some(challenge) = self.with_rule(&bot_challenge::RULE)
            && verdict.is_none_or(|(_, verdict)| rests_on_own_request(verdict))
        {
            return Some(challenge);
        }
        let (_, verdict) = verdict?;
        if canonical::is_of_other_page(verdict) && !symptom.is_about(Subject::Page) {
            return self.with_rule(&canonical_elsewhere::RULE);
        }
        None
    }

    /// Another symptom whose cure is this one's too.
    fn root_of(&self, symptom: &Symptom<'a>) -> Option<&'r Symptom<'a>> {
        if symptom.is(&TAG_MISSING) {
            return self.root_of_missing_tag(symptom);
        }
        if symptom.is(&TAGS_TOO_LATE) {
            return self.with_rule(&head_ends_early::RULE);
        }
        // One robots.txt keeps crawlers from a page and from its image, and one group of lines lets them in.
        if symptom.is(&ROBOTS_BLOCKED) && symptom.is_about(Subject::Image) && self.diagnosis.is_on_site(symptom.value) {
            return self.find(|other| other.is(&ROBOTS_BLOCKED) && other.is_about(Subject::Page));
        }
        if symptom.is_about(Subject::ImageHeaders) {
            return self.find(|other| other.is(&image_content_type::RULE) && other.value == symptom.value);
        }
        if symptom.is(&TAG_INVALID) && symptom.is_about(Subject::Image) && symptom.value.starts_with("http:") {
            let is_insecure = |other: &Symptom<'a>| other.is(&image_insecure::RULE) && other.value == symptom.value;
            // Only a finding that is about the scheme, and not about the address's length.
            return self.find(is_insecure).filter(|_| symptom.fix.contains("https"));
        }
        if symptom.is(&image_heavy::RULE) {
            return self.find(|other| other.is(&IMAGE_TOO_HEAVY) && other.value == symptom.value);
        }
        if symptom.is(&IMAGE_RATIO) && self.diagnosis.needs_only_large_card(symptom.value) {
            let tag =
                self.find(|other| other.subject == TWITTER_CARD && (other.is(&TAG_MISSING) || other.is(&TAG_INVALID)))?;
            return self.root_of(tag).or(Some(tag));
        }
        if EFFECTS_OF_LEFTOVERS.contains(&symptom.rule) {
            let address = |symptom: &Symptom<'a>| self.diagnosis.resolve(symptom.value);
            return self.find(|other| LEFTOVERS.contains(&other.rule) && address(other) == address(symptom));
        }
        None
    }

    fn root_of_missing_tag(&self, symptom: &Symptom<'a>) -> Option<&'r Symptom<'a>> {
        if let Some(shell) = self.with_rule(&app_shell::RULE) {
            return Some(shell);
        }
        if self.has_no_tags {
            return self.with_rule(&meta_refresh::RULE);
        }
        if symptom.is_missing("description") {
            return self.find(|other| other.is_missing("og:description"));
        }
        None
    }
}
