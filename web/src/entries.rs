//! The list of links that a person is putting together.

use urlmeta_model::text::{cut, excerpt};
use urlmeta_model::{address, list};

/// More than any server takes at once, and few enough to show.
const MAX_CHIPS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries {
    pub chips: Vec<String>,
    /// What is being typed.
    pub draft: String,
    /// What the last paste held besides addresses.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Fine,
    Duplicate,
    Invalid(String),
}

impl Entries {
    /// Makes a chip as soon as a separator shows that an address is complete.
    pub fn type_text(&mut self, text: String) {
        let may_be_in_a_path = text.replacen("//", "", 1).contains(['/', '?', '#']);
        let is_complete = text.ends_with(' ') || text.ends_with([',', ';']) && !may_be_in_a_path;
        self.draft = text;
        if is_complete && !list::split(&self.draft).urls.is_empty() {
            self.commit();
        }
    }

    pub fn commit(&mut self) {
        let draft = std::mem::take(&mut self.draft);
        if !draft.trim().is_empty() {
            self.add(&draft);
        }
    }

    pub fn add(&mut self, text: &str) {
        let list::List { mut urls, mut skipped } = list::split(text);
        if urls.is_empty() {
            // Text with no address in it is probably a mistyped one, so it is kept to be corrected.
            urls.push(cut(text.trim(), address::MAX_CHARS + 1).replace(['\r', '\n'], " "));
            skipped.clear();
        }
        let room = MAX_CHIPS.saturating_sub(self.chips.len());
        let overflow = urls.len().saturating_sub(room);
        self.chips.extend(urls.into_iter().take(room));
        self.note = match skipped.as_slice() {
            _ if overflow > 0 => Some(format!("The list holds {MAX_CHIPS} links, so {overflow} more were left out.")),
            [] => None,
            [only] => Some(format!("Skipped text that is not a link: “{}”.", excerpt(&only.text, 60))),
            [first, rest @ ..] => Some(format!(
                "Skipped text that is not a link: “{}” and {} more.",
                excerpt(&first.text, 60),
                rest.len()
            )),
        };
    }

    /// Turns the last chip back into text.
    pub fn edit_last(&mut self) {
        self.draft = self.chips.pop().unwrap_or_default();
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut seen = Vec::new();
        let verdict = |chip: &String| match address::parse(chip) {
            Err(error) => Verdict::Invalid(error.message),
            Ok(url) if seen.contains(&url) => Verdict::Duplicate,
            Ok(url) => {
                seen.push(url);
                Verdict::Fine
            }
        };
        self.chips.iter().map(verdict).collect()
    }

    /// The chips that are worth sending.
    pub fn sendable(&self) -> Vec<String> {
        self.chips
            .iter()
            .zip(self.verdicts())
            .filter(|(_, verdict)| *verdict == Verdict::Fine)
            .map(|(chip, _)| chip.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Entries {
        let mut entries = Entries::default();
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
        assert!(matches!(entries.verdicts()[..], [Verdict::Fine, Verdict::Duplicate, Verdict::Invalid(_)]));
        assert_eq!(entries.sendable(), ["a.example"]);
    }

    #[test]
    fn an_overflow_is_reported() {
        let mut entries = Entries::default();
        entries.add(&"a.example\n".repeat(MAX_CHIPS + 3));
        assert!(entries.chips.len() == MAX_CHIPS && entries.note.unwrap().contains("3 more"));
    }
}
