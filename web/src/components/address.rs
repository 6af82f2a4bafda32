//! An address on one line. It is cut in the middle, because the links of one site differ at their ends.

use yew::prelude::*;

const END_CHARS: usize = 16;

pub(super) fn one_line(text: &str) -> Html {
    let middle = text.char_indices().rev().nth(END_CHARS - 1).map_or(0, |(at, _)| at);
    let (start, end) = text.split_at(middle);
    html! { <span class="address" dir="ltr" title={text.to_owned()}><span>{ start }</span><span>{ end }</span></span> }
}
