//! Tells from a text or an address alone that something went wrong when it was made. The page rules put it in words.

pub(crate) mod hosts;
pub(crate) mod locales;
pub(crate) mod markup;
pub(crate) mod mojibake;
pub(crate) mod placeholders;
pub(crate) mod routes;
pub(crate) mod signed_address;
pub(crate) mod titles;
pub(crate) mod variables;
pub(crate) mod walls;

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// `list` has its words between spaces.
fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

fn has_one_of(text: &str, list: &str) -> bool {
    words(text).any(|word| is_one_of(word, list))
}
