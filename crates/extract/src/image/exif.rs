//! Reads the one Exif value that changes a picture's size.

const ORIENTATION: usize = 0x0112;
const ENTRY_BYTES: usize = 12;

/// Whether a JPEG's APP1 segment turns the picture by a quarter, so that its width and height change places.
pub(super) fn is_rotated(segment: &[u8]) -> bool {
    matches!(orientation(segment), Some(5..=8))
}

fn orientation(segment: &[u8]) -> Option<usize> {
    let tiff = segment.strip_prefix(b"Exif\0\0")?;
    let number = |bytes: &[u8]| {
        let append = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        if tiff.starts_with(b"MM") { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    };
    let directory = tiff.get(number(tiff.get(4..8)?)..)?;
    let (count, entries) = directory.split_at_checked(2)?;
    let entry =
        entries.chunks_exact(ENTRY_BYTES).take(number(count)).find(|entry| number(&entry[..2]) == ORIENTATION)?;
    Some(number(&entry[8..10]))
}
