//! Small pieces that components share.

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use crate::browser;
use crate::state::Action;
use crate::store::Store;

/// An event handler that sends an action.
pub fn sends<E>(store: &Store, action: impl Fn() -> Action + 'static) -> Callback<E> {
    let dispatcher = store.dispatcher();
    Callback::from(move |_| dispatcher.dispatch(action()))
}

/// Whether a media query matches, now and as that changes.
#[hook]
pub fn use_media(query: &'static str) -> bool {
    let redraw = use_force_update();
    use_effect_with(query, move |query| {
        let (list, listener) = (browser::media(query), Closure::<dyn Fn()>::new(move || redraw.force_update()));
        list.iter().for_each(|list| list.set_onchange(Some(listener.as_ref().unchecked_ref())));
        move || {
            list.iter().for_each(|list| list.set_onchange(None));
            drop(listener);
        }
    });
    browser::media(query).is_some_and(|list| list.matches())
}
