//! How each file of the web app is served, alike from S3 and from `urlmeta serve`.

/// The media type for a file's ending, or `None` for a kind of file that the app does not have.
pub fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => return None,
    })
}

/// The `Cache-Control` header for a file.
///
/// A name with a content hash, such as `app-1f2e3d4c5b6a7980_bg.wasm`, never changes its content.
pub fn cache_control(name: &str) -> &'static str {
    let is_hash = |part: &str| (12..=16).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    if name.split(['-', '_', '.']).any(is_hash) { "public, max-age=31536000, immutable" } else { "no-cache" }
}

/// Makes the addresses in the page's preview tags absolute, which a build cannot do.
pub fn at_origin(index_html: &str, origin: &str) -> String {
    index_html.replace("content=\"/", &format!("content=\"{origin}/"))
}
