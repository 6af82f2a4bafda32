//! Builds that record their pages' hashes and lengths, or whose scripts expect the head as it was built.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use rstest::rstest;

use super::BARE;
use super::twins::pack;
use crate::check::Project;

/// `template` with what it says of each file in `dist` filled in, as in `<a.html md5>`.
fn record(project: &Project, template: &str) -> String {
    let mut text = template.to_owned();
    for name in ["a.html", "a.html.gz", "b/index.html", "copy.txt", "sw.js"] {
        let Ok(bytes) = std::fs::read(project.0.path().join("dist").join(name)) else { continue };
        let sha1 = digest(&SHA1_FOR_LEGACY_USE_ONLY, &bytes);
        let sha256 = digest(&SHA256, &bytes);
        let facts = [
            ("md5", hex::encode(md5::compute(&bytes).0)),
            ("sha1", hex::encode(sha1)),
            ("sha256", hex::encode(sha256)),
            ("integrity", format!("sha256-{}", STANDARD.encode(sha256))),
            ("base64url", URL_SAFE_NO_PAD.encode(sha256)),
            ("etag", format!("{:x}-{}", bytes.len(), STANDARD_NO_PAD.encode(sha1))),
            ("length", bytes.len().to_string()),
        ];
        for (fact, value) in facts {
            text = text.replace(&format!("<{name} {fact}>"), &value);
        }
    }
    text
}

/// Its three files have the same bytes, and so the same hash, until each page gets its own address.
fn site() -> Project {
    let project = Project::with_pages(&["/"]);
    for name in ["a.html", "b/index.html", "copy.txt"] {
        project.write(&format!("dist/{name}"), BARE);
    }
    project.write("dist/a.html.gz", pack("gz", BARE));
    project
}

#[rstest]
#[case::angular(
    "ngsw.json",
    r#"{"hashTable": {"/a.html": "<a.html sha1>", "/b/index.html": "<b/index.html sha1>", "/copy.txt": "<copy.txt sha1>"}}"#
)]
#[case::workbox(
    "sw.js",
    r#"e.precacheAndRoute([{url:"a",revision:"<a.html md5>"},{revision:"<b/index.html md5>",url:"b/"},{url:"copy.txt",revision:"<copy.txt md5>"}],{})"#
)]
#[case::blazor(
    "service-worker-assets.js",
    r#"self.assetsManifest = {"assets": [{"hash": "<a.html integrity>", "url": "a.html"}, {"hash": "<b/index.html integrity>", "url": "b\/index.html"}]};"#
)]
#[case::nitro_in_a_worker(
    "_worker.js/chunks/nitro.mjs",
    r#"const assets={"/a.html":{type:"text/html",etag:'"<a.html etag>"',size:<a.html length>},"/a.html.gz":{etag:'"<a.html.gz etag>"',size:<a.html.gz length>},"/copy.txt":{etag:'"<copy.txt etag>"',size:<copy.txt length>}}"#
)]
#[case::lengths(
    "files.json",
    r#"[{"file": "a.html", "size": <a.html length>, "gz": <a.html.gz length>}, {"file": "copy.txt", "size": <copy.txt length>}]"#
)]
#[case::checksums(
    "SHA256SUMS",
    "<a.html sha256>  ./a.html\n<copy.txt sha256> *copy.txt\n<b/index.html sha256>  b/index.html\n"
)]
#[tokio::test]
async fn a_record_in_the_folder_stays_true(#[case] name: &str, #[case] template: &str) {
    let project = site();
    let path = format!("dist/{name}");
    let old = record(&project, template);
    project.write(&path, &old);
    project.write(&format!("{path}.br"), pack("br", &old));
    let before = project.files();
    assert!(project.fix(&[]).await.stdout.contains(&format!("{name} records")));
    assert!(project.files() == before);

    project.repair().await;
    assert!(project.read("dist/a.html").contains("og:url") && project.read("dist/b/index.html").contains("og:url"));
    assert_eq!(project.read(&path), record(&project, template));
    assert_eq!(project.unpacked(&format!("{path}.br")), project.read(&path));
    assert_eq!(project.files().len(), before.len());
}

#[rstest]
#[case::sveltekit(
    "server/manifest.js",
    r#"export const prerendered = JSON.parse("[{\"file\":\"a.html\",\"size\":<a.html length>,\"etag\":\"<a.html base64url>\"}]");"#
)]
#[case::nitro(
    "server/chunks/nitro/nitro.mjs",
    r#"{"/a.html": {"etag": "\"<a.html etag>\"", "path": "../public/a.html"}}"#
)]
#[case::a_length_alone("handler.js", "const files = {'/a.html': {size: <a.html length>}}")]
#[case::a_twin_alone("server/index.mjs", "const files = {'/a.html.gz': {size: <a.html.gz length>}}")]
#[case::of_no_known_file("dist/sw.js", "const pages = ['elsewhere.html'], hashes = ['<a.html md5>']")]
#[tokio::test]
async fn a_page_whose_record_cannot_be_kept_true_is_left(#[case] name: &str, #[case] template: &str) {
    let project = site();
    project.write("dist/b/index.html", BARE.replace("Gate times", "Fees"));
    let text = record(&project, template);
    project.write(name, &text);
    let said = project.repair().await;
    assert!(said.contains("Not changed: a.html.") && said.contains("Add the tags in the source"), "{said}");
    assert!(said.contains(name.trim_start_matches("dist/")), "{said}");
    assert_eq!([project.read("dist/a.html"), project.unpacked("dist/a.html.gz")], [BARE, BARE]);
    assert_eq!(project.read(name), text);
    assert!(project.read("dist/b/index.html").contains("og:url"));
}

