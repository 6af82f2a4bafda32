//! The fetcher that answers for a site from its build folder, as a static host would.

use std::fs::File;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt};
use http::HeaderMap;
use percent_encoding::percent_decode_str;
use tokio_util::io::ReaderStream;
use url::Url;

use crate::header_rules::HeaderRules;
use crate::{Body, Clock, FetchError, Fetcher, Head, Reply, Workers};

const MAX_READ_BYTES: u64 = 256 * 1024;
/// Whether this system's disks usually do.
const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// A site's files, and where they are served.
#[derive(Clone)]
pub struct BuildFolder {
    pub root: PathBuf,
    /// Its path ends in a slash.
    pub base: Url,
}

pub struct Folder {
    files: BuildFolder,
    header_rules: HeaderRules,
    /// For the addresses that are not this site's.
    elsewhere: Arc<dyn Fetcher>,
    workers: Workers,
}

struct OpenFile {
    file: File,
    length: u64,
    media_type: Option<&'static str>,
}

impl Fetcher for Folder {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        if !self.files.holds(url) {
            return self.elsewhere.send(url, headers, clock);
        }
        Box::pin(async move {
            let files = self.files.clone();
            let address = url.clone();
            let mut reply = reply_with_file(move || files.file_for(&address), &self.workers, clock).await?;
            reply.head.robots = self.header_rules.robots_tags(url);
            Ok(reply)
        })
    }
}

impl BuildFolder {
    /// Whether an address is the folder's to answer, with a file or without.
    pub fn holds(&self, url: &Url) -> bool {
        self.own_part(url).is_some()
    }

    /// The file that a static host would send for an address.
    pub fn file_for(&self, url: &Url) -> Option<PathBuf> {
        self.candidates(url)?.into_iter().find(|path| path.is_file() && !(IGNORES_CASE && self.has_other_case(path)))
    }

    /// Whether an address is a spelling of this file's, even if a host would send another file for it first.
    pub fn is_address_of(&self, url: &Url, path: &Path) -> bool {
        self.candidates(url).is_some_and(|paths| paths.iter().any(|candidate| candidate == path))
    }

    fn candidates(&self, url: &Url) -> Option<Vec<PathBuf>> {
        let relative = path_of(percent_decode_str(self.own_part(url)?).collect());
        // An encoded slash could otherwise lead out of the folder.
        if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let path = self.root.join(&relative);
        let mut candidates = vec![path.clone(), path.join("index.html"), path.join("index.htm")];
        if relative.file_name().is_some() {
            // Static hosts serve `a.html` as `/a`.
            let page = path.components().as_path().with_added_extension("html");
            // Where there is `a/index.html` too, the last slash tells the two apart.
            candidates.insert(if url.path().ends_with('/') { candidates.len() } else { 1 }, page);
        }
        // SvelteKit's adapter-node serves its pages from one folder, and all other files from the one beside it.
        if self.root.ends_with("prerendered") {
            candidates.push(self.root.with_file_name("client").join(relative));
        }
        Some(candidates)
    }

    /// The site's address with the path of one that may be on another host.
    pub fn at_path_of(&self, url: &Url) -> Url {
        let mut own = self.base.clone();
        own.set_path(url.path());
        own
    }

    /// The file for an address, whichever host it names.
    pub fn file_at_path_of(&self, url: &Url) -> Option<PathBuf> {
        self.file_for(&self.at_path_of(url))
    }

    /// Whether the file system found `path` under a name in other letters, which most hosts would not.
    fn has_other_case(&self, path: &Path) -> bool {
        let (Ok(asked), Ok(real)) = (path.strip_prefix(&self.root), path.canonicalize()) else { return false };
        let mut names = asked.iter().rev().zip(real.iter().rev());
        names.any(|(asked, real)| asked != real && asked.eq_ignore_ascii_case(real))
    }

    fn own_part<'a>(&self, url: &'a Url) -> Option<&'a str> {
        if url.host() != self.base.host() || url.port() != self.base.port() {
            return None;
        }
        let is_root = self.base.path().strip_suffix('/') == Some(url.path());
        if is_root { Some("") } else { url.path().strip_prefix(self.base.path()) }
    }
}

/// A name on Unix is bytes, in any encoding.
#[cfg(unix)]
fn path_of(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_of(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

impl Folder {
    pub fn new(files: BuildFolder, elsewhere: Arc<dyn Fetcher>, workers: Workers) -> Self {
        Self { header_rules: HeaderRules::read(&files.root), files, elsewhere, workers }
    }
}

/// Answers with the file that `find` gives, or else 404.
pub(crate) async fn reply_with_file(
    find: impl FnOnce() -> Option<PathBuf> + Send + 'static,
    workers: &Workers,
    clock: &Clock,
) -> Result<Reply, FetchError> {
    let opening = tokio::task::spawn_blocking(move || open(&find().ok_or(404_u16)?));
    let workers = workers.clone();
    Ok(match clock.run(opening).await?.map_err(|_| FetchError::Internal)? {
        Ok(OpenFile { file, length, media_type }) => {
            let step = length.min(MAX_READ_BYTES) as usize + 1;
            let pieces = ReaderStream::with_capacity(tokio::fs::File::from_std(file), step);
            let pieces = pieces.map_err(|_| FetchError::ConnectionBroken).boxed();
            Reply { head: Head::for_file(200, media_type), body: Body::new(pieces, Vec::new(), Some(length), workers) }
        }
        Err(status) => Reply { head: Head::for_file(status, None), body: Body::from_bytes(Vec::new(), workers) },
    })
}

/// The error is the status to answer with.
fn open(path: &Path) -> Result<OpenFile, u16> {
    let file = File::open(path).map_err(|_| 403_u16)?;
    let length = file.metadata().map_err(|_| 403_u16)?.len();
    let media_type = match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
        "html" | "htm" => Some("text/html"),
        "xhtml" => Some("application/xhtml+xml"),
        _ => None,
    };
    Ok(OpenFile { file, length, media_type })
}
