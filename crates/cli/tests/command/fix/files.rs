//! Owners, failed writes and what a killed run leaves.

use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use super::BARE;
use crate::check::{Project, SITE};
use crate::{Run, piped, run};

const WWW_DATA: u32 = 33;

impl Project {
    /// `setup` is run by the shell that starts the command.
    async fn fix_after(&self, setup: &str, image: &str) -> Run {
        let mut command = piped(std::path::Path::new("sh"));
        command.args(["-c", &format!("{setup}; exec \"$@\""), "sh", env!("CARGO_BIN_EXE_urlmeta")]);
        command.args(["fix", "dist", "--base-url", SITE, "--write", "--default-image", image]);
        run(command.current_dir(self.0.path()), b"").await
    }
}

#[tokio::test]
async fn whoever_could_read_the_site_still_can() {
    let project = Project::with_pages(&[]);
    project.write("dist/index.html", BARE);
    project.picture("logo.png", 700, 700);
    let at = |name: &str| project.0.path().join(name);
    for (name, mode) in [("dist", 0o750), ("dist/index.html", 0o640)] {
        // Only root can give a file away.
        if at(name).metadata().unwrap().uid() == 0 {
            chown(at(name), Some(WWW_DATA), Some(WWW_DATA)).unwrap();
        }
        std::fs::set_permissions(at(name), PermissionsExt::from_mode(mode)).unwrap();
    }
    let access = |path: &std::path::Path| path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access(&at("dist/index.html"));

    assert_eq!(project.fix_after("umask 077", "logo.png").await.status, 0);
    assert!(project.read("dist/index.html").contains("logo-card-"));
    let copy = project.files().into_keys().find(|path| path.to_string_lossy().contains("logo-card-")).unwrap();
    assert_eq!([access(&at("dist/index.html")), access(&copy)], [before, before]);
}

/// A write past this limit of a few hundred bytes fails as one on a full disk does.
const LITTLE_ROOM: &str = "trap '' XFSZ; ulimit -f 2";

#[tokio::test]
async fn a_failed_write_is_the_last_word_and_changes_nothing() {
    let project = Project::with_pages(&[]);
    project.write("dist/index.html", format!("{BARE}{}", " ".repeat(5000)));
    project.write("dist/index.html.gz", super::twins::pack("gz", BARE));
    let before = project.files();
    let done = project.fix_after(LITTLE_ROOM, "dist/card.png").await;
    assert!(done.stdout.contains("Failed: 1 file could not be read or written."), "{}", done.stdout);
    assert_eq!((done.status, done.stdout.contains("Nothing to change"), project.files() == before), (1, false, true));
}

#[tokio::test]
async fn pages_stay_as_they_are_where_their_record_cannot_be_written() {
    let project = Project::with_pages(&[]);
    project.write("dist/index.html", BARE);
    let hash = hex::encode(md5::compute(BARE).0);
    project.write("dist/sw.js", format!("[{{url:'index.html',revision:'{hash}'}}]{}", " ".repeat(5000)));
    let before = project.files();
    project.fix_after(LITTLE_ROOM, "dist/card.png").await.assert_refused(1, "sw.js: file too large");
    assert!(project.files() == before);
}

#[tokio::test]
async fn the_next_run_removes_what_a_killed_one_left() {
    let project = Project::with_pages(&["/"]);
    project.write("dist/.urlmeta-notes", "mine");
    let clean = project.files();
    project.write("dist/gate/.urlmetaAb3dE9", "<html><he");
    project.fix(&[]).await;
    assert_eq!(project.files().len(), clean.len() + 1);
    project.repair().await;
    assert!(project.files() == clean);
}
