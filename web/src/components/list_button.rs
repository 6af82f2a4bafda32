//! The small buttons around the list of links.

use yew::prelude::*;

use crate::browser;
use crate::hooks::sends;
use crate::state::{Action, ListAction};
use crate::store::Store;

/// The field that links are typed in.
pub(super) const INPUT_ID: &str = "links";

pub(super) fn text_button(label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="text-button" {onclick}>{ label }</button> }
}

/// It removes itself, so the field takes the focus.
pub(super) fn list_button(store: &Store, label: &'static str, action: fn() -> ListAction) -> Html {
    let onclick = sends(store, move || Action::List(action()));
    text_button(label, onclick.reform(|_| browser::focus(browser::element(INPUT_ID))))
}
