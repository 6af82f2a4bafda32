//! Small text operations that every front end needs to do alike.

/// The first `max_chars` characters of `text`.
pub fn cut(text: &str, max_chars: usize) -> &str {
    if text.len() <= max_chars {
        return text;
    }
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// `text` made fit to quote in a message: on one line, without control codes, and short.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    let kept = cut(text, max_chars);
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    printable(kept) + ellipsis
}

/// Replaces what could drive a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
}

/// `text` as it must be written between tags or in a quoted attribute, in HTML or XML.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A `<meta>` element, under the attribute that its vocabulary uses.
pub fn meta_tag(key: &str, content: &str) -> String {
    let attribute = if key.starts_with("og:") || key.starts_with("article:") { "property" } else { "name" };
    format!("<meta {attribute}=\"{key}\" content=\"{}\">", escape(content))
}

/// A weight for people, in decimal units and rounded up: `771 KB`, `1.05 MB`.
#[doc(hidden)]
pub fn weight(bytes: u64) -> String {
    const KB: u64 = 1000;
    if bytes < KB {
        return format!("{bytes} bytes");
    }
    if bytes.div_ceil(KB) < 1000 {
        return format!("{} KB", bytes.div_ceil(KB));
    }
    format!("{} MB", decimal(bytes.div_ceil(10 * KB)))
}

/// The [`weight`] of something that is over `limit`. Where the two would read alike, it says by how much.
#[doc(hidden)]
pub fn weight_over(bytes: u64, limit: u64) -> String {
    let text = weight(bytes);
    match bytes.saturating_sub(limit) {
        excess if excess == 0 || text != weight(limit) => text,
        1 => format!("{text} (1 byte too many)"),
        excess => format!("{text} ({excess} bytes too many)"),
    }
}

/// `1.91` from 191. Formatting a float would add 20 KB to the web app.
#[doc(hidden)]
pub fn decimal(hundredths: u64) -> String {
    let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_between_characters() {
        assert_eq!(cut("港港港", 2), "港港");
        assert_eq!(cut("ab", 2), "ab");
        assert_eq!(excerpt("a\u{1b}[2J\nbcd", 7), "a\u{fffd}[2J b…");
    }

    #[test]
    fn weights_are_decimal_and_never_read_as_the_limit_that_they_break() {
        let weights = [999, 1000, 600_001, 999_001, 1_048_576, 10_000_000].map(weight);
        assert_eq!(weights, ["999 bytes", "1 KB", "601 KB", "1 MB", "1.05 MB", "10 MB"]);
        assert_eq!(weight_over(600_001, 600_000), "601 KB");
        assert_eq!(weight_over(1_048_600, 1_048_576), "1.05 MB (24 bytes too many)");
    }
}
