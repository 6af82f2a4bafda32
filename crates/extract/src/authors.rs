//! Ranks the authors that a page declares and the bylines that it shows.

use std::cell::LazyCell;

use urlmeta_model::Source;

use crate::byline::{Byline, Clue};
use crate::layout::Closeness;
use crate::names::{self, Publisher};

/// The authors in one declaration.
pub(crate) struct Declared {
    pub names: Vec<String>,
    pub source: Source,
    /// Whether JSON-LD gives each of them the type of an organisation.
    pub is_organisation: bool,
}

pub(crate) struct Choice {
    pub names: Vec<String>,
    pub source: Source,
    /// What the page declares, where that gave way to a byline.
    pub generic: Option<String>,
}

pub(crate) struct Ranking<'a> {
    /// In order of precedence.
    pub declared: &'a [Declared],
    pub publisher: &'a Publisher,
    /// What a person reads on the page.
    pub text: &'a str,
}

impl Ranking<'_> {
    /// Most pages declare a person, and never pay for `bylines`.
    pub fn choose(&self, bylines: impl FnOnce() -> Vec<Byline>) -> Option<Choice> {
        let bylines = LazyCell::new(bylines);
        let Some((first, later)) = self.declared.split_first() else {
            let names = likeliest(&Vec::from_iter(&*bylines))?.names.clone();
            return Some(Choice { names, source: Source::Derived, generic: None });
        };
        if !first.is_organisation && first.names.iter().any(|name| self.is_someone(name)) {
            let shown = later.iter().find(|later| self.disputes(later, first) && settles(&bylines, later, first));
            return Some(self.keep(shown.unwrap_or(first)));
        }
        if let Some(later) = later.iter().find(|later| self.corrects(later, first)) {
            return Some(self.keep(later));
        }
        let Some(names) = self.replacement(&first.names, &bylines) else { return Some(self.keep(first)) };
        Some(Choice { names, source: Source::Derived, generic: Some(first.names.join(", ")) })
    }

    /// One tag often holds only the first of the authors that another lists.
    fn keep(&self, chosen: &Declared) -> Choice {
        let is_fuller = |other: &&Declared| {
            other.names.len() > chosen.names.len()
                && includes(&other.names, &chosen.names)
                && other.names.iter().all(|name| self.is_person(name))
        };
        let fullest = self.declared.iter().find(is_fuller).unwrap_or(chosen);
        Choice { names: fullest.names.clone(), source: fullest.source, generic: None }
    }

    /// Whether a later declaration names another person than the first does, and the page shows that name.
    fn disputes(&self, later: &Declared, first: &Declared) -> bool {
        let name = &later.names[0];
        !first.names.iter().any(|known| names::share_a_word(known, name))
            && self.is_person(name)
            && self.text.contains(name)
    }

    /// Whether a later declaration names the writer that a generic one stands for, and not the maker of the template.
    fn corrects(&self, later: &Declared, generic: &Declared) -> bool {
        let name = &later.names[0];
        let is_confirmed = || {
            later.source == Source::JsonLd || names::is_handle_of(&generic.names[0], name) || self.text.contains(name)
        };
        let is_writer =
            !later.is_organisation && self.is_person(name) || self.is_agency(name) && !self.has_agency(&generic.names);
        is_writer && !includes(&generic.names, &later.names) && is_confirmed()
    }

    /// The names that a generic declaration gives way to: people's or an agency's, in a byline that is surely this article's.
    fn replacement(&self, declared: &[String], bylines: &[Byline]) -> Option<Vec<String>> {
        // A personal site bears its writer's name, and a blogger may sign with one word.
        let may_be_person = |name: &String| {
            !names::is_impersonal(name)
                && if self.publisher.is_in(name) { names::is_person(name) } else { names::is_handle(name) }
        };
        let is_agency = self.has_agency(declared);
        let is_nobody = !is_agency && !declared.iter().any(may_be_person);
        let repeats_declared = |byline: &Byline| includes(&byline.names, declared);
        // A theme prints the account's name, and the text then opens with the writer's.
        let bylines: Vec<&Byline> =
            bylines.iter().filter(|byline| !(is_nobody && includes(declared, &byline.names))).collect();
        let names_writer = |byline: &&Byline| {
            let name = &byline.names[0];
            let is_given_name = is_nobody && byline.place == Closeness::ByHeadline && self.is_given_name(name);
            let is_writer = self.is_person(name) || is_given_name || is_nobody && self.is_agency(name);
            // An agency's report ends with the staff who had a hand in it.
            is_writer && !repeats_declared(byline) && (!is_agency || byline.place == Closeness::ByHeadline)
        };
        let spells_out_handles = |byline: &&Byline| {
            let is_spelt_out = |handle: &String| {
                !self.publisher.is_in(handle) && byline.names.iter().any(|name| names::is_handle_of(handle, name))
            };
            declared.iter().all(is_spelt_out) && names_writer(byline)
        };
        let sure = sure_byline(&bylines).filter(names_writer);
        let chosen =
            sure.or_else(|| bylines.iter().copied().filter(spells_out_handles).min_by_key(|byline| rank(byline)));
        chosen.map(|byline| byline.names.clone())
    }

    /// Whether `name` is more than the publisher, a desk or a handle.
    fn is_someone(&self, name: &str) -> bool {
        !names::is_handle(name) && !names::is_impersonal(name) && !self.publisher.is_in(name)
    }

    fn is_person(&self, name: &str) -> bool {
        self.is_someone(name) && names::is_person(name)
    }

    fn is_agency(&self, name: &str) -> bool {
        names::is_agency(name) && !self.publisher.is_in(name)
    }

    fn has_agency(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.is_agency(name))
    }

    fn is_given_name(&self, name: &str) -> bool {
        let is_capitalised = name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase);
        is_capitalised && !names::is_impersonal(name) && !self.publisher.is_in(name)
    }
}

