//! The headers of the web app's files. A test holds CloudFront's equal to these.

use crate::envelope::COMMON_HEADERS;

/// The security headers for the web app's files. `allow_http_images` is for previews of one's own dev sites.
pub fn site_headers(allow_http_images: bool) -> Vec<(&'static str, String)> {
    // A chosen SVG file can be drawn only from a `blob:` address.
    let images = if allow_http_images { "'self' blob: https: http:" } else { "'self' blob: https:" };
    let policy = format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src {images}; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let common = COMMON_HEADERS.into_iter().map(|(name, value)| (name, value.to_owned()));
    common.chain([("content-security-policy", policy)]).collect()
}
