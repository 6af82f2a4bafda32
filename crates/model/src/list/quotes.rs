//! Finds the quotation marks that open a table's cell and are never closed, which would swallow the rows after them.

/// `text` without those marks, and the line of each.
pub(super) fn without_unclosed(text: &str, delimiter: u8) -> (String, Vec<usize>) {
    let bytes = text.as_bytes();
    let mut kept = String::with_capacity(text.len());
    let mut lines = Vec::new();
    let mut line = 1;
    let mut copied = 0;
    let mut at = 0;
    while let Some(offset) = text[at..].find('"') {
        let opening = at + offset;
        at = opening + 1;
        let starts_cell = opening == 0 || [delimiter, b'\n'].contains(&bytes[opening - 1]);
        if !starts_cell {
            continue;
        }
        match closing_mark(text, at) {
            Some(closing) if !text[at..closing].contains('\n') || ends_cell(&text[closing + 1..], delimiter) => {
                at = closing + 1;
            }
            _ => {
                let before = &text[copied..opening];
                line += before.matches('\n').count();
                lines.push(line);
                kept += before;
                copied = at;
            }
        }
    }
    (kept + &text[copied..], lines)
}

/// Two marks in a row stand for one that is part of the text.
fn closing_mark(text: &str, mut at: usize) -> Option<usize> {
    loop {
        let mark = at + text[at..].find('"')?;
        if !text[mark + 1..].starts_with('"') {
            return Some(mark);
        }
        at = mark + 2;
    }
}

fn ends_cell(rest: &str, delimiter: u8) -> bool {
    rest.trim_start_matches(' ').bytes().next().is_none_or(|next| next == delimiter || next == b'\n')
}
