//! What real build folders hold beside their pages: sitemaps, shells, ownership files, links and odd names.

use rstest::rstest;
use serde_json::json;

use super::{Project, SITE, page, sitemap};

const SCRIPT: &str = "<script src=/app.js></script><title>";

#[tokio::test]
async fn routes_in_the_sitemap_need_a_file_and_the_shell_is_named() {
    let project = Project::with_pages(&["/about/", "/terms.html"]);
    project.page("/", "<title>", SCRIPT);
    project.write("dist/robots.txt", format!("Sitemap: {SITE}/maps/index.xml"));
    let index = format!("<sitemapindex><sitemap><loc>{SITE}/maps/0.xml</loc></sitemap></sitemapindex>");
    project.write("dist/maps/index.xml", index);
    project.write("dist/maps/0.xml", sitemap(SITE, &["/", "/about", "/terms", "/pricing", "/app/a"]));
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), "exit 1, 5 pages, error page-unreachable 2");
    let finding = &done.report()["findings"][0];
    assert!(finding["message"].as_str().unwrap().contains("https://example.com/ is a single-page shell"));
    assert_eq!(finding["values"][0]["pages"][0]["listedIn"], "https://example.com/maps/0.xml");
    assert_eq!(project.check(&["--exclude", "/pricing", "--exclude", "/app/*"]).await.outline(), "exit 0, 3 pages");
}

#[rstest]
#[case("sitemap.xml", sitemap("http://localhost:8080", &["/", "/a"]), "exit 1, 1 pages, error local-address 1", "")]
#[case("sitemap-index.xml", sitemap("https://staging.example.com", &["/"]), "exit 1, 1 pages, error staging-address 1", "")]
#[case("robots.txt", "Sitemap: http://localhost:4321/sitemap.xml".into(), "exit 1, 1 pages, error local-address 1", "")]
#[case("sitemap.xml", "<urlset><url>".into(), "exit 1, 1 pages, error sitemap-broken 1", "")]
#[case("sitemap.xml", sitemap("https://quaynotes.net", &["/"]), "exit 0, 1 pages", "on another host, https://quaynotes.net")]
#[case("robots.txt", format!("Sitemap: {SITE}/made-by-the-server.xml"), "exit 0, 1 pages", "is not in the folder")]
#[tokio::test]
async fn no_sitemap_is_dropped_without_a_word(
    #[case] name: &str,
    #[case] text: String,
    #[case] expected: &str,
    #[case] note: &str,
) {
    let project = Project::with_pages(&["/"]);
    project.write(&format!("dist/{name}"), text);
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), expected);
    assert!(done.report()["summary"]["notes"].to_string().contains(note));
}

#[rstest]
#[case::naming_its_folder("", "", "exit 1, 4 pages, error shared-shell 3")]
#[case::naming_nothing("og:url", "x", "exit 1, 4 pages, error shared-shell 3")]
#[case::naming_the_home_page("com/app/", "com/", "exit 1, 4 pages, error canonical-home 3")]
#[case::without_tags("<meta property", "<meta x", "exit 1, 4 pages, error app-shell 3")]
#[tokio::test]
async fn copies_of_one_shell_are_one_finding(#[case] from: &str, #[case] to: &str, #[case] expected: &str) {
    let project = Project::with_pages(&["/"]);
    for route in ["app", "app/a", "app/b"] {
        project.write(
            &format!("dist/{route}/index.html"),
            page(SITE, "/app/").replace("<title>", SCRIPT).replace(from, to),
        );
    }
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), expected);
    assert!(done.report()["findings"][0]["message"].as_str().unwrap().contains("shell"));
}

#[rstest]
#[case::a_prerendered_fallback(&[("app", "Hi"), ("app/a", "Hi"), ("app/b", "Hi")], "exit 1, 4 pages, error shared-shell 3")]
#[case::variants(&[("app", "Both"), ("app/a", "Red"), ("app/b", "Green")], "exit 0, 4 pages")]
#[case::versions(&[("app", "Hi"), ("v1", "Hi"), ("v2", "Hi")], "exit 0, 4 pages")]
#[case::an_alias(&[("app", "<script src=/a.js></script>"), ("alias", "<script src=/a.js></script>")], "exit 0, 3 pages")]
#[tokio::test]
async fn true_copies_are_told_from_a_shell(#[case] routes: &[(&str, &str)], #[case] expected: &str) {
    let project = Project::with_pages(&["/"]);
    for (route, body) in routes {
        project.write(&format!("dist/{route}/index.html"), page(SITE, "/app/") + body);
    }
    assert_eq!(project.check(&[]).await.outline(), expected);
}

