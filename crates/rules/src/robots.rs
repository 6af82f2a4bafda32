//! Reads the directives in robots meta tags and `X-Robots-Tag`.

use urlmeta_model::text::cut;

/// Directives written as `name: value`. Any other word before a colon in the header names a crawler.
const WITH_VALUES: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];
const MAX_DATE_CHARS: usize = 40;
const MAX_DIRECTIVES: usize = 50;
const MAX_DIRECTIVE_BYTES: usize = 100;

/// What the tags and headers ask of search engines, such as `nosnippet` or `max-snippet:50`.
pub(crate) fn directives(metas: &[(String, String)], headers: &[String]) -> Vec<String> {
    let all = metas.iter().map(|(_, content)| content).chain(headers).flat_map(|text| read(text));
    all.filter(|directive| directive.len() <= MAX_DIRECTIVE_BYTES).take(MAX_DIRECTIVES).collect()
}

pub(crate) fn forbids_indexing(directives: &str) -> bool {
    read(directives).iter().any(|word| word == "noindex" || word == "none")
}

/// Whether it forbids indexing to every crawler, and not just to one that it names.
pub(crate) fn forbids_indexing_to_all(directives: &str) -> bool {
    read_for(&["robots", "*"], directives).iter().any(|word| word == "noindex" || word == "none")
}

/// The day of an `unavailable_after` directive, if that is before `today`. Both are written as `2026-01-31`.
pub(crate) fn unavailable_since(metas: &[(String, String)], headers: &[String], today: &str) -> Option<String> {
    const NAME: &str = "unavailable_after";
    for text in metas.iter().map(|(_, content)| content).chain(headers) {
        let Some(start) = text.to_ascii_lowercase().find(NAME) else { continue };
        // A date can hold a comma, so it is taken from the whole text.
        let written = cut(text[start + NAME.len()..].trim_start_matches([' ', ':']), MAX_DATE_CHARS);
        let Some(date) = urlmeta_extract::normalise_date(written) else { continue };
        let day = cut(&date, today.len());
        if day < today && read(text).iter().any(|directive| directive.starts_with(NAME)) {
            return Some(day.to_owned());
        }
    }
    None
}

fn read(directives: &str) -> Vec<String> {
    // As with the meta tags, a rule for one crawler counts only if that is Google's.
    read_for(&["googlebot", "robots", "*"], directives)
}

/// The directives that name no crawler, or one of `crawlers`.
fn read_for(crawlers: &[&str], directives: &str) -> Vec<String> {
    let mut applies = true;
    let mut found = Vec::new();
    for mut directive in directives.to_ascii_lowercase().split([',', ';']) {
        while let Some((name, rest)) = directive.split_once(':') {
            let last_word = name.split_whitespace().next_back().unwrap_or_default();
            if WITH_VALUES.contains(&last_word) {
                if applies {
                    found.push(format!("{last_word}:{}", rest.trim()));
                }
                directive = name.trim_end().strip_suffix(last_word).unwrap_or_default();
            } else if !last_word.starts_with(|c: char| c.is_alphabetic() || c == '*') {
                // The time of day in a date.
                directive = "";
            } else {
                applies = crawlers.contains(&last_word);
                directive = rest;
            }
        }
        if applies {
            found.extend(directive.split_whitespace().map(str::to_owned));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("NoIndex, follow", true)]
    #[case("none", true)]
    #[case("noindex nofollow", true)]
    #[case("googlebot: noindex", true)]
    #[case("otherbot: nofollow, googlebot: nofollow, noindex", true)]
    #[case("unavailable_after: Friday, 25 Jun 2010 15:00:00 PST, noindex", true)]
    #[case("index, max-image-preview:none", false)]
    #[case("max-image-preview: none", false)]
    #[case("noimageindex, noarchive", false)]
    #[case("otherbot: nofollow, noindex", false)]
    fn reads_directives(#[case] directives: &str, #[case] expected: bool) {
        assert_eq!(super::forbids_indexing(directives), expected);
    }
}
