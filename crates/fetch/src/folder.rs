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

use crate::{Body, Clock, FetchError, Fetcher, Head, Reply, Workers};

const MAX_READ_BYTES: u64 = 256 * 1024;

pub struct Folder {
    pub root: PathBuf,
    /// Where the root is served. Its path ends in a slash.
    pub base: Url,
    /// For the addresses that are not this site's.
    pub elsewhere: Arc<dyn Fetcher>,
    pub workers: Workers,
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
        let is_own_host = url.host() == self.base.host() && url.port() == self.base.port();
        match url.path().strip_prefix(self.base.path()) {
            Some(path) if is_own_host => Box::pin(self.answer(path, clock)),
            _ => self.elsewhere.send(url, headers, clock),
        }
    }
}

impl Folder {
    async fn answer(&self, path: &str, clock: &Clock) -> Result<Reply, FetchError> {
        let root = self.root.clone();
        let relative = PathBuf::from(&*percent_decode_str(path).decode_utf8_lossy());
        let opening = tokio::task::spawn_blocking(move || open(&root, &relative));
        let workers = self.workers.clone();
        Ok(match clock.run(opening).await?.map_err(|_| FetchError::Internal)? {
            Ok(OpenFile { file, length, media_type }) => {
                let step = length.min(MAX_READ_BYTES) as usize + 1;
                let pieces = ReaderStream::with_capacity(tokio::fs::File::from_std(file), step);
                let pieces = pieces.map_err(|_| FetchError::ConnectionBroken).boxed();
                Reply {
                    head: Head::of_file(200, media_type),
                    body: Body::new(pieces, Vec::new(), Some(length), workers),
                }
            }
            Err(status) => Reply { head: Head::of_file(status, None), body: Body::of_bytes(Vec::new(), workers) },
        })
    }
}

/// The error is the status to answer with.
fn open(root: &Path, relative: &Path) -> Result<OpenFile, u16> {
    // An encoded slash could otherwise lead out of the folder.
    if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(404);
    }
    let path = root.join(relative);
    // Static hosts serve `a.html` as `/a`.
    let with_ending = path.components().as_path().with_added_extension("html");
    let mut candidates = vec![path.clone(), path.join("index.html")];
    if with_ending.starts_with(root) {
        candidates.push(with_ending);
    }
    let path = candidates.into_iter().find(|path| path.is_file()).ok_or(404_u16)?;
    let file = File::open(&path).map_err(|_| 403_u16)?;
    let length = file.metadata().map_err(|_| 403_u16)?.len();
    let media_type = match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
        "html" | "htm" => Some("text/html"),
        "xhtml" => Some("application/xhtml+xml"),
        _ => None,
    };
    Ok(OpenFile { file, length, media_type })
}
