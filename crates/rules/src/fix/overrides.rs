//! Finds the new values that a platform will not show, because it reads JSON-LD or oEmbed first.

use urlmeta_model::text::excerpt;

use super::change::{Change, Value};
use super::planner::unescaped;
use crate::analysis::Analysis;
use crate::judge::{Judge, Part};
use crate::remedy::TagName;
use crate::wording::all_of;

const PARTS: [(&str, Part); 3] =
    [("og:title", Part::Title), ("og:description", Part::Description), ("og:image", Part::Image)];

pub(super) fn find(changes: &[Change], analysis: &Analysis) -> Vec<String> {
    let Analysis { document, evidence, platforms, .. } = analysis;
    let mut sentences = Vec::new();
    if changes.is_empty() || document.content.json_ld_blocks.is_empty() && evidence.oembed.is_none() {
        return sentences;
    }
    let judge = Judge::new(document, evidence);
    for (key, part) in PARTS {
        let Some(change) = changes.iter().find(|change| change.name == TagName::Meta(key)) else { continue };
        let new = match &change.value {
            Value::Sure(text) | Value::Guess(text) => Some(text),
            Value::Unknown | Value::Removed => None,
        };
        // Each place and its value, with the platforms that take it.
        let mut winners: Vec<((&str, String), Vec<&str>)> = Vec::new();
        for platform in platforms {
            let Some((place, value)) = judge.read_before_tags(platform, part) else { continue };
            let winner = (place, unescaped(&value));
            match winners.iter_mut().find(|(known, _)| *known == winner) {
                Some((_, names)) => names.push(platform.name),
                None if Some(&winner.1) != new => winners.push((winner, vec![platform.name])),
                None => {}
            }
        }
        for ((place, value), names) in winners {
            let names = all_of(&names);
            let part = part.name();
            sentences.push(match value.as_str() {
                "" => format!("On {names}, {place} overrides {key} and gives no {part}. Add one there."),
                _ => format!(
                    "On {names}, {place} overrides {key} with \"{}\". Change it there too.",
                    excerpt(&value, 80)
                ),
            });
        }
    }
    sentences
}
