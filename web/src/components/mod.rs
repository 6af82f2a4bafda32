//! The page's parts, from the outside in.

mod analysis;
mod composer;
mod copy;
mod dialog;
mod editor;
mod failure;
mod fold;
mod header;
mod icon;
mod key_prompt;
mod messages;
mod page;
mod picture;
mod platforms;
mod preview;
mod raw;
mod results;
mod todo;
mod toolbar;

use yew::prelude::*;

use self::icon::Icon;
use crate::browser;
use crate::store::{Store, use_store};

#[derive(Properties, PartialEq)]
struct StoreProps {
    store: Store,
}

/// Whether the server's content security policy lets `http:` images load.
#[derive(Clone, Copy, PartialEq)]
struct AllowsHttpImages(bool);

#[function_component]
pub fn App() -> Html {
    let store = use_store();
    let tools =
        browser::element("tools").map(|host| create_portal(html! { <header::Tools store={store.clone()} /> }, host));
    let allows_http = AllowsHttpImages(store.info.as_ref().is_some_and(|info| info.allows_private_addresses));
    html! {
        <ContextProvider<AllowsHttpImages> context={allows_http}>
            { tools }
            <composer::Composer store={store.clone()} />
            <key_prompt::KeyPrompt store={store.clone()} />
            if store.results.is_empty() && store.job.is_none() {
                { features() }
            } else {
                <results::Results store={store.clone()} />
            }
        </ContextProvider<AllowsHttpImages>>
    }
}

fn features() -> Html {
    let feature =
        |icon: Icon, title: &str, text: &str| html! { <li>{ icon.view() }<h2>{ title }</h2><p>{ text }</p></li> };
    html! {
        <ul class="features">
            { feature(Icon::Image, "Eleven previews", "See each platform's card by its own rules, and which rule decided.") }
            { feature(Icon::Search, "Every source", "See whether each value is Open Graph, Twitter, JSON-LD, HTML or a guess.") }
            { feature(Icon::Code, "The exact fix", "Get a score, a to-do list and each missing tag, ready to copy.") }
        </ul>
    }
}
