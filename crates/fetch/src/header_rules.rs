//! The `X-Robots-Tag` headers that a build folder's `_headers` file asks Netlify or Cloudflare Pages to send.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use url::{Position, Url};

const MAX_FILE_BYTES: u64 = 1 << 20;
/// Of those that set or detach the header. Each is tried on every page, and Cloudflare takes 100 rules in all.
const MAX_RULES: usize = 1000;
/// As at Cloudflare, a longer line is ignored.
const MAX_LINE_BYTES: usize = 2000;
const NAME: &str = "x-robots-tag";

pub(crate) struct HeaderRules(Vec<HeaderRule>);

struct HeaderRule {
    pattern: String,
    /// `None` detaches the header.
    value: Option<String>,
}

impl HeaderRules {
    /// A file that cannot be read has no rules.
    pub fn read(root: &Path) -> Self {
        let path = root.join("_headers");
        let mut bytes = Vec::new();
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        }
        Self::parse(&String::from_utf8_lossy(&bytes))
    }

    pub fn parse(text: &str) -> Self {
        let mut rules = Vec::new();
        let mut pattern = "";
        for line in text.lines().map(str::trim).filter(|line| line.len() <= MAX_LINE_BYTES) {
            if line.starts_with('/') || line.starts_with("https://") {
                pattern = line;
            } else if line.strip_prefix('!').is_some_and(|name| name.trim().eq_ignore_ascii_case(NAME)) {
                rules.push(HeaderRule { pattern: pattern.to_owned(), value: None });
            } else if let Some((name, value)) = line.split_once(':')
                && name.trim().eq_ignore_ascii_case(NAME)
            {
                rules.push(HeaderRule { pattern: pattern.to_owned(), value: Some(value.trim().to_owned()) });
            }
            if rules.len() == MAX_RULES {
                break;
            }
        }
        Self(rules)
    }

    pub fn robots_tags(&self, url: &Url) -> Vec<String> {
        let mut values = Vec::new();
        for rule in &self.0 {
            // A placeholder in a host is for previews, and matches nothing here.
            let pattern = rule.pattern.strip_prefix(&url[..Position::BeforePath]).unwrap_or(&rule.pattern);
            if pattern.starts_with('/') && matches(pattern, url.path()) {
                match &rule.value {
                    Some(value) => values.push(value.clone()),
                    None => values.clear(),
                }
            }
        }
        values
    }
}

/// `*` stands for anything, once, and `:name` for one segment.
fn matches(pattern: &str, path: &str) -> bool {
    let (start, end) = pattern.split_once('*').map_or((pattern, None), |(start, end)| (start, Some(end)));
    let mut rest = path;
    for part in start.split_inclusive('/') {
        let after = match (part.starts_with(':'), part.ends_with('/')) {
            (true, true) => rest.split_once('/').map(|(_, after)| after),
            (true, false) => (!rest.is_empty() && !rest.contains('/')).then_some(""),
            (false, _) => rest.strip_prefix(part),
        };
        let Some(after) = after else { return false };
        rest = after;
    }
    end.map_or(rest.is_empty(), |end| rest.ends_with(end))
}
