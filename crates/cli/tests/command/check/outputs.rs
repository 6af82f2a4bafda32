//! Where reports go, and what a log or a pipe makes of them.

use rstest::rstest;

use super::{Project, SITE};
use crate::urlmeta;

fn failing() -> Project {
    let project = Project::with_pages(&[]);
    project.page("/", "card.png", "gone.png");
    project
}

#[tokio::test]
async fn one_run_writes_several_reports() {
    let project = failing();
    let done = project.check(&["--output", "a.xml", "-o", "summary", "-o", "b.txt", "--format", "markdown"]).await;
    assert_eq!((done.status, done.stdout.as_str()), (1, ""));
    let starts = ["a.xml", "summary", "b.txt"].map(|name| project.read(name)[..5].to_owned());
    assert_eq!(starts, ["<?xml", "# Lin", "Previ"]);

    project.check(&["--output", "only.xml", "--format", "json"]).await;
    assert!(project.read("only.xml").starts_with('{'));
    project.check(&["--output", "a.xml/b.md", "--output", "c.md"]).await.assert_refused(2, "report to a.xml/b.md");
    assert!(project.read("c.md").contains("gone.png"));
}

#[cfg(unix)]
#[rstest]
#[tokio::test]
async fn a_log_that_is_appended_to_is_kept(#[values("-", "/dev/stdout", "/dev/stderr", "/dev/fd/2")] output: &str) {
    let project = failing();
    project.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(project.0.path().join("log")).unwrap();
    let mut command = urlmeta(&["check", "dist", "--base-url", SITE, "--offline", "--output", output]);
    command.current_dir(project.0.path()).stdout(log.try_clone().unwrap()).stderr(log);
    assert_eq!(command.spawn().unwrap().wait().await.unwrap().code(), Some(1));
    assert!(project.read("log").starts_with("earlier\nPreview score"), "{}", project.read("log"));
}

#[cfg(target_os = "linux")]
#[rstest]
#[tokio::test]
async fn a_closed_pipe_does_not_pass_a_failed_check(#[values("-", "/dev/stdout", "/dev/fd/./1", "link")] output: &str) {
    let project = failing();
    std::os::unix::fs::symlink("/dev/stdout", project.0.path().join("link")).unwrap();
    // More than a pipe holds, so that the writing cannot end before the reader has left.
    (0..400).for_each(|number| project.page(&format!("/{number}/"), "card.png", &format!("{number}.png")));
    let mut command = urlmeta(&["check", "dist", "--base-url", SITE, "--offline", "-f", "csv", "--output", output]);
    let mut child = command.current_dir(project.0.path()).spawn().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    tokio::io::AsyncReadExt::read_u8(&mut stdout).await.unwrap();
    drop(stdout);
    assert_eq!(child.wait().await.unwrap().code(), Some(1));
}

#[rstest]
#[tokio::test]
async fn page_text_is_no_command_to_a_ci_runner(
    #[values("text", "json", "csv", "junit", "markdown", "html")] format: &str,
) {
    let project = Project::with_pages(&[]);
    let commands = "::error::a ".repeat(20) + "##[error]b ##vso[task.complete]c";
    project.page("/", "Notes on /", &commands);
    project.page("/a/", "<title>", &format!("<meta name=date content='{commands}'><title>"));
    let report = project.check(&["--format", format, "--show-cosmetic"]).await.stdout;
    let format = if matches!(format, "json" | "csv") { format } else { "text" };
    let mut inspect = urlmeta(&["inspect", "dist/index.html", "--offline", "--format", format]);
    let inspected = crate::run(inspect.current_dir(project.0.path()), b"").await;
    for text in [report, inspected.stdout] {
        assert!(text.contains("error::a") && text.contains("task.complete"), "{text}");
        assert!(!text.contains("##[") && !text.contains("##vso["), "{text}");
        assert!(text.lines().all(|line| !line.trim_start().starts_with("::")), "{text}");
    }
}
