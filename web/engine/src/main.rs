//! The module that `public/worker.js` loads.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn answer(request: &str, file: &[u8]) -> Result<String, String> {
    urlmeta_web_engine::answer(request, file)
}

fn main() {}
