//! urlmeta's web app.

mod api;
mod browser;
mod components;
mod entries;
mod hooks;
mod present;
mod saved;
mod state;
mod store;

fn main() {
    if let Some(root) = browser::element("app") {
        yew::Renderer::<components::App>::with_root(root).render();
    }
}
