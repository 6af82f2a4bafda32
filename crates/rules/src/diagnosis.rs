//! All that is wrong with one link, and what each platform shows for it.

use std::sync::Arc;

use url::Url;
use urlmeta_model::{Card, Impact, Source, address};

use crate::diagnostic::{Diagnostic, value_at_fault};
use crate::document::Document;
use crate::evidence::Evidence;
use crate::frameworks::Project;
use crate::judge::{Judge, Preview, Sight};
use crate::platforms::limits::ImageLimit;
use crate::platforms::{self, Platform, strictest};
use crate::remedy::Goal;
use crate::rule::{Loss, Rule, Subject};

#[derive(Clone, Default)]
pub struct Diagnosis {
    /// One for each platform that was judged.
    pub previews: Vec<Preview>,
    /// The platforms' in their order, and then those of the page's rules. Each group has its errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// After redirects. `None` where no page was read.
    pub(crate) url: Option<Url>,
    pub(crate) images: Option<ImageRoles>,
    /// What the page shows of how it was built.
    pub project: Option<Arc<Project>>,
}

/// Which tags depend on which image, so that advice on a new file can name all that must change with it.
#[derive(Clone)]
pub(crate) struct ImageRoles {
    /// The image that `og:image:width` and its like describe. Empty where there is none.
    pub described: String,
    pub declares_type: bool,
    /// The image on the card that `twitter:card` lays out. Empty where there is none.
    pub laid_out: String,
    /// Whether that card is the small one, which crops its picture to a square.
    pub has_small_card: bool,
    /// Whether its image is known not to fill the large one.
    pub misfits_large_card: bool,
    /// The images that `urlmeta image` would refuse.
    pub unfittable: Vec<String>,
}

impl Diagnosis {
    /// Goes on as if the other rules had not fired.
    pub fn keep_rules(&mut self, is_kept: impl Fn(&Rule) -> bool) {
        self.diagnostics.retain(|diagnostic| is_kept(diagnostic.rule));
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.is(rule))
    }

    pub fn preview(&self, platform: &Platform) -> Option<&Preview> {
        self.previews.iter().find(|preview| preview.platform == platform)
    }

    /// The diagnostics of one platform, or with `None` those of the page's rules.
    pub(crate) fn found_by(&self, platform: Option<&Platform>) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(move |diagnostic| diagnostic.platform == platform)
    }

    /// An address as it would be requested. Any other value stays as it is.
    pub(crate) fn resolve(&self, value: &str) -> String {
        if value.is_empty() || value.starts_with("http") && !value.contains(' ') {
            return value.to_owned();
        }
        address::resolve(self.url.as_ref(), value).map_or_else(|| value.to_owned(), String::from)
    }

    /// Whether an image has a good shape, and is cropped only because the page does not ask for the large card.
    pub(crate) fn needs_only_large_card(&self, image: &str) -> bool {
        let is_so = |roles: &ImageRoles| roles.has_small_card && !roles.misfits_large_card && roles.laid_out == image;
        self.images.as_ref().is_some_and(is_so)
    }

    /// Marks what the page's rules found in `document`, but none of the platforms sees or heeds.
    pub(crate) fn mark_moot(&mut self, document: &Document) {
        let got_wrong_page = self.found_by(None).any(|diagnostic| diagnostic.loses == Loss::Card);
        let is_spared = got_wrong_page && self.previews.iter().all(|preview| preview.shown == Sight::Visited);
        for index in 0..self.diagnostics.len() {
            let diagnostic = &self.diagnostics[index];
            let is_moot = diagnostic.platform.is_none() && (is_spared || !self.reaches_a_card(diagnostic, document));
            self.diagnostics[index].is_moot = is_moot;
        }
    }

    fn reaches_a_card(&self, diagnostic: &Diagnostic, document: &Document) -> bool {
        if diagnostic.needs(Goal::Prerender) && diagnostic.loses != Loss::Card {
            // Many sites prerender for crawlers alone.
            return self.diagnostics.iter().any(|other| other.needs(Goal::AddTag));
        }
        if diagnostic.loses == Loss::Listing {
            return self.previews.iter().any(|preview| preview.platform.is_search_engine());
        }
        diagnostic.subject != Subject::Image || self.is_on_a_card(&diagnostic.value, document)
    }

    /// The page's rules also judge an image that urlmeta only guessed, or that only other platforms take.
    fn is_on_a_card(&self, image: &str, document: &Document) -> bool {
        let address = self.resolve(image);
        let is_it = |other: &str| other == address || other == image;
        let is_declared = document.content.sources.image == Some(Source::Og);
        let may_take_it = |preview: &Preview| {
            let has_unknown_image = preview.card == Card::None || preview.image.is_empty() && self.hides_image(preview);
            is_it(&value_at_fault(&preview.image)) || is_declared && has_unknown_image
        };
        let finds_fault_with_it = |other: &Diagnostic| {
            other.platform.is_some() && other.is_about_picture() && is_it(&self.resolve(&other.value))
        };
        self.previews.iter().any(may_take_it) || self.diagnostics.iter().any(finds_fault_with_it)
    }

    /// Whether the picture is lost to something other than the image itself, such as tags that come too late.
    fn hides_image(&self, preview: &Preview) -> bool {
        self.found_by(Some(preview.platform)).any(|found| found.impact() == Impact::Broken && found.value.is_empty())
    }
}

impl ImageRoles {
    pub fn new(judge: &Judge<'_>, evidence: &Evidence) -> Self {
        let last_value =
            |key| judge.declarations().metas(key).map(|meta| &*meta.tag.value).rfind(|value| !value.is_empty());
        let laid_out = image_under(judge, |limit| matches!(limit, ImageLimit::SizeAtLeastOn(Card::Large, ..)));
        let size = evidence.image(&laid_out).and_then(|image| image.probe.width.zip(image.probe.height));
        let unfittable = evidence.images.iter().filter(|image| !strictest::can_be_fitted(&image.probe));
        Self {
            described: value_at_fault(&image_under(judge, |limit| matches!(limit, ImageLimit::ImageSizeDeclared))),
            declares_type: last_value("og:image:type").is_some(),
            laid_out: value_at_fault(&laid_out),
            has_small_card: !matches!(last_value("twitter:card"), Some("summary_large_image" | "player")),
            misfits_large_card: size.is_some_and(|(width, height)| !strictest::suits_large_card(width, height)),
            unfittable: unfittable.map(|image| value_at_fault(&image.probe.url)).collect(),
        }
    }
}

/// The image of the first platform that has such a limit, or nothing.
fn image_under(judge: &Judge<'_>, is_wanted: fn(ImageLimit) -> bool) -> String {
    let has_limit = |platform: &&&Platform| platform.image_checks.iter().any(|check| is_wanted(check.limit));
    let platform = platforms::DEFAULT.iter().find(has_limit);
    platform.and_then(|platform| judge.image_url(platform)).map(String::from).unwrap_or_default()
}
