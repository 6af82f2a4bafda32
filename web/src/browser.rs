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

pub fn origin() -> String {
    window().and_then(|window| window.location().origin().ok()).unwrap_or_default()
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// A day and a time, as the reader writes them.
pub fn local_time(time: u64) -> String {
    let language = window().and_then(|window| window.navigator().language()).unwrap_or_else(|| "en".into());
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    // Some systems give a POSIX name, such as en-US@posix, on which the browser would throw.
    let language = language.split(['@', '_', '.']).next().filter(|tag| tag.len() > 1).unwrap_or("en");
    js_sys::Date::new(&(time as f64).into()).to_locale_string(language, &style).into()
}

pub async fn copy(text: &str) -> Option<()> {
    // Outside https and localhost there is no clipboard, and touching it would throw.
    let clipboard = window().filter(web_sys::Window::is_secure_context)?.navigator().clipboard();
    JsFuture::from(clipboard.write_text(text)).await.ok().map(drop)
}

pub fn text_file(text: &str, content_type: &str) -> Option<Blob> {
    let options = BlobPropertyBag::new();
    options.set_type(content_type);
    Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options).ok()
}

pub fn download(name: &str, file: &Blob) -> Option<()> {
    /// The browser reads the file after the click has returned.
    const KEEP_MS: u32 = 60_000;
    let address = web_sys::Url::create_object_url_with_blob(file).ok()?;
    let link: HtmlAnchorElement = window()?.document()?.create_element("a").ok()?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    gloo_timers::callback::Timeout::new(KEEP_MS, move || drop(web_sys::Url::revoke_object_url(&address))).forget();
    Some(())
}

/// The member at `path`, laid out for reading.
pub fn indented_json(json: &str, path: &[&str]) -> Option<String> {
    let mut value = js_sys::JSON::parse(json).ok()?;
    for &name in path {
        value = js_sys::Reflect::get(&value, &name.into()).ok()?;
    }
    js_sys::JSON::stringify_with_replacer_and_space(&value, &wasm_bindgen::JsValue::NULL, &2.into()).ok()?.as_string()
}
