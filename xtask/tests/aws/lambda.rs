//! The built functions under AWS's runtime interface emulator.

use serde_json::{Value, json};
use urlmeta_emulation::{ALLOW_PRIVATE, Database, Function, Server, event, posting};
use urlmeta_testkit::files::largest_page;
use urlmeta_testkit::{Reply, Site, send};

fn body(payload: &Value) -> Value {
    serde_json::from_str(payload["body"].as_str().unwrap()).unwrap()
}

fn results(payload: &Value) -> Vec<Value> {
    body(payload)["results"].as_array().unwrap().clone()
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn health_answers_its_routes() {
    let function = Function::start("Health", &[("MAX_URLS_PER_REQUEST", "7")]).await;
    let health = function.invoke(&event("health")).await;
    assert_eq!((&body(&health)["status"], &health["headers"]["cache-control"]), (&json!("ok"), &json!("no-store")));

    let at = async |path: &str| {
        let mut event = event("health");
        event["rawPath"] = path.into();
        function.invoke(&event).await
    };
    let root = at("/").await;
    assert_eq!(
        (&body(&root)["limits"]["maxUrlsPerRequest"], &root["headers"]["vary"]),
        (&json!(7), &json!("Accept, accept-encoding, origin"))
    );
    assert_eq!(body(&at("/openapi.json").await)["openapi"], "3.1.0");
    assert_eq!(body(&at("/nowhere").await)["error"]["code"], "NOT_FOUND");
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn metadata_fetches_a_page_by_post_and_get_and_counts_in_the_table() {
    let (database, site) = (Database::start().await, Site::serving(Reply::html("<title>Café 港</title>")).await);
    let function = Function::start("Metadata", &[&ALLOW_PRIVATE[..], &database.variables()].concat()).await;
    assert_eq!(results(&function.invoke(&posting(json!({"urls": [site.url("/")]}))).await)[0]["title"], "Café 港");

    let mut get = posting(Value::Null);
    get["requestContext"]["http"]["method"] = "GET".into();
    get["rawQueryString"] = format!("url={}&url=x%20y", site.url("/")).into();
    assert_eq!(body(&function.invoke(&get).await)["summary"], json!({"requested": 2, "succeeded": 1, "failed": 1}));
    assert_eq!(database.items().await[0]["hits"]["N"], "2");
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn under_sam_local_a_base64_body_is_read_and_no_table_is_needed() {
    let variables =
        [("AWS_SAM_LOCAL", "true"), ("RATE_LIMIT_TABLE", "RateLimitTable"), ("AWS_ENDPOINT_URL_DYNAMODB", "")];
    let function = Function::start("Metadata", &variables).await;
    assert_eq!(results(&function.invoke(&event("refused-base64")).await)[0]["error"]["code"], "BLOCKED_HOST");
    assert!(!function.0.log().contains("RateLimitFallback"));
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn forged_headers_buy_no_quota() {
    let function =
        Function::start("Metadata", &[("RATE_LIMIT_MAX", "1"), ("CLOUDFRONT_ORIGIN_SECRET", "sesame")]).await;
    let forged = |number: u8, secret: &str| {
        let address = format!("203.0.113.{number}");
        json!({"cloudfront-viewer-address": format!("{address}:1"), "x-forwarded-for": address, "cf-connecting-ip": address, "x-origin-verify": secret})
    };
    let steps = [
        (1, forged(1, "guess"), 200),
        (1, forged(2, ""), 429),
        (2, forged(1, "guess"), 200),
        (1, forged(3, "sesame"), 200),
        (2, forged(3, "sesame"), 429),
    ];
    for (peer, headers, status) in steps {
        let mut event = posting(json!({"urls": [""]}));
        (event["requestContext"]["http"]["sourceIp"], event["headers"]) =
            (format!("198.51.100.{peer}").into(), headers);
        assert_eq!(function.invoke(&event).await["statusCode"], status, "{}", event["headers"]);
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn twenty_hanging_urls_time_out_before_the_invocation_does() {
    // Both of urlmeta's own budgets are longer than this, and the emulator kills a function that overruns it.
    let function =
        Function::start("Metadata", &[&ALLOW_PRIVATE[..], &[("AWS_LAMBDA_FUNCTION_TIMEOUT", "5")]].concat()).await;
    let site = Site::serving(Reply::never()).await;
    let results = results(&function.invoke(&posting(json!({"urls": vec![site.url("/"); 20]}))).await);
    assert_eq!(results.iter().map(|result| &result["error"]["code"]).collect::<Vec<_>>(), ["TIMEOUT"; 20]);
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn the_largest_answer_fits_lambdas_limit() {
    let (function, site) = (Function::start("Metadata", &ALLOW_PRIVATE).await, Site::start().await);
    site.route("/", Reply::redirect(format!("/page?{}", "\\".repeat(8100)))).route("/page", largest_page());
    let urls = vec![site.url(&format!("/?{}", "\\".repeat(2500))); 20];
    for include in [json!([]), json!(["platforms", "details", "fix"])] {
        let payload = function.invoke(&posting(json!({"urls": urls, "probeImage": false, "include": include}))).await;
        assert_eq!(body(&payload)["summary"]["succeeded"], 20);
        assert!((4_000_000..6_000_000).contains(&payload.to_string().len()), "{}", payload.to_string().len());
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_parsers_panic_costs_one_result_and_not_the_process() {
    let site = Site::serving(Reply::html("<title>Tides</title>")).await;
    site.route("/bug", Reply::html(""));
    let variables = [&ALLOW_PRIVATE[..], &[("APP_ENV", "test"), ("TEST_PANIC_PATH", "/bug")]].concat();
    let function = Function::start("Metadata", &variables).await;
    for _ in 0..2 {
        let found = results(
            &function.invoke(&posting(json!({"urls": [site.url("/"), site.url("/bug"), site.url("/")]}))).await,
        );
        assert_eq!(
            [&found[0]["title"], &found[1]["error"]["reason"], &found[2]["title"]],
            ["Tides", "internal", "Tides"]
        );
    }
    assert_eq!(function.0.log().matches("panicked").count(), 2);
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn a_query_with_raw_characters_is_answered_as_serve_answers_it() {
    let server = Server::urlmeta(&[]).await;
    for (name, path) in [("Health", "/health"), ("Metadata", "/fetch-metadata")] {
        let function = Function::start(name, &[]).await;
        let mut statuses = Vec::new();
        for query in [r#"url="<b>""#, "url=<", "url=a b", "url=%22%3Cb%3E", "url={|^`é"] {
            let mut event = event("health");
            event["rawPath"] = path.into();
            event["rawQueryString"] = query.into();
            let served = send(server.address, &format!("GET {path}?{query}"), &[], "").await.unwrap();
            assert_eq!(function.invoke(&event).await["statusCode"], served.status, "{path}?{query}");
            statuses.push(served.status);
        }
        assert_eq!(statuses, [400, 400, 400, 200, 200]);
        assert!(!function.0.log().contains("panicked"));
    }
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn malformed_headers_that_a_uri_would_be_made_of_do_no_harm() {
    let mut event = event("health");
    event["headers"] = json!({"host": "a b", "x-forwarded-proto": "http, https"});
    assert_eq!(Function::start("Health", &[]).await.invoke(&event).await["statusCode"], 200);
}

#[tokio::test]
#[ignore = "needs cargo xtask test"]
async fn the_log_has_lambdas_request_id_and_the_runtimes_errors_but_nothing_of_the_request() {
    let function = Function::start("Health", &[]).await;
    let mut event = event("health");
    event["headers"]["x-request-id"] = "chosen-by-the-caller".into();
    event["rawQueryString"] = "q=chosen-by-the-caller".into();
    let answer = function.invoke(&event).await;
    event["requestContext"] = "chosen-by-the-caller".into();
    assert!(function.try_invoke(&event).await["errorMessage"].is_string());

    let log = function.0.log();
    let id = answer["headers"]["x-request-id"].as_str().unwrap();
    assert!(log.contains(&format!("END RequestId: {id}")), "{log}");
    let lines: Vec<Value> = log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let [answered, failed] = &lines[..] else { panic!("{log}") };
    assert_eq!([&answered["span"]["requestId"], &failed["level"]], [id, "ERROR"]);
    assert!(failed["span"]["requestId"].is_string(), "{failed}");
    assert!(!log.contains("chosen-by-the-caller") && !log.contains("198.51.100.7"), "{log}");
}
