//! What a page's file, and the files around it, show in a build folder.

use url::Url;
use urlmeta_core::survey::BuildFolder;
use urlmeta_core::survey::build_folder::{self, Entry};
use urlmeta_model::text::printable;
use urlmeta_repair::{MAX_PAGE_BYTES, Role, Shells, stale_twin};
use urlmeta_report::collector::FileTraits;

use crate::files;

pub struct PageFiles<'a> {
    folder: &'a BuildFolder,
    shells: Shells,
}

impl<'a> PageFiles<'a> {
    pub fn new(folder: &'a BuildFolder) -> Self {
        let pages =
            build_folder::entries(&folder.root, &folder.base).filter(|entry| matches!(entry, Entry::Page { .. }));
        Self { folder, shells: Shells::new(folder, pages.take(2).count() == 1) }
    }

    pub fn traits(&self, address: &str, text_bytes: usize) -> Option<FileTraits> {
        let url = Url::parse(address).ok()?;
        let path = self.folder.file_for(&url)?;
        let body = files::read_at_most(&path, MAX_PAGE_BYTES as usize).ok()?;
        let twin = stale_twin(&path, &url, &body);
        let role = self.shells.role(&path, &url, &body, text_bytes);
        Some(FileTraits {
            answers_many_routes: role == Role::Shell,
            is_fallback: role == Role::Fallback,
            stale_twin: twin.and_then(|twin| Some(printable(&twin.file_name()?.to_string_lossy()))),
        })
    }
}
