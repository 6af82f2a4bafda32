//! A declared author that is only the publisher or a handle, on a page whose byline names a person.

use urlmeta_model::Level;
use urlmeta_model::text::{escape, excerpt};

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

const MAX_SHOWN_CHARS: usize = 100;

pub static RULE: Rule = Rule {
    id: "author-generic",
    level: Level::Warning,
    loses: Loss::Text,
    subject: Subject::Page,
    title: "The declared author is not the one in the byline",
    when: "The page declares only its publisher, a desk or a handle as the author, and its byline names someone else",
    fix: Some("Declare the writer's name in <meta name=\"author\">, and wherever else the page declares an author."),
    goal: Goal::Other,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let content = page.content();
    let declared = content.observations.generic_author.as_ref()?;
    let shown = &content.metadata.author;
    let message = format!(
        "The page declares \"{}\" as its author, but its byline names {}.",
        excerpt(declared, MAX_SHOWN_CHARS),
        excerpt(shown, MAX_SHOWN_CHARS)
    );
    let fix = format!(
        "Write <meta name=\"author\" content=\"{}\">, and the same name wherever else the page declares an author.",
        escape(shown)
    );
    Some(Diagnostic::new(&RULE, message).with_value(declared).with_fix(fix))
}
