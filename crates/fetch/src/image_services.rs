//! Images that a build folder has no file for, because its host or a function makes them.

use url::Url;

use crate::BuildFolder;

/// The path of a service that resizes, and the parameter that names the source: Netlify, Next.js, Vercel and Astro.
const SOURCE_IN_QUERY: [(&str, &str); 4] =
    [("/.netlify/images", "url"), ("/_next/image", "url"), ("/_vercel/image", "url"), ("/_image", "href")];
/// After these come one segment of options, and then the source: Cloudflare and Nuxt.
const SOURCE_IN_PATH: [&str; 2] = ["/cdn-cgi/image/", "/_ipx/"];
const FUNCTION_PATHS: [&str; 4] = ["/api/", "/.netlify/", "/cdn-cgi/", "/__og-image__/"];
/// Parameters that only tell a file's versions apart.
const VERSION_KEYS: [&str; 7] = ["v", "ver", "version", "t", "ts", "hash", "rev"];

pub enum ServedImage {
    /// The host makes it from another image, which it sends as it is unless `has_options`.
    FromSource {
        source: Url,
        has_options: bool,
    },
    ByFunction,
}

impl BuildFolder {
    /// `None` for an address that is a file's, whether or not the file is there, or another site's.
    pub fn served_image(&self, url: &Url) -> Option<ServedImage> {
        if !self.holds(url) || self.file_for(url).is_some() {
            return None;
        }
        from_source(url).or_else(|| is_function(url).then_some(ServedImage::ByFunction))
    }
}

fn from_source(url: &Url) -> Option<ServedImage> {
    let path = url.path();
    if let Some((_, key)) = SOURCE_IN_QUERY.iter().find(|(service, _)| path.trim_end_matches('/').ends_with(service)) {
        let (_, source) = url.query_pairs().find(|(name, _)| name == key)?;
        let source = url.join("/").ok()?.join(&source).ok()?;
        return Some(ServedImage::FromSource { source, has_options: url.query_pairs().count() > 1 });
    }
    let (site, rest) = SOURCE_IN_PATH.iter().find_map(|service| path.split_once(service))?;
    let (_, source) = rest.split_once('/')?;
    let source = url.join(&format!("{site}/")).ok()?.join(source).ok()?;
    Some(ServedImage::FromSource { source, has_options: true })
}

fn is_function(url: &Url) -> bool {
    let path = url.path();
    let has_ending = path.rsplit('/').next().is_some_and(|name| name.contains('.'));
    let has_argument = url.query_pairs().any(|(key, value)| !value.is_empty() && !VERSION_KEYS.contains(&&*key));
    !has_ending || has_argument || FUNCTION_PATHS.iter().any(|start| path.starts_with(start))
}
