//! The checkboxes that choose the platforms of the next inspection.

use urlmeta_model::PlatformChoice;
use yew::prelude::*;

use super::icon::Icon;
use crate::hooks::sends;
use crate::labels::{self, Label};
use crate::state::Action;
use crate::store::Store;

pub(super) fn checkboxes(store: &Store) -> Html {
    let chosen = labels::chosen(&store.platforms);
    let checkbox = |platform: &Label| {
        let checked = chosen.contains(platform);
        // With none, the default ones would come back.
        let disabled = checked && chosen.len() == 1;
        let choices = toggled(&chosen, platform);
        let onchange = sends(store, move || Action::SetPlatforms(choices.clone()));
        html! { <label><input type="checkbox" {checked} {disabled} {onchange} />{ platform.name }</label> }
    };
    let label = format!("Judge for {} of {} platforms", chosen.len(), labels::ALL.len());
    html! {
        <details class="platform-choice">
            <summary>{ Icon::Chevron.view() }{ label }</summary>
            // One inspection's results are all for the same platforms.
            <fieldset disabled={store.job.is_some()}>
                <legend>{ "For the next inspection" }</legend>
                { for labels::ALL.iter().map(checkbox) }
            </fieldset>
        </details>
    }
}

fn toggled(chosen: &[Label], toggled: &Label) -> Vec<PlatformChoice> {
    let mut next = labels::ALL.to_vec();
    next.retain(|platform| chosen.contains(platform) != (platform == toggled));
    if next == labels::DEFAULT {
        return Vec::new();
    }
    next.iter().filter_map(|platform| PlatformChoice::from_name(platform.id)).collect()
}
