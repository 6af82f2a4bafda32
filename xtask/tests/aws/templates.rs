//! Holds the templates to the code.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use urlmeta_api::{FETCH_PATH, Settings, UNFURL_PATH};
use urlmeta_testkit::{call, lookup, names_looked_up, table_after};
use xtask::aws::template::{self, API, SITE};
use xtask::shell::{Run, cargo};

fn properties(path: &str, resource: &str) -> Value {
    template::read(path).unwrap()["Resources"][resource]["Properties"].take()
}

fn variables() -> BTreeMap<String, Value> {
    let (global, own) =
        (template::read(API).unwrap()["Globals"]["Function"].take(), properties(API, "MetadataFunction"));
    [global, own]
        .iter()
        .flat_map(|function| function["Environment"]["Variables"].as_object().unwrap().clone())
        .collect()
}

#[test]
fn the_variables_are_the_settings() {
    let read = names_looked_up(|lookup| Settings::from_lookup(lookup).unwrap());
    let not_for_templates =
        ["HOST", "PORT", "AWS_LAMBDA_RUNTIME_API", "AWS_SAM_LOCAL", "AWS_ENDPOINT_URL", "TEST_PANIC_PATH"]
            .map(String::from);
    assert_eq!(variables().into_keys().chain(not_for_templates).collect::<BTreeSet<_>>(), read);
}

#[test]
fn the_parameters_defaults_are_the_settings_and_their_bounds_are_accepted() {
    let (parameters, variables) = (template::read(API).unwrap()["Parameters"].take(), variables());
    let settings = |member: &str| {
        let value = |name: &str| parameters.get(variables.get(name)?["!Ref"].as_str()?)?.get(member);
        Settings::from_lookup(|name| Some(value(name)?.to_string().replace('"', ""))).unwrap()
    };
    let defaults = Settings::from_lookup(lookup(&[("ALLOWED_ORIGINS", "")])).unwrap();
    assert!(settings("Default") == defaults && settings("MinValue") != defaults && settings("MaxValue") != defaults);
}

#[test]
fn the_guards_settings_are_literals_and_the_secrets_are_generated() {
    let variables = variables();
    assert_eq!(
        ["APP_ENV", "ALLOW_PRIVATE_ADDRESSES", "TRUST_PROXY_HOPS"].map(|name| &variables[name]),
        ["production", "false", "0"]
    );
    for (name, secret) in [("RATE_LIMIT_HASH_KEY", "HashKey"), ("CLOUDFRONT_ORIGIN_SECRET", "OriginSecret")] {
        assert_eq!(variables[name]["!Sub"], format!("{{{{resolve:secretsmanager:${{{secret}}}}}}}"));
        assert!(properties(API, secret)["GenerateSecretString"].is_object());
    }
    assert!([API, SITE].iter().all(|path| !template::read(path).unwrap()["Outputs"].to_string().contains("resolve:")));
}

#[tokio::test]
async fn every_route_reaches_its_function_through_the_gateway_and_the_distribution() {
    let events = |function| {
        properties(API, function)["Events"]
            .as_object()
            .unwrap()
            .values()
            .map(|event| event["Properties"].clone())
            .collect::<Vec<_>>()
    };
    let fetching = [FETCH_PATH, UNFURL_PATH];
    assert_eq!(
        events("MetadataFunction"),
        fetching.map(|path| json!({"ApiId": {"!Ref": "Api"}, "Path": path, "Method": "ANY"}))
    );
    assert_eq!(events("HealthFunction"), [json!({"ApiId": {"!Ref": "Api"}})]);
    assert!(fetching.iter().all(|path| properties(API, "Api")["RouteSettings"][format!("ANY {path}")].is_object()));

    let info = call(&urlmeta_api::router(&Settings::from_lookup(|_| None).unwrap()), "GET /info", &[], "").await.json;
    let paths = |list: &Value, key: &str| {
        list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    let behaviours = &properties(SITE, "Distribution")["DistributionConfig"]["CacheBehaviors"];
    assert_eq!(&paths(behaviours, "PathPattern") | &BTreeSet::from(["/".into()]), paths(&info["endpoints"], "path"));
    assert_eq!(paths(behaviours, "TargetOriginId"), ["api".into()].into());
}

#[test]
fn cloudfront_sends_the_headers_that_serve_does() {
    let config = &properties(SITE, "SiteHeaders")["ResponseHeadersPolicyConfig"]["SecurityHeadersConfig"];
    let text = |pointer: &str| config.pointer(pointer).unwrap().to_string().replace('"', "");
    let sent = BTreeMap::from([
        ("content-security-policy", text("/ContentSecurityPolicy/ContentSecurityPolicy")),
        ("referrer-policy", text("/ReferrerPolicy/ReferrerPolicy")),
        ("strict-transport-security", format!("max-age={}", text("/StrictTransportSecurity/AccessControlMaxAgeSec"))),
        ("x-content-type-options", text("/ContentTypeOptions/Override").replace("true", "nosniff")),
        ("x-frame-options", text("/FrameOptions/FrameOption")),
    ]);
    assert_eq!(sent, urlmeta_api::site_headers(false).into_iter().collect());
}

#[test]
fn the_manual_lists_every_parameter_that_is_not_a_setting() {
    let settings: Vec<String> = variables().into_keys().map(|name| name.replace('_', "")).collect();
    let settable = [API, SITE].into_iter().flat_map(|path| template::settable(path).unwrap());
    let own = settable.filter(|(name, _)| !settings.contains(&name.to_uppercase()));
    let own: BTreeMap<String, String> =
        own.map(|(name, rules)| (name, rules["Default"].to_string().replace('"', ""))).collect();
    assert_eq!(
        table_after("aws.md", "Parameters")
            .into_iter()
            .map(|row| (row[0].clone(), row[1].clone()))
            .collect::<BTreeMap<_, _>>(),
        own
    );
}

#[test]
fn the_health_function_carries_no_http_client_tls_or_aws_sdk() {
    let heavy = |package: &str| {
        let tree = cargo("tree --locked --offline --edges normal --prefix none --package").arg(package).read().unwrap();
        ["reqwest ", "rustls ", "aws-sdk-", "aws-smithy-", "native-tls ", "openssl-sys "]
            .into_iter()
            .filter(|name| tree.lines().any(|line| line.starts_with(name)))
            .count()
    };
    assert_eq!((heavy("urlmeta-health"), heavy("urlmeta-metadata")), (0, 4));
}
