//! JSON, for programs.

use urlmeta_model::runners;

use crate::outcome::Outcome;

pub fn render(outcome: &Outcome<'_>) -> serde_json::Result<String> {
    Ok(escape_controls(&serde_json::to_string_pretty(outcome)?) + "\n")
}

/// JSON itself escapes only the first 32 control codes, and terminals obey some of the others.
pub fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    let is_control = |c: char| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut copied = 0;
    // Each of them starts with one of these bytes.
    for (at, _) in json.bytes().enumerate().filter(|(_, byte)| matches!(byte, 0x7f | 0xc2 | 0xe2)) {
        if let Some(control) = json[at..].chars().next().filter(|&c| is_control(c)) {
            escaped += &format!("{}\\u{:04x}", &json[copied..at], u32::from(control));
            copied = at + control.len_utf8();
        }
    }
    escaped += &json[copied..];
    runners::defuse(&escaped, |mark| format!("\\u{:04x}", u32::from(mark)))
}
