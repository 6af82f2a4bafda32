//! urlmeta's web app.

mod api;
mod browser;
mod canvas;
mod changes;
mod components;
mod engine;
mod entries;
mod history;
mod hooks;
mod labels;
mod link;
mod notes;
mod present;
mod run;
mod saved;
mod state;
mod store;

fn main() {
    if let Some(root) = browser::element("app") {
        yew::Renderer::<components::App>::with_root(root).render();
    }
}
