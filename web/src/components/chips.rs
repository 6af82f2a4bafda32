//! The links in the list, each of which can be edited or removed.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::address;
use super::icon::Icon;
use super::list_button::INPUT_ID;
use crate::browser;
use crate::entries::ChipStatus;
use crate::state::{Action, ListAction, State};

/// More get a box that scrolls, so that the button and the notices stay in view.
const MAX_INLINE: usize = 3;

#[derive(Properties, PartialEq)]
pub(super) struct ChipsProps {
    pub chips: Vec<String>,
    pub statuses: Rc<Vec<ChipStatus>>,
    pub dispatcher: UseReducerDispatcher<State>,
}

#[function_component]
pub(super) fn Chips(props: &ChipsProps) -> Html {
    let node = use_node_ref();
    let (list, last_count) = (node.clone(), use_mut_ref(|| 0));
    use_effect_with(props.chips.len(), move |&count| {
        let has_grown = last_count.replace(count) < count;
        if let Some(list) = list.cast::<Element>().filter(|_| has_grown) {
            list.set_scroll_top(list.scroll_height());
        }
    });
    let chip = |(index, (text, status)): (usize, (&String, &ChipStatus))| {
        let (tone, flag) = match status {
            ChipStatus::Fine => ("plain", None),
            ChipStatus::Duplicate => ("fair", Some(("duplicate", "It is in the list already."))),
            ChipStatus::Invalid(reason) => ("poor", Some(("invalid", reason.as_str()))),
        };
        // Both buttons remove themselves, so the field takes the focus.
        let sends = |action: fn(usize) -> ListAction| {
            let dispatcher = props.dispatcher.clone();
            Callback::from(move |_: MouseEvent| {
                dispatcher.dispatch(Action::List(action(index)));
                browser::focus(browser::element(INPUT_ID));
            })
        };
        html! {
            <li class={classes!("chip", tone)}>
                <button type="button" class="chip-text" aria-label={format!("Edit {text}")} onclick={sends(ListAction::Edit)}>{ address::one_line(text) }</button>
                if let Some((flag, reason)) = flag {
                    <span class="badge" title={reason.to_owned()}>{ flag }</span>
                }
                <button type="button" class="chip-remove" aria-label={format!("Remove {text}")} onclick={sends(ListAction::Remove)}>{ Icon::Close.view() }</button>
            </li>
        }
    };
    html! {
        <ul ref={node} class={classes!((props.chips.len() > MAX_INLINE).then_some("long"))} aria-label="Links in the list">
            { for props.chips.iter().zip(props.statuses.iter()).enumerate().map(chip) }
        </ul>
    }
}