#[tokio::test]
async fn a_record_that_is_recorded_in_its_turn_is_left_with_its_page() {
    let project = site();
    project.write("dist/sw.js", record(&project, "[{url:'a.html',revision:'<a.html md5>'}]"));
    project.write("dist/ngsw.json", record(&project, r#"{"index": "/index.html", "/sw.js": "<sw.js sha1>"}"#));
    assert!(project.repair().await.contains("Not changed: a.html."));
    assert_eq!(project.read("dist/a.html"), BARE);
}

const ROUTER: &str = "<script>window.__reactRouterContext = {\"isSpaMode\":false};</script>";
const ENTRY: &str = "<script type=module src=/assets/entry.js></script>";

#[rstest]
#[case::react_router_18(ROUTER, r#"x={reconcilerVersion:"18.3.1-next-f1338f8080"}"#, false)]
#[case::react_router_19(ROUTER, r#"x={reconcilerVersion:"19.1.0"};chart.version="17.0.2""#, true)]
#[case::remix_with_unknown_react("<script>window.__remixContext = {};</script>", "", false)]
#[case::by_hand(ENTRY, r#"r.version="18.2.0";(0,c.hydrateRoot)(document,j(App,{}))"#, false)]
#[case::react_17(ENTRY, r#"r.version="17.0.2";d.hydrate(j(App,{}),document)"#, false)]
#[case::one_element(ENTRY, r#"r.version="18.2.0";c.hydrateRoot(document.getElementById("a"),j(App,{}))"#, true)]
#[case::another_pages_script("", r#"r.version="18.2.0";c.hydrateRoot(document,j(App,{}))"#, true)]
#[case::an_article_about_it("<pre>hydrateRoot(document, app); window.__remixContext</pre>", "", true)]
#[tokio::test]
async fn a_document_that_an_old_react_hydrates_is_left(
    #[case] markup: &str,
    #[case] code: &str,
    #[case] changes: bool,
) {
    let project = Project::with_pages(&["/"]);
    let page = format!(
        "{BARE}<p>It closes again as soon as the tide has begun to fall, so call the office first.</p>{markup}"
    );
    project.write("dist/gate.html", &page);
    project.write("dist/assets/entry.js", code);
    let said = project.repair().await;
    assert_eq!(project.read("dist/gate.html") != page, changes);
    assert_eq!(said.contains("move to React 19"), !changes, "{said}");
    assert!(!said.contains("Nothing to change"), "{said}");
}

#[tokio::test]
async fn no_tag_is_added_among_those_that_svelte_counts() {
    let project = Project::with_pages(&["/"]);
    let counted =
        "<!--1uha8ag--><meta property=og:image content=\"/card.png\"> <meta name=description content=Tides><!---->";
    project.write("dist/gate.html", BARE.replace("<title>", &format!("{counted}<title>")));
    project.repair().await;
    let after = project.read("dist/gate.html");
    let expected = counted.replace("/card.png", "https://example.com/card.png") + "<meta property=\"og:image:width\"";
    assert!(after.contains(&expected), "{after}");
}

#[tokio::test]
async fn no_page_names_an_image_that_its_server_would_not_send() {
    let project = Project::with_pages(&[]);
    project.picture("dist/card.png", 1200, 630);
    project.write("build/handler.js", "");
    project.write("build/prerendered/index.html", BARE);
    let fix = ["fix", "build/prerendered", "--base-url", crate::check::SITE, "--write"];
    let done = project.urlmeta(&[&fix[..], &["--default-image", "dist/card.png"]].concat()).await;
    assert!(done.stdout.contains("Not changed: index.html. It would name a new image"), "{}", done.stdout);
    assert_eq!((project.read("build/prerendered/index.html"), project.files().len()), (BARE.into(), 3));

    project.urlmeta(&fix).await;
    assert!(project.read("build/prerendered/index.html").contains("og:title"));

    project.picture("build/client/card.png", 1200, 630);
    let with_image = BARE.replace("</head>", "<meta property=og:image content=/card.png></head>");
    project.write("build/prerendered/index.html", with_image);
    project.urlmeta(&fix).await;
    let check = project.urlmeta(&["check", "build/prerendered", "--base-url", crate::check::SITE, "--offline"]).await;
    assert_eq!(check.status, 0, "{}", check.stdout);
}
