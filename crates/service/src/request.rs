//! Reads the URLs and options of a request, from its body or its query.

use std::collections::HashMap;
use std::time::Duration;

use axum::body::Body;
use futures_util::StreamExt;
use serde_json::Value;
use serde_json::value::RawValue;
use urlmeta_api::ApiError;
use urlmeta_core::Target;
use urlmeta_model::RequestErrorCode::{InvalidRequest, PayloadTooLarge};
use urlmeta_model::{ErrorReason, Include, Options, PlatformChoice, UrlError};

const MAX_BODY_BYTES: usize = 100 * 1024;
/// An oversized body is discarded up to here, because a client that is still sending would see a reset, not the 413.
const MAX_DISCARDED_BYTES: usize = 16 * 1024 * 1024;
const BODY_TIME: Duration = Duration::from_secs(10);
pub(crate) const BAD_LANGUAGE: &str =
    "language must be an Accept-Language value of at most 256 characters, such as de or pt-BR.";

pub(crate) struct BatchRequest {
    pub targets: Vec<Target>,
    pub options: Options,
}

pub(crate) async fn read_body(body: Body) -> Result<Vec<u8>, ApiError> {
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::new();
    let mut total = 0;
    let read = async {
        while total <= MAX_DISCARDED_BYTES
            && let Some(chunk) = chunks.next().await.transpose()?
        {
            total += chunk.len();
            if total <= MAX_BODY_BYTES {
                bytes.extend_from_slice(&chunk);
            }
        }
        Ok::<(), axum::Error>(())
    };
    match tokio::time::timeout(BODY_TIME, read).await {
        _ if total > MAX_BODY_BYTES => {
            Err(ApiError::new(PayloadTooLarge, "The body is over 102,400 bytes. Send fewer or shorter URLs."))
        }
        Ok(Ok(())) => Ok(bytes),
        _ => Err(invalid("The body did not arrive whole within 10 s. Send it again.")),
    }
}

pub(crate) fn from_json(body: &[u8], max_urls: usize) -> Result<BatchRequest, ApiError> {
    const SHAPE: &str = r#"such as {"urls": ["https://example.com"]}"#;
    // Values stay unparsed until they are needed, so that one bad entry or unknown key spoils nothing else.
    let members: HashMap<String, &RawValue> =
        serde_json::from_slice(body.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(body)).map_err(|error| {
            if error.is_data() || body.is_empty() {
                return invalid(format!("The body must be a JSON object, {SHAPE}."));
            }
            invalid(format!("The body is not valid JSON: look at line {}, column {}.", error.line(), error.column()))
        })?;
    let entries: Option<Vec<&RawValue>> = members.get("urls").and_then(|urls| serde_json::from_str(urls.get()).ok());
    let entries = entries.filter(|entries| !entries.is_empty());
    let entries = entries.ok_or_else(|| invalid(format!("urls must be an array of at least one address, {SHAPE}.")))?;
    let value = |name: &str| members.get(name).map(|raw| serde_json::from_str(raw.get()).unwrap_or(Value::from(0)));
    batch(entries.into_iter().map(target).collect(), max_urls, value)
}

pub(crate) fn from_query(query: &str, max_urls: usize) -> Result<BatchRequest, ApiError> {
    let values = |name: &str| -> Vec<String> {
        let pairs = url::form_urlencoded::parse(query.as_bytes());
        pairs.filter(|(key, _)| key == name).map(|(_, value)| value.into_owned()).collect()
    };
    let urls = values("url");
    if urls.is_empty() {
        return Err(invalid("Give at least one url parameter, such as ?url=https://example.com."));
    }
    batch(urls.into_iter().map(Target::Url).collect(), max_urls, |name| match (name, values(name).as_slice()) {
        (_, []) => None,
        ("language", [text]) => Some(text.as_str().into()),
        ("include" | "platforms", list) => Some(list.into()),
        (_, [text]) if text == "true" || text == "false" => Some((text == "true").into()),
        (_, list) => Some(list.into()),
    })
}

fn target(entry: &RawValue) -> Target {
    let entry = match serde_json::from_str(entry.get()) {
        Ok(Value::String(url)) => return Target::Url(url),
        Ok(other) => other.to_string(),
        Err(_) => entry.get().to_owned(),
    };
    let message = r#"This entry is not a string of text. Send each address in quotes, such as "https://example.com"."#;
    Target::Refused { entry, error: UrlError::because(ErrorReason::InvalidAddress, message) }
}

/// `value` gives an option as JSON. A null counts as absent, as many clients send one for an unset field.
fn batch(
    targets: Vec<Target>,
    max_urls: usize,
    value: impl Fn(&str) -> Option<Value>,
) -> Result<BatchRequest, ApiError> {
    if targets.len() > max_urls {
        return Err(invalid(format!(
            "A request takes at most {max_urls} URLs, and this one has {}. Split it up.",
            targets.len()
        )));
    }
    let value = |name: &str| value(name).filter(|value| !value.is_null());
    let flag = |name: &str, default: bool| {
        value(name)
            .map_or(Some(default), |value| value.as_bool())
            .ok_or_else(|| invalid(format!("{name} must be true or false.")))
    };
    let mut options = Options::default();
    options.probe_image = flag("probeImage", options.probe_image)?;
    options.allow_partial = flag("allowPartial", options.allow_partial)?;
    options.language = match value("language") {
        None => None,
        Some(Value::String(language)) if Options::is_language(&language) => Some(language),
        Some(_) => return Err(invalid(BAD_LANGUAGE)),
    };
    options.include = value("include").map_or(Ok(Vec::new()), serde_json::from_value).map_err(|_| {
        let names: Vec<&str> = Include::ALL.iter().map(|part| part.as_str()).collect();
        invalid(format!("include must be a list of any of: {}.", names.join(", ")))
    })?;
    options.include.sort();
    options.include.dedup();
    options.platforms = value("platforms").map_or(Some(Vec::new()), platforms).ok_or_else(|| {
        let names: Vec<&str> = PlatformChoice::ALL.iter().map(|choice| choice.as_str()).collect();
        invalid(format!("platforms must be one of these, or a list of them: {}.", names.join(", ")))
    })?;
    options.as_crawlers = flag("asCrawlers", false)?;
    if options.as_crawlers && targets.len() > 1 {
        return Err(invalid(format!(
            "asCrawlers takes one URL, and this request has {}. Send them one by one.",
            targets.len()
        )));
    }
    Ok(BatchRequest { targets, options })
}

/// A name or a list of names. Commas part names too, as they do on the command line.
fn platforms(value: Value) -> Option<Vec<PlatformChoice>> {
    let entries = match value {
        Value::Array(entries) => entries,
        single => vec![single],
    };
    let mut choices = Vec::new();
    for entry in &entries {
        for name in entry.as_str()?.split(',') {
            choices.push(PlatformChoice::from_name(name.trim())?);
        }
    }
    choices.sort();
    choices.dedup();
    Some(choices)
}

pub(crate) fn invalid(message: impl Into<String>) -> ApiError {
    ApiError::new(InvalidRequest, message)
}
