//! Asks the second module, `web/engine`, which is loaded on first use.

use serde::de::DeserializeOwned;
use urlmeta_web_engine::messages::Request;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

#[wasm_bindgen(raw_module = "/engine.js")]
extern "C" {
    #[wasm_bindgen(js_name = ask)]
    fn send(request: &str, file: Option<&Blob>) -> js_sys::Promise;
}

/// The request is sent at once. The error is a sentence for people.
pub fn ask<T: DeserializeOwned>(
    request: &Request<'_>,
    file: Option<&Blob>,
) -> impl Future<Output = Result<T, String>> + use<T> {
    let sent = JsFuture::from(send(&serde_json::to_string(request).unwrap_or_default(), file));
    async move {
        let answer =
            sent.await.map_err(|error| error.as_string().unwrap_or_else(|| "This browser cannot do that.".into()))?;
        serde_json::from_str(&answer.as_string().unwrap_or_default())
            .map_err(|_| "The app has been updated. Reload this page.".to_owned())
    }
}
