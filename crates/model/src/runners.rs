//! Keeps text from a page from being obeyed by a CI runner that reads the log.

/// GitHub, Azure Pipelines and TeamCity act on these anywhere in a line.
const MARKERS: [&str; 3] = ["##[", "##vso[", "##teamcity["];
/// GitHub acts on this at the start of a line, after any space.
const LINE_MARKER: &str = "::";

/// For a format that has no way to escape a character.
pub fn spaced(mark: char) -> String {
    format!(" {mark}")
}

/// For HTML and XML.
pub fn as_reference(mark: char) -> String {
    format!("&#{};", u32::from(mark))
}

/// Any text as a part of a line for a terminal or a log.
pub fn for_log(text: &str) -> String {
    defuse(&crate::text::printable(text), spaced)
}

/// `text` with the second character of each marker written by `escape`.
pub fn defuse(text: &str, escape: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if without_lead(line).starts_with(LINE_MARKER) {
            safe += &line.replacen(LINE_MARKER, &format!(":{}", escape(':')), 1);
        } else {
            safe += line;
        }
    }
    for marker in MARKERS {
        if safe.contains(marker) {
            safe = safe.replace(marker, &format!("#{}{}", escape('#'), &marker[2..]));
        }
    }
    safe
}

/// Skips spaces and colour codes, which a log does not have.
fn without_lead(line: &str) -> &str {
    let mut rest = line.trim_start();
    while let Some((_, after)) = rest.strip_prefix("\u{1b}[").and_then(|code| code.split_once('m')) {
        rest = after.trim_start();
    }
    rest
}
