//! A section that opens on a click, and draws its content only then.

use web_sys::HtmlDetailsElement;
use yew::prelude::*;

use super::icon::Icon;

#[derive(Properties, PartialEq)]
pub(super) struct Props {
    pub label: AttrValue,
    /// Shown beside the label, open or not.
    #[prop_or_default]
    pub glance: Html,
    #[prop_or_default]
    pub starts_open: bool,
    pub content: Callback<(), Html>,
}

#[function_component]
pub(super) fn Fold(props: &Props) -> Html {
    let (is_open, node) = (use_state(|| props.starts_open), use_node_ref());
    let (setter, this) = (is_open.setter(), node.clone());
    let ontoggle = move |_| setter.set(this.cast::<HtmlDetailsElement>().is_some_and(|details| details.open()));
    html! {
        <details ref={node} open={props.starts_open} {ontoggle}>
            <summary>{ Icon::Chevron.view() }<span class="summary-label">{ &props.label }</span>{ props.glance.clone() }</summary>
            { is_open.then(|| props.content.emit(())) }
        </details>
    }
}
