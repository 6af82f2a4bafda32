//! Ties each inspection to an entry of the tab's history, so that a reload and Back bring it back.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::window;

use crate::link::SharedLink;
use crate::run::Run;

#[wasm_bindgen(raw_module = "/runs.js")]
extern "C" {
    #[wasm_bindgen(js_name = saveRun)]
    fn save_run(id: f64, text: &str) -> Promise;
    #[wasm_bindgen(js_name = loadRun)]
    fn load_run(id: f64) -> Promise;
    #[wasm_bindgen(js_name = clearRuns)]
    fn clear_runs() -> Promise;
}

/// Whether it is now kept.
pub async fn save(run: &Run) -> bool {
    JsFuture::from(save_run(run.id as f64, &run.to_json())).await.is_ok()
}

pub async fn load(id: u64) -> Option<Run> {
    Run::from_json(id, &JsFuture::from(load_run(id as f64)).await.ok()?.as_string()?)
}

pub fn clear() {
    let clearing = JsFuture::from(clear_runs());
    wasm_bindgen_futures::spawn_local(async { drop(clearing.await) });
    set_entry(None, None);
}

/// The run of the current entry.
pub fn run_id() -> Option<u64> {
    Some(window()?.history().ok()?.state().ok()?.as_f64()? as u64)
}

/// What the page's own address asks for.
pub fn link() -> SharedLink {
    let address = window().and_then(|window| window.location().href().ok()).unwrap_or_default();
    SharedLink::from_address(&address)
}

/// Gives a run an entry, unless it has the current one.
pub fn enter(id: u64) -> Option<()> {
    match run_id() {
        Some(current) if current == id => Some(()),
        Some(_) => window()?.history().ok()?.push_state(&(id as f64).into(), "").ok(),
        None => set_entry(Some(id), None),
    }
}

/// With no `path`, the address stays.
pub fn set_entry(id: Option<u64>, path: Option<&str>) -> Option<()> {
    window()?.history().ok()?.replace_state_with_url(&id.map(|id| id as f64).into(), "", path).ok()
}
