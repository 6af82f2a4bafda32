//! Links that lead to a file.

use rstest::rstest;

use super::{outline, verdict_on_file};

#[rstest]
#[case("discord", "/a.png", "image/png", "large")]
#[case("slack", "/a.png", "image/png", "large")]
#[case("telegram", "/a.gif", "image/gif", "large")]
#[case("discord", "/a.mp4", "video/mp4", "text")]
#[case("discord", "/a.svg", "image/svg+xml", "none, error page-format")]
#[case("discord", "/a.pdf", "application/pdf", "none, error page-format")]
#[case("mastodon", "/a.png", "image/png", "none, error page-format")]
#[case("bluesky", "/a.png", "image/png", "none, error page-format")]
#[case("bluesky", "/picture", "image/png", "none")]
#[case("facebook", "/a.png", "image/png", "none")]
fn only_what_a_source_says_is_claimed(
    #[case] id: &str,
    #[case] path: &str,
    #[case] media_type: &str,
    #[case] expected: &str,
) {
    let url = format!("https://example.com{path}");
    let verdict = verdict_on_file(id, &url, media_type);
    assert_eq!(outline(&verdict), expected);
    assert_eq!(verdict.image == url, expected == "large");
    assert_eq!(verdict.notes[0].contains("no card is predicted"), expected == "none");
}
