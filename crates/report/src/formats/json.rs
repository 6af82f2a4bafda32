//! JSON, for programs.

use urlmeta_model::runners;

use crate::outcome::Outcome;

pub fn render(outcome: &Outcome<'_>) -> serde_json::Result<String> {
    Ok(escape_controls(&serde_json::to_string_pretty(outcome)?) + "\n")
}

/// JSON itself escapes only the first 32 control codes, and terminals obey some of the others.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match c {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                escaped += &format!("\\u{:04x}", u32::from(c))
            }
            _ => escaped.push(c),
        }
    }
    runners::defuse(&escaped, |mark| format!("\\u{:04x}", u32::from(mark)))
}
