//! Settings, and the manual's table of them.

use std::collections::BTreeSet;

use rstest::rstest;
use urlmeta_api::Settings;
use urlmeta_testkit::{lookup, names_looked_up, table_after};

fn settings(variables: &[(&str, &str)]) -> Settings {
    Settings::from_lookup(lookup(variables)).unwrap()
}

#[test]
fn the_manual_lists_every_variable_that_is_read() {
    let read = names_looked_up(|lookup| Settings::from_lookup(lookup).unwrap());
    assert_eq!(
        table_after("settings.md", "Variables").into_iter().map(|row| row[0].clone()).collect::<BTreeSet<_>>(),
        read
    );
}

#[test]
fn the_manuals_defaults_and_ranges_are_the_codes() {
    for row in table_after("settings.md", "Variables") {
        let (name, default, values) = (row[0].as_str(), row[1].as_str(), row[2].as_str());
        if default != "unset" {
            assert!(settings(&[(name, default)]) == settings(&[]), "{name}'s default");
        }
        let bounds =
            values.split_once(" to ").and_then(|(least, most)| least.parse::<i64>().ok().zip(most.parse::<i64>().ok()));
        if let Some((least, most)) = bounds {
            let takes = |value: i64| {
                Settings::from_lookup(lookup(&[(name, &value.to_string())]))
                    .is_ok_and(|parsed| value.to_string() == default || parsed != settings(&[]))
            };
            assert_eq!([least - 1, least, most, most + 1].map(takes), [false, true, true, false], "{name}'s range");
        }
    }
}

#[rstest]
#[case("TRUST_PROXY_HOPS", &["true", "", "01", "+1", " 1"])]
#[case("MAX_REDIRECTS", &["many", "", "1.5"])]
#[case("HOST", &["", "example.com"])]
#[case("ALLOW_PRIVATE_ADDRESSES", &["yes", ""])]
#[case("ALLOWED_ORIGINS", &["*", "a.example", "https://a.example/app", "https://*.example", "null"])]
#[case("CLOUDFLARE_IP_RANGES", &["192.0.2.1", "0.0.0.0/0", "192.0.2.0/24, ::/0", "0.0.0.0/1,128.0.0.0/1"])]
#[case("RATE_LIMIT_TABLE", &["a b"])]
fn a_bad_value_names_its_variable(#[case] name: &str, #[case] values: &[&str]) {
    for value in values {
        let error =
            Settings::from_lookup(lookup(&[(name, value)])).err().unwrap_or_else(|| panic!("{value:?} was taken"));
        assert!(error.to_string().starts_with(name), "{error}");
    }
}

#[test]
fn a_table_needs_a_hash_key_which_is_never_shown() {
    let error = Settings::from_lookup(lookup(&[("RATE_LIMIT_TABLE", "buckets"), ("RATE_LIMIT_HASH_KEY", "sesame")]))
        .err()
        .unwrap()
        .to_string();
    assert!(error.starts_with("RATE_LIMIT_HASH_KEY") && !error.contains("sesame"), "{error}");
}

#[rstest]
#[case("", "", true)]
#[case("true", "", false)]
#[case("true", "http://127.0.0.1:8000", true)]
fn sam_local_uses_a_table_only_with_an_endpoint(
    #[case] sam_local: &str,
    #[case] endpoint: &str,
    #[case] has_table: bool,
) {
    let table = [
        ("RATE_LIMIT_TABLE", "buckets"),
        ("RATE_LIMIT_HASH_KEY", "0123456789abcdef"),
        ("AWS_SAM_LOCAL", sam_local),
        ("AWS_ENDPOINT_URL_DYNAMODB", endpoint),
    ];
    assert_eq!(settings(&table).rate_limit_table.is_some(), has_table);
}

#[test]
fn a_bad_edge_quota_means_the_default() {
    assert_eq!(settings(&[("RATE_LIMIT_EDGE_MAX", "lots")]).rate_limit_edge_max, 100);
}

#[rstest]
#[case("development", "true", true)]
#[case("test", "true", true)]
#[case("test", "false", false)]
#[case("Development", "true", false)]
#[case("production", "true", false)]
#[case("", "true", false)]
fn private_addresses_need_both_variables(#[case] environment: &str, #[case] flag: &str, #[case] is_open: bool) {
    assert_eq!(settings(&[("APP_ENV", environment), ("ALLOW_PRIVATE_ADDRESSES", flag)]).allow_private, is_open);
}

#[rstest]
#[case("urlmeta_sesame", "three parts")]
#[case("chat:urlmeta_sesame:60", "64 hexadecimal digits")]
#[case("sesame street:HASH:60", "the name")]
#[case("sesame:HASH:0", "number of requests")]
#[case("chat:HASH:60, sesame:HASH:5", "entry 2")]
fn a_bad_key_entry_is_explained_and_never_shown(#[case] list: &str, #[case] expected: &str) {
    let list = list.replace("HASH", &"0f".repeat(32));
    let error = Settings::from_lookup(lookup(&[("API_KEYS", &list)])).err().unwrap().to_string();
    assert!(error.starts_with("API_KEYS") && error.contains(expected) && !error.contains("sesame"), "{error}");
}

#[test]
fn a_private_server_needs_a_key() {
    let error = Settings::from_lookup(lookup(&[("REQUIRE_API_KEY", "true")])).err().unwrap().to_string();
    assert!(error.starts_with("REQUIRE_API_KEY") && error.contains("urlmeta key"), "{error}");
}
