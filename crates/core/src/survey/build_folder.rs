//! Lists the pages of a build folder by the addresses that they will have.

use std::path::Path;

use url::Url;
use walkdir::{DirEntry, WalkDir};

/// A host serves these in place of a page, and nobody shares them. Each has a neighbour that is no error page.
const ERROR_PAGES: [(&str, &str); 2] = [("404", "405"), ("500", "499")];

/// In the order of their names. An error names what could not be read.
pub(super) fn pages<'a>(root: &'a Path, base: &'a Url) -> impl Iterator<Item = Result<Url, String>> + 'a {
    let is_published = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && name != "node_modules"
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_published);
    entries.filter_map(move |entry| match entry {
        Ok(entry) if !entry.file_type().is_file() || is_error_page(&entry) => None,
        Ok(entry) => address(entry.path().strip_prefix(root).ok()?, base).map(Ok),
        // A link to a parent, or to nothing, hides no page.
        Err(error) if error.io_error().is_none_or(|error| error.kind() == std::io::ErrorKind::NotFound) => None,
        Err(error) => {
            let reason = error.io_error().map(|error| error.kind().to_string()).unwrap_or_default();
            Some(Err(format!("{} cannot be read: {reason}.", error.path().unwrap_or(root).display())))
        }
    })
}

fn address(relative: &Path, base: &Url) -> Option<Url> {
    let ending = relative.extension()?.to_string_lossy().to_ascii_lowercase();
    if !matches!(ending.as_str(), "html" | "htm" | "xhtml") {
        return None;
    }
    let mut url = base.clone();
    let folder = relative.parent()?;
    let name = relative.file_name().filter(|name| *name != "index.html").unwrap_or_default();
    url.path_segments_mut().ok()?.pop_if_empty().extend(folder.iter().chain([name]).map(|part| part.to_string_lossy()));
    Some(url)
}

/// Where pages are numbered, 404 is just one of them.
fn is_error_page(entry: &DirEntry) -> bool {
    let is_top_folder = entry.depth() == 2 && entry.file_name() == "index.html";
    let (path, ending) = match entry.path().parent() {
        Some(folder) if is_top_folder => (folder, ""),
        _ => (entry.path(), ".html"),
    };
    ERROR_PAGES.iter().any(|(status, neighbour)| {
        path.ends_with(format!("{status}{ending}")) && !path.with_file_name(format!("{neighbour}{ending}")).exists()
    })
}
