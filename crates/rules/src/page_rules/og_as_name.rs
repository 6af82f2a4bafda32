//! An Open Graph key in `name`, where the protocol has `property`.

use urlmeta_model::KeyAttribute;
use urlmeta_model::Level;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

pub static RULE: Rule = Rule {
    id: "og-as-name",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "Open Graph keys are written with name",
    when: "`og:title`, `og:description`, `og:image` or `og:url` is written only as `name=`. The protocol has `property=`, and not every crawler forgives that",
    fix: Some("Write each og: tag with property= in place of name=."),
    goal: Goal::RewriteTag,
};

pub(crate) const KEYS: [&str; 4] = ["og:title", "og:description", "og:image", "og:url"];

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let is_only_named = |key: &&str| {
        let mut filled = page.declarations.metas(key).filter(|meta| !meta.tag.value.is_empty()).peekable();
        filled.peek().is_some() && filled.all(|meta| meta.tag.attribute == KeyAttribute::Name)
    };
    let keys: Vec<&str> = KEYS.into_iter().filter(is_only_named).collect();
    let message = format!(
        "The page writes {} with name=. Open Graph has property=, and some crawlers read nothing else. Write <meta property=\"{}\" …>.",
        crate::wording::all_of(&keys),
        keys.first()?
    );
    Some(Diagnostic::new(&RULE, message))
}
