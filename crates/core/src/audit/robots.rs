//! Whether a page asks not to be indexed.

use http::HeaderMap;
use urlmeta_model::{Rule, Warning};

/// Directives written as `name: value`. Any other word before a colon in the header names a crawler.
const WITH_VALUES: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];
const MAX_DIRECTIVES: usize = 50;
const MAX_DIRECTIVE_BYTES: usize = 100;

pub(super) fn noindex(metas: &[(&str, String)], headers: &HeaderMap) -> Option<Warning> {
    let in_meta = metas.iter().find(|(_, content)| forbids(content)).map(|(name, _)| format!("Its {name} meta tag"));
    let mut in_header = headers.get_all("x-robots-tag").iter();
    let in_header = || {
        in_header
            .any(|value| forbids(&String::from_utf8_lossy(value.as_bytes())))
            .then(|| "Its X-Robots-Tag header".to_owned())
    };
    let place = in_meta.or_else(in_header)?;
    let message = format!(
        "{place} tells search engines not to index the page, so the score is at most 50. Remove noindex if the page should be found."
    );
    Some(Warning::new(Rule::Noindex, message))
}

/// What the tags and headers ask of search engines, such as `nosnippet` or `max-snippet:50`.
pub(crate) fn directives(metas: &[(&str, String)], headers: &HeaderMap) -> Vec<String> {
    let in_headers = headers.get_all("x-robots-tag").iter().map(|value| String::from_utf8_lossy(value.as_bytes()));
    let all = metas.iter().map(|(_, content)| content.into()).chain(in_headers).flat_map(|text| read(&text));
    all.filter(|directive| directive.len() <= MAX_DIRECTIVE_BYTES).take(MAX_DIRECTIVES).collect()
}

fn forbids(directives: &str) -> bool {
    read(directives).iter().any(|word| word == "noindex" || word == "none")
}

fn read(directives: &str) -> Vec<String> {
    let (mut applies, mut found) = (true, Vec::new());
    for mut directive in directives.to_ascii_lowercase().split([',', ';']) {
        while let Some((name, rest)) = directive.split_once(':') {
            let last_word = name.split_whitespace().next_back().unwrap_or_default();
            if WITH_VALUES.contains(&last_word) {
                found.extend(applies.then(|| format!("{last_word}:{}", rest.trim())));
                directive = name.trim_end().strip_suffix(last_word).unwrap_or_default();
            } else if !last_word.starts_with(|c: char| c.is_alphabetic() || c == '*') {
                directive = "";
            } else {
                // As with the meta tags, a rule for one crawler counts only if that is Google's.
                (applies, directive) = (matches!(last_word, "googlebot" | "robots" | "*"), rest);
            }
        }
        found.extend(directive.split_whitespace().filter(|_| applies).map(str::to_owned));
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
        assert_eq!(super::forbids(directives), expected);
    }
}
