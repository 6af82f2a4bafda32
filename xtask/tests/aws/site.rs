//! The site's upload and removal, against moto.

use serde_json::{Value, json};
use xtask::aws::{Cloud, Stack, destroy, upload};
use xtask::shell::Run;
use xtask::tools;

use urlmeta_emulation::Server;

const IMMUTABLE: &str = "public, max-age=31536000, immutable";
const FILES: [(&str, &str, &str); 5] = [
    ("404.html", "text/html; charset=utf-8", "no-cache"),
    ("app-1f2e3d4c5b6a7980.js", "text/javascript; charset=utf-8", IMMUTABLE),
    ("app-1f2e3d4c5b6a7980_bg.wasm", "application/wasm", IMMUTABLE),
    ("pictures/icon.svg", "image/svg+xml", "no-cache"),
    ("index.html", "text/html; charset=utf-8", "no-cache"),
];

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn files_go_up_with_their_headers_and_index_last_and_are_removed_with_their_stack() {
    let moto = Server::start(tools::moto().unwrap(), &["--host", "127.0.0.1", "--port", "{port}"], &[]).await;
    let (cloud, folder) = (Cloud::local(&moto.url()).unwrap(), tempfile::tempdir().unwrap());
    let aws = |words: &str| {
        serde_json::from_str::<Value>(&cloud.tool("aws", words).args(["--output", "json"]).read().unwrap()).unwrap()
    };
    let stack = json!({
        "Resources": {"Bucket": {"Type": "AWS::S3::Bucket", "Properties": {"BucketName": "site"}}},
        "Outputs": {"Bucket": {"Value": {"Ref": "Bucket"}}},
    });
    aws(&format!("cloudformation create-stack --stack-name site --template-body {stack}"));
    std::fs::create_dir(folder.path().join("pictures")).unwrap();
    FILES.iter().for_each(|(key, ..)| std::fs::write(folder.path().join(key), key).unwrap());

    upload::run(&cloud, &upload::plan(folder.path()).unwrap(), "site").unwrap();
    for (key, content_type, cache_control) in FILES {
        let object = aws(&format!("s3api head-object --bucket site --key {key}"));
        assert_eq!(
            json!([object["ContentType"], object["CacheControl"], object["ContentLength"]]),
            json!([content_type, cache_control, key.len()])
        );
    }
    assert!(moto.log().lines().rfind(|line| line.contains("PUT /site/")).unwrap().contains("/index.html"));

    for _ in 0..2 {
        destroy::remove_site(&Stack::new(&cloud, "site")).unwrap();
    }
    assert_eq!(aws("s3api list-buckets")["Buckets"], json!([]));
}

#[test]
fn a_folder_that_is_no_whole_site_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = || upload::plan(folder.path()).err().unwrap().to_string();
    assert!(error().contains("index.html"));
    std::fs::write(folder.path().join("notes.xyz"), "").unwrap();
    assert!(error().contains("notes.xyz"));
}
