//! Finds the markup that a page's scripts expect to find exactly as it was built.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use crate::files;

/// Far more than a browser is ever sent in one file.
const MAX_SCRIPT_BYTES: u64 = 64_000_000;
/// From this version on, React passes over tags in the head that it did not render.
const FIRST_TOLERANT_REACT: u32 = 19;

/// As written, and as a minifier leaves it.
const HYDRATE_CALL: &str = r"hydrateRoot\)?\(\s*(?:window\.)?document\s*,|\.hydrate\)?\([^;]{1,300},\s*document\s*\)";
/// React Router, Remix and TanStack Start always hydrate the document.
const FRAMEWORK_MARKS: &str = r"__reactRouterContext|__remixContext|\$_TSR\b|__TSR_";

static HYDRATES_DOCUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(HYDRATE_CALL));
static HYDRATES_INLINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("<script[^>]*>[^<]*(?:{FRAMEWORK_MARKS}|{HYDRATE_CALL})")));
static RENDERER_VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"reconcilerVersion:\s*["'`](\d+)\.\d+\.\d"#));
static LIBRARY_VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\bversion\s*[:=]\s*["'`](1[6-9]|2\d)\.\d+\.\d"#));
/// The comments around what `<svelte:head>` renders: the first has a hash or a bracket, and the last is empty or closes.
static SVELTE_HEAD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<!--(?:\[|[a-z0-9]{4,8})-->.*<!--\]?-->"));
static HEAD_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)</head>|<body[\s>]"));

/// What a build's scripts say about React.
pub(crate) struct Scripts {
    /// The names of the files that hydrate a whole document.
    hydrating: Vec<Vec<u8>>,
    oldest_react: Option<u32>,
}

impl Scripts {
    pub fn read(root: &Path) -> Self {
        let mut hydrating = Vec::new();
        let mut renderers = Vec::new();
        let mut libraries = Vec::new();
        for path in files::under(root, usize::MAX).filter(|path| files::has_ending(path, &["js", "mjs"])) {
            let Ok(code) = files::read(&path, MAX_SCRIPT_BYTES) else { continue };
            if HYDRATES_DOCUMENT.is_match(&code) {
                hydrating.extend(path.file_name().map(|name| name.as_encoded_bytes().to_vec()));
            }
            renderers.extend(major_versions(&RENDERER_VERSION, &code));
            libraries.extend(major_versions(&LIBRARY_VERSION, &code));
        }
        // Another library may have a version that looks like React's, so the renderer's own goes first.
        let oldest_react = renderers.into_iter().min().or(libraries.into_iter().min());
        Self { hydrating, oldest_react }
    }

    /// Whether a change to the page's head would make its scripts fail. A React of unknown version is taken to be old.
    pub fn reject_changes_to(&self, body: &[u8]) -> bool {
        if self.oldest_react >= Some(FIRST_TOLERANT_REACT) {
            return false;
        }
        HYDRATES_INLINE.is_match(body) || self.hydrating.iter().any(|name| memmem::find(body, name).is_some())
    }
}

/// The part of the head that Svelte 5 hydrates by counting nodes. A value may change there, but no tag may come or go.
pub(crate) fn counted_part(body: &[u8]) -> Option<Range<usize>> {
    let head = &body[..HEAD_END.find(body)?.start()];
    SVELTE_HEAD.find(head).map(|part| part.range())
}

fn major_versions<'a>(pattern: &'a Regex, code: &'a [u8]) -> impl Iterator<Item = u32> + 'a {
    pattern.captures_iter(code).filter_map(|found| str::from_utf8(&found[1]).ok()?.parse().ok())
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?-u){text}")).expect("it is a pattern")
}