/// Whether the page's byline is with `later`, and none is with `first`.
fn settles(bylines: &[Byline], later: &Declared, first: &Declared) -> bool {
    let bylines = Vec::from_iter(bylines);
    sure_byline(&bylines).is_some_and(|byline| includes(&byline.names, &later.names))
        && !bylines.iter().any(|byline| includes(&byline.names, &first.names[..1]))
}

/// The likeliest byline, if it is surely this article's.
fn sure_byline<'a>(bylines: &[&'a Byline]) -> Option<&'a Byline> {
    likeliest(bylines).filter(|byline| is_sure(byline, bylines))
}

/// The byline that is most likely this article's.
fn likeliest<'a>(bylines: &[&'a Byline]) -> Option<&'a Byline> {
    let best = *bylines.iter().filter(|byline| is_credible(byline, bylines)).min_by_key(|byline| rank(byline))?;
    // An element may hold only the first of the names on its line.
    let is_fuller = |other: &&Byline| {
        (other.place, other.is_in_margin) == (best.place, best.is_in_margin)
            && other.names.len() > best.names.len()
            && includes(&other.names, &best.names)
    };
    bylines.iter().copied().filter(is_fuller).max_by_key(|other| other.names.len()).or(Some(best))
}

/// The likelier compares as less.
fn rank(byline: &Byline) -> impl Ord {
    let is_weak = byline.clue.is_guess() || byline.is_in_margin;
    (byline.place, is_weak, names::is_impersonal(&byline.names[0]), byline.distance)
}

/// Away from the headline, different names are other articles' authors.
fn is_credible(byline: &Byline, all: &[&Byline]) -> bool {
    let is_in_article = |other: &Byline| other.place != Closeness::Elsewhere;
    match (byline.place, byline.clue) {
        (Closeness::Elsewhere, Clue::Bare) => false,
        (Closeness::InArticle, _) if byline.may_be_teaser && byline.clue != Clue::Labelled => false,
        _ if byline.is_in_margin => is_unrivalled(byline, all, is_in_article),
        (_, Clue::Placed | Clue::Bare) | (Closeness::InArticle, Clue::LeadIn) => {
            is_unrivalled(byline, all, is_in_article)
        }
        (Closeness::ByHeadline | Closeness::InArticle, _) => true,
        (Closeness::Elsewhere, Clue::LeadIn) => is_unrivalled(byline, all, |_| true),
        (Closeness::Elsewhere, _) => is_unrivalled(byline, all, |other| other.clue != Clue::LeadIn),
    }
}

/// It takes more to overrule a declaration than to fill a gap.
fn is_sure(byline: &Byline, all: &[&Byline]) -> bool {
    let is_labelled = || all.iter().any(|other| other.clue == Clue::Labelled && agree(byline, other));
    match (byline.place, byline.clue) {
        (_, Clue::Bare) => false,
        (Closeness::ByHeadline, _) => true,
        _ if byline.may_be_teaser => false,
        (Closeness::InArticle, _) => is_unrivalled(byline, all, |other| other.place != Closeness::Elsewhere),
        (Closeness::Elsewhere, _) => is_labelled() && is_unrivalled(byline, all, |_| true),
    }
}

/// Whether the bylines that `is_rival` picks agree with `byline`. Weaker kinds are no rivals.
fn is_unrivalled(byline: &Byline, all: &[&Byline], is_rival: impl Fn(&Byline) -> bool) -> bool {
    let is_weaker = |other: &Byline| other.clue.is_guess() || other.is_in_margin && !byline.is_in_margin;
    all.iter().filter(|other| is_rival(other) && !is_weaker(other)).all(|other| agree(byline, other))
}

fn agree(one: &Byline, other: &Byline) -> bool {
    includes(&one.names, &other.names[..1]) || includes(&other.names, &one.names[..1])
}

/// In any letter case.
fn includes(all: &[String], some: &[String]) -> bool {
    let is_same = |one: &str, other: &str| {
        one.len() == other.len()
            && one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
    };
    some.iter().all(|name| all.iter().any(|other| is_same(name, other)))
}
