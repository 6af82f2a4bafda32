//! Works out one platform's card from its definition and a page's details.

use serde_json::Value;
use url::Url;
use urlmeta_extract::Tag;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Card, Details, Probe, Verdict};

use super::findings::{Findings, Violation};
use super::image_limits::{self, CardImage};
use super::limits::Cost;
use super::obstacles::{self, Obstacle, Resource};
use super::reading::{Found, Origin, Part, Reader, SharedPage};
use super::spec::{KeyIn, Layout, Lookup, Pick, Platform, Requirement};
use super::{gallery, layout, missing, page_limits, quirks, values};
use crate::registry::platform::{IMAGE_BROKEN, IMAGE_UNCHECKED};

const MAX_TITLE_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;

/// Judges one page for any number of platforms, and parses each of its addresses only once.
pub struct Judge<'a> {
    page: SharedPage<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(details: &'a Details, tags: &'a [Tag]) -> Self {
        Self::with_oembed(details, tags, details.oembed.as_ref())
    }

    /// With an oEmbed document that is not yet in `details`.
    pub fn with_oembed(details: &'a Details, tags: &'a [Tag], oembed: Option<&'a Value>) -> Self {
        Self { page: SharedPage::new(details, tags, oembed) }
    }

    /// The image that `platform` would request.
    pub fn image_url(&self, platform: &Platform) -> Option<Url> {
        let reader = Reader::new(platform, &self.page);
        reader.address(&reader.find(Part::Image)?)
    }

    /// That image, and any others that it measures in order to choose.
    pub fn image_urls(&self, platform: &Platform) -> Vec<Url> {
        let mut urls = Vec::from_iter(self.image_url(platform));
        if platform.image.lookups.contains(&Lookup::NearestToThumbnail) {
            urls.extend(gallery::unsized_images(Reader::new(platform, &self.page)));
        }
        urls
    }

    /// The page that `platform` reads in place of this one, by its canonical link.
    pub(crate) fn followed_canonical(&self, platform: &Platform) -> Option<Url> {
        quirks::followed_canonical(Reader::new(platform, &self.page))
    }

    /// The tags that `platform` takes its title, description and layout from.
    /// Those that JSON-LD may overrule are left out, because the details do not always hold it.
    pub(crate) fn tags_taken(&self, platform: &Platform) -> Vec<&'a Tag> {
        let reader = Reader::new(platform, &self.page);
        let parts = [Part::Title, Part::Description].into_iter();
        let mut tags: Vec<&Tag> = parts.filter_map(|part| reader.find_before_json_ld(part)?.tag).collect();
        let (layout, _) = platform.layout;
        if matches!(layout, Layout::ByTwitterCard | Layout::ByTwitterCardOrPlayer) {
            tags.extend(reader.metas("twitter:card").next_back());
        }
        tags
    }

    /// Where `platform` takes a part from whatever the tags say, and the value there. That may be empty.
    pub(crate) fn read_before_tags(&self, platform: &Platform, part: Part) -> Option<(&'static str, String)> {
        const OEMBED: &str = "the oEmbed document";
        let reader = Reader::new(platform, &self.page);
        let Some(found) = reader.find_before_tags(part) else {
            return reader.is_replaced_by_oembed().then(|| (OEMBED, String::new()));
        };
        let value = match part {
            Part::Image => reader.address(&found)?.into(),
            Part::Title | Part::Description => reader.text(found, MAX_DESCRIPTION_CHARS),
        };
        Some((if found.origin == Origin::Oembed { OEMBED } else { "JSON-LD" }, value))
    }

    /// `obstacles` are what a request as the platform's crawler met.
    pub fn verdict(&self, platform: &Platform, obstacles: &[(Resource, Obstacle)]) -> Verdict {
        let mut findings = obstacles::findings(platform, obstacles);
        if obstacles.iter().any(|(_, obstacle)| obstacle.is_diversion() && obstacle.is_decisive(platform)) {
            // The card is the other page's, and what is wrong with that page is beside the point.
            let mut verdict = self.verdict(platform, &[]);
            verdict.findings = findings.into_sorted();
            return verdict;
        }
        let reader = Reader::new(platform, &self.page);
        let card = if findings.has_lost_card { Verdict::default() } else { read_card(reader, &mut findings) };
        let mut verdict = finish(platform, card, findings);
        values::fill_in(reader, &mut verdict.findings);
        verdict
    }
}

/// One platform's verdict. `details` is absent where no page could be read.
pub fn judge(platform: &Platform, details: Option<&Details>, obstacles: &[(Resource, Obstacle)]) -> Verdict {
    match details {
        Some(details) => Judge::new(details, &crate::details::tags(details)).verdict(platform, obstacles),
        None => finish(platform, Verdict::default(), obstacles::findings(platform, obstacles)),
    }
}

/// Takes from the card what the findings cost.
pub(super) fn finish(platform: &Platform, mut verdict: Verdict, findings: Findings) -> Verdict {
    if findings.has_lost_card || verdict.card == Card::None {
        let notes = verdict.notes;
        verdict = Verdict::default();
        verdict.notes = notes;
    } else if findings.has_lost_picture || verdict.image.is_empty() {
        verdict.card = Card::Text;
        verdict.image.clear();
        verdict.tags.remove(Part::Image.name());
    }
    let (refresh, _) = platform.refresh;
    verdict.findings = findings.into_sorted();
    verdict.refresh = refresh.to_owned();
    verdict.notes.extend(platform.notes.iter().map(|&note| note.to_owned()));
    verdict
}

