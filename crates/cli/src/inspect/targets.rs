//! Tells a file from a URL on the command line.

use std::io;
use std::path::{Path, PathBuf};

use url::{Host, Url};
use urlmeta_core::{StandIn, Target};
use urlmeta_model::{ErrorReason, UrlError, address};

use super::list;
use crate::files;

pub fn from_argument(argument: &Path, base_url: Option<&Url>, max_bytes: usize) -> Target {
    let name = argument.to_string_lossy().into_owned();
    let is_stdin = files::is_stdin(argument);
    // A folder can share its name with the site that it mirrors.
    let is_folder = argument.is_dir() && (looks_like_a_path(&name) || !name.contains('.'));
    let is_file = argument.exists() && !argument.is_dir();
    let is_local = is_stdin || is_file || is_folder || looks_like_a_path(&name);
    if !is_local {
        return Target::Url(name);
    }
    let Some(url) = base_url.cloned().or_else(|| file_url(argument)) else {
        return Target::Refused { entry: name, error: unreadable("its path cannot be made absolute") };
    };
    let path = argument.to_owned();
    let shown = name.clone();
    let body = Box::pin(async move {
        // One byte more than the limit shows that the file is over it.
        let may_wait = is_stdin || !path.is_file();
        let read = move || files::read_at_most(&path, max_bytes + 1);
        // A pipe can keep its reader waiting. A plain file is read sooner than it is handed to another thread.
        let read =
            if may_wait { tokio::task::spawn_blocking(read).await.map_err(io::Error::from).flatten() } else { read() };
        match read {
            Ok(bytes) if bytes.is_empty() => Err(unreadable("it is empty")),
            Ok(bytes) => match list::mistaken_for_page(&bytes, &shown) {
                Some(advice) => Err(UrlError::because(ErrorReason::UnreadableFile, advice)),
                None => Ok(bytes),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(unreadable("there is no such file")),
            Err(_) if is_folder => Err(unreadable("it is a folder")),
            Err(error) => Err(unreadable(&error.kind().to_string())),
        }
    });
    Target::Html { name, url, body }
}

/// Lets the folders around a file answer for its images. Where there is no file for `base_url` to be the address of, a
/// URL on another site is a preview of that one. `arguments` are those of the first targets.
pub fn with_stand_ins(
    targets: Vec<Target>,
    arguments: &[PathBuf],
    base_url: Option<&Url>,
    reads_images: bool,
) -> Vec<Target> {
    let Some(base) = base_url else { return targets };
    let has_files = targets.iter().any(|target| !matches!(target, Target::Url(_)));
    let is_elsewhere = |text: &str| address::parse_local(text).is_ok_and(|url| !address::is_same_site(base, &url));
    let with_stand_in = |(index, target): (usize, Target)| {
        let stand_in = match (&target, arguments.get(index)) {
            (Target::Html { .. }, Some(file)) if reads_images && !files::is_stdin(file) => {
                StandIn::Beside(file.clone())
            }
            (Target::Url(text), _) if !has_files && is_elsewhere(text) => StandIn::PreviewOf(base.clone()),
            _ => return target,
        };
        Target::Unpublished(Box::new(target), stand_in)
    };
    targets.into_iter().enumerate().map(with_stand_in).collect()
}

fn file_url(argument: &Path) -> Option<Url> {
    let path = if files::is_stdin(argument) { Path::new("/dev/stdin") } else { argument };
    Url::from_file_path(std::path::absolute(path).ok()?).ok()
}

/// The host that the user named with this target.
pub fn host(target: &Target) -> Option<Host> {
    match target {
        Target::Url(text) => Some(address::parse_local(text).ok()?.host()?.to_owned()),
        Target::Html { url, .. } => Some(url.host()?.to_owned()),
        _ => None,
    }
}

/// So that a mistyped `dist/index.html` is reported as a missing file, and not looked up as a host.
fn looks_like_a_path(text: &str) -> bool {
    let is_html =
        |name: &str| [".html", ".htm", ".xhtml"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
    let first = text.split(['/', '\\']).next().unwrap_or_default();
    let is_host = first == "localhost" || (first.contains(['.', ':']) && !is_html(first));
    let is_absolute = text.starts_with('/') && !text.starts_with("//");
    text.starts_with(['.', '~']) || is_absolute || (is_html(text) && !is_host)
}

fn unreadable(reason: &str) -> UrlError {
    UrlError::because(
        ErrorReason::UnreadableFile,
        format!("The file cannot be read: {reason}. Give the path of an HTML file, or a URL."),
    )
}
