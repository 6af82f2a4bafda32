//! Names the address or text that each of a platform's diagnostics is about.

use urlmeta_model::Element;
use urlmeta_model::text::cut;

use super::reading::{Part, Reader};
use crate::diagnostic::{Diagnostic, MAX_VALUE_CHARS, value_at_fault};
use crate::platforms::rules::TAG_INVALID;
use crate::remedy::Goal;
use crate::rule::Subject;
use crate::wording::one_line;

/// Gives each diagnostic the value of its subject, unless it has one of its own.
pub(super) fn fill_in(reader: Reader<'_, '_>, diagnostics: &mut [Diagnostic]) {
    for diagnostic in diagnostics {
        if diagnostic.value.is_empty()
            && let Some(value) = value_of(reader, diagnostic)
        {
            diagnostic.value = value_at_fault(&value);
        }
    }
}

fn value_of(reader: Reader<'_, '_>, diagnostic: &Diagnostic) -> Option<String> {
    let text = |part| Some(one_line(cut(reader.find(part)?.written, 2 * MAX_VALUE_CHARS)));
    match (diagnostic.remedy.goal, diagnostic.subject) {
        (Goal::AddTag | Goal::MoveToHead | Goal::AllowIndexing, _) => None,
        (Goal::CompleteAddress, _) => Some(reader.find(Part::Image)?.written.trim().to_owned()),
        (_, Subject::Image | Subject::ImageHeaders) => reader.address(&reader.find(Part::Image)?).map(String::from),
        (_, Subject::Title) => text(Part::Title),
        (_, Subject::Description) => text(Part::Description),
        (_, Subject::Page) => Some(reader.shared_address().to_owned()),
        (_, Subject::Tag(key)) if diagnostic.is(&TAG_INVALID) => {
            let metas = reader.elements(Element::Meta).filter(|meta| meta.key.eq_ignore_ascii_case(key));
            Some(metas.last()?.value.clone())
        }
        _ => None,
    }
}
