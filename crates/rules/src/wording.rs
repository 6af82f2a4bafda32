//! Lists and lines as findings write them.

/// Follows advice on an image's file.
pub const FIT_IT: &str = "To convert this image, run: urlmeta image FILE -o card.jpg";

/// `a, b or c`.
pub(crate) fn either(names: &[&str]) -> String {
    list(names, "or")
}

/// `a, b and c`.
pub(crate) fn all_of(names: &[&str]) -> String {
    list(names, "and")
}

fn list(names: &[&str], conjunction: &str) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => names.concat(),
    }
}

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
