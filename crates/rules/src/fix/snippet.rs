//! The fix as text to paste into a page's `<head>`.

use urlmeta_extract::Tag;
use urlmeta_model::text::excerpt;

use super::change::{Change, Value};
use super::plan::Fix;
use super::planner::without_control_codes;

const HEADING: &str = "Put these at the top of the head, after any charset tag.";
const SHOWN_CHARS: usize = 60;

impl Fix {
    /// Empty where nothing is missing or wrong. `page` has the tags that it was planned from.
    pub fn snippet(&self, page: &[Tag]) -> String {
        let mut removals = String::new();
        let mut tags = String::new();
        for change in &self.changes {
            let old = old_tags(change, page);
            let in_place_of = old.as_ref().map(|old| format!(" It replaces {old}.")).unwrap_or_default();
            match &change.value {
                Value::Sure(text) => tags += &format!("{}\n", change.name.markup(text)),
                Value::Guess(text) => {
                    tags += &format!("<!-- Check this guess: {}{in_place_of} -->\n", change.name.markup(text))
                }
                Value::Unknown => tags += &format!("<!-- Fill in: {}{in_place_of} -->\n", change.name.markup("")),
                Value::Removed => {}
            }
            if let (Value::Sure(_) | Value::Removed, Some(old)) = (&change.value, old) {
                removals += &format!("<!-- First remove {old}. -->\n");
            }
        }
        if tags.is_empty() && removals.is_empty() {
            return tags;
        }
        let overrides: String = self.overrides.iter().map(|note| format!("<!-- {} -->\n", for_comment(note))).collect();
        format!("<!-- {HEADING} -->\n{removals}{tags}{overrides}")
    }
}

/// `og:image "/a.png"`, or `og:title "Tides" and 1 more`.
fn old_tags(change: &Change, page: &[Tag]) -> Option<String> {
    let (first, others) = change.replaces.split_first()?;
    let Tag { value, .. } = page.get(*first)?;
    let value = for_comment(&excerpt(&without_control_codes(value), SHOWN_CHARS));
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    Some(format!("{} \"{value}\"{more}", change.name.label()))
}

/// Without brackets, a text can neither end its comment nor look like a tag.
fn for_comment(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;")
}