#[rstest]
#[case("https://example.com/card", "https://example.comcard", "exit 1, 1 pages, error slash-missing 1")]
#[case("https://example.com/a/", "https://example.coma/", "exit 1, 1 pages, error slash-missing 1")]
#[case("example.com/card", "shop-a1b2c3d4e-team.vercel.app/card", "exit 1, 1 pages, error staging-address 1")]
#[case("https://example.com/card", "http://localhost:3000/card", "exit 1, 1 pages, error local-address 1")]
#[tokio::test]
async fn a_wrong_host_fails_offline_as_one_finding(#[case] from: &str, #[case] to: &str, #[case] expected: &str) {
    let project = Project::with_pages(&[]);
    project.page("/a/", from, to);
    assert_eq!(project.check(&[]).await.outline(), expected);
}

#[tokio::test]
async fn ownership_files_and_fallbacks_are_no_pages() {
    let project = Project::with_pages(&["/", "/google-fonts.html", "/a-post-from-the-year-2024.html"]);
    let files = [
        ("google0123456789abcdef.html", "google-site-verification: google0123456789abcdef.html"),
        ("yandex_0123456789abcdef.html", "<html><body>Verification: 0123456789abcdef</body></html>"),
        ("baidu_verify_codeva-Ab3dE.html", "0a1b2c"),
        ("k3x9p2m7qk3x9p2m7qk3x9p2m7qabc.html", "k3x9p2m7qk3x9p2m7qk3x9p2m7qabc"),
        ("200.html", "<div id=app></div>"),
        ("_not-found.html", "<h1>Not found</h1>"),
    ];
    files.iter().for_each(|(name, text)| project.write(&format!("dist/{name}"), text));
    project.write("dist/sitemap.xml", sitemap(SITE, &["/google0123456789abcdef.html"]));
    assert_eq!(project.check(&[]).await.outline(), "exit 0, 3 pages");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn any_file_name_is_found_again_at_its_address() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::with_pages(&[]);
    let names: [&[u8]; 7] = [b"caf\xE9", b"a\\b", b"tab\tbed", b"line\nbreak", b"a?b=%20", b" spaced ", b"%2e%2e"];
    for (number, name) in names.into_iter().enumerate() {
        let folder = project.0.path().join("dist").join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("index.html"), page(SITE, &format!("/{number}")).replace("og:url", "x")).unwrap();
    }
    assert_eq!(project.check(&[]).await.outline(), "exit 0, 7 pages, warning tag-missing 7");
}

#[cfg(unix)]
#[tokio::test]
async fn links_that_loop_or_fan_out_do_not_end_or_stall_the_walk() {
    let project = Project::with_pages(&["/"]);
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, project.0.path().join(name)).unwrap();
    link("self", "dist/self");
    link(".", "dist/parent");
    link("nowhere", "dist/dangling.html");
    // 2⁴⁰ paths lead to the last of these.
    for level in 0..40 {
        project.write(&format!("fan/{level}/notes.txt"), "");
        for name in ["a", "b"] {
            link(&format!("../{}", level + 1), &format!("fan/{level}/{name}"));
        }
    }
    link("../fan/0", "dist/fan");
    let done = project.check(&[]).await;
    assert_eq!(done.outline(), "exit 0, 1 pages");
    assert!(done.stderr.contains("reached by more than 16 paths"), "{}", done.stderr);
}

#[cfg(unix)]
#[tokio::test]
async fn an_unreadable_folder_is_a_finding_unless_it_is_excluded() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let project = Project::with_pages(&["/", "/private/"]);
    let root = project.0.path();
    let set_mode =
        |name: &str, mode| std::fs::set_permissions(root.join(name), PermissionsExt::from_mode(mode)).unwrap();
    set_mode("", 0o755);
    set_mode("dist/private", 0);
    // Nothing is closed to root, so there the check runs as nobody, from a copy that nobody can reach.
    let is_root = root.metadata().unwrap().uid() == 0;
    let program = root.join("urlmeta");
    let copied = std::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_urlmeta")).arg(&program).status();
    assert!(copied.unwrap().success());
    let check = async |flags: &[&str]| {
        let mut command = crate::piped(&program);
        command
            .args(["check", "dist", "--base-url", SITE, "--offline", "--format", "json"])
            .args(flags)
            .current_dir(root);
        if is_root {
            command.uid(65534);
        }
        crate::run(&mut command, b"").await
    };
    let (whole, excluded) = (check(&[]).await, check(&["--exclude", "/private/*"]).await);
    set_mode("dist/private", 0o755);
    assert_eq!(whole.outline(), "exit 1, 2 pages, error page-unreachable 1");
    assert_eq!(whole.report()["findings"][0]["message"], json!("dist/private cannot be read: permission denied."));
    assert_eq!(excluded.outline(), "exit 0, 1 pages");
}
