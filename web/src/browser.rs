//! The browser's own services. Any of them may be missing or forbidden, and then nothing happens.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Element, HtmlAnchorElement, HtmlElement, MediaQueryList, Storage, window};

use crate::saved::{STORAGE_KEY, Saved, Theme};

/// It ends with its format version.
const API_KEY_ITEM: &str = "urlmeta-api-key-1";

pub fn element(id: &str) -> Option<Element> {
    window()?.document()?.get_element_by_id(id)
}

pub fn focus(element: Option<Element>) {
    if let Some(element) = element.and_then(|element| element.dyn_into::<HtmlElement>().ok()) {
        let _ = element.focus();
    }
}

pub fn focus_if_lost(id: &str) {
    let focused = window().and_then(|window| window.document()?.active_element());
    focus(element(id).filter(|_| focused.is_none_or(|focused| focused.tag_name() == "BODY")));
}

fn storage() -> Option<Storage> {
    window()?.local_storage().ok()?
}

pub fn load() -> Saved {
    storage()
        .and_then(|storage| storage.get_item(STORAGE_KEY).ok()?)
        .map(|text| Saved::from_json(&text))
        .unwrap_or_default()
}

pub fn save(saved: &Saved) -> Option<()> {
    storage()?.set_item(STORAGE_KEY, &saved.to_json()).ok()
}

/// A key lasts only as long as its tab, so that none stays behind on a shared computer.
fn tab_storage() -> Option<Storage> {
    window()?.session_storage().ok()?
}

pub fn load_api_key() -> String {
    tab_storage().and_then(|storage| storage.get_item(API_KEY_ITEM).ok()?).unwrap_or_default()
}

pub fn save_api_key(key: &str) -> Option<()> {
    let storage = tab_storage()?;
    if key.is_empty() { storage.remove_item(API_KEY_ITEM).ok() } else { storage.set_item(API_KEY_ITEM, key).ok() }
}

pub fn apply_theme(theme: Theme) -> Option<()> {
    let name = if theme == Theme::Dark { "dark" } else { "light" };
    window()?.document()?.document_element()?.set_attribute("data-theme", name).ok()
}

pub fn media(query: &str) -> Option<MediaQueryList> {
    window()?.match_media(query).ok()?
}

/// The `url` parameters of the page's own address.
pub fn shared_urls() -> Vec<String> {
    let query = window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let pairs = url::form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    pairs
        .filter(|(name, value)| name == "url" && !value.trim().is_empty())
        .map(|(_, value)| value.into_owned())
        .collect()
}

pub fn share_link<'a>(urls: impl Iterator<Item = &'a str>) -> String {
    let origin = window().and_then(|window| window.location().origin().ok()).unwrap_or_default();
    format!(
        "{origin}/?{}",
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(urls.map(|url| ("url", url))).finish()
    )
}

/// So that a reload brings back the edited list and not the shared one.
pub fn forget_shared_urls() -> Option<()> {
    let window = window().filter(|_| !shared_urls().is_empty())?;
    window.history().ok()?.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some("/")).ok()
}

pub async fn copy(text: &str) -> Option<()> {
    // Outside https and localhost there is no clipboard, and touching it would throw.
    let clipboard = window().filter(web_sys::Window::is_secure_context)?.navigator().clipboard();
    JsFuture::from(clipboard.write_text(text)).await.ok().map(drop)
}

pub fn download(name: &str, content_type: &str, bytes: &[u8]) -> Option<()> {
    /// The browser reads the file after the click has returned.
    const KEEP_MS: u32 = 60_000;
    let options = BlobPropertyBag::new();
    options.set_type(content_type);
    let blob =
        Blob::new_with_u8_array_sequence_and_options(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)), &options)
            .ok()?;
    let address = web_sys::Url::create_object_url_with_blob(&blob).ok()?;
    let link: HtmlAnchorElement = window()?.document()?.create_element("a").ok()?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    gloo_timers::callback::Timeout::new(KEEP_MS, move || drop(web_sys::Url::revoke_object_url(&address))).forget();
    Some(())
}
