//! The compressed copies that a server sends in a page's place.

use std::io::Read;

use rstest::rstest;

use super::BARE;
use crate::check::Project;

pub(super) fn pack(ending: &str, text: &str) -> Vec<u8> {
    let bytes = text.as_bytes();
    let mut encoder: Box<dyn Read> = match ending {
        "gz" => Box::new(flate2::read::GzEncoder::new(bytes, flate2::Compression::fast())),
        "br" => Box::new(brotli::CompressorReader::new(bytes, 4096, 2, 20)),
        _ => Box::new(zstd::stream::read::Encoder::new(bytes, 1).unwrap()),
    };
    let mut packed = Vec::new();
    encoder.read_to_end(&mut packed).unwrap();
    packed
}

impl Project {
    pub(super) fn unpacked(&self, name: &str) -> String {
        let file = std::fs::File::open(self.0.path().join(name)).unwrap();
        let decoder: Box<dyn Read> = match name.rsplit('.').next() {
            Some("gz") => Box::new(flate2::read::GzDecoder::new(file)),
            Some("br") => Box::new(brotli::Decompressor::new(file, 4096)),
            _ => Box::new(zstd::Decoder::new(file).unwrap()),
        };
        std::io::read_to_string(decoder).unwrap()
    }
}

#[tokio::test]
async fn they_are_rewritten_with_their_page() {
    let project = Project::with_pages(&["/"]);
    project.write("dist/gate.html", BARE);
    for ending in ["gz", "br", "zst"] {
        project.write(&format!("dist/gate.html.{ending}"), pack(ending, BARE));
    }
    let before = project.files();
    assert!(project.fix(&[]).await.stdout.contains("3 compressed files"));
    assert!(project.files() == before);

    project.repair().await;
    assert!(project.read("dist/gate.html").contains("og:image"));
    for ending in ["gz", "br", "zst"] {
        assert_eq!(project.unpacked(&format!("dist/gate.html.{ending}")), project.read("dist/gate.html"));
    }
    assert_eq!(project.check(&[]).await.outline(), "exit 0, 2 pages");
}

#[rstest]
#[case("gz", pack("gz", BARE))]
#[case("br", pack("br", BARE))]
#[case("zst", pack("zst", BARE))]
#[case::damaged("gz", b"no gzip".to_vec())]
#[tokio::test]
async fn a_stale_one_fails_the_check_until_it_is_fixed(#[case] ending: &str, #[case] bytes: Vec<u8>) {
    let project = Project::with_pages(&["/"]);
    let name = format!("dist/index.html.{ending}");
    project.write(&name, bytes);
    assert_eq!(project.check(&[]).await.outline(), "exit 1, 1 pages, error compressed-copy-stale 1");
    assert_eq!(project.fix(&[]).await.status, 1);
    project.repair().await;
    assert_eq!(project.unpacked(&name), project.read("dist/index.html"));
}

#[rstest]
#[case::the_same_card("<title>", "<!-- built today --><title>", 0)]
#[case::another_address("og:url\" content=\"https://example.com/", "og:url\" content=\"https://example.com/old", 1)]
#[tokio::test]
async fn only_the_card_is_compared(#[case] from: &str, #[case] to: &str, #[case] status: i32) {
    let project = Project::with_pages(&["/"]);
    project.write("dist/index.html.gz", pack("gz", &project.read("dist/index.html").replace(from, to)));
    assert_eq!(project.check(&[]).await.status, status);
}
