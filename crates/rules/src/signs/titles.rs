//! Takes a title apart, so that its parts can be compared with names and headings.

const SEPARATORS: [&str; 15] =
    [" | ", " - ", " – ", " — ", " · ", " • ", " :: ", " : ", " » ", " « ", " › ", " / ", " ~ ", "｜", "|"];

/// Each way to cut a title in two at one of its first few separators, from left to right.
pub(crate) fn splits(title: &str) -> impl Iterator<Item = (&str, &'static str, &str)> {
    const MAX_SPLITS: usize = 8;
    let mut from = 0;
    let places = std::iter::from_fn(move || {
        let found = SEPARATORS.iter().filter_map(|&separator| Some((title[from..].find(separator)?, separator)));
        let (offset, separator) = found.min_by_key(|(offset, _)| *offset)?;
        let start = from + offset;
        from = start + separator.len();
        Some((title[..start].trim(), separator, title[from..].trim()))
    });
    places.take(MAX_SPLITS).filter(|(start, _, end)| !start.is_empty() && !end.is_empty())
}

/// Names differ in spaces, punctuation and letter case.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What stands between its separators.
pub(crate) fn parts(title: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = title.trim();
    while let Some((start, _, end)) = splits(rest).next() {
        parts.push(start);
        rest = end;
    }
    parts.push(rest);
    parts
}
