//! What every platform would show: at a glance, and as cards that follow the editor.

use std::rc::Rc;

use url::Url;
use urlmeta_model::{Page, TodoItem, address};
use urlmeta_rules::todo::{self, Standing};
use urlmeta_web_engine::messages::{Edit, Edited, Request, Values};
use yew::prelude::*;

use super::badge::badge;
use super::cards::Cards;
use super::editor::{Editor, EditorState};
use super::fold::Fold;
use crate::hooks::use_outcome;
use crate::run::Inspected;
use crate::{engine, labels, present};

/// For a tile, which has no room for names.
pub(super) fn tally(page: &Page) -> Html {
    let Some(verdicts) = &page.platforms else { return Html::default() };
    let faults = faults_on_every_card(page);
    let count = |standing: Standing| {
        let number = verdicts.values().filter(|verdict| Standing::among(verdict, &faults) == standing).count();
        let (tone, word) = present::standing(standing);
        (number > 0).then(|| badge(tone, format!("{number} {}", word.to_ascii_lowercase())))
    };
    [Standing::Fine, Standing::Unchecked, Standing::Flawed, Standing::Broken].into_iter().filter_map(count).collect()
}

fn faults_on_every_card(page: &Page) -> Vec<&TodoItem> {
    page.todo.iter().flat_map(|list| &list.items).filter(|item| todo::spoils_every_card(item)).collect()
}

#[derive(Properties, PartialEq)]
pub(super) struct PlatformsProps {
    pub inspected: Rc<Inspected>,
    /// The crawler check's button.
    pub check: Option<Html>,
    pub starts_open: bool,
}

#[function_component]
pub(super) fn Platforms(props: &PlatformsProps) -> Html {
    let edits = use_reducer(EditorState::default);
    let asked = (props.inspected.clone(), edits.values.clone(), edits.probe());
    let outcome = use_outcome(asked, |(inspected, values, probe)| {
        let edit = Edit { result: &inspected.json, values: values.clone(), probe: probe.clone() };
        (*values != Values::default()).then(|| engine::ask::<Edited>(&Request::Edit(edit), None))
    });
    let edited = outcome.as_deref().and_then(|outcome| outcome.as_ref().ok());

    let (result, page) = (&props.inspected.result, props.inspected.page());
    let details = page.and_then(|page| page.details.as_ref());
    let Some(verdicts) = edited.map(|edited| &edited.verdicts).or(result.platforms()) else { return Html::default() };
    let base = details.and_then(|details| Url::parse(&details.response.base_url).ok());
    let image = edits.values.image.as_ref().and_then(|image| address::resolve(base.as_ref(), image));
    let mut cards = Cards {
        url: page.map_or(result.url(), |page| &page.final_url),
        faults: page.map(faults_on_every_card).unwrap_or_default(),
        probes: details.map(|details| details.probes.as_slice()).unwrap_or_default(),
        chosen: None,
        shows_findings: page.is_none(),
    };
    if let Some(edited) = edited {
        let mut probes = edited.probes.as_slice();
        // A chosen file's probe comes last. Its address must never be requested, even while the cards lag behind the tool.
        if let Some((last, others)) = probes.split_last()
            && last.format.is_some()
            && !cards.probes.contains(last)
        {
            cards.chosen = edits.chosen.as_ref().map(|chosen| (chosen, last.url.clone()));
            probes = others;
        }
        cards = Cards { faults: edited.faults.iter().collect(), probes, shows_findings: true, ..cards };
    }
    let status = match edited {
        Some(edited) if !edited.overrides.is_empty() => "Some cards do not show your edits. The notices below say why.",
        Some(_) => "These cards show the page with the tags below.",
        None if verdicts.values().any(|verdict| verdict.crawl.is_some()) => {
            "Each card comes from asking for the page, its image and robots.txt as that platform's crawler."
        }
        None if props.check.is_some() => "A site can answer crawlers differently, or turn them away.",
        None => "",
    };
    let shown = || labels::ALL.iter().filter_map(|platform| Some((platform, verdicts.get(platform.id)?)));
    let glance =
        html! { <span class="glance">{ for shown().map(|(platform, verdict)| cards.chip(platform, verdict)) }</span> };
    let content = html! {
        <div class="platforms">
            <div class="platforms-bar"><p role="status">{ status }</p>{ props.check.clone() }</div>
            if details.is_some() {
                <Editor inspected={props.inspected.clone()} edits={edits.clone()} {image} outcome={outcome.clone()} />
            }
            <ul class="verdicts">{ for shown().map(|(platform, verdict)| cards.card(platform, verdict)) }</ul>
        </div>
    };
    html! { <Fold label="Platforms" {glance} starts_open={props.starts_open} content={move |()| content.clone()} /> }
}
