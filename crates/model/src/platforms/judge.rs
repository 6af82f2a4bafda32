//! Works out one platform's card from its definition and a page's details.

use super::obstacles::{self, Obstacle, Resource};
use super::reading::{OEMBED, Part, Pick, Reader};
use super::rules::{Cite, Cost, Layout, Look, Needs, Platform, Quirk};
use super::wording::{Breach, either};
use super::{image_limits, page_limits};
use crate::text::{cut, excerpt};
use crate::{Card, Details, Grade, Level, PlatformRule, Probe, Verdict};

const MAX_TITLE_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;

/// The verdict so far.
#[derive(Default)]
pub(super) struct Draft {
    pub verdict: Verdict,
    has_lost_card: bool,
    has_lost_picture: bool,
}

impl Draft {
    pub fn charge(&mut self, breach: Breach, cost: Cost, source: Cite) {
        self.has_lost_card |= cost == Cost::Card;
        self.has_lost_picture |= cost == Cost::Picture;
        let finding = breach.finding(cost.level(), source);
        let findings = &mut self.verdict.findings;
        match findings.iter_mut().find(|known| (known.rule, &known.subject) == (finding.rule, &finding.subject)) {
            Some(known) if finding.level < known.level => *known = finding,
            Some(_) => {}
            None => findings.push(finding),
        }
    }
}

/// The image that `platform` would request.
pub fn image_address(platform: &Platform, details: &Details) -> Option<String> {
    reader(platform, details).pick(Part::Image).map(|pick| pick.value)
}

/// `details` is absent where no page could be read. `obstacles` are what a request as the crawler met.
pub fn judge(platform: &Platform, details: Option<&Details>, obstacles: &[(Resource, Obstacle)]) -> Verdict {
    let mut draft = Draft::default();
    obstacles.iter().for_each(|(resource, obstacle)| obstacles::charge(&mut draft, platform, *resource, obstacle));
    if let Some(details) = details.filter(|_| !draft.has_lost_card) {
        fill(&mut draft, &reader(platform, details));
    }
    let mut verdict = draft.verdict;
    if draft.has_lost_card || verdict.card == Card::None {
        verdict = Verdict { findings: verdict.findings, ..Verdict::default() };
    } else if draft.has_lost_picture || verdict.image.is_empty() {
        verdict.card = Card::Text;
        verdict.image.clear();
        verdict.tags.remove("image");
    }
    verdict.findings.sort_by_key(|finding| finding.level);
    verdict.refresh = platform.refresh.0.to_owned();
    verdict.notes = platform.unknown.iter().map(|&note| note.to_owned()).collect();
    verdict
}

fn reader<'a>(platform: &'a Platform, details: &'a Details) -> Reader<'a> {
    let hiding = || platform.checks.iter().filter(|check| check.cost.on(check.source) == Cost::Tags);
    Reader::new(platform, details, |tag| !hiding().any(|check| check.limit.hides(tag)))
}

fn fill(draft: &mut Draft, reader: &Reader<'_>) {
    let platform = reader.platform;
    let picks = Part::ALL.map(|part| reader.pick(part));
    let [title, description, image] = &picks;
    let has_card = match platform.needs {
        Needs::Title => title.is_some(),
        Needs::TitleOrDescription => title.is_some() || description.is_some(),
        Needs::Anything => picks.iter().any(Option::is_some),
        Needs::Nothing => true,
    };
    let whole_page = Reader::new(platform, reader.details, |_| true);
    for (part, pick) in Part::ALL.into_iter().zip(&picks) {
        let cost = match part {
            _ if pick.is_some() || platform.needs == Needs::Nothing => Cost::Nothing,
            Part::Title if !has_card => Cost::Card,
            Part::Image => Cost::Picture,
            _ => Cost::Nothing,
        };
        explain_origin(draft, &whole_page, part, pick.as_ref(), cost);
        draft.verdict.tags.extend(pick.as_ref().map(|pick| (part.name().to_owned(), pick.origin.clone())));
    }
    let text = |pick: &Option<Pick<'_>>, most| pick.as_ref().map_or("", |pick| cut(&pick.value, most)).to_owned();
    draft.verdict.title = text(title, MAX_TITLE_CHARS);
    draft.verdict.description = text(description, MAX_DESCRIPTION_CHARS);
    draft.verdict.image = text(image, usize::MAX);
    draft.verdict.site_name =
        reader.metas("og:site_name").next().map_or("", |tag| cut(&tag.value, MAX_TITLE_CHARS)).to_owned();

    let is_stopped = draft.has_lost_picture;
    let probe = image.as_ref().filter(|_| !is_stopped).and_then(|image| usable_probe(draft, reader, image));
    let card = layout(reader, probe);
    draft.verdict.card = if has_card { card } else { Card::None };
    for check in platform.checks {
        let breach = page_limits::breach(check.limit, reader, &whole_page, &mut draft.verdict)
            .or_else(|| image_limits::breach(check.limit, reader, image.as_ref()?, probe, card));
        if let Some(breach) = breach {
            draft.charge(breach, check.cost.on(check.source), check.source);
        }
    }
    page_limits::apply_quirks(draft, reader);
}

