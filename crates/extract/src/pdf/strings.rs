//! Turns a PDF's strings into text.

use encoding_rs::Encoding;

use super::syntax::PdfValue;
use crate::text;

const MAX_WRITTEN_BYTES: usize = 4096;
const MAX_CHARS: usize = 1000;
/// What PDFDocEncoding has from 0x80 to 0xA0, where it is not Latin-1.
const HIGH_CHARACTERS: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";

pub(super) fn text(value: PdfValue<'_>) -> Option<String> {
    let bytes = match value {
        PdfValue::Literal(written) => unescaped(&written[..written.len().min(MAX_WRITTEN_BYTES)]),
        PdfValue::Hexadecimal(written) => from_hexadecimal(&written[..written.len().min(MAX_WRITTEN_BYTES)]),
        _ => return None,
    };
    let decoded = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned(),
        None => bytes.into_iter().map(character).collect(),
    };
    text::usable(&decoded, MAX_CHARS)
}

fn character(byte: u8) -> char {
    let high = byte.checked_sub(0x80).and_then(|index| HIGH_CHARACTERS.chars().nth(index.into()));
    high.unwrap_or(byte.into())
}

fn unescaped(written: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = written.iter().copied().peekable();
    while let Some(byte) = rest.next() {
        if byte != b'\\' {
            bytes.push(byte);
            continue;
        }
        match rest.next() {
            Some(first @ b'0'..=b'7') => {
                let more = std::iter::from_fn(|| rest.next_if(|digit| matches!(digit, b'0'..=b'7'))).take(2);
                bytes.push(more.fold(first - b'0', |value, digit| value.wrapping_mul(8) + (digit - b'0')));
            }
            Some(b'n') => bytes.push(b'\n'),
            Some(b'r') => bytes.push(b'\r'),
            Some(b't') => bytes.push(b'\t'),
            Some(b'b') => bytes.push(0x08),
            Some(b'f') => bytes.push(0x0C),
            // The string goes on in the next line.
            Some(b'\r') => drop(rest.next_if_eq(&b'\n')),
            Some(b'\n') | None => {}
            Some(other) => bytes.push(other),
        }
    }
    bytes
}

fn from_hexadecimal(written: &[u8]) -> Vec<u8> {
    let digits: Vec<u8> =
        written.iter().filter_map(|&digit| char::from(digit).to_digit(16)).map(|digit| digit as u8).collect();
    digits.chunks(2).map(|pair| pair[0] * 16 + pair.get(1).unwrap_or(&0)).collect()
}