/// The card that the page's tags give, before anything is taken from it.
fn read_card(reader: Reader<'_, '_>, findings: &mut Findings) -> Verdict {
    let platform = reader.platform;
    let title = reader.find(Part::Title);
    let description = reader.find(Part::Description);
    let image = reader.find(Part::Image);
    let card_image = image.and_then(|found| card_image(reader, found, findings));
    let shape = layout::shape(reader, card_image.is_some(), card_image.as_ref().and_then(CardImage::size));
    let has_enough = match platform.requires {
        Requirement::Title => title.is_some(),
        Requirement::TitleOrDescription => title.is_some() || description.is_some(),
        Requirement::TitleAndMore => title.is_some() && (description.is_some() || image.is_some()),
        Requirement::OneOf(keys) => {
            let is_filled =
                |key| reader.exact(KeyIn::Property, Pick::Last, key).is_some_and(|tag| !tag.written.is_empty());
            keys.iter().copied().any(is_filled)
        }
        Requirement::Anything => title.is_some() || description.is_some() || image.is_some(),
        Requirement::AnyPage | Requirement::Nothing => true,
    };
    let has_card = has_enough || shape.stands_alone;

    let mut verdict = Verdict::default();
    let parts = [
        (Part::Title, title, shape.shows_title),
        (Part::Description, description, shape.shows_description),
        (Part::Image, image, true),
    ];
    for (part, found, is_shown) in parts {
        if !is_shown {
            continue;
        }
        // The address stands in for a title only on a card that the page gets anyway.
        let is_supplied = found.is_some_and(|found| has_card || found.origin != Origin::PageUrl);
        let cost = if is_supplied { Cost::Nothing } else { cost_of_missing(part, platform, has_card) };
        missing::explain(reader, part, found, cost, findings);
        let Some(found) = found else { continue };
        verdict.tags.insert(part.name().to_owned(), found.origin.to_string());
        match part {
            Part::Title => verdict.title = reader.text(found, MAX_TITLE_CHARS),
            Part::Description => verdict.description = reader.text(found, MAX_DESCRIPTION_CHARS),
            Part::Image => {}
        }
    }
    verdict.site_name = reader.find_text(platform.site_name, MAX_TITLE_CHARS);
    verdict.card = if has_card { shape.card } else { Card::None };

    for check in platform.page_checks {
        if let Some(violation) = page_limits::apply(check.limit, reader, shape, &mut verdict) {
            findings.add(violation, check.cost, check.source);
        }
    }
    if let Some(image) = card_image {
        verdict.image = image.url.as_str().to_owned();
        for check in platform.image_checks {
            if let Some(violation) = image_limits::check(check.limit, reader, &image, shape) {
                findings.add(violation, check.cost, check.source);
            }
        }
    }
    // What is wrong with a picture that the page never offered is cured by offering one.
    if findings.has_lost_picture && image.is_some_and(|found| !found.is_declared()) {
        findings.forget_image();
        missing::explain(reader, Part::Image, image, Cost::Picture, findings);
    }
    quirks::apply(reader, &mut verdict, findings);
    verdict
}

fn cost_of_missing(part: Part, platform: &Platform, has_card: bool) -> Cost {
    match part {
        Part::Title if !has_card => Cost::Card,
        Part::Description if !has_card && platform.requires == Requirement::TitleAndMore => Cost::Card,
        Part::Image if platform.requires != Requirement::Nothing => Cost::Picture,
        Part::Title | Part::Description | Part::Image => Cost::Nothing,
    }
}

fn card_image<'a>(reader: Reader<'_, 'a>, found: Found<'a>, findings: &mut Findings) -> Option<CardImage<'a>> {
    let url = reader.address(&found)?;
    let mut image = CardImage { url, written: found.written, origin: found.origin, tag: found.tag, probe: None };
    // A crawler that was stopped never sees the file.
    if !findings.has_lost_picture {
        image.probe = usable_probe(reader, &image, findings);
    }
    Some(image)
}

/// What is known of the image, unless it is broken.
fn usable_probe<'a>(reader: Reader<'_, 'a>, image: &CardImage<'a>, findings: &mut Findings) -> Option<&'a Probe> {
    let url = image.url.as_str();
    let source = reader.platform.image.source;
    let probe = reader.details.probes.iter().find(|probe| probe.url == url);
    if let Some(error) = probe.and_then(|probe| probe.error.as_ref()) {
        let message = format!("The image in {} cannot be loaded. {error}", image.origin);
        let fix = format!("Make {} a public PNG or JPEG file, or point the tag at one.", excerpt(url, 200));
        findings.add(Violation::new(&IMAGE_BROKEN, message).with_fix(fix), Cost::Picture, source);
        // No platform shows a broken image, however weak the source for its choice of image.
        findings.has_lost_picture = true;
        return None;
    }
    let why_unchecked = match probe {
        Some(probe) => probe.unchecked.as_deref(),
        None => Some("It was not requested."),
    };
    if let Some(reason) = why_unchecked {
        let message = format!("The image is assumed to be usable. {reason}");
        let fix = match probe {
            Some(_) => "Check again where the image can be requested.",
            None => "Inspect the page again with the image probe on.",
        };
        findings.add(Violation::new(&IMAGE_UNCHECKED, message).with_fix(fix), Cost::Nothing, source);
    }
    probe
}
