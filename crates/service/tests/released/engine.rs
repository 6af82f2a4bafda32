//! urlmeta-core.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, HeaderValue};
use futures_util::future::BoxFuture;
use futures_util::{Stream, StreamExt};
use url::{Host, Url};
use urlmeta_core::{Config, Inspector, SetupError, Target};
use urlmeta_model::{ErrorCode, Include, Options, UrlError, UrlResult};
use urlmeta_testkit::{Reply, Site};

use crate::open_structs::assert_fields;
use crate::traits::{error_message, has_auto_traits, is_shareable};

#[test]
fn the_default_config() {
    let config = Config::default();
    has_auto_traits(&config);
    assert_fields!(config {
        fetch_timeout: Duration = Duration::from_secs(10),
        max_html_bytes: usize = 2 * 1024 * 1024,
        max_redirects: usize = 5,
        concurrency: usize = 20,
        host_concurrency: usize = 5,
        allow_private: bool = false,
        named_hosts: Vec<Host> = Vec::new(),
        never_open: Option<SocketAddr> = None,
        local: bool = false,
        extra_certificates: Vec<Vec<u8>> = Vec::new(),
        proxy: Option<Url> = None,
        offline: bool = false,
        headers: HeaderMap = HeaderMap::new(),
    });
    let user_agent: HeaderValue = config.clone().user_agent;
    assert!(user_agent.to_str().unwrap().contains("urlmeta/"));
    assert!(format!("{config:?}").contains("max_redirects: 5"));
}

#[test]
fn an_inspector_is_built_without_a_runtime() {
    let new: fn(Config) -> Result<Inspector, SetupError> = Inspector::new;
    is_shareable(&new(Config::default()).unwrap());

    let mut config = Config::default();
    config.extra_certificates = vec![b"no certificate".to_vec()];
    let error = new(config).err().unwrap();
    has_auto_traits(&error);
    assert!(matches!(error, SetupError::Certificate(0_usize)));
    assert!(error_message(SetupError::Client(String::from("no TLS"))).contains("no TLS"));
}

/// The stream borrows nothing, can move to another task, and is polled without pinning.
fn owned_stream(
    inspector: &Inspector,
    targets: Vec<Target>,
    options: Options,
    deadline: Option<Instant>,
) -> impl Stream<Item = UrlResult> + Send + Unpin + use<> {
    inspector.inspect::<Vec<Target>>(targets, options, deadline)
}

#[tokio::test]
async fn every_kind_of_target_gives_a_result_in_order() {
    let site = Site::serving(Reply::html("<title>Served</title>")).await;
    let mut config = Config::default();
    config.allow_private = true;
    let inspector = Inspector::new(config).unwrap();

    let body: BoxFuture<'static, Result<Vec<u8>, UrlError>> = Box::pin(async { Ok(b"<title>Saved</title>".to_vec()) });
    let refusal = UrlError::new(ErrorCode::InvalidUrl, "No.");
    let targets = vec![
        Target::Url(site.url("/")),
        Target::Html { name: String::from("saved.html"), url: Url::parse(&site.url("/saved")).unwrap(), body },
        Target::Refused { entry: String::from("7"), error: refusal.clone() },
    ];
    let mut names = Vec::new();
    for target in &targets {
        match target {
            Target::Url(name) => names.push(name.clone()),
            Target::Html { name, url: _, body: _ } => names.push(name.clone()),
            Target::Refused { entry, error: _ } => names.push(entry.clone()),
            _ => unreachable!("only released targets were made"),
        }
    }
    let mut options = Options::default();
    options.include = vec![Include::Platforms, Include::Details, Include::Fix];
    let deadline = Instant::now() + Duration::from_secs(60);
    let stream = owned_stream(&inspector.clone(), targets, options, Some(deadline));
    let results: Vec<UrlResult> = tokio::spawn(stream.collect()).await.unwrap();

    assert_eq!(results.iter().map(UrlResult::url).collect::<Vec<_>>(), names);
    let [UrlResult::Page(served), UrlResult::Page(saved), UrlResult::Failure(refused)] = &results[..] else {
        panic!("got {results:?}");
    };
    assert_eq!(served.metadata.title, "Served");
    assert!(served.platforms.as_ref().unwrap().contains_key("slack"));
    assert!(served.details.is_some());
    assert!(served.fix.is_some());
    assert_eq!(saved.metadata.title, "Saved");
    assert_eq!(refused.error, refusal);
}

#[tokio::test]
async fn targets_may_borrow_and_need_not_be_send() {
    let entries = std::rc::Rc::new(["ftp://a.example"]);
    let shared = &entries;
    let targets = (0..1).map(move |index| Target::Url(shared[index].to_owned()));
    let mut results = Inspector::new(Config::default()).unwrap().inspect(targets, Options::default(), None);
    let Some(UrlResult::Failure(failure)) = results.next().await else { panic!("expected a failure") };
    assert_eq!(failure.error.code, ErrorCode::UnsupportedProtocol);
}