/// Says why a part is missing, or comes from a tag that is too far down.
fn explain_origin(draft: &mut Draft, whole_page: &Reader<'_>, part: Part, pick: Option<&Pick<'_>>, cost: Cost) {
    let (platform, order) = (whole_page.platform, part.order(whole_page.platform));
    let wanted = whole_page.pick(part);
    if let Some((wanted, tag)) = wanted.as_ref().and_then(|wanted| Some((wanted, wanted.tag?))) {
        for check in platform.checks.iter().filter(|check| check.limit.hides(tag)) {
            let breach = page_limits::too_late(check.limit, platform, &wanted.origin, tag);
            draft.charge(breach, cost.on(check.source), check.source);
        }
    }
    let is_declared = |pick: &Pick<'_>| pick.origin != "URL";
    if pick.or(wanted.as_ref()).is_some_and(is_declared) || order.0.is_empty() {
        return;
    }
    let (name, subject) = (platform.name, part.name());
    if let Some(source) = platform.quirk(Quirk::OembedReplacesTags).filter(|_| whole_page.is_replaced_by_oembed()) {
        let member = match part {
            Part::Title => "title",
            Part::Image => "thumbnail_url",
            Part::Description => return,
        };
        let message = format!("{name} builds the whole card from the page's {OEMBED} document, which has no {member}.");
        let fix = format!("Add {member} to the {OEMBED} document, or remove the link to it.");
        return draft.charge(
            Breach::new(PlatformRule::OembedIncomplete, subject, message, fix),
            cost.on(source),
            source,
        );
    }
    let keys = order.0.iter().flat_map(|look| match look {
        Look::Meta(key) => std::slice::from_ref(key),
        Look::Earliest(keys) => keys,
        Look::TitleElement => &["<title>"],
        _ => &[],
    });
    let keys: Vec<&str> = keys.copied().filter(|key| key.matches(':').count() < 2).collect();
    let best = *keys.iter().find(|key| key.starts_with("og:")).or(keys.first()).unwrap_or(&subject);
    let (message, fix) = match whole_page.lenient().pick(part).filter(is_declared) {
        Some(near) => (
            format!("{name} misses {}: its keys are case-sensitive, and a tag's name hides its property.", near.origin),
            format!("Write {} in lower case, on a tag with no other name.", near.origin),
        ),
        None => (
            format!("{name} takes its {subject} from {}, and the page has no usable one.", either(&keys)),
            format!("Add the {best} meta tag to <head>."),
        ),
    };
    draft.charge(Breach::new(PlatformRule::TagMissing, best, message, fix), cost.on(order.1), order.1);
}

/// What is known of the image, unless it is broken.
fn usable_probe<'a>(draft: &mut Draft, reader: &Reader<'a>, image: &Pick<'_>) -> Option<&'a Probe> {
    let (platform, source) = (reader.platform, reader.platform.image.1);
    let probe = reader.details.probes.iter().find(|probe| probe.url == image.value);
    if let Some(error) = probe.and_then(|probe| probe.error.as_ref()) {
        let message = format!("The image in {} cannot be loaded. {error}", image.origin);
        let fix = format!("Make {} a public PNG or JPEG file, or point the tag at one.", excerpt(&image.value, 200));
        let is_certain = source.0 != Grade::Reported;
        let level = if is_certain { Level::Error } else { Level::Warning };
        draft
            .verdict
            .findings
            .push(Breach::new(PlatformRule::ImageBroken, "image", message, fix).finding(level, source));
        draft.has_lost_picture = true;
        return None;
    }
    if let Some(reason) = probe.map_or(Some("It was not requested."), |probe| probe.unchecked.as_deref()) {
        let message = format!("The image is assumed to be one that {} can use. {reason}", platform.name);
        let fix = "Inspect the page again with the image probe on.";
        draft.charge(Breach::new(PlatformRule::ImageUnchecked, "image", message, fix), Cost::Nothing, source);
    }
    probe
}

/// The layout that the picture gets. One of unknown size is taken to be large enough.
fn layout(reader: &Reader<'_>, probe: Option<&Probe>) -> Card {
    let size = probe.and_then(|probe| probe.width.zip(probe.height));
    let asks_for_large =
        || reader.metas("twitter:card").next_back().is_some_and(|tag| tag.value == "summary_large_image");
    let is_large = match reader.platform.layout.0 {
        Layout::Always(card) => return card,
        Layout::LargeFrom { width, height } => size.is_none_or(|size| size.0 >= width && size.1 >= height),
        Layout::LargeIfWide => {
            let is_video = reader.oembed().is_some_and(|document| document["type"] == "video");
            is_video || size.is_none_or(|(width, height)| width > height)
        }
        Layout::ByTwitterCard => asks_for_large(),
        Layout::ByTwitterCardOrGallery => asks_for_large() || reader.metas("og:image").count() > 1,
    };
    if is_large { Card::Large } else { Card::Small }
}
