//! The engine through its public interface, against sites on loopback.

mod audit;
mod batches;
mod charsets;
mod crawlers;
mod details;
mod fetching;
mod fields;
mod fixes;
mod guesses;
mod hostile;
mod https;
mod images;
mod json_ld;

use std::sync::LazyLock;

use futures_util::StreamExt;
use urlmeta_core::{Config, Inspector, Target};
use urlmeta_model::{Field, Include, Options, Page, UrlError, UrlResult};
use urlmeta_testkit::{Reply, Site};

const PAGE_URL: &str = "https://www.example.com/notes/page";

fn open_config() -> Config {
    let mut config = Config::default();
    config.allow_private = true;
    config
}

async fn run(config: Config, options: Options, url: String) -> Result<Page, UrlError> {
    outcome(Inspector::new(config).unwrap().inspect([Target::Url(url)], options, None).next().await.unwrap())
}

fn outcome(result: UrlResult) -> Result<Page, UrlError> {
    match result {
        UrlResult::Page(page) => Ok(*page),
        UrlResult::Failure(failure) => Err(failure.error),
    }
}

async fn fetch(url: String) -> Result<Page, UrlError> {
    run(open_config(), Options::default(), url).await
}

async fn fetch_with_everything(url: String) -> Page {
    let mut options = Options::default();
    options.include = Include::ALL.to_vec();
    run(open_config(), options, url).await.unwrap()
}

async fn served(reply: Reply) -> Result<Page, UrlError> {
    let site = Site::serving(reply).await;
    fetch(site.url("/")).await
}

/// Inspects `html` as the page at `url`, with no request.
fn read_at(url: &str, html: impl Into<Vec<u8>>) -> Page {
    static RUNTIME: LazyLock<tokio::runtime::Runtime> = LazyLock::new(|| tokio::runtime::Runtime::new().unwrap());
    static INSPECTOR: LazyLock<Inspector> = LazyLock::new(|| {
        let mut config = Config::default();
        config.offline = true;
        Inspector::new(config).unwrap()
    });
    let mut options = Options::default();
    (options.probe_image, options.allow_partial, options.include) = (false, true, Include::ALL.to_vec());
    let body = Box::pin(std::future::ready(Ok(html.into())));
    let target = Target::Html { name: url.into(), url: url.parse().unwrap(), body };
    outcome(RUNTIME.block_on(async { INSPECTOR.inspect([target], options, None).next().await }).unwrap()).unwrap()
}

fn read(html: impl Into<Vec<u8>>) -> Page {
    read_at(PAGE_URL, html)
}

/// `source: value`, or nothing.
fn shown(page: &Page, field: Field) -> String {
    let value = page.metadata.text(field);
    page.sources.get(field).map_or(value.to_string(), |source| format!("{source}: {value}"))
}

fn rules(page: &Page) -> Vec<&'static str> {
    page.audit.warnings.iter().map(|warning| warning.rule.as_str()).collect()
}

fn meta(key: &str, content: &str) -> String {
    format!("<meta property=\"{key}\" content=\"{content}\">")
}

fn json_ld(json: &str) -> String {
    format!("<script type=\"application/ld+json\">{json}</script>")
}
