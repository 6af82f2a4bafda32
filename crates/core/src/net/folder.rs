//! Answers for a site from its build folder, as a static host would.

use std::path::{Component, Path, PathBuf};

use http::header::CONTENT_TYPE;
use percent_encoding::percent_decode_str;
use reqwest::Response;
use tokio_util::io::ReaderStream;
use url::Url;

const MAX_READ_BYTES: u64 = 256 * 1024;

/// A response extension, as a stream does not know its length.
#[derive(Clone, Copy)]
pub(super) struct FileLength(pub u64);

pub(crate) struct Folder {
    pub root: PathBuf,
    /// Where the root is served. Its path ends in a slash.
    pub base: Url,
}

impl Folder {
    /// `None` for an address that is not this site's.
    pub(super) async fn answer(&self, url: &Url) -> Option<Response> {
        let is_own = url.host() == self.base.host() && url.port() == self.base.port();
        let rest = url.path().strip_prefix(self.base.path()).filter(|_| is_own)?;
        let (root, relative) = (self.root.clone(), PathBuf::from(&*percent_decode_str(rest).decode_utf8_lossy()));
        let opened = tokio::task::spawn_blocking(move || open(&root, &relative)).await;
        let answer = match opened.unwrap_or(Err(500)) {
            Ok((file, length, content_type)) => {
                let chunks = ReaderStream::with_capacity(
                    tokio::fs::File::from_std(file),
                    length.min(MAX_READ_BYTES) as usize + 1,
                );
                let head = http::Response::builder().header(CONTENT_TYPE, content_type).extension(FileLength(length));
                head.body(reqwest::Body::wrap_stream(chunks))
            }
            Err(status) => http::Response::builder().status(status).body(reqwest::Body::from("")),
        };
        answer.ok().map(Response::from)
    }
}

/// The error is the status to answer with.
fn open(root: &Path, relative: &Path) -> Result<(std::fs::File, u64, &'static str), u16> {
    // An encoded slash could otherwise lead out of the folder.
    if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(404);
    }
    let path = root.join(relative);
    let path = [path.clone(), path.join("index.html")].into_iter().find(|path| path.is_file()).ok_or(404_u16)?;
    let file = std::fs::File::open(&path).map_err(|_| 403_u16)?;
    let length = file.metadata().map_err(|_| 403_u16)?.len();
    let content_type = match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
        "html" | "htm" => "text/html",
        "xhtml" => "application/xhtml+xml",
        _ => "",
    };
    Ok((file, length, content_type))
}
