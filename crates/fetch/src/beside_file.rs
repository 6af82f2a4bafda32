//! The fetcher that finds a saved page's images in the folders around it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures_util::future::BoxFuture;
use http::HeaderMap;
use http::header::ACCEPT;
use url::Url;

use crate::client::IMAGE_TYPES;
use crate::folder::reply_with_file;
use crate::{BuildFolder, Clock, FetchError, Fetcher, Reply, Workers};

pub struct BesideFile {
    pub file: PathBuf,
    /// The file's own address, or that of its site.
    pub url: Url,
    /// For all but the images that are found.
    pub elsewhere: Arc<dyn Fetcher>,
    pub workers: Workers,
}

impl Fetcher for BesideFile {
    fn send<'a>(
        &'a self,
        url: &'a Url,
        headers: HeaderMap,
        clock: &'a mut Clock,
    ) -> BoxFuture<'a, Result<Reply, FetchError>> {
        Box::pin(async move {
            if headers.get(ACCEPT).is_some_and(|accept| accept == IMAGE_TYPES) {
                let (file, page, image) = (self.file.clone(), self.url.clone(), url.clone());
                let reply = reply_with_file(move || find(&file, &page, &image), &self.workers, clock).await?;
                if reply.head.status == 200 {
                    return Ok(reply);
                }
            }
            self.elsewhere.send(url, headers, clock).await
        })
    }
}

/// Goes up the file's folders, nearest first. One counts if it mirrors a folder of the address, or has a home page.
fn find(file: &Path, page: &Url, image: &Url) -> Option<PathBuf> {
    let file = std::path::absolute(file).ok()?;
    let mut own_folder = page.clone();
    if file.ends_with("index.html") && !page.path().ends_with("index.html") {
        own_folder.path_segments_mut().ok()?.pop_if_empty().push("");
    }
    let own_folder = own_folder.join(".").ok()?;
    let mut mirrored = Some(own_folder.clone());
    for root in file.ancestors().skip(1) {
        let as_site = root.join("index.html").is_file().then(|| own_folder.clone());
        let mut bases = mirrored.clone().into_iter().chain(as_site);
        if let Some(found) = bases.find_map(|base| BuildFolder { root: root.into(), base }.file_for(image)) {
            return Some(found);
        }
        mirrored = mirrored.filter(|base| base.path() != "/").and_then(|base| base.join("..").ok());
    }
    None
}
