//! The flags that say how to reach the network from the user's own machine.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use axum::http::{HeaderName, HeaderValue};
use clap::builder::RangedU64ValueParser;
use url::{Host, Url};
use urlmeta_core::{Config, Inspector, SetupError};
use urlmeta_model::Options;

/// The memory budget grows with the page limit, so that a full batch of the largest pages still fits.
const PAGES_IN_MEMORY: usize = 64;
const MAX_CERTIFICATE_FILE_BYTES: usize = 16 << 20;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkArgs {
    /// Ask for this language, such as de or pt-BR
    #[arg(long, value_name = "TAG", value_parser = language)]
    pub language: Option<String>,
    /// Send this User-Agent instead of urlmeta's
    #[arg(long, value_name = "TEXT", value_parser = user_agent)]
    pub user_agent: Option<HeaderValue>,
    /// Send a header to each named URL's own origin, and to no other; repeatable
    #[arg(long, short = 'H', value_name = "NAME: VALUE", value_parser = header)]
    pub header: Vec<(HeaderName, HeaderValue)>,
    /// Also follow redirects and images to private hosts that you did not name
    #[arg(long)]
    pub allow_private: bool,
    /// Trust the certificates in this PEM file too; repeatable
    #[arg(long, value_name = "FILE")]
    pub cacert: Vec<PathBuf>,
    /// Connect through this HTTP proxy. It resolves names itself, so addresses are then not pinned
    #[arg(long, value_name = "URL", value_parser = proxy)]
    pub proxy: Option<Url>,

    /// Time for each URL, with its redirects and image
    #[arg(long, env = "FETCH_TIMEOUT_MS", value_name = "MS", default_value_t = 10_000, value_parser = timeout_ms(), help_heading = "Limits")]
    pub timeout_ms: usize,
    /// Most HTML to read from a page, after decompression
    #[arg(long, env = "MAX_HTML_BYTES", value_name = "BYTES", default_value_t = Config::default().max_html_bytes, value_parser = html_bytes(), help_heading = "Limits")]
    pub max_html_bytes: usize,
    /// Most redirects to follow
    #[arg(long, env = "MAX_REDIRECTS", value_name = "N", default_value_t = Config::default().max_redirects, value_parser = redirects(), help_heading = "Limits")]
    pub max_redirects: usize,
    /// URLs at a time
    #[arg(long, env = "FETCH_CONCURRENCY", value_name = "N", default_value_t = Config::default().concurrency, value_parser = concurrency(), help_heading = "Limits")]
    pub concurrency: usize,
    /// Requests at a time to one host [default: 5, and 16 for inspect's crawler check of up to five URLs]
    #[arg(long, env = "FETCH_HOST_CONCURRENCY", value_name = "N", value_parser = concurrency(), help_heading = "Limits")]
    pub host_concurrency: Option<usize>,
}

impl NetworkArgs {
    /// `named_hosts` are those that the user named, which may be private and on any port.
    pub fn inspector(self, named_hosts: Vec<Host>, is_offline: bool) -> Result<Inspector> {
        let mut config = Config::default();
        config.local = true;
        config.offline = is_offline;
        config.named_hosts = named_hosts;
        config.allow_private = self.allow_private;
        config.proxy = self.proxy;
        config.headers = self.header.into_iter().collect();
        config.user_agent = self.user_agent.unwrap_or(config.user_agent);
        config.fetch_timeout = Duration::from_millis(self.timeout_ms as u64);
        config.max_html_bytes = self.max_html_bytes;
        config.memory_bytes = config.memory_bytes.max(self.max_html_bytes.saturating_mul(PAGES_IN_MEMORY));
        config.max_redirects = self.max_redirects;
        config.concurrency = self.concurrency;
        config.host_concurrency = self.host_concurrency.unwrap_or(config.host_concurrency);
        let about = |path: &PathBuf| format!("cannot use --cacert {}", path.display());
        for path in &self.cacert {
            let file = crate::files::read_at_most(path, MAX_CERTIFICATE_FILE_BYTES);
            config.extra_certificates.push(file.with_context(|| about(path))?);
        }
        Inspector::new(config).map_err(|error| match error {
            SetupError::Certificate(index) => anyhow!(error).context(about(&self.cacert[index])),
            other => other.into(),
        })
    }
}

// The parsers below read both a flag and its key in urlmeta.toml.

pub fn timeout_ms() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=3_600_000)
}

pub fn html_bytes() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=100 << 20)
}

pub fn redirects() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(0..=50)
}

pub fn concurrency() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=500)
}

pub fn user_agent(text: &str) -> Result<HeaderValue, &'static str> {
    text.parse().map_err(|_| "write it on one line, in ASCII")
}

pub fn header(text: &str) -> Result<(HeaderName, HeaderValue), &'static str> {
    let parsed = text.split_once(':').and_then(|(name, value)| name.trim().parse().ok().zip(value.trim().parse().ok()));
    parsed.ok_or("write it on one line as 'Name: value'")
}

pub fn proxy(text: &str) -> Result<Url, &'static str> {
    let url = if text.contains("://") { Url::parse(text) } else { Url::parse(&format!("http://{text}")) };
    url.ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or("it must be an http:// or https:// address")
}

pub fn language(text: &str) -> Result<String, &'static str> {
    if !Options::is_language(text) {
        return Err("it must be a language tag, such as de or pt-BR");
    }
    Ok(text.to_owned())
}
