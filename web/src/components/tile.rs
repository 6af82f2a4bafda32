//! A result in brief, which opens it in full.

use std::rc::Rc;

use url::Url;
use urlmeta_model::UrlResult;
use yew::prelude::*;

use super::badge::badge;
use super::icon::Icon;
use super::picture::picture;
use super::{address, changes, failure, page, platforms};
use crate::present;
use crate::run::Inspected;

#[derive(Properties, PartialEq)]
pub(super) struct TileProps {
    pub index: usize,
    pub inspected: Rc<Inspected>,
    /// Its pages are named by their paths.
    pub site: Option<Rc<Url>>,
    pub open: UseStateSetter<Option<usize>>,
}

#[function_component]
pub(super) fn Tile(props: &TileProps) -> Html {
    let (image, title, glance, score) = match &props.inspected.result {
        UrlResult::Page(read) => (picture(read, false), page::title(read), platforms::tally(read), page::score(read)),
        UrlResult::Failure(failed) => (
            html! { <span class="picture placeholder">{ Icon::Alert.view() }</span> },
            failure::headline(failed).into(),
            badge("poor", "failed".into()),
            Html::default(),
        ),
    };
    let (open, index) = (props.open.clone(), props.index);
    html! {
        <button class="card tile" aria-haspopup="dialog" onclick={move |_| open.set(Some(index))}>
            { image }
            <span class="tile-body">
                <span class="tile-text">
                    { address::one_line(&present::short_address(props.inspected.result.url(), props.site.as_deref())) }
                    <span class="tile-title" dir="auto">{ title }</span>
                    <span class="glance">{ glance }{ changes::badges(props.inspected.changes.as_ref()) }</span>
                </span>
                { score }
            </span>
        </button>
    }
}
