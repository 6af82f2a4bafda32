//! Reads robots.txt as RFC 9309 describes it, and for Google as its open-source parser does.

use std::cmp::Reverse;

use percent_encoding::percent_encode_byte;
use url::{Position, Url};
use urlmeta_model::text::excerpt;

/// The least that the RFC lets a crawler read, and what Google does.
pub(super) const MAX_BYTES: usize = 500 * 1024;
/// One question may search this much of its address, over all the rules with wildcards. The shortest are then passed over.
const MAX_SEARCHED_BYTES: usize = 2 << 20;
/// Starting a search costs as much as searching this many bytes.
const SEARCH_COST: usize = 64;
const MAX_SITEMAPS: usize = 1000;
const GOOGLE: &str = "Googlebot";
const GOOGLES_DISALLOWS: [&str; 6] = ["disallow", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"];
const GOOGLES_USER_AGENTS: [&str; 3] = ["user-agent", "useragent", "user agent"];

#[derive(Debug, Default)]
pub struct RobotsTxt {
    standard: Groups,
    /// Only where Google reads the file differently.
    google: Option<Groups>,
    pub sitemaps: Vec<String>,
}

/// Flat lists, as a file can have tens of thousands of groups.
#[derive(Debug, Default, PartialEq)]
struct Groups {
    /// Each crawler that is named, with the number of its group.
    tokens: Vec<(Box<str>, usize)>,
    /// In the order that they decide: the longest first, and of equals the one that allows.
    rules: Vec<PathRule>,
    count: usize,
    is_naming: bool,
}

#[derive(Debug, PartialEq)]
struct PathRule {
    group: u32,
    allows: bool,
    pattern: Box<str>,
}

impl RobotsTxt {
    /// The most memory that a file of this length takes, when parsed.
    pub(super) const fn memory_for(bytes: usize) -> usize {
        12 * bytes
    }

    pub fn parse(bytes: &[u8]) -> Self {
        // Half a rule would match more than the whole one.
        let whole_lines = |kept: &[u8]| kept.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(0);
        let end = if bytes.len() > MAX_BYTES { whole_lines(&bytes[..MAX_BYTES]) } else { bytes.len() };
        let mut file = Self::default();
        let mut google = Groups::default();
        for line in encoding_rs::UTF_8.decode(&bytes[..end]).0.split(['\n', '\r']) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if let Some((name, value)) = line.split_once(':') {
                let name = name.trim().to_ascii_lowercase();
                let value = value.trim();
                file.standard.add(&name, value);
                google.add_as_google(&name, value);
                if name == "sitemap" && !value.is_empty() && file.sitemaps.len() < MAX_SITEMAPS {
                    file.sitemaps.push(value.to_owned());
                }
            } else if let [name, value] = line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
                // Google takes a space for a forgotten colon.
                google.add_as_google(&name.to_ascii_lowercase(), value);
            }
        }
        if google != file.standard {
            google.sort();
            file.google = Some(google);
        }
        file.standard.sort();
        file
    }

    /// The rule that keeps the crawler named `token` from `url`, if one does.
    pub fn rule_against(&self, token: &str, url: &Url) -> Option<String> {
        let groups = match &self.google {
            Some(google) if token == GOOGLE => google,
            _ => &self.standard,
        };
        // These two mean something else in a rule, which must escape them to match them.
        let path = normalised(&url[Position::BeforePath..Position::AfterQuery]).replace('*', "%2A").replace('$', "%24");
        let applies = groups.applying_to(token);
        let mut room = MAX_SEARCHED_BYTES;
        let mut rules = groups.rules.iter().filter(|rule| applies[rule.group as usize]);
        let deciding = rules.find(|rule| matches(&rule.pattern, &path, &mut room))?;
        let forbids = !deciding.allows && path != "/robots.txt";
        forbids.then(|| format!("Disallow: {}", excerpt(&deciding.pattern, 100)))
    }

    pub fn forbids_anything(&self) -> bool {
        self.google.iter().chain([&self.standard]).flat_map(|groups| &groups.rules).any(|rule| !rule.allows)
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        let groups: usize = self.google.iter().chain([&self.standard]).map(Groups::bytes).sum();
        groups + self.sitemaps.iter().map(String::len).sum::<usize>()
    }
}

impl Groups {
    fn add(&mut self, name: &str, value: &str) {
        match name {
            "user-agent" => {
                if !self.is_naming {
                    self.count += 1;
                }
                self.is_naming = true;
                let token = value.split(|c: char| !c.is_ascii_alphabetic() && !"-_*".contains(c)).next();
                self.tokens.push((token.unwrap_or_default().into(), self.count - 1));
            }
            "allow" | "disallow" => {
                self.is_naming = false;
                if self.count > 0 && !value.is_empty() {
                    self.rules.push(PathRule {
                        group: self.count as u32 - 1,
                        allows: name == "allow",
                        pattern: pattern(value),
                    });
                }
            }
            _ => {}
        }
    }

    /// Google forgives some misspellings, and takes an allowed index page for its folder too.
    fn add_as_google(&mut self, name: &str, value: &str) {
        if GOOGLES_USER_AGENTS.contains(&name) {
            self.add("user-agent", value);
        } else if GOOGLES_DISALLOWS.contains(&name) {
            self.add("disallow", value);
        } else if name == "allow" {
            self.add(name, value);
            if let Some((folder, _)) = value.rsplit_once('/').filter(|(_, file)| file.starts_with("index.htm")) {
                self.add(name, &format!("{folder}/$"));
            }
        }
    }

