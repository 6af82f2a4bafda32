//! Calls the API.

use gloo_net::http::{Method, Request as Http, RequestBuilder, Response};
use serde::Deserialize;
use urlmeta_model::{Answer, ErrorBody, Health, Include, Info, Options, Request, UrlResult};
use web_sys::AbortSignal;

use crate::state::{Job, Setback};

/// Set at build time; the app's own origin by default.
const BASE: Option<&str> = option_env!("URLMETA_API_URL");
const CONNECT_MS: u32 = 10_000;
const MAX_WAIT_SECONDS: u64 = 31 * 24 * 3600;

fn url(path: &str) -> String {
    format!("{}{path}", BASE.unwrap_or_default().trim_end_matches('/'))
}

/// `None` unless the server is healthy and describes itself.
pub async fn connect() -> Option<Info> {
    // On Lambda /health is another function, so only this wakes the one that does the work.
    wasm_bindgen_futures::spawn_local(async {
        let _ = RequestBuilder::new(&url("/fetch-metadata")).method(Method::OPTIONS).send().await;
    });
    let signal = AbortSignal::timeout_with_u32(CONNECT_MS);
    let get = async |path| Http::get(&url(path)).abort_signal(Some(&signal)).send().await.ok();
    json::<Health>(&get("/health").await?).await.filter(|health| health.status == "ok")?;
    json(&get("/info").await?).await
}

pub async fn inspect(
    Job { urls, as_crawlers, .. }: Job,
    api_key: &str,
    cancel: Option<&AbortSignal>,
) -> Result<Vec<UrlResult>, Setback> {
    let mut options = Options::default();
    options.allow_partial = true;
    options.include = Include::ALL.to_vec();
    options.as_crawlers = as_crawlers;
    let body = serde_json::to_string(&Request { urls, options }).unwrap_or_default();
    let mut request = Http::post(&url("/fetch-metadata")).header("content-type", "application/json");
    if !api_key.is_empty() {
        request = request.header("x-api-key", api_key);
    }
    let request = request.abort_signal(cancel).body(body);
    let response = request.map_err(|_| Setback::Unreachable)?.send().await.map_err(|_| Setback::Unreachable)?;
    if response.ok() {
        let answer = json::<Answer>(&response).await;
        return answer
            .map(|answer| answer.results)
            .ok_or_else(|| Setback::Other("The answer was not urlmeta's. Try again.".into()));
    }
    Err(match (response.status(), json::<ErrorBody>(&response).await.map(|body| body.error)) {
        (429, Some(error)) => Setback::Wait(error.retry_after_seconds.unwrap_or(1).clamp(1, MAX_WAIT_SECONDS)),
        (403, Some(error)) if error.message.contains("API key") => Setback::KeyRefused,
        (_, Some(error)) => Setback::Other(error.message),
        (429, None) => Setback::Other("The service is busy right now. Try again in a few seconds.".into()),
        (status, None) => {
            Setback::Other(format!("The service had a problem (status {status}). Try again in a moment."))
        }
    })
}

async fn json<T: for<'a> Deserialize<'a>>(response: &Response) -> Option<T> {
    serde_json::from_str(&response.text().await.ok()?).ok()
}
