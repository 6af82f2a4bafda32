//! Takes a file from a chooser, or dropped on an area.

use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

pub(super) fn area(label: &'static str, accept: &'static str, onfile: Callback<File>, content: Html) -> Html {
    let chosen = onfile.clone();
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| chosen.emit(file));
        // So that the same file can be chosen again, once it has changed.
        input.set_value("");
    };
    let ondrop = move |event: DragEvent| {
        if let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) {
            event.prevent_default();
            onfile.emit(file);
        }
    };
    html! {
        <div class="drop" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <p>
                <label class="button">{ label }<input class="unseen" type="file" {accept} {onchange} /></label>
                { "or drop one here. It stays in your browser." }
            </p>
            { content }
        </div>
    }
}
