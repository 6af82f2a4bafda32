//! What a Rust program relies on: settings that are checked, and the manual's example.

use std::time::Duration;

use rstest::rstest;
use urlmeta_core::{Config, Inspector};

#[rstest]
#[case(|config: &mut Config| config.concurrency = 0, "concurrency")]
#[case(|config: &mut Config| config.concurrency = usize::MAX, "concurrency")]
#[case(|config: &mut Config| config.host_concurrency = 0, "host_concurrency")]
#[case(|config: &mut Config| config.max_html_bytes = 0, "max_html_bytes")]
#[case(|config: &mut Config| config.max_html_bytes = usize::MAX, "max_html_bytes")]
#[case(|config: &mut Config| config.memory_bytes = 0, "memory_bytes")]
#[case(|config: &mut Config| config.fetch_timeout = Duration::ZERO, "fetch_timeout")]
#[case(|config: &mut Config| config.fetch_timeout = Duration::MAX, "fetch_timeout")]
#[tokio::test]
async fn a_setting_out_of_range_is_named(#[case] change: fn(&mut Config), #[case] field: &str) {
    let mut config = Config::default();
    change(&mut config);
    let message = Inspector::new(config).err().unwrap().to_string();
    assert!(message.starts_with(&format!("{field} must be")), "{message}");
}

#[test]
fn debug_shows_no_secret() {
    let mut config = Config::default();
    config.headers.insert("authorization", "sesame".parse().unwrap());
    config.proxy = "http://user:sesame@proxy.example:8080".parse().ok();
    config.extra_certificates.push(b"sesame".to_vec());
    let shown = format!("{config:?}");
    assert!(shown.contains("authorization") && shown.contains("proxy.example:8080"), "{shown}");
    assert!(!shown.contains("sesame") && !shown.contains("115, 101"), "{shown}");
}

#[test]
fn the_manual_shows_the_example_that_is_compiled() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/library.md")).unwrap();
    assert!(manual.contains(&format!("```rust\n{}```", include_str!("../../examples/preview.rs"))));
}
