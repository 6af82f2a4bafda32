//! Addresses and files that nobody shares as a page.

use std::path::Path;

use url::Url;

const OTHER_FILES: &str = "png jpg jpeg gif webp avif svg ico pdf zip gz tar dmg exe apk mp3 mp4 m4a mov webm ogg wav \
    woff woff2 ttf doc docx xls xlsx ppt pptx csv ics epub";
/// Cloudflare answers these itself, and puts links to them in place of e-mail addresses.
const CLOUDFLARE_PATH: &str = "/cdn-cgi/";

/// Services ask an owner to publish a file with such a name, followed by a token in hexadecimal.
const BEFORE_HEX_TOKEN: [&str; 7] =
    ["google", "yandex_", "naver", "pinterest-", "wmail_", "mailru-verification", "nortonsw_"];
const MIN_HEX_TOKEN_CHARS: usize = 5;
/// Or with a name that starts like this.
const OWNERSHIP_NAMES: [&str; 3] = ["baidu_verify_", "bytedanceverify", "verifyforzoho"];
/// Other services' files hold a line of text that repeats the token in their name.
const MAX_TOKEN_FILE_BYTES: u64 = 256;
const MIN_TOKEN_CHARS: usize = 16;

/// Whether an address is known not to be a page, and so is not requested.
pub(super) fn is_no_page(url: &Url) -> bool {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    OTHER_FILES.split(' ').any(|known| known.eq_ignore_ascii_case(ending))
        || url.path().starts_with(CLOUDFLARE_PATH)
        || is_ownership_name(stem)
}

/// Whether a file only proves to some service who owns the site.
pub(super) fn is_ownership_file(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if is_ownership_name(&stem) {
        return true;
    }
    let may_be_token = stem.len() >= MIN_TOKEN_CHARS && stem.contains(|c: char| c.is_ascii_digit());
    if !may_be_token || !path.metadata().is_ok_and(|file| file.len() <= MAX_TOKEN_FILE_BYTES) {
        return false;
    }
    let token = stem.rsplit(['-', '_']).next().unwrap_or_default();
    std::fs::read_to_string(path).is_ok_and(|text| !text.contains('<') && text.contains(token))
}

fn is_ownership_name(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let is_token = |rest: &str| rest.len() >= MIN_HEX_TOKEN_CHARS && rest.chars().all(|c| c.is_ascii_hexdigit());
    BEFORE_HEX_TOKEN.iter().any(|start| stem.strip_prefix(start).is_some_and(is_token))
        || OWNERSHIP_NAMES.iter().any(|start| stem.starts_with(start))
}
