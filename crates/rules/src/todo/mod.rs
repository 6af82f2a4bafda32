//! The to-do list: the audit's warnings and the platforms' findings as one item for each cause, and the preview score.

mod advice;
mod basis;
mod causes;
mod score;
mod symptoms;

use std::cmp::Reverse;

use url::Url;
use urlmeta_model::{Finding, Impact, Level, Page, Todo, TodoBasis, TodoItem, Verdict, Verdicts, address};

pub use self::basis::basis;
pub(crate) use self::basis::warning_details;
use self::causes::Cause;
pub use self::symptoms::Symptom;
use crate::platforms::Platform;
use crate::registry::Rule;
use crate::registry::platform::{CRAWLER_UNCHECKED, IMAGE_UNCHECKED};

/// All that is wrong with one page on some platforms.
pub struct Diagnosis<'a> {
    /// After redirects. Empty where no page was read.
    address: &'a str,
    basis: Option<&'a TodoBasis>,
    verdicts: Vec<(&'static Platform, &'a Verdict)>,
    symptoms: Vec<Symptom<'a>>,
}

impl<'a> Diagnosis<'a> {
    /// `page` has its verdicts and its `todo`. A client must first give that its [`basis`], which is not sent.
    pub fn of_page(page: &'a Page, platforms: &[&'static Platform]) -> Self {
        let mut diagnosis = Self::of_verdicts(page.platforms.as_ref(), platforms);
        diagnosis.address = &page.final_url;
        diagnosis.basis = page.todo.as_ref().map(|todo| &todo.basis);
        let warnings = symptoms::of_warnings(page, &diagnosis);
        diagnosis.symptoms.extend(warnings);
        diagnosis
    }

    /// For a page that only crawlers could read.
    pub fn of_verdicts(all: Option<&'a Verdicts>, platforms: &[&'static Platform]) -> Self {
        let verdicts: Vec<_> =
            platforms.iter().filter_map(|&platform| Some((platform, all?.get(platform.id)?))).collect();
        Self { address: "", basis: None, symptoms: symptoms::of_findings(&verdicts), verdicts }
    }

    /// The findings in the platforms' order, and then the warnings.
    pub fn symptoms(&self) -> &[Symptom<'a>] {
        &self.symptoms
    }

    /// Goes on as if the other rules had not fired.
    pub fn keep_rules(&mut self, is_kept: impl Fn(&Rule) -> bool) {
        self.symptoms.retain(|symptom| is_kept(symptom.rule));
    }

    pub fn score(&self) -> u8 {
        score::of(self, &causes::of(self))
    }

    /// Each item with the symptoms that it explains, in no order. A harmless warning is an item here too.
    pub fn items(&self) -> Vec<(TodoItem, Vec<&Symptom<'a>>)> {
        let mut causes = causes::of(self);
        causes.extend(self.symptoms.iter().filter(|symptom| symptom.is_harmless).map(Cause::of_one));
        causes.into_iter().map(|cause| (self.item(&cause), cause.symptoms)).collect()
    }

    pub fn todo(&self) -> Todo {
        let mut causes = causes::of(self);
        let mut todo = Todo::default();
        todo.score = score::of(self, &causes);
        causes.sort_by_cached_key(|cause| (cause.impact(), Reverse(self.reach(cause))));
        todo.items = causes.iter().map(|cause| self.item(cause)).collect();
        todo
    }

    /// An address as it would be requested. Any other value stays as it is.
    fn resolve(&self, value: &str) -> String {
        if value.is_empty() || value.starts_with("http") && !value.contains(' ') {
            return value.to_owned();
        }
        let resolved = address::resolve(Url::parse(self.address).ok().as_ref(), value);
        resolved.map_or_else(|| value.to_owned(), String::from)
    }

    /// Whether an address has the page's origin.
    fn is_on_site(&self, value: &str) -> bool {
        let origin = |text: &str| address::resolve(None, text).map(|url| url.origin());
        origin(value).is_some_and(|other| Some(other) == origin(self.address))
    }

    /// Whether an image has a good shape, and is cropped only because the page does not ask for the large card.
    fn needs_only_large_card(&self, image: &str) -> bool {
        self.basis.is_some_and(|basis| {
            basis.has_small_twitter_card && !basis.misfits_large_card && basis.twitter_card_image == image
        })
    }

    /// How many platforms a cause does its worst to.
    fn reach(&self, cause: &Cause<'_, 'a>) -> usize {
        let impact = cause.impact();
        let worst = cause.symptoms.iter().filter(|symptom| symptom.impact == impact);
        match symptoms::platforms_of(worst.copied()).len() {
            0 => self.verdicts.len(),
            count => count,
        }
    }

    fn item(&self, cause: &Cause<'_, 'a>) -> TodoItem {
        let lead = cause.lead();
        let mut item = TodoItem::default();
        item.rule = cause.rule.id.to_owned();
        item.impact = cause.impact();
        item.title = cause.title();
        item.subject = cause.subject.to_owned();
        item.value = lead.value.to_owned();
        let platforms = symptoms::platforms_of(cause.symptoms.iter().copied());
        item.platforms = platforms.iter().map(|platform| platform.id.to_owned()).collect();
        item.message = cause.message();
        item.fix = advice::for_cause(self, cause);
        item.source = lead.source.cloned();
        item
    }
}

