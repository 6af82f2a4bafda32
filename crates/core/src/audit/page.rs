//! Warnings about the page itself.

use urlmeta_model::text::{byte_size, excerpt};
use urlmeta_model::{Rule, Warning, bot_protection};

use crate::net::{self, Document};
use urlmeta_extract::Document as Extraction;

/// Less text than this is a loading notice, not content.
const SHELL_TEXT_BYTES: usize = 100;
/// A challenge explains itself in a few sentences; an article that shares its title goes on.
const CHALLENGE_TEXT_BYTES: usize = 1000;

pub(super) fn warnings(extraction: &Extraction, document: &Document) -> Vec<Warning> {
    let seen = &extraction.observations;
    let mut warnings = Vec::new();
    let mut warn = |rule, message: String| warnings.push(Warning::new(rule, message));

    if let errors @ [first, ..] = extraction.json_ld.errors.as_slice() {
        let blocks = if errors.len() == 1 { "one block".to_owned() } else { format!("{} blocks", errors.len()) };
        warn(Rule::JsonLdInvalid, format!("Search engines will skip {blocks} of JSON-LD. {first}"));
    }
    if let Some((_, entity)) = seen.double_escaped.first() {
        let fields: Vec<&str> = seen.double_escaped.iter().map(|(field, _)| field.as_str()).collect();
        warn(
            Rule::DoubleEscaped,
            format!(
                "Text is escaped twice in {}, so {} comes through as written. Escape it once, in the template only.",
                fields.join(", "),
                excerpt(entity, 40)
            ),
        );
    }
    if let Some(date) = &seen.unreadable_date {
        warn(
            Rule::DateUnreadable,
            format!(
                "The publication date \"{}\" is not one clear date. Write it in ISO 8601, such as 2024-03-14T08:05:00Z.",
                excerpt(date, 60)
            ),
        );
    }
    let refresh = seen.refresh.as_deref().and_then(refresh_target);
    if let Some(target) = refresh {
        warn(
            Rule::MetaRefresh,
            format!(
                "A meta refresh sends browsers on to {}, but crawlers may stop at this page, as urlmeta did. Use an HTTP redirect.",
                excerpt(target, 200)
            ),
        );
    }
    if let Some(limit) = document.truncated_at {
        warn(
            Rule::PageTruncated,
            format!(
                "Only the first {} of the page were read, so later tags were not seen. Crawlers stop early too: put the tags at the top of <head>.",
                byte_size(limit as u64)
            ),
        );
    }
    if is_challenge(extraction, document) {
        warn(Rule::BotChallenge, "This is a bot protection page, not the real one, and platforms' crawlers may get it too. Let them through, or check the page from your own machine with urlmeta inspect.".into());
    } else if !seen.scripts.is_empty()
        && !seen.has_preview_tags
        && seen.text_bytes < SHELL_TEXT_BYTES
        && refresh.is_none()
        && document.truncated_at.is_none()
    {
        warn(Rule::AppShell, "The page is an empty shell that scripts fill in, and crawlers run no scripts. Preview tags must come from the server: prerender them for each path.".into());
    }
    warnings
}

pub(crate) fn is_challenge(extraction: &Extraction, document: &Document) -> bool {
    let seen = &extraction.observations;
    let has_signs = bot_protection::is_title(&extraction.metadata.title)
        || seen.scripts.iter().any(|script| bot_protection::names_script(script));
    net::has_challenge_header(&document.headers)
        || has_signs && !seen.has_preview_tags && seen.text_bytes < CHALLENGE_TEXT_BYTES
}

/// The address in `0; url=/next`. A refresh without one only reloads the page.
fn refresh_target(content: &str) -> Option<&str> {
    let rest = content.trim_start_matches(|c: char| c.is_ascii_digit() || ".;, ".contains(c));
    let target = rest
        .split_once('=')
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"))
        .map_or(rest, |(_, target)| target);
    Some(target.trim_matches([' ', '\'', '"'])).filter(|target| !target.is_empty())
}
