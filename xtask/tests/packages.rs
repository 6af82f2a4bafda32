//! The packages and the GitHub Action, with the debug binary in place of the release's.

use std::fs;
use std::process::Command;

use flate2::Compression;
use urlmeta_testkit::{Reply, Site};
use xtask::dist::{self, trial};
use xtask::shell::{Run, root};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs cargo xtask test"]
async fn each_package_works_without_rust_and_the_action_writes_the_summary() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let packages = dist::pack(&xtask::web::server(), &folder.join("dist"), Compression::none()).unwrap();
    trial::run(&packages).unwrap();

    let step = |script: &str| {
        let mut step = Command::new("bash");
        step.arg(root().join("packaging/action").join(script)).current_dir(folder).env("RUNNER_TEMP", folder);
        step.env("GITHUB_PATH", folder.join("path")).env("GITHUB_STEP_SUMMARY", folder.join("summary"));
        // As npm 12 does by default.
        step.env("npm_config_allow_remote", "none");
        step.env("npm_config_offline", "true").env("npm_config_cache", folder.join("cache"));
        step
    };
    step("install.sh").env("PACKAGE", packages.npm.strip_prefix(folder).unwrap()).run().unwrap();
    let installed = fs::read_to_string(folder.join("path")).unwrap();
    fs::remove_dir_all(folder.join("urlmeta")).expect("a file is installed");

    // `uses: OWNER/urlmeta@v0.1.0` with no package. GitHub redirects a release's files to its storage.
    let github = Site::serving(Reply::status(404)).await;
    github.route("/quay/urlmeta/releases/download/v0.1.0/urlmeta-0.1.0.tgz", Reply::redirect("/stored"));
    github.route("/stored", Reply::of("application/octet-stream", fs::read(&packages.npm).unwrap()));
    let install = |version: &str| {
        let mut install = step("install.sh");
        install.env("GITHUB_SERVER_URL", github.url("")).env("ACTION_REPOSITORY", "quay/urlmeta").env("no_proxy", "*");
        install.env("ACTION_REF", version).env("PACKAGE", "").read()
    };
    assert!(install("v0.0.9").unwrap_err().to_string().contains("Cannot download"));
    install("v0.1.0").unwrap();

    fs::create_dir(folder.join("my site")).unwrap();
    fs::write(folder.join("my site/index.html"), "<title>No tags</title>").unwrap();
    let mut check = step("check.sh");
    check.env("PATH", xtask::tools::path_with([installed.trim().into()]).unwrap());
    check.env("TARGET", "my site").env("BASE_URL", "https://example.com");
    let done = check.env("ARGS", "--offline\n--output 'the $HOME report.xml' --output a\\r.xml").output().unwrap();
    assert_eq!(done.status.code(), Some(1), "{done:?}");
    assert!(String::from_utf8_lossy(&done.stdout).contains("Failed: 1 page"));
    assert!(fs::read_to_string(folder.join("summary")).unwrap().contains("## The preview tags are missing"));
    assert!(folder.join("a\\r.xml").exists());
    assert!(fs::read_to_string(folder.join("the $HOME report.xml")).unwrap().contains("<failure"));
}
