//! Text that was decoded with the wrong charset.

use urlmeta_extract::ValueKind;
use urlmeta_model::Level;
use urlmeta_model::text::excerpt;

use super::facts::Facts;
use crate::diagnostic::Diagnostic;
use crate::remedy::{Goal, NewValue};
use crate::rule::{Loss, Rule, Subject};
use crate::signs::mojibake::{self, Garbled};

pub static RULE: Rule = Rule {
    id: "text-garbled",
    level: Level::Warning,
    loses: Loss::Polish,
    subject: Subject::Page,
    title: "Text is garbled by a wrong charset",
    when: "A text of the card has UTF-8 that was read as another charset, such as `Ã©` for `é`, or a replacement character",
    fix: Some("Store and serve the text as UTF-8, and declare charset=utf-8."),
    goal: Goal::MendEncoding,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Diagnostic> {
    let (text, garbled) =
        page.values(ValueKind::Text).find_map(|text| Some((text, mojibake::find(&text.uncleaned)?)))?;
    let sign = match garbled {
        Garbled::Misread { shown, meant } => {
            let shown = shown.replace(char::is_control, "");
            format!("\"{}\" stands for \"{}\"", excerpt(&shown, 30), excerpt(&meant, 15))
        }
        Garbled::Lost { shown } => format!("\"{shown}\" stands where a character was lost"),
    };
    let advice = match page.content().observations.encoding.as_str() {
        "UTF-8" => "Save the text as UTF-8, convert it only once, and never cut it inside a character.".to_owned(),
        other => format!("The page is read as {other}: serve it as UTF-8, with charset=utf-8 in its Content-Type."),
    };
    let message = format!("The value of {}, \"{}\", is garbled: {sign}. {advice}", text.tag, excerpt(&text.value, 100));
    let edits = page.replacements(|declared| {
        (declared.kind == ValueKind::Text && mojibake::find(&declared.uncleaned).is_some()).then_some(NewValue::Unknown)
    });
    Some(Diagnostic::new(&RULE, message).with_value(&text.value).with_edits(edits))
}