/// `page` has its audit and its verdicts.
pub(crate) fn add_to(page: &mut Page, basis: TodoBasis, platforms: &[&'static Platform]) {
    page.todo.get_or_insert_default().basis = basis;
    narrow(page, platforms);
}

/// Makes the page's list again for these platforms, if it has one.
pub fn narrow(page: &mut Page, platforms: &[&'static Platform]) {
    if page.todo.is_none() {
        return;
    }
    let narrowed = Diagnosis::of_page(page, platforms).todo();
    let todo = page.todo.get_or_insert_default();
    todo.score = narrowed.score;
    todo.items = narrowed.items;
}

/// Whether people see it only on request. That urlmeta did not check something is always said.
pub fn is_folded(rule_id: &str, impact: Impact) -> bool {
    impact == Impact::Cosmetic && !is_unchecked(rule_id)
}

/// Whether a rule says only that urlmeta did not check something.
pub fn is_unchecked(rule_id: &str) -> bool {
    [&IMAGE_UNCHECKED, &CRAWLER_UNCHECKED].iter().any(|rule| rule.id == rule_id)
}

/// The word that people read beside an item.
pub fn label(rule_id: &str, impact: Impact) -> &'static str {
    if is_unchecked(rule_id) { "note" } else { impact.as_str() }
}

/// What is broken for no platform in particular, such as a placeholder, is on each one's card too.
pub fn spoils_every_card(item: &TodoItem) -> bool {
    item.platforms.is_empty() && item.impact == Impact::Broken
}

/// How a link fares on one platform, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// Text may be cut.
    Fine,
    Unchecked,
    Flawed,
    Broken,
}

impl Standing {
    pub fn of(verdict: &Verdict) -> Self {
        verdict.findings.iter().map(Self::of_finding).max().unwrap_or(Self::Fine)
    }

    /// `items` are those of the page's to-do list.
    pub fn among(verdict: &Verdict, items: &[&TodoItem]) -> Self {
        let has_fault_of_page = items.iter().any(|item| spoils_every_card(item));
        Self::of(verdict).max(if has_fault_of_page { Self::Flawed } else { Self::Fine })
    }

    pub fn of_finding(finding: &Finding) -> Self {
        match finding.impact {
            Impact::Cosmetic if is_unchecked(finding.rule.as_str()) => Self::Unchecked,
            Impact::Cosmetic => Self::Fine,
            Impact::Broken => Self::Broken,
            // A server of another release may give no impact that is known here.
            _ if finding.level == Level::Error => Self::Broken,
            _ => Self::Flawed,
        }
    }
}
