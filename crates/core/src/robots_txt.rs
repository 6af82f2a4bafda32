//! Reads robots.txt as RFC 9309 describes it.

use std::fmt::Write;

use url::{Position, Url};
use urlmeta_model::text::excerpt;

/// The least that the RFC lets a crawler read, and what Google does.
pub(crate) const MAX_BYTES: usize = 500 * 1024;
/// Rules are matched against this much of an address, which bounds the work that a file of wildcards can cause.
const MAX_PATH_BYTES: usize = 2048;
const MAX_SITEMAPS: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct RobotsTxt {
    groups: Vec<Group>,
    pub sitemaps: Vec<String>,
}

#[derive(Debug, Default)]
struct Group {
    tokens: Vec<String>,
    rules: Vec<Rule>,
}

#[derive(Debug)]
struct Rule {
    allows: bool,
    pattern: String,
}

impl RobotsTxt {
    pub fn parse(bytes: &[u8]) -> Self {
        // Half a rule would match more than the whole one.
        let whole_lines = |kept: &[u8]| kept.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(0);
        let end = if bytes.len() > MAX_BYTES { whole_lines(&bytes[..MAX_BYTES]) } else { bytes.len() };
        let (mut file, mut is_naming) = (Self::default(), false);
        for line in encoding_rs::UTF_8.decode(&bytes[..end]).0.split(['\n', '\r']) {
            let Some((name, value)) = line.split('#').next().and_then(|line| line.split_once(':')) else { continue };
            let (name, value) = (name.trim().to_ascii_lowercase(), value.trim());
            match name.as_str() {
                "user-agent" => {
                    if !std::mem::replace(&mut is_naming, true) {
                        file.groups.push(Group::default());
                    }
                    let token = value.split(|c: char| !c.is_ascii_alphabetic() && !"-_*".contains(c)).next();
                    file.groups.last_mut().into_iter().for_each(|group| group.tokens.extend(token.map(str::to_owned)));
                }
                "allow" | "disallow" => {
                    is_naming = false;
                    if let Some(group) = file.groups.last_mut().filter(|_| !value.is_empty()) {
                        group.rules.push(Rule { allows: name == "allow", pattern: normalised(value) });
                    }
                }
                "sitemap" if !value.is_empty() && file.sitemaps.len() < MAX_SITEMAPS => {
                    file.sitemaps.push(value.to_owned())
                }
                _ => {}
            }
        }
        file
    }

    /// The rule that keeps the crawler named `token` from `url`, if one does.
    pub fn rule_against(&self, token: &str, url: &Url) -> Option<String> {
        let path = normalised(&url[Position::BeforePath..Position::AfterQuery]);
        let path = &path[..path.len().min(MAX_PATH_BYTES)];
        let is_for = |group: &Group, name: &str| group.tokens.iter().any(|known| known.eq_ignore_ascii_case(name));
        let name = if self.groups.iter().any(|group| is_for(group, token)) { token } else { "*" };
        let rules = self.groups.iter().filter(|group| is_for(group, name)).flat_map(|group| &group.rules);
        let deciding =
            rules.filter(|rule| matches(&rule.pattern, path)).max_by_key(|rule| (rule.pattern.len(), rule.allows))?;
        (!deciding.allows && path != "/robots.txt").then(|| format!("Disallow: {}", excerpt(&deciding.pattern, 100)))
    }
}

fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, is_anchored) = pattern.strip_suffix('$').map_or((pattern, false), |rest| (rest, true));
    let mut pieces = pattern.split('*');
    let Some(mut rest) = pieces.next().and_then(|start| path.strip_prefix(start)) else { return false };
    let Some(last) = pieces.next_back() else { return !is_anchored || rest.is_empty() };
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else { return false };
        rest = after;
    }
    if is_anchored { rest.ends_with(last) } else { rest.contains(last) }
}

/// One spelling for each path: ASCII, with unreserved characters bare and every escape in upper case.
fn normalised(path: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(path.len()), path.as_bytes());
    while let [first, after @ ..] = rest {
        let digit = |index: usize| char::from(*after.get(index)?).to_digit(16).filter(|_| *first == b'%');
        let escaped = digit(0).zip(digit(1)).map(|(high, low)| (high * 16 + low) as u8);
        let (byte, is_bare) = match escaped {
            Some(byte) => (byte, byte.is_ascii_alphanumeric() || b"-._~".contains(&byte)),
            None => (*first, first.is_ascii_graphic()),
        };
        let _ = if is_bare { text.write_char(byte.into()) } else { write!(text, "%{byte:02X}") };
        rest = &after[if escaped.is_some() { 2 } else { 0 }..];
    }
    text
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn allows(file: &str, path: &str) -> bool {
        let url = format!("https://example.com{path}").parse().unwrap();
        RobotsTxt::parse(file.as_bytes()).rule_against("Twitterbot", &url).is_none()
    }

    #[rstest]
    #[case("Disallow: /a", "/ab", false)]
    #[case("Disallow: /a", "/A", true)]
    #[case("Disallow:", "/", true)]
    #[case("Disallow: /\nAllow: /blog", "/blog/post", true)]
    #[case("Allow: /blog\nDisallow: /blog/draft", "/blog/draft", false)]
    #[case("Disallow: /a\nAllow: /a", "/a", true)]
    #[case("Disallow: /*.png$", "/img/a.png", false)]
    #[case("Disallow: /*.png$", "/img/a.png?v=2", true)]
    #[case("Disallow: /*?*sort=", "/list?a=1&sort=up", false)]
    #[case("Disallow: /a*ab$", "/ab", true)]
    #[case("Disallow: /$", "/page", true)]
    #[case("Disallow: /café", "/caf%c3%a9", false)]
    #[case("Disallow: /%7Euser", "/~user", false)]
    #[case("Disallow: /a%2Fb", "/a/b", true)]
    #[case("Disallow: /a # and /b", "/a", false)]
    #[case("Disallow: /", "/robots.txt", true)]
    fn the_longest_rule_decides(#[case] rules: &str, #[case] path: &str, #[case] expected: bool) {
        assert_eq!(allows(&format!("User-agent: *\n{rules}"), path), expected);
    }

    #[rstest]
    #[case("User-agent: *\nDisallow: /\n\nUser-agent: twitterbot\nDisallow:", true)]
    #[case("User-agent: Twitterbot/1.0\nUser-agent: other\nDisallow: /", false)]
    #[case("User-agent: Twitter\nDisallow: /", true)]
    #[case("User-agent: Twitterbot\nAllow: /x\nUser-agent: other\nDisallow: /", true)]
    #[case("User-agent: Twitterbot\nAllow: /x\nUser-agent: Twitterbot\nDisallow: /", false)]
    #[case("User-agent: Twitterbot\nSitemap: /s.xml\nUser-agent: other\nDisallow: /", false)]
    #[case("Disallow: /", true)]
    #[case("\u{feff}USER-AGENT : *\rDISALLOW : /\r", false)]
    fn a_crawler_obeys_its_own_groups_or_else_the_general_one(#[case] file: &str, #[case] expected: bool) {
        assert_eq!(allows(file, "/page"), expected);
    }

    #[test]
    fn a_rule_that_crosses_the_limit_is_dropped_whole() {
        let start = "User-agent: *\n#";
        let file = |spare: usize| format!("{start}{}\nDisallow: /page\n", "x".repeat(MAX_BYTES - start.len() - spare));
        assert_eq!((allows(&file(17), "/page"), allows(&file(13), "/page")), (false, true));
    }
}
