//! The checkboxes that choose the platforms of the next inspection.

use urlmeta_model::PlatformChoice;
use urlmeta_rules::platforms::{self, Platform};
use yew::prelude::*;

use super::icon::Icon;
use crate::hooks::sends;
use crate::state::Action;
use crate::store::Store;

pub(super) fn checkboxes(store: &Store) -> Html {
    let chosen = platforms::chosen(&store.platforms);
    let checkbox = |platform: &&'static Platform| {
        let checked = chosen.contains(platform);
        // With none, the default ones would come back.
        let disabled = checked && chosen.len() == 1;
        let choices = toggled(&chosen, platform);
        let onchange = sends(store, move || Action::SetPlatforms(choices.clone()));
        html! { <label><input type="checkbox" {checked} {disabled} {onchange} />{ platform.name }</label> }
    };
    let label = format!("Judge for {} of {} platforms", chosen.len(), platforms::ALL.len());
    html! {
        <details class="platform-choice">
            <summary>{ Icon::Chevron.view() }{ label }</summary>
            // One inspection's results are all for the same platforms.
            <fieldset disabled={store.job.is_some()}>
                <legend>{ "For the next inspection" }</legend>
                { for platforms::ALL.iter().map(checkbox) }
            </fieldset>
        </details>
    }
}

fn toggled(chosen: &[&'static Platform], toggled: &'static Platform) -> Vec<PlatformChoice> {
    let mut next = platforms::ALL.to_vec();
    next.retain(|platform| chosen.contains(platform) != (*platform == toggled));
    if next == platforms::DEFAULT {
        return Vec::new();
    }
    next.iter().filter_map(|platform| PlatformChoice::from_name(platform.id)).collect()
}
