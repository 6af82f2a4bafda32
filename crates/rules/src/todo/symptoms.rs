//! Puts the audit's warnings and the platforms' findings in one form.

use urlmeta_model::{Card, Citation, Impact, Level, Page, Source, Verdict};

use super::Diagnosis;
use crate::platforms::Platform;
use crate::platforms::spec::Requirement;
use crate::registry::page::{app_shell, bot_challenge, noindex};
use crate::registry::platform::{CRAWLER_REFUSED, CRAWLER_UNCHECKED, TAG_MISSING};
use crate::registry::{Rule, Subject, value_at_fault};

pub(super) const TWITTER_CARD: &str = "twitter:card";

/// One warning, or one finding of one platform.
pub struct Symptom<'a> {
    pub rule: &'static Rule,
    pub subject: &'a str,
    pub level: Level,
    pub impact: Impact,
    pub value: &'a str,
    pub message: &'a str,
    /// For this symptom alone.
    pub(super) fix: &'a str,
    /// `None` for a warning.
    pub platform: Option<&'static Platform>,
    pub source: Option<&'a Citation>,
    /// A warning about something that none of the platforms sees or heeds. It makes no item.
    pub(super) is_harmless: bool,
}

impl Symptom<'_> {
    pub(super) fn is(&self, rule: &Rule) -> bool {
        self.rule == rule
    }

    pub(super) fn is_about(&self, subject: Subject) -> bool {
        self.subject == subject.as_str()
    }

    pub(super) fn is_missing(&self, key: &str) -> bool {
        self.is(&TAG_MISSING) && self.subject == key
    }

    /// About the image, its tags or its layout.
    pub(super) fn is_about_picture(&self) -> bool {
        let is_its_tag = self.subject.starts_with("og:image") || self.subject == TWITTER_CARD;
        is_its_tag || self.is_about(Subject::Image) || self.is_about(Subject::ImageHeaders)
    }
}

pub(super) fn of_findings<'a>(verdicts: &[(&'static Platform, &'a Verdict)]) -> Vec<Symptom<'a>> {
    let mut symptoms = Vec::new();
    for &(platform, verdict) in verdicts {
        for finding in &verdict.findings {
            let Some(rule) = Rule::of_finding(finding) else { continue };
            let mut symptom = Symptom {
                rule,
                subject: &finding.subject,
                level: finding.level,
                impact: finding.impact,
                value: &finding.value,
                message: &finding.message,
                fix: &finding.fix,
                platform: Some(platform),
                source: Some(&finding.source),
                is_harmless: false,
            };
            // The audit has this cause under its own name.
            if symptom.is_about(Subject::Noindex) {
                symptom.rule = &noindex::RULE;
                symptom.subject = noindex::RULE.subject.as_str();
            }
            symptoms.push(symptom);
        }
    }
    symptoms
}

/// `diagnosis` has the findings.
pub(super) fn of_warnings<'a>(page: &'a Page, diagnosis: &Diagnosis<'a>) -> Vec<Symptom<'a>> {
    let mut symptoms = Vec::new();
    for (index, warning) in page.audit.warnings.iter().enumerate() {
        let Some(rule) = Rule::of_warning(warning) else { continue };
        let fault = diagnosis.basis.and_then(|basis| basis.faults.get(index));
        let mut symptom = Symptom {
            rule,
            subject: rule.subject.as_str(),
            level: warning.level,
            impact: rule.impact,
            value: fault.map_or("", |(value, _)| value),
            message: &warning.message,
            fix: fault.map_or(rule.fix.unwrap_or_default(), |(_, fix)| fix),
            platform: None,
            source: None,
            is_harmless: false,
        };
        if is_harmless(&symptom, page, diagnosis) {
            symptom.is_harmless = true;
            symptom.impact = Impact::Cosmetic;
        }
        symptoms.push(symptom);
    }
    symptoms
}

fn is_harmless(warning: &Symptom<'_>, page: &Page, diagnosis: &Diagnosis<'_>) -> bool {
    let verdicts = &diagnosis.verdicts;
    let is_challenge = page.audit.warnings.iter().any(|other| Rule::of_warning(other) == Some(&bot_challenge::RULE));
    if is_challenge && !verdicts.iter().any(|(_, verdict)| rests_on_own_request(verdict)) {
        return true;
    }
    if warning.is(&app_shell::RULE) {
        // Many sites prerender for crawlers alone.
        return !diagnosis.symptoms.iter().any(|finding| finding.is(&TAG_MISSING));
    }
    if warning.is(&noindex::RULE) {
        return !verdicts.iter().any(|(platform, _)| is_search_engine(platform));
    }
    warning.is_about(Subject::Image) && !is_about_a_cards_image(warning, page, diagnosis)
}

/// The audit also judges an image that urlmeta only guessed, or that only other platforms take.
fn is_about_a_cards_image(warning: &Symptom<'_>, page: &Page, diagnosis: &Diagnosis<'_>) -> bool {
    let address = diagnosis.resolve(warning.value);
    let is_it = |other: &str| other == address || other == warning.value;
    let is_declared = page.sources.image == Some(Source::Og);
    let may_take_it = |verdict: &Verdict| {
        let has_unknown_image = verdict.card == Card::None || verdict.image.is_empty() && is_hidden(verdict);
        is_it(&value_at_fault(&verdict.image)) || is_declared && has_unknown_image
    };
    diagnosis.verdicts.iter().any(|(_, verdict)| may_take_it(verdict))
        || diagnosis
            .symptoms
            .iter()
            .any(|finding| finding.is_about_picture() && is_it(&diagnosis.resolve(finding.value)))
}

/// Whether the picture is lost to something other than the image itself, such as tags that come too late.
fn is_hidden(verdict: &Verdict) -> bool {
    verdict.findings.iter().any(|finding| finding.impact == Impact::Broken && finding.value.is_empty())
}

/// Whether the verdict is on the page that urlmeta got, and not on one that the platform's crawler got for itself.
pub(super) fn rests_on_own_request(verdict: &Verdict) -> bool {
    let was_stopped = verdict.findings.iter().any(|finding| {
        let is_stop =
            Rule::of_finding(finding).is_some_and(|rule| [&CRAWLER_REFUSED, &CRAWLER_UNCHECKED].contains(&rule));
        is_stop && finding.subject == Subject::Page.as_str()
    });
    verdict.crawl.is_none() || was_stopped
}

/// It lists a page whatever tags that has, and its picture is an extra.
pub(super) fn is_search_engine(platform: &Platform) -> bool {
    platform.requires == Requirement::Nothing
}

/// Each once, in the order of the symptoms.
pub(super) fn platforms_of<'s, 'a: 's>(symptoms: impl Iterator<Item = &'s Symptom<'a>>) -> Vec<&'static Platform> {
    let mut platforms = Vec::new();
    for platform in symptoms.filter_map(|symptom| symptom.platform) {
        if !platforms.contains(&platform) {
            platforms.push(platform);
        }
    }
    platforms
}
