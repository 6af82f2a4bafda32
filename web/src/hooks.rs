//! Small pieces that components share.

use std::cell::Cell;
use std::rc::Rc;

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

/// The outcome of the work that `start` began, which stays until newer work ends. Work on an older input is ignored.
#[hook]
pub fn use_outcome<Input, Output, Work>(
    input: Input,
    start: impl FnOnce(&Input) -> Option<Work> + 'static,
) -> Option<Rc<Output>>
where
    Input: PartialEq + 'static,
    Output: 'static,
    Work: Future<Output = Output> + 'static,
{
    let outcome = use_state(|| None);
    let setter = outcome.setter();
    use_effect_with(input, move |input| {
        let is_wanted = Rc::new(Cell::new(true));
        let is_still_wanted = is_wanted.clone();
        match start(input) {
            Some(work) => wasm_bindgen_futures::spawn_local(async move {
                let output = work.await;
                if is_still_wanted.get() {
                    setter.set(Some(Rc::new(output)));
                }
            }),
            None => setter.set(None),
        }
        move || is_wanted.set(false)
    });
    (*outcome).clone()
}
