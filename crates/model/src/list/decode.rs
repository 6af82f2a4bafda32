//! The text of a saved list, whatever program saved it.

/// The file is not a text file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is {0}, not text. Save it as CSV or plain text first")]
pub struct NotText(&'static str);

/// The characters of bytes 0x80 to 0x9F in Windows-1252; the other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads UTF-8, UTF-16 with or without a byte-order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(NotText("a spreadsheet or an archive")),
        [b'%', b'P', b'D', b'F', ..] => return Err(NotText("a PDF")),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(NotText("a rich text document")),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0xFF, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0xFF, ..] => utf16(bytes, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            // Line by line, because lists get joined from files in different encodings.
            rest.split_inclusive(|&byte| byte == b'\n').map(utf8_or_windows_1252).collect()
        }
    };
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    // Exports leave a stray NUL now and then; a binary file is full of them.
    if text.matches('\0').count() > 1 + text.len() / 100 {
        Err(NotText("a binary file"))
    } else {
        Ok(text.replace('\0', ""))
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf8_or_windows_1252(line: &[u8]) -> String {
    let legacy = |&byte: &u8| {
        let special = usize::from(byte).checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index));
        special.unwrap_or(char::from(byte))
    };
    str::from_utf8(line).map_or_else(|_| line.iter().map(legacy).collect(), str::to_owned)
}
