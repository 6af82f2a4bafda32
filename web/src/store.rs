//! Does in the browser and on the network what the state calls for.

use gloo_timers::callback::{Interval, Timeout};
use wasm_bindgen_futures::spawn_local;
use web_sys::AbortController;
use yew::prelude::*;

use crate::saved::Saved;
use crate::state::{Action, Server, Setback, State};
use crate::{api, browser};

pub type Store = UseReducerHandle<State>;

/// Beyond the batch's own time, for a cold start and the network.
const EXTRA_TIME_MS: u64 = 15_000;
const USUAL_BATCH_MS: u64 = 25_000;

#[hook]
pub fn use_store() -> Store {
    let store = use_reducer(|| State {
        api_key: browser::load_api_key(),
        ..State::new(browser::load(), browser::shared_urls())
    });
    use_connection(&store);
    use_job(&store);
    use_countdown(&store);
    use_saving(&store);
    store
}

#[hook]
fn use_connection(store: &Store) {
    let dispatcher = store.dispatcher();
    use_effect_with(store.server == Server::Connecting, move |&is_connecting| {
        if is_connecting {
            spawn_local(async move { dispatcher.dispatch(Action::Connected(api::connect().await)) });
        }
    });
}

/// A job that leaves the state, by its end or by a cancel, has its request aborted.
#[hook]
fn use_job(store: &Store) {
    let dispatcher = store.dispatcher();
    let time_ms = store.info.as_ref().map_or(USUAL_BATCH_MS, |info| info.limits.batch_timeout_ms) + EXTRA_TIME_MS;
    let api_key = store.api_key.clone();
    use_effect_with(store.job.clone(), move |job| {
        let running = job.clone().zip(AbortController::new().ok()).map(|(job, controller)| {
            let (signal, on_answer) = (controller.signal(), dispatcher.clone());
            spawn_local(async move {
                let outcome = api::inspect(job, &api_key, Some(&signal)).await;
                if !signal.aborted() {
                    on_answer.dispatch(Action::Finish(outcome));
                }
            });
            let too_late =
                Setback::Other("urlmeta did not answer in time. Try again, perhaps with fewer links.".into());
            (controller, Timeout::new(time_ms as u32, move || dispatcher.dispatch(Action::Finish(Err(too_late)))))
        });
        move || running.into_iter().for_each(|(controller, _timeout)| controller.abort())
    });
}

/// It reads the clock, because a hidden tab's timers run slow.
#[hook]
fn use_countdown(store: &Store) {
    let (dispatcher, seconds) = (store.dispatcher(), store.wait);
    use_effect_with(seconds > 0, move |&is_waiting| {
        let end = js_sys::Date::now() + seconds as f64 * 1000.0;
        let tick = move || dispatcher.dispatch(Action::WaitLeft(((end - js_sys::Date::now()) / 1000.0).ceil() as u64));
        let timer = is_waiting.then(|| Interval::new(250, tick));
        move || drop(timer)
    });
}

#[hook]
fn use_saving(store: &Store) {
    use_effect_with(store.api_key.clone(), |key| {
        browser::save_api_key(key);
    });
    let own_list = (!store.is_shared_list).then(|| (store.entries.chips.clone(), store.entries.draft.clone()));
    use_effect_with((own_list, store.theme, store.view), |(own_list, theme, view)| {
        let mut saved = Saved { theme: *theme, view: *view, ..browser::load() };
        if let Some(list) = own_list {
            (saved.urls, saved.draft) = list.clone();
            browser::forget_shared_urls();
        }
        browser::save(&saved);
        theme.and_then(browser::apply_theme);
    });
}