    fn sort(&mut self) {
        self.rules.sort_by_key(|rule| Reverse((rule.pattern.len(), rule.allows)));
        self.rules.shrink_to_fit();
    }

    /// For each group, whether it applies: a crawler obeys its own groups, or else the general ones.
    fn applying_to(&self, token: &str) -> Vec<bool> {
        let has_own = self.tokens.iter().any(|(known, _)| known.eq_ignore_ascii_case(token));
        let name = if has_own { token } else { "*" };
        let mut applies = vec![false; self.count];
        for (known, group) in &self.tokens {
            applies[*group] |= known.eq_ignore_ascii_case(name);
        }
        applies
    }

    fn bytes(&self) -> usize {
        const ENTRY_BYTES: usize = 32;
        let texts = self.tokens.iter().map(|(token, _)| token).chain(self.rules.iter().map(|rule| &rule.pattern));
        texts.map(|text| ENTRY_BYTES + text.len()).sum()
    }
}

/// `room` is how much may still be searched. A pattern that needs more does not match.
fn matches(pattern: &str, path: &str, room: &mut usize) -> bool {
    let (pattern, is_anchored) = pattern.strip_suffix('$').map_or((pattern, false), |rest| (rest, true));
    let Some((start, others)) = pattern.split_once('*') else {
        return if is_anchored { path == pattern } else { path.starts_with(pattern) };
    };
    let Some(mut rest) = path.strip_prefix(start) else { return false };
    let (middle, end) = if is_anchored { others.rsplit_once('*').unwrap_or(("", others)) } else { (others, "") };
    for piece in middle.split('*').filter(|piece| !piece.is_empty()) {
        let Some(left) = room.checked_sub(SEARCH_COST + rest.len()) else { return false };
        *room = left;
        let Some(at) = memchr::memmem::find(rest.as_bytes(), piece.as_bytes()) else { return false };
        rest = &rest[at + piece.len()..];
    }
    rest.ends_with(end)
}

/// Only a final `$` anchors a pattern; any other is itself.
fn pattern(written: &str) -> Box<str> {
    let (text, anchor) = written.strip_suffix('$').map_or((written, ""), |text| (text, "$"));
    (normalised(text).replace('$', "%24") + anchor).into()
}

/// One spelling for each path: ASCII, with unreserved characters bare and every escape in upper case.
fn normalised(path: &str) -> String {
    let mut text = String::with_capacity(path.len());
    let mut rest = path.as_bytes();
    while let [first, after @ ..] = rest {
        let digit = |index: usize| char::from(*after.get(index)?).to_digit(16);
        let (byte, is_bare, length) = match (first, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => {
                let byte = (high * 16 + low) as u8;
                (byte, byte.is_ascii_alphanumeric() || b"-._~".contains(&byte), 3)
            }
            _ => (*first, first.is_ascii_graphic(), 1),
        };
        if is_bare {
            text.push(byte.into());
        } else {
            text.push_str(percent_encode_byte(byte));
        }
        rest = &rest[length..];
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
    #[case("Disallow: /foo-%24", "/foo-$", false)]
    #[case("Disallow: /a$b", "/a$b", false)]
    #[case("Disallow: /a%2A", "/a*", false)]
    #[case("Disallow: /a%2A", "/ab", true)]
    #[case("Disallow: /*.pdf$", &format!("/{}.pdf", "a".repeat(8000)), false)]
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

    #[rstest]
    #[case("User-agent: *\nDisallow /", false, true)]
    #[case("User-agent: *\nDisallow / all", true, true)]
    #[case("User agent: *\nDissallow: /", false, true)]
    #[case("User-agent: *\nDisallow: /\nAllow: /index.html", true, false)]
    fn google_alone_forgives(#[case] file: &str, #[case] for_google: bool, #[case] for_others: bool) {
        let against = RobotsTxt::parse(file.as_bytes()).rule_against(GOOGLE, &"https://example.com/".parse().unwrap());
        assert_eq!((against.is_none(), allows(file, "/")), (for_google, for_others));
    }

    #[rstest]
    #[case(900, false)]
    #[case(1100, true)]
    fn searching_has_a_limit_that_plain_rules_outlast(#[case] wildcards: usize, #[case] is_passed_over: bool) {
        let file = |last: &str| format!("User-agent: *\n{}{last}", "Allow: *bbba*\n".repeat(wildcards));
        let path = format!("/{}", "a".repeat(2000));
        assert_eq!(
            (allows(&file("Disallow: *aa"), &path), allows(&file("Disallow: /a"), &path)),
            (is_passed_over, false)
        );
    }

    #[test]
    fn a_rule_that_crosses_the_limit_is_dropped_whole() {
        let start = "User-agent: *\n#";
        let file = |spare: usize| format!("{start}{}\nDisallow: /page\n", "x".repeat(MAX_BYTES - start.len() - spare));
        assert_eq!((allows(&file(17), "/page"), allows(&file(13), "/page")), (false, true));
    }
}
