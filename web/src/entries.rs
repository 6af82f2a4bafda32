//! The list of links that a person is putting together.

use std::collections::HashSet;
use std::rc::Rc;

use urlmeta_model::text::{cut, excerpt};
use urlmeta_model::{PageList, address, list};

pub const MAX_CHIPS: usize = PageList::MAX_PAGES;
const MAX_SKIPPED_CHARS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkList {
    pub chips: Vec<String>,
    /// What is being typed.
    pub draft: String,
    /// The place of the chip that the draft was made from.
    pub edited: Option<usize>,
    /// What the last paste held besides the links that were taken, by line.
    pub skipped: Rc<Vec<String>>,
    /// The links that it had no room for.
    pub overflow: Rc<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChipStatus {
    Fine,
    Duplicate,
    Invalid(String),
}

/// Whether a separator shows that the address being typed is complete.
pub fn is_complete(text: &str) -> bool {
    let may_be_in_a_path = text.replacen("//", "", 1).contains(['/', '?', '#']);
    let has_ended = text.ends_with(' ') || text.ends_with([',', ';']) && !may_be_in_a_path;
    has_ended && !list::split(text).urls.is_empty()
}

impl LinkList {
    pub fn new(chips: Vec<String>, draft: String) -> Self {
        let mut entries = Self { draft, ..Self::default() };
        entries.insert(chips);
        entries
    }

    pub fn is_empty(&self) -> bool {
        self.chips.is_empty() && self.draft.is_empty()
    }

    pub fn type_text(&mut self, text: String) {
        self.draft = text;
        if is_complete(&self.draft) {
            self.commit();
        }
    }

    pub fn commit(&mut self) {
        let draft = std::mem::take(&mut self.draft);
        if !draft.trim().is_empty() {
            self.add(&draft);
        }
        self.edited = None;
    }

    pub fn add(&mut self, text: &str) {
        let list::List { mut urls, skipped } = list::split(text);
        let mut lines = Vec::new();
        for line in &skipped {
            let words = line.text.split_whitespace().map(|word| word.trim_end_matches(','));
            let (mistyped, others): (Vec<&str>, Vec<&str>) = words.partition(|word| list::mistake(word).is_some());
            urls.extend(mistyped.into_iter().map(str::to_owned));
            if !others.is_empty() {
                lines.push(excerpt(&line.text, MAX_SKIPPED_CHARS));
            }
        }
        if urls.is_empty() && skipped.len() <= 1 {
            // A line with no address in it is probably a mistyped one, so it is kept to be corrected.
            urls.push(cut(text.trim(), address::MAX_CHARS + 1).replace(['\r', '\n'], " "));
            lines.clear();
        }
        self.skipped = Rc::new(lines);
        self.insert(urls);
    }

    pub fn insert(&mut self, mut urls: Vec<String>) {
        let room = MAX_CHIPS.saturating_sub(self.chips.len());
        self.overflow = Rc::new(urls.split_off(room.min(urls.len())));
        let place = self.edited.take().unwrap_or(usize::MAX).min(self.chips.len());
        self.chips.splice(place..place, urls);
    }

    /// Turns a chip back into text. It returns to its place.
    pub fn edit(&mut self, index: usize) {
        if index >= self.chips.len() {
            return;
        }
        let text = self.chips.remove(index);
        self.edited = self.edited.map(|place| place - usize::from(index < place));
        let (place, count) = (self.edited, self.chips.len());
        self.commit();
        let added_before = if place.is_some_and(|place| place <= index) { self.chips.len() - count } else { 0 };
        self.draft = text;
        self.edited = Some(index + added_before);
    }

    pub fn statuses(&self) -> Vec<ChipStatus> {
        let mut seen = HashSet::new();
        let status = |chip: &String| match (list::mistake(chip), address::parse_local(chip)) {
            (Some(reason), _) => ChipStatus::Invalid(reason.to_owned()),
            (None, Err(error)) => ChipStatus::Invalid(error.message),
            (None, Ok(url)) if seen.insert(String::from(url.clone())) => ChipStatus::Fine,
            (None, Ok(_)) => ChipStatus::Duplicate,
        };
        self.chips.iter().map(status).collect()
    }

    /// The chips that are worth sending.
    pub fn sendable(&self) -> Vec<String> {
        self.chips
            .iter()
            .zip(self.statuses())
            .filter(|(_, status)| *status == ChipStatus::Fine)
            .map(|(chip, _)| chip.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> LinkList {
        let mut entries = LinkList::default();
        text.chars().for_each(|c| entries.type_text(format!("{}{c}", entries.draft)));
        entries
    }

    #[test]
    fn typing_splits_only_where_an_address_has_ended() {
        let entries = typed("a.example,b.example/1,2 c.exam");
        assert_eq!(
            (entries.chips, entries.draft.as_str()),
            (vec!["a.example".into(), "b.example/1,2".to_owned()], "c.exam")
        );
    }

    #[test]
    fn duplicates_and_mistakes_stay_but_are_not_sent() {
        let mut entries = typed("a.example https://A.example/ no address");
        entries.commit();
        assert!(matches!(entries.statuses()[..], [ChipStatus::Fine, ChipStatus::Duplicate, ChipStatus::Invalid(_)]));
        assert_eq!(entries.sendable(), ["a.example"]);
    }

    #[test]
    fn a_local_address_without_a_scheme_is_http() {
        let entries = typed("localhost:3000 https://localhost:3000 http://localhost:3000 ");
        assert_eq!(entries.statuses(), [ChipStatus::Fine, ChipStatus::Fine, ChipStatus::Duplicate]);
    }

    #[test]
    fn an_edited_chip_keeps_its_place() {
        let mut entries = typed("a.example b.example c.example d.example");
        entries.edit(0);
        entries.edit(1);
        entries.commit();
        assert_eq!(entries.chips, ["a.example", "b.example", "c.example", "d.example"]);
    }

    #[test]
    fn an_overflow_is_kept_to_be_named() {
        let mut entries = LinkList::default();
        entries.add(&"a.example\n".repeat(MAX_CHIPS + 3));
        assert_eq!((entries.chips.len(), entries.overflow.len()), (MAX_CHIPS, 3));
    }
}
