//! What must hold of `urlmeta fix` and `urlmeta image`.

use std::path::Path;

use urlmeta_fetch::BuildFolder;
use urlmeta_repair::{Build, Copies, Repair, RepairSettings, picture};

use crate::URL;

pub fn repairs(data: &[u8]) {
    let base = URL.join("/").expect("it is an address");
    let folder = BuildFolder { root: "no-such-folder".into(), base };
    let build = Build::new(&folder, &[], Vec::new());
    let copies = Copies::new(folder, false);
    let settings = RepairSettings { platforms: Vec::new(), default_image: None, writes: false };
    let repair = Repair {
        build: &build,
        copies: &copies,
        settings: &settings,
        url: &URL,
        path: Path::new("a.html"),
        ignored: vec![],
    };
    let Some(after) = repair.rewritten(data) else { return };
    assert_eq!(repair.rewritten(&after), None, "a second run changed the page");
}

pub fn pictures(data: &[u8]) {
    if let Ok(fitted) = picture::fit(data.to_vec(), None) {
        assert!(fitted.bytes.len() < 300_000);
    }
}
