//! Whether a page asks not to be indexed.

use http::HeaderMap;
use urlmeta_model::{Rule, Warning};

/// Directives written as `name: value`. Any other word before a colon in the header names a crawler.
const WITH_VALUES: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];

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

fn forbids(directives: &str) -> bool {
    let mut applies = true;
    directives.to_ascii_lowercase().split([',', ';']).any(|mut directive| {
        while let Some((name, rest)) = directive.split_once(':') {
            let last_word = name.split_whitespace().next_back().unwrap_or_default();
            if WITH_VALUES.contains(&last_word) || !last_word.starts_with(|c: char| c.is_alphabetic() || c == '*') {
                directive = name;
            } else {
                // As with the meta tags, a rule for one crawler counts only if that is Google's.
                (applies, directive) = (matches!(last_word, "googlebot" | "robots" | "*"), rest);
            }
        }
        applies && directive.split_whitespace().any(|word| word == "noindex" || word == "none")
    })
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
