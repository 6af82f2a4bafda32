//! A word or a count in a colour.

use yew::prelude::*;

pub(super) fn badge(tone: &'static str, text: String) -> Html {
    html! { <span class={classes!("badge", tone)}>{ text }</span> }
}
