//! The packages and the GitHub Action, with the debug binary in place of the release's.

use std::fs;
use std::process::Command;

use flate2::Compression;
use xtask::dist::{self, trial};
use xtask::shell::{Run, root, target_dir};

#[test]
#[ignore = "needs cargo xtask test"]
fn each_package_works_without_rust_and_the_action_writes_the_summary() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let packages = dist::pack(&target_dir().join("debug/urlmeta"), &folder.join("dist"), Compression::none()).unwrap();
    trial::run(&packages).unwrap();

    let step = |script: &str| {
        let mut step = Command::new("bash");
        step.arg(root().join("packaging/action").join(script)).current_dir(folder).env("RUNNER_TEMP", folder);
        step.env("GITHUB_PATH", folder.join("path")).env("GITHUB_STEP_SUMMARY", folder.join("summary"));
        step
    };
    let mut install = step("install.sh");
    install.env("PACKAGE", packages.npm.strip_prefix(folder).unwrap());
    install.env("npm_config_offline", "true").env("npm_config_cache", folder.join("cache")).run().unwrap();
    let installed = fs::read_to_string(folder.join("path")).unwrap();

    fs::create_dir(folder.join("my site")).unwrap();
    fs::write(folder.join("my site/index.html"), "<title>No tags</title>").unwrap();
    let mut check = step("check.sh");
    check.env("PATH", xtask::tools::path_with([installed.trim().into()]).unwrap());
    check.env("TARGET", "my site").env("BASE_URL", "https://example.com");
    let done = check.env("ARGS", "--offline\n--output 'the $HOME report.xml'").output().unwrap();
    assert_eq!(done.status.code(), Some(1), "{done:?}");
    assert!(String::from_utf8_lossy(&done.stdout).contains("Failed: 1 page"));
    assert!(fs::read_to_string(folder.join("summary")).unwrap().contains("## The preview tags are missing"));
    assert!(fs::read_to_string(folder.join("the $HOME report.xml")).unwrap().contains("<failure"));
}
