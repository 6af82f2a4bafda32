//! A section that opens on a click, and draws its content from then on.

use yew::prelude::*;

use super::icon::Icon;

#[derive(Properties, PartialEq)]
pub(super) struct FoldProps {
    pub label: AttrValue,
    /// Shown beside the label, open or not.
    #[prop_or_default]
    pub glance: Html,
    #[prop_or_default]
    pub starts_open: bool,
    pub content: Callback<(), Html>,
}

#[function_component]
pub(super) fn Fold(props: &FoldProps) -> Html {
    let was_opened = use_state_eq(|| props.starts_open);
    let setter = was_opened.setter();
    let ontoggle = move |_| setter.set(true);
    html! {
        <details open={props.starts_open} {ontoggle}>
            <summary>{ Icon::Chevron.view() }<span class="summary-label">{ &props.label }</span>{ props.glance.clone() }</summary>
            { was_opened.then(|| props.content.emit(())) }
        </details>
    }
}
