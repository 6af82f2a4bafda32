//! Writes inside the folder, and nowhere else.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Whether `path` is reached through a link, and so may be anywhere. `root` has no link in it.
pub(crate) fn is_through_link(path: &Path, root: &Path) -> bool {
    path.ancestors().take_while(|step| *step != root).any(Path::is_symlink)
}

/// Replaces a file in one step. There is no wait for the disk: a build is made again after a power cut anyway.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut file = tempfile::Builder::new().prefix(".urlmeta").make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
