//! One fault. The page's rules, the platforms and a site's rules all give this, and everything else is made from it.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use crate::platforms::{Platform, Reference};
use crate::remedy::{Goal, Remedy, TagEdit};
use crate::rule::{Loss, Rule, Subject};

pub(crate) const MAX_VALUE_CHARS: usize = 2048;

#[derive(Clone)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub subject: Subject,
    /// The address or text at fault. Empty where there is none.
    pub value: String,
    pub message: String,
    pub level: Level,
    pub loses: Loss,
    pub remedy: Remedy,
    /// The platform whose own rule is broken. `None` for one of urlmeta's.
    pub platform: Option<&'static Platform>,
    /// Where that platform's rule is stated.
    pub source: Option<Reference>,
    /// Whether none of the chosen platforms sees or heeds it. It then costs nothing.
    pub is_moot: bool,
}

impl Diagnostic {
    /// With the rule's own subject, level, loss and remedy.
    pub fn new(rule: &'static Rule, message: impl Into<String>) -> Self {
        Self {
            rule,
            subject: rule.subject,
            value: String::new(),
            message: message.into(),
            level: rule.level,
            loses: rule.loses,
            remedy: Remedy { goal: rule.goal, words: rule.fix.unwrap_or_default().to_owned(), edits: Vec::new() },
            platform: None,
            source: None,
            is_moot: false,
        }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    /// For an image, give the address that was requested: the to-do list tells images apart by it.
    pub fn with_value(self, value: &str) -> Self {
        Self { value: value_at_fault(value), ..self }
    }

    pub fn with_fix(mut self, words: impl Into<String>) -> Self {
        self.remedy.words = words.into();
        self
    }

    pub(crate) fn with_goal(mut self, goal: Goal) -> Self {
        self.remedy.goal = goal;
        self
    }

    pub(crate) fn with_edits(mut self, edits: impl IntoIterator<Item = TagEdit>) -> Self {
        self.remedy.edits.extend(edits);
        self
    }

    pub fn impact(&self) -> Impact {
        if self.is_moot { Impact::Cosmetic } else { self.loses.impact() }
    }

    pub fn is(&self, rule: &Rule) -> bool {
        self.rule == rule
    }

    pub(crate) fn needs(&self, goal: Goal) -> bool {
        self.remedy.goal == goal
    }

    /// The key of the tag that it asks for, if it does.
    pub(crate) fn missing_tag(&self) -> Option<&'static str> {
        match self.subject {
            Subject::Tag(key) if self.needs(Goal::AddTag) => Some(key),
            _ => None,
        }
    }

    /// About the image, its tags or its layout.
    pub(crate) fn is_about_picture(&self) -> bool {
        match self.subject {
            Subject::Image | Subject::ImageHeaders => true,
            Subject::Tag(key) => key.starts_with("og:image") || key == "twitter:card",
            _ => false,
        }
    }
}

/// An address or text from a page, as a diagnostic holds it.
pub(crate) fn value_at_fault(value: &str) -> String {
    excerpt(value, MAX_VALUE_CHARS)
}
