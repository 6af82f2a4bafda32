//! Collects one platform's diagnostics, and takes from its card what they cost.

use urlmeta_model::{Card, Level};

use super::preview::{Judged, Preview};
use super::reading::Part;
use crate::diagnostic::Diagnostic;
use crate::platforms::limits::Cost;
use crate::platforms::{Platform, Reference};
use crate::rule::{Loss, Subject};

pub(super) struct Findings {
    platform: &'static Platform,
    list: Vec<Diagnostic>,
    pub has_lost_card: bool,
    pub has_lost_picture: bool,
}

impl Findings {
    pub fn new(platform: &'static Platform) -> Self {
        Self { platform, list: Vec::new(), has_lost_card: false, has_lost_picture: false }
    }

    /// Adds a diagnostic that rests on `source`, and so takes nothing from the card where that is only a report.
    pub fn add(&mut self, mut diagnostic: Diagnostic, cost: Cost, source: Reference) {
        diagnostic.loses = loss(&diagnostic, cost);
        self.record(diagnostic, cost.if_backed_by(source), source);
    }

    /// Adds a diagnostic at its full cost.
    pub fn add_observed(&mut self, mut diagnostic: Diagnostic, cost: Cost, source: Reference) {
        diagnostic.loses = loss(&diagnostic, cost);
        self.record(diagnostic, cost, source);
    }

    /// Of the diagnostics with one rule and subject, the first of the gravest is kept.
    fn record(&mut self, diagnostic: Diagnostic, cost: Cost, source: Reference) {
        self.has_lost_card |= cost == Cost::Card;
        self.has_lost_picture |= cost == Cost::Picture;
        let new = Diagnostic { level: cost.level(), platform: Some(self.platform), source: Some(source), ..diagnostic };
        debug_assert!(new.level >= new.rule.level, "{} is graver than its rule says", new.rule.id);
        debug_assert!(!new.remedy.words.is_empty(), "{} needs a fix", new.rule.id);
        debug_assert!(new.subject != Subject::AnyTag, "{} needs a subject", new.rule.id);
        match self.list.iter_mut().find(|known| known.rule == new.rule && known.subject == new.subject) {
            Some(known) if (new.level, new.impact()) < (known.level, known.impact()) => *known = new,
            Some(known) => known.loses = known.loses.min(new.loses),
            None => self.list.push(new),
        }
    }

    /// Drops the diagnostics on the image's file and headers, but not what they cost.
    pub fn forget_image(&mut self) {
        self.list.retain(|found| !matches!(found.subject, Subject::Image | Subject::ImageHeaders));
    }

    pub fn applied_to(mut self, mut preview: Preview) -> Judged {
        if self.has_lost_card || preview.card == Card::None {
            preview = Preview { notes: preview.notes, ..Preview::bare_link(self.platform) };
        } else if self.has_lost_picture || preview.image.is_empty() {
            preview.card = Card::Text;
            preview.image.clear();
            preview.origins.remove(Part::Image.name());
        }
        preview.notes.extend(self.platform.notes.iter().map(|&note| note.to_owned()));
        for found in &mut self.list {
            // A loss that only a third party reports is a risk: the card is drawn without it.
            let is_only_reported = match found.loses {
                Loss::Card => preview.card != Card::None,
                Loss::Picture => !preview.image.is_empty(),
                _ => false,
            };
            if is_only_reported && found.level == Level::Warning {
                found.loses = Loss::Polish;
            }
        }
        self.list.sort_by_key(|found| found.level);
        Judged { preview, diagnostics: self.list }
    }
}

fn loss(diagnostic: &Diagnostic, cost: Cost) -> Loss {
    match cost {
        Cost::Card => Loss::Card,
        Cost::Picture => Loss::Picture,
        Cost::Tags | Cost::Nothing => diagnostic.loses.max(Loss::Polish),
    }
}
