//! Works out one platform's card from its definition and a page's details.

use serde_json::Value;
use url::Url;
use urlmeta_extract::Declarations;
use urlmeta_model::text::{cut, excerpt};
use urlmeta_model::{Card, Details, Probe, Verdict};

use super::findings::{Findings, Violation};
use super::image_limits::{self, CardImage};
use super::limits::Cost;
use super::obstacles::{self, Obstacle, Resource};
use super::reading::{Found, Part, Reader, SharedPage};
use super::spec::{Layout, Platform, Requirement};
use super::{missing, page_limits, quirks};
use crate::registry::platform::{IMAGE_BROKEN, IMAGE_UNCHECKED};

const MAX_TITLE_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;

/// Judges one page for any number of platforms, and parses each of its addresses only once.
pub struct Judge<'a> {
    page: SharedPage<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(details: &'a Details) -> Self {
        Self::with_oembed(details, details.oembed.as_ref())
    }

    /// With an oEmbed document that is not yet in `details`.
    pub fn with_oembed(details: &'a Details, oembed: Option<&'a Value>) -> Self {
        Self { page: SharedPage { details, oembed, declarations: Declarations::of(details) } }
    }

    /// The image that `platform` would request.
    pub fn image_url(&self, platform: &Platform) -> Option<Url> {
        let reader = Reader::new(platform, &self.page);
        reader.address(&reader.find(Part::Image)?)
    }

    /// `obstacles` are what a request as the platform's crawler met.
    pub fn verdict(&self, platform: &Platform, obstacles: &[(Resource, Obstacle)]) -> Verdict {
        let mut findings = obstacles::findings(platform, obstacles);
        if findings.has_lost_card {
            return finish(platform, Verdict::default(), findings);
        }
        let card = read_card(Reader::new(platform, &self.page), &mut findings);
        finish(platform, card, findings)
    }
}

/// One platform's verdict. `details` is absent where no page could be read.
pub fn judge(platform: &Platform, details: Option<&Details>, obstacles: &[(Resource, Obstacle)]) -> Verdict {
    match details {
        Some(details) => Judge::new(details).verdict(platform, obstacles),
        None => finish(platform, Verdict::default(), obstacles::findings(platform, obstacles)),
    }
}

/// Takes from the card what the findings cost.
fn finish(platform: &Platform, mut verdict: Verdict, findings: Findings) -> Verdict {
    if findings.has_lost_card || verdict.card == Card::None {
        verdict = Verdict::default();
    } else if findings.has_lost_picture || verdict.image.is_empty() {
        verdict.card = Card::Text;
        verdict.image.clear();
        verdict.tags.remove(Part::Image.name());
    }
    let (refresh, _) = platform.refresh;
    verdict.findings = findings.into_sorted();
    verdict.refresh = refresh.to_owned();
    verdict.notes = platform.notes.iter().map(|&note| note.to_owned()).collect();
    verdict
}

/// The card that the page's tags give, before anything is taken from it.
fn read_card(reader: Reader<'_, '_>, findings: &mut Findings) -> Verdict {
    let platform = reader.platform;
    let title = reader.find(Part::Title);
    let description = reader.find(Part::Description);
    let image = reader.find(Part::Image);
    let has_card = match platform.requires {
        Requirement::Title => title.is_some(),
        Requirement::TitleOrDescription => title.is_some() || description.is_some(),
        Requirement::Anything => title.is_some() || description.is_some() || image.is_some(),
        Requirement::Nothing => true,
    };

    let mut verdict = Verdict::default();
    for (part, found) in [(Part::Title, title), (Part::Description, description), (Part::Image, image)] {
        let cost = if found.is_some() { Cost::Nothing } else { cost_of_missing(part, platform, has_card) };
        missing::explain(reader, part, found, cost, findings);
        if let Some(found) = found {
            verdict.tags.insert(part.name().to_owned(), found.origin.to_string());
        }
    }
    verdict.title = one_line(title, MAX_TITLE_CHARS);
    verdict.description = one_line(description, MAX_DESCRIPTION_CHARS);
    if let Some(tag) = reader.metas("og:site_name").next() {
        verdict.site_name = cut(&tag.value, MAX_TITLE_CHARS).to_owned();
    }

    let image = image.and_then(|found| card_image(reader, found, findings));
    let layout = layout(reader, image.as_ref().and_then(CardImage::size));
    verdict.card = if has_card { layout } else { Card::None };
    for check in platform.page_checks {
        if let Some(violation) = page_limits::apply(check.limit, reader, &mut verdict) {
            findings.add(violation, check.cost, check.source);
        }
    }
    if let Some(image) = image {
        verdict.image = image.url.as_str().to_owned();
        for check in platform.image_checks {
            if let Some(violation) = image_limits::check(check.limit, reader, &image, layout) {
                findings.add(violation, check.cost, check.source);
            }
        }
    }
    quirks::apply(reader, &mut verdict, findings);
    verdict
}

fn cost_of_missing(part: Part, platform: &Platform, has_card: bool) -> Cost {
    match part {
        Part::Title if !has_card => Cost::Card,
        Part::Image if platform.requires != Requirement::Nothing => Cost::Picture,
        Part::Title | Part::Description | Part::Image => Cost::Nothing,
    }
}

fn one_line(found: Option<Found<'_>>, max_chars: usize) -> String {
    let Some(found) = found else { return String::new() };
    let mut line = found.written.split_whitespace().collect::<Vec<_>>().join(" ");
    line.truncate(cut(&line, max_chars).len());
    line
}

fn card_image<'a>(reader: Reader<'_, 'a>, found: Found<'a>, findings: &mut Findings) -> Option<CardImage<'a>> {
    let mut image =
        CardImage { url: reader.address(&found)?, written: found.written, origin: found.origin, probe: None };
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
        let message = format!("The image is assumed to be one that {} can use. {reason}", reader.platform.name);
        let fix = "Inspect the page again with the image probe on.";
        findings.add(Violation::new(&IMAGE_UNCHECKED, message).with_fix(fix), Cost::Nothing, source);
    }
    probe
}

/// The layout that the picture gets. One of unknown size is taken to be large enough.
fn layout(reader: Reader<'_, '_>, size: Option<(u32, u32)>) -> Card {
    let asks_for_large =
        || reader.metas("twitter:card").next_back().is_some_and(|tag| tag.value == "summary_large_image");
    let (layout, _) = reader.platform.layout;
    let is_large = match layout {
        Layout::Always(card) => return card,
        Layout::LargeFrom { width: min_width, height: min_height } => {
            size.is_none_or(|(width, height)| width >= min_width && height >= min_height)
        }
        Layout::LargeIfWide => {
            let is_video = reader.oembed().is_some_and(|document| document["type"] == "video");
            is_video || size.is_none_or(|(width, height)| width > height)
        }
        Layout::ByTwitterCard => asks_for_large(),
        Layout::ByTwitterCardOrGallery => asks_for_large() || reader.metas("og:image").count() > 1,
    };
    if is_large { Card::Large } else { Card::Small }
}
