//! Judges a page as it would be with a person's values in it.

use url::Url;
use urlmeta_model::{Card, Details, Finding, Impact, Page, Probe, Verdict, address};
use urlmeta_rules::fix::{Edits, Fix, Hints};
use urlmeta_rules::registry::platform::{CRAWLER_DIVERTED, CRAWLER_REFUSED, IMAGE_UNCHECKED, ROBOTS_BLOCKED};
use urlmeta_rules::registry::{Rule, Subject};
use urlmeta_rules::{canonical, platforms, todo};

use crate::messages::{Edit, Edited, Values};

const UNKNOWN_FILE: &str = "Your browser cannot tell its weight or format from its address.";
const CHOOSE_FILE: &str = "Choose the image's file under Platforms to have it checked.";

/// `None` where the result is no page with details.
pub fn apply(edit: Edit<'_>) -> Option<Edited> {
    let page: Page = serde_json::from_str(edit.result.get()).ok()?;
    let original = page.details.as_ref()?;
    let mut hints = Hints::of_result(&page);
    hints.edits = on_one_line(edit.values);

    let mut known = original.clone();
    let base = Url::parse(&original.response.base_url).ok();
    if let Some(url) = hints.edits.image.as_ref().and_then(|image| address::resolve(base.as_ref(), image)) {
        add_probe(&mut known, url.into(), edit.probe);
    }
    let chosen = platforms::chosen(&platforms::choices_of(page.platforms.as_ref()));
    let fix = Fix::plan(&page, &known, &hints, &chosen);
    let edited = fix.apply(&known);

    let mut verdicts = platforms::judge_each(&edited, &chosen);
    let by_tags_alone = platforms::judge_each(original, &chosen);
    for (id, verdict) in &mut verdicts {
        if let Some(seen) = page.platforms.as_ref().and_then(|seen| seen.get(id)) {
            keep_obstacles(verdict, seen, &by_tags_alone[id]);
        }
        advise_choosing_file(&mut verdict.findings);
    }
    let mut faults = page.todo.clone().unwrap_or_default().items;
    // An edit cures a fault by replacing its value.
    let has_value = |details: &Details, value: &str| details.tags.iter().any(|tag| tag.value == value);
    faults.retain(|item| {
        todo::spoils_every_card(item) && (has_value(&edited, &item.value) || !has_value(original, &item.value))
    });
    Some(Edited { verdicts, faults, snippet: fix.snippet(&known), overrides: fix.overrides, probes: known.probes })
}

fn on_one_line(values: Values) -> Edits {
    let clean = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Edits { title: values.title.map(clean), description: values.description.map(clean), image: values.image.map(clean) }
}

/// A chosen file has a format, and replaces what the server saw at its address. A mere size does not.
fn add_probe(details: &mut Details, url: String, measured: Option<Probe>) {
    let mut probe = measured.unwrap_or_default();
    if probe.format.is_some() {
        details.probes.retain(|known| known.url != url);
    } else if details.probes.iter().any(|known| known.url == url) {
        return;
    } else if probe.error.is_none() {
        probe.unchecked = Some(UNKNOWN_FILE.to_owned());
    }
    probe.url = url;
    details.probes.push(probe);
}

/// What requests showed, and tags cannot change, is whatever `seen` has beyond the verdict on the tags alone.
fn keep_obstacles(edited: &mut Verdict, seen: &Verdict, by_tags_alone: &Verdict) {
    let is_in = |verdict: &Verdict, finding: &Finding| {
        verdict.findings.iter().any(|other| other.rule == finding.rule && other.subject == finding.subject)
    };
    let is_about_image = |finding: &Finding| finding.subject == Subject::Image.as_str();
    let has_rule = |finding: &Finding, rules: &[&Rule]| Rule::of_finding(finding).is_some_and(|it| rules.contains(&it));
    let obstacles: Vec<&Finding> = seen.findings.iter().filter(|finding| !is_in(by_tags_alone, finding)).collect();

    let never_sees_tags = seen.card == Card::None && obstacles.iter().any(|finding| !is_about_image(finding))
        || obstacles.iter().any(|finding| has_rule(finding, &[&CRAWLER_DIVERTED]))
        || canonical::is_of_other_page(seen);
    if never_sees_tags {
        edited.clone_from(seen);
        return;
    }
    edited.crawl.clone_from(&seen.crawl);
    let has_same_image = edited.image == by_tags_alone.image;
    for finding in obstacles {
        if is_in(edited, finding) || is_about_image(finding) && !has_same_image {
            continue;
        }
        let is_kept_out = finding.impact == Impact::Broken && has_rule(finding, &[&CRAWLER_REFUSED, &ROBOTS_BLOCKED]);
        if is_kept_out && seen.image.is_empty() && edited.card != Card::None {
            edited.card = Card::Text;
            edited.image.clear();
        }
        edited.findings.push(finding.clone());
    }
}

/// The app has no other way to check an image.
pub fn advise_choosing_file(findings: &mut [Finding]) {
    for finding in findings.iter_mut().filter(|finding| Rule::of_finding(finding) == Some(&IMAGE_UNCHECKED)) {
        finding.fix = CHOOSE_FILE.to_owned();
    }
}

pub fn advise_choosing_file_in(page: &mut Page) {
    for verdict in page.platforms.iter_mut().flat_map(|verdicts| verdicts.values_mut()) {
        advise_choosing_file(&mut verdict.findings);
    }
    let items = page.todo.iter_mut().flat_map(|list| &mut list.items);
    for item in items.filter(|item| item.rule == IMAGE_UNCHECKED.id) {
        item.fix = CHOOSE_FILE.to_owned();
    }
}
