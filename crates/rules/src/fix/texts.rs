//! The plan for the title, the description and the other texts.

use urlmeta_extract::{Declaration, leftover_entity};
use urlmeta_model::text::cut;
use urlmeta_model::{Element, Field, Source};

use super::planner::{Correction, Planner, unescaped};
use super::{Name, Value};
use crate::platforms::limits::Text;
use crate::platforms::strictest;
use crate::registry::Rule;
use crate::registry::page::{double_escaped, locale_format, text_garbled};
use crate::registry::platform::TAG_MISSING;
use crate::signs::locales;

/// A shorter first sentence, such as a greeting, says too little to stand alone.
const MIN_SENTENCE_CHARS: usize = 30;

impl<'a> Planner<'a> {
    pub(super) fn main_texts(&mut self) {
        let edits = &self.hints.edits;
        let title = self.value_of(Field::Title);
        let description = match self.page.sources.description {
            None if !self.hints.opening.is_empty() => Value::Guess(summary(&unescaped(&self.hints.opening))),
            _ => self.value_of(Field::Description),
        };
        // A title outside the head still serves search engines, and a second one would conflict with it.
        let has_title = self.declarations.elements(Element::Title).any(|title| !title.tag.value.is_empty());
        let for_element = (!has_title).then_some(&title);
        self.main_text(Name::Title, edits.title.as_deref(), for_element);
        self.main_text(Name::Meta("description"), edits.description.as_deref(), Some(&description));
        self.main_text(Name::Meta("og:title"), edits.title.as_deref(), Some(&title));
        self.main_text(Name::Meta("og:description"), edits.description.as_deref(), Some(&description));
    }

    pub(super) fn other_texts(&mut self) {
        let edits = &self.hints.edits;
        for (key, edit) in [("twitter:title", &edits.title), ("twitter:description", &edits.description)] {
            let name = Name::Meta(key);
            match edit {
                Some(text) if !self.tags(name).is_empty() => self.overwrite(name, text),
                _ => self.text(name, None, None),
            }
        }
        let page = self.page;
        let has_date = page.sources.published_at.is_some_and(|source| source != Source::Derived);
        let kind = Value::Guess(if has_date { "article" } else { "website" }.to_owned());
        self.text(Name::Meta("og:type"), Some(kind), None);
        self.text(Name::Meta("og:site_name"), Some(self.value_of(Field::SiteName)), None);
        self.locale();
        if page.metadata.r#type.eq_ignore_ascii_case("article") && page.sources.published_at != Some(Source::Og) {
            self.add(Name::Meta("article:published_time"), self.value_of(Field::PublishedAt), None);
        }
        let byline = (page.sources.author == Some(Source::Derived)).then(|| self.value_of(Field::Author));
        self.text(Name::Meta("author"), byline, None);
        self.text(Name::Meta("keywords"), None, None);
    }

    /// A field of the page, fit to go into another tag.
    pub(super) fn value_of(&self, field: Field) -> Value {
        let text = self.page.metadata.text(field);
        let meant = match self.flaw(Name::Meta(""), &text) {
            // A card with one wrong letter is better than none.
            Some(flaw) if *flaw.rule == text_garbled::RULE => return Value::Guess(unescaped(&text)),
            Some(flaw) => unescaped(flaw.intended.as_deref().unwrap_or_default()),
            None => unescaped(&text),
        };
        match self.page.sources.get(field) {
            _ if meant.is_empty() => Value::Unknown,
            Some(Source::Derived) => Value::Guess(meant),
            _ => Value::Sure(meant),
        }
    }

    pub(super) fn text_correction(&self, name: Name, old: Declaration<'_>) -> Option<Correction> {
        let written = &old.tag.value;
        let (meant, rule) = match self.flaw(name, written) {
            Some(flaw) => (unescaped(flaw.intended.as_deref().unwrap_or_default()), flaw.rule),
            None if leftover_entity(written).is_some() => (unescaped(written), &double_escaped::RULE),
            None => return None,
        };
        Some((if meant.is_empty() { Value::Unknown } else { Value::Sure(meant) }, rule))
    }

    fn main_text(&mut self, name: Name, edit: Option<&str>, value: Option<&Value>) {
        let (is_read, cause) = match name {
            Name::Meta(key) => (self.is_read(key), Some(&TAG_MISSING)),
            // Every platform that reads it falls back on og:title.
            _ => (self.platforms.iter().any(|platform| platform.reads_title_element()), None),
        };
        match edit {
            Some(text) if is_read => self.overwrite(name, text),
            _ => self.text(name, value.filter(|_| is_read).cloned(), cause),
        }
    }

    /// Mends the page's tag. Where it has none, adds `value` if there is one.
    fn text(&mut self, name: Name, value: Option<Value>, cause: Option<&'static Rule>) {
        match (self.taken(name), value) {
            (Some(old), _) => self.mend(name, old, self.text_correction(name, old)),
            (None, Some(value)) => self.add(name, value, cause),
            (None, None) => {}
        }
    }

    fn locale(&mut self) {
        let name = Name::Meta("og:locale");
        let Some(old) = self.taken(name) else {
            return self.text(name, locales::corrected(&self.hints.language).map(Value::Sure), None);
        };
        let mut correction = None;
        if !locales::is_well_formed(&old.tag.value) {
            let value = locales::corrected(&old.tag.value).map_or(Value::Unknown, Value::Sure);
            correction = Some((value, &locale_format::RULE));
        }
        self.mend(name, old, correction);
    }
}

/// As much of a paragraph as every platform shows: whole sentences if they fit, and otherwise whole words.
fn summary(paragraph: &str) -> String {
    let most = strictest::chars_shown(Text::Description, paragraph);
    let fitting = cut(paragraph, most);
    if fitting.len() == paragraph.len() {
        return paragraph.to_owned();
    }
    let mut sentence_ends = fitting.char_indices().filter_map(|(index, c)| {
        let (sentences, rest) = paragraph.split_at(index + c.len_utf8());
        let next_starts = rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_uppercase));
        (matches!(c, '。' | '！' | '？') || matches!(c, '.' | '!' | '?') && next_starts).then_some(sentences)
    });
    if let Some(sentences) = sentence_ends.next_back().filter(|text| text.chars().count() >= MIN_SENTENCE_CHARS) {
        return sentences.to_owned();
    }
    // The last character makes room for the ellipsis, if no space does. Some scripts have none.
    let words = fitting.rsplit_once(' ').map(|(words, _)| words).filter(|words| 2 * words.len() > fitting.len());
    let start = words.unwrap_or(cut(fitting, most.saturating_sub(1)));
    format!("{}…", start.trim_end_matches([',', ';', ':', '.']))
}
