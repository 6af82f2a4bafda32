//! Works out one platform's card from its definition and a page.

use url::Url;
use urlmeta_extract::{Declarations, Tag};
use urlmeta_model::{Card, Probe};

use super::findings::Findings;
use super::image_limits::{self, CardImage};
use super::obstacles::{self, Stop};
use super::preview::{Judged, Preview};
use super::reading::{Found, Origin, Part, Reader, SharedPage};
use super::{gallery, layout, missing, oembed, page_limits, quirks, values};
use crate::dead_image;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::evidence::Evidence;
use crate::platforms::Platform;
use crate::platforms::limits::Cost;
use crate::platforms::rules::{IMAGE_BROKEN, IMAGE_UNCHECKED};
use crate::platforms::spec::{KeyIn, Layout, Lookup, Pick, Requirement};

const MAX_TITLE_CHARS: usize = 1000;
const MAX_DESCRIPTION_CHARS: usize = 4000;

/// Judges one page for any number of platforms, and parses each of its addresses only once.
pub(crate) struct Judge<'a> {
    page: SharedPage<'a>,
}

impl<'a> Judge<'a> {
    pub fn new(document: &'a Document, evidence: &'a Evidence) -> Self {
        Self { page: SharedPage::new(document, evidence, evidence.oembed.as_ref()) }
    }

    /// For a page whose oEmbed document is not the one in `evidence`, or is not to count.
    pub fn without_oembed(document: &'a Document, evidence: &'a Evidence) -> Self {
        Self { page: SharedPage::new(document, evidence, None) }
    }

    pub fn document(&self) -> &'a Document {
        self.page.document
    }

    pub fn declarations(&self) -> &Declarations<'a> {
        &self.page.declarations
    }

    /// The image that `platform` would request.
    pub fn image_url(&self, platform: &Platform) -> Option<Url> {
        let reader = Reader::new(platform, &self.page);
        reader.address(&reader.find(Part::Image)?)
    }

    /// That address, and those that it redirected to.
    pub fn way_to_image(&self, platform: &Platform, evidence: &Evidence) -> Vec<Url> {
        let Some(url) = self.image_url(platform) else { return Vec::new() };
        let hops = evidence.image(url.as_str()).into_iter().flat_map(|image| &image.hops);
        std::iter::once(&url).chain(hops).cloned().collect()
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
    pub fn followed_canonical(&self, platform: &Platform) -> Option<Url> {
        quirks::followed_canonical(Reader::new(platform, &self.page))
    }

    /// The tags that `platform` takes its title, description and layout from.
    /// Those that JSON-LD may overrule are left out, because not every request reads it.
    pub fn tags_taken(&self, platform: &Platform) -> Vec<&'a Tag> {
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
    pub fn read_before_tags(&self, platform: &Platform, part: Part) -> Option<(&'static str, String)> {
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

    pub(super) fn verdict(&self, platform: &'static Platform, stops: &[Stop]) -> Judged {
        let mut findings = obstacles::findings(platform, stops);
        let reader = Reader::new(platform, &self.page);
        let mut preview = Preview::bare_link(platform);
        if !findings.has_lost_card {
            preview = read_card(reader, preview, &mut findings);
        }
        let mut judged = findings.applied_to(preview);
        values::fill_in(reader, &mut judged.diagnostics);
        judged
    }
}

/// The card that the page's tags give, before anything is taken from it.
fn read_card(reader: Reader<'_, '_>, mut preview: Preview, findings: &mut Findings) -> Preview {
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
        oembed::compare_with_tags(reader, part, found, findings);
        preview.origins.insert(part.name().to_owned(), found.origin.to_string());
        match part {
            Part::Title => preview.title = reader.text(found, MAX_TITLE_CHARS),
            Part::Description => preview.description = reader.text(found, MAX_DESCRIPTION_CHARS),
            Part::Image => {}
        }
    }
    preview.site_name = reader.find_text(platform.site_name, MAX_TITLE_CHARS);
    preview.card = if has_card { shape.card } else { Card::None };

    for check in platform.page_checks {
        if let Some(diagnostic) = page_limits::apply(check.limit, reader, shape, &mut preview) {
            findings.add(diagnostic, check.cost, check.source);
        }
    }
    if let Some(image) = card_image {
        preview.image = image.url.as_str().to_owned();
        for check in platform.image_checks {
            if let Some(diagnostic) = image_limits::check(check.limit, reader, &image, shape) {
                findings.add(diagnostic, check.cost, check.source);
            }
        }
    }
    // What is wrong with a picture that the page never offered is cured by offering one.
    if findings.has_lost_picture && image.is_some_and(|found| !found.is_declared()) {
        findings.forget_image();
        missing::explain(reader, Part::Image, image, Cost::Picture, findings);
    }
    quirks::apply(reader, &mut preview, findings);
    preview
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
    let source = reader.platform.image.source;
    let probe = reader.image(&image.url).map(|check| &check.probe);
    if let Some(check) = reader.image(&image.url)
        && let Some(error) = &check.probe.error
    {
        let dead = Diagnostic::new(&IMAGE_BROKEN, format!("The image in {} cannot be loaded. {error}", image.origin));
        let page = &reader.document.content.url;
        findings.add(dead_image::with_remedy(dead, check, page, reader.evidence()), Cost::Picture, source);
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
        findings.add(Diagnostic::new(&IMAGE_UNCHECKED, message).with_fix(fix), Cost::Nothing, source);
    }
    probe
}
