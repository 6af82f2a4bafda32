//! What is known of the whole build, and the writing of a page together with all that depends on its bytes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use memchr::memmem;
use url::Url;
use urlmeta_fetch::BuildFolder;

use crate::addresses::Addresses;
use crate::files::Staged;
use crate::hydration::Scripts;
use crate::outcome::ReasonToLeave;
use crate::records::{Correction, Records};
use crate::shells::Shells;
use crate::twins::{self, Update};

pub struct Build {
    folder: BuildFolder,
    pub(crate) shells: Shells,
    addresses: Addresses,
    serves_new_files: bool,
    /// These two read every script, so they wait for the first page that is to change.
    scripts: OnceLock<Scripts>,
    records: OnceLock<Records>,
    waiting: Mutex<Waiting>,
}

/// The recorded pages, which take their places only once their records can too.
#[derive(Default)]
struct Waiting {
    files: Vec<Staged>,
    corrections: Vec<Correction>,
}

/// All that is to be written for one page.
pub(crate) struct PageUpdate {
    files: Vec<Update>,
    corrections: Vec<Correction>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {reason}. The pages that it records were not changed", path.display())]
pub struct RecordError {
    path: PathBuf,
    reason: io::ErrorKind,
}

impl Build {
    /// `pages` are all of the folder's, whether or not they are to be repaired.
    pub fn new(folder: &BuildFolder, pages: &[(Url, PathBuf)], sitemaps: Vec<Url>) -> Self {
        Self {
            folder: folder.clone(),
            shells: Shells::new(folder, pages.len() == 1),
            addresses: Addresses::learn(folder, pages, sitemaps),
            serves_new_files: !folder.root.ancestors().any(is_prerendered_for_node),
            scripts: OnceLock::new(),
            records: OnceLock::new(),
            waiting: Mutex::default(),
        }
    }

    /// Brings the records up to date, and puts the pages that they record in place. Returns the records that change.
    pub fn finish(&self, writes: bool) -> Result<Vec<PathBuf>, RecordError> {
        let Waiting { mut files, corrections } =
            std::mem::take(&mut *self.waiting.lock().unwrap_or_else(PoisonError::into_inner));
        let corrected = self.records.get().map(|records| records.corrected(corrections)).unwrap_or_default();
        let failure = |path: &Path, error: io::Error| RecordError { path: path.to_owned(), reason: error.kind() };
        for (path, old, new) in corrected.iter().filter(|_| writes) {
            let staged = twins::updates(path, old, new).and_then(|updates| stage(&updates));
            // They go first, so that the next run completes one that is killed between a record and its pages.
            files.splice(..0, staged.map_err(|error| failure(path, error))?);
        }
        let paths: Vec<PathBuf> = corrected.iter().map(|(path, ..)| path.to_path_buf()).collect();
        if let Some(first) = paths.first() {
            files.into_iter().try_for_each(Staged::commit).map_err(|error| failure(first, error))?;
        }
        Ok(paths)
    }

    pub(crate) fn address_of(&self, url: &Url, path: &Path) -> Url {
        self.addresses.spell(url, path, &self.folder, &self.shells.host)
    }

    /// `old` and `new` are the same where only the page's twins are out of date. `images` are those that `new` names.
    pub(crate) fn prepare(
        &self,
        path: &Path,
        old: &[u8],
        new: &[u8],
        images: &[Url],
    ) -> Result<PageUpdate, ReasonToLeave> {
        if old != new && self.scripts.get_or_init(|| Scripts::read(&self.folder.root)).reject_changes_to(old) {
            return Err(ReasonToLeave::Hydrated);
        }
        let files = twins::updates(path, old, new).map_err(|error| ReasonToLeave::Unreadable(error.kind()))?;
        let records = self.records.get_or_init(|| Records::find(&self.folder));
        let corrections =
            records.corrections(&files).map_err(|record| ReasonToLeave::Recorded(self.name_of(record)))?;
        let is_new = |image: &Url| {
            let name = image.path().rsplit('/').next().unwrap_or_default();
            self.folder.holds(image) && memmem::find(old, name.as_bytes()).is_none()
        };
        if !self.serves_new_files && images.iter().any(is_new) {
            return Err(ReasonToLeave::ImageUnserved);
        }
        Ok(PageUpdate { files, corrections })
    }

    /// Every file is on disk before any takes its place, so a full disk changes none of them.
    pub(crate) fn write(&self, update: PageUpdate, writes: bool) -> io::Result<()> {
        let staged = if writes { stage(&update.files)? } else { Vec::new() };
        if update.corrections.is_empty() {
            return staged.into_iter().try_for_each(Staged::commit);
        }
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.files.extend(staged);
        waiting.corrections.extend(update.corrections);
        Ok(())
    }

    /// As seen from the folder.
    fn name_of(&self, path: &Path) -> String {
        let mut folders = self.folder.root.ancestors().enumerate();
        let found = folders.find_map(|(levels, folder)| Some((levels, path.strip_prefix(folder).ok()?)));
        let (levels, rest) = found.unwrap_or((0, path));
        urlmeta_model::text::printable(&format!("{}{}", "../".repeat(levels), rest.display()))
    }
}

impl PageUpdate {
    pub fn twins(&self) -> usize {
        self.files.iter().filter(|file| file.coding.is_some()).count()
    }
}

/// SvelteKit's adapter-node answers from this folder only for the paths that it prerendered.
fn is_prerendered_for_node(folder: &Path) -> bool {
    folder.ends_with("prerendered") && folder.with_file_name("handler.js").is_file()
}

fn stage(updates: &[Update]) -> io::Result<Vec<Staged>> {
    updates.iter().map(|update| Staged::new(&update.path, &update.new)).collect()
}
