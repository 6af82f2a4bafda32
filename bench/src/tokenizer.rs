//! urlmeta's tokenizer beside html5gum, which would replace it if it were not clearly faster.

use std::convert::Infallible;
use std::hint::black_box;

use html5gum::{Emitter, Error, State, Tokenizer};
use urlmeta_extract::{READ_ATTRIBUTES, count_tags};

use crate::hostile;
use crate::pages::Page;
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, Worst, rounded, timed};

const PASSES: usize = 10;
const HOSTILE_RUNS: usize = 3;

pub fn measure(pages: &[Page], table: &mut Table) {
    let names = ReadNames::new();
    let by_html5gum = |html: &[u8]| count_with_html5gum(html, &names);
    let ms_per_page = |count: &dyn Fn(&[u8]) -> usize| {
        let pass = || {
            for page in pages {
                black_box(count(&page.body));
            }
        };
        timed(PASSES, pass) / pages.len() as f64
    };
    let own = ms_per_page(&count_tags);
    let theirs = ms_per_page(&by_html5gum);
    table.fact("Tokenizing", format!("{} ms a page; html5gum {} ms", rounded(own), rounded(theirs)));
    table.goal("The tokenizer's speed against html5gum", theirs / own, "×", AtLeast(1.5));
    let differing = pages.iter().filter(|page| count_tags(&page.body) != by_html5gum(&page.body)).count();
    table.goal("Pages on which the two count different tags", differing as f64, "", AtMost(0.0));

    let mut own_worst = Worst::default();
    let mut their_worst = Worst::default();
    for (name, page) in hostile::pages(hostile::PAGE_BYTES) {
        let own = timed(HOSTILE_RUNS, || _ = black_box(count_tags(&page)));
        let theirs = timed(HOSTILE_RUNS, || _ = black_box(by_html5gum(&page)));
        eprintln!("{name:36} {own:6.1} ms, html5gum {theirs:6.1} ms");
        own_worst.note(name, own);
        their_worst.note(name, theirs);
    }
    let show = |worst: &Worst| format!("{} ms ({})", rounded(worst.value), worst.name);
    table.fact("Tokenizing the worst hostile page", format!("{}; html5gum {}", show(&own_worst), show(&their_worst)));
}

fn count_with_html5gum(html: &[u8], names: &ReadNames) -> usize {
    let mut count = 0;
    let emitter = TagCounter {
        names,
        count: &mut count,
        is_start_tag: false,
        tag_name: Vec::new(),
        last_start_tag: Vec::new(),
        attribute_name: Vec::new(),
        keeps_value: false,
        values: Vec::new(),
    };
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
    count
}

/// The attributes that urlmeta reads, by their length, so that most names are turned down without a comparison.
struct ReadNames(Vec<Vec<&'static [u8]>>);

impl ReadNames {
    fn new() -> Self {
        let longest = READ_ATTRIBUTES.iter().map(|name| name.len()).max().unwrap_or(0);
        let mut by_length = vec![Vec::new(); longest + 1];
        for name in READ_ATTRIBUTES {
            by_length[name.len()].push(name.as_bytes());
        }
        Self(by_length)
    }

    fn contains(&self, name: &[u8]) -> bool {
        self.0.get(name.len()).is_some_and(|names| names.iter().any(|known| known[0] == name[0] && *known == name))
    }
}

/// Does the least that urlmeta would need of html5gum, which lends each piece only for the length of a call.
///
/// It keeps a tag's name and the values of the attributes that are read, in buffers that it reuses. It drops text,
/// comments and errors.
struct TagCounter<'a> {
    names: &'a ReadNames,
    count: &'a mut usize,
    is_start_tag: bool,
    tag_name: Vec<u8>,
    last_start_tag: Vec<u8>,
    attribute_name: Vec<u8>,
    keeps_value: bool,
    values: Vec<u8>,
}

impl Emitter for TagCounter<'_> {
    type Token = Infallible;

    fn init_start_tag(&mut self) {
        self.is_start_tag = true;
        self.tag_name.clear();
        self.values.clear();
    }

    fn init_end_tag(&mut self) {
        self.is_start_tag = false;
        self.tag_name.clear();
    }

    fn push_tag_name(&mut self, piece: &[u8]) {
        self.tag_name.extend_from_slice(piece);
    }

    fn init_attribute(&mut self) {
        self.attribute_name.clear();
        self.keeps_value = false;
    }

    fn push_attribute_name(&mut self, piece: &[u8]) {
        self.attribute_name.extend_from_slice(piece);
    }

    fn init_attribute_value(&mut self) {
        self.keeps_value = self.is_start_tag && self.names.contains(&self.attribute_name);
    }

    fn push_attribute_value(&mut self, piece: &[u8]) {
        if self.keeps_value {
            self.values.extend_from_slice(piece);
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        if !self.is_start_tag {
            return None;
        }
        *self.count += 1;
        black_box(&self.values);
        std::mem::swap(&mut self.last_start_tag, &mut self.tag_name);
        // html5gum's own table differs from urlmeta's, which reads <noscript> as a client without scripts does.
        match &self.last_start_tag[..] {
            b"script" => Some(State::ScriptData),
            b"title" | b"textarea" => Some(State::RcData),
            b"style" | b"iframe" | b"xmp" | b"noembed" | b"noframes" => Some(State::RawText),
            b"plaintext" => Some(State::PlainText),
            _ => None,
        }
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        !self.is_start_tag && self.tag_name == self.last_start_tag
    }

    fn set_last_start_tag(&mut self, name: Option<&[u8]>) {
        self.last_start_tag = name.unwrap_or_default().to_vec();
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn emit_string(&mut self, _: &[u8]) {}
    fn set_self_closing(&mut self) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_tokenizers_skip_raw_text_and_comments() {
        let html = b"<title><b></title><!-- <i> --><script>'<p>'</script><A HREF=x>y</a><style></b><u></style><br/>";
        assert_eq!(count_tags(html), 5);
        assert_eq!(count_with_html5gum(html, &ReadNames::new()), 5);
    }
}
