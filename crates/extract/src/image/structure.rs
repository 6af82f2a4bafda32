//! Follows an image's own framing as its bytes pass, to tell whether the file ends early. No pixel is decoded.

use super::exif;

/// The longest header that is looked at.
const MAX_HEADER_BYTES: usize = 1024;

/// What the next bytes are.
#[derive(Clone, Copy, Default, PartialEq)]
enum Next {
    #[default]
    Signature,
    PngChunk,
    /// Anything up to the next 0xFF, which covers the coded pixels.
    JpegData,
    JpegMarker,
    JpegLength {
        is_app1: bool,
    },
    /// The start of a segment that may hold Exif data.
    JpegApp1 {
        length: usize,
    },
    GifBlock,
    GifExtension,
    GifImage,
    GifSubBlock,
    IsoBox,
    IsoLongLength {
        is_media: bool,
    },
    /// The picture is over, and whatever follows is allowed.
    End,
    /// Another format, or framing that cannot be followed.
    Unknown,
}

#[derive(Default)]
pub(super) struct Structure {
    /// Bytes to pass over before `next`.
    skip: u64,
    next: Next,
    header: Vec<u8>,
    pub is_rotated: bool,
}

impl Next {
    fn bytes(self) -> usize {
        match self {
            Self::Signature => 13,
            Self::PngChunk | Self::IsoBox | Self::IsoLongLength { .. } => 8,
            Self::JpegLength { .. } => 2,
            Self::JpegApp1 { length } => length.min(MAX_HEADER_BYTES),
            Self::GifImage => 9,
            _ => 1,
        }
    }
}

impl Structure {
    pub fn add(&mut self, mut bytes: &[u8]) {
        loop {
            let skipped = self.skip.min(bytes.len() as u64);
            self.skip -= skipped;
            bytes = &bytes[skipped as usize..];
            if bytes.is_empty() || matches!(self.next, Next::End | Next::Unknown) {
                return;
            }
            if self.next == Next::JpegData {
                let Some(at) = memchr::memchr(0xFF, bytes) else { return };
                self.expect(at as u64 + 1, Next::JpegMarker);
                continue;
            }
            let missing = self.next.bytes() - self.header.len();
            let Some((end_of_header, rest)) = bytes.split_at_checked(missing) else {
                self.header.extend_from_slice(bytes);
                return;
            };
            bytes = rest;
            if self.header.is_empty() {
                self.read(end_of_header);
            } else {
                let mut header = std::mem::take(&mut self.header);
                header.extend_from_slice(end_of_header);
                self.read(&header);
            }
        }
    }

    /// Whether the file is incomplete if it ends here.
    pub fn needs_more(&self) -> bool {
        match self.next {
            Next::Unknown => false,
            // A small AVIF can hold its pixels in its metadata, so no box has to follow.
            Next::End | Next::IsoBox => self.skip > 0,
            _ => true,
        }
    }

    fn expect(&mut self, skip: u64, next: Next) {
        self.skip = skip;
        self.next = next;
    }

    fn read(&mut self, header: &[u8]) {
        match (self.next, header) {
            (Next::Signature, _) => self.signature(header),

            // A chunk's length leaves out its checksum.
            (Next::PngChunk, [_, _, _, _, name @ ..]) if name.iter().all(u8::is_ascii_alphabetic) => {
                let next = if name == b"IEND" { Next::End } else { Next::PngChunk };
                self.expect(big_endian(&header[..4]) + 4, next);
            }

            (Next::JpegMarker, [0xD9]) => self.next = Next::End,
            (Next::JpegMarker, [0xFF]) => {}
            (Next::JpegMarker, [0x00 | 0x01 | 0xD0..=0xD8]) => self.next = Next::JpegData,
            (Next::JpegMarker, &[marker @ 0xC0..=0xFE]) => self.next = Next::JpegLength { is_app1: marker == 0xE1 },
            (Next::JpegLength { is_app1 }, _) => match big_endian(header).saturating_sub(2) {
                length @ 1.. if is_app1 => self.next = Next::JpegApp1 { length: length as usize },
                length => self.expect(length, Next::JpegData),
            },
            (Next::JpegApp1 { length }, _) => {
                self.is_rotated |= exif::is_rotated(header);
                self.expect((length - header.len()) as u64, Next::JpegData);
            }

            (Next::GifBlock, b";") => self.next = Next::End,
            (Next::GifBlock, b"!") => self.next = Next::GifExtension,
            (Next::GifBlock, b",") => self.next = Next::GifImage,
            (Next::GifExtension, _) => self.next = Next::GifSubBlock,
            // One byte after the colours gives the size of the codes.
            (Next::GifImage, &[.., flags]) => self.expect(gif_colour_bytes(flags) + 1, Next::GifSubBlock),
            (Next::GifSubBlock, [0]) => self.next = Next::GifBlock,
            (Next::GifSubBlock, &[length]) => self.skip = length.into(),

            (Next::IsoBox, [0, 0, 0, 1, name @ ..]) => self.next = Next::IsoLongLength { is_media: name == b"mdat" },
            (Next::IsoBox, [_, _, _, _, name @ ..]) if name.iter().all(u8::is_ascii_alphanumeric) => {
                self.iso_box(big_endian(&header[..4]), 8, name == b"mdat");
            }
            (Next::IsoLongLength { is_media }, _) => self.iso_box(big_endian(header), 16, is_media),

            _ => self.next = Next::Unknown,
        }
    }

    fn signature(&mut self, start: &[u8]) {
        let read = start.len() as u64;
        match *start {
            // The signature takes 8 bytes, and the IHDR chunk 25.
            [0x89, b'P', b'N', b'G', ..] => self.expect(8 + 25 - read, Next::PngChunk),
            [0xFF, 0xD8, ..] => {
                self.next = Next::JpegData;
                self.add(&start[2..]);
            }
            [b'G', b'I', b'F', .., flags, _, _] => self.expect(gif_colour_bytes(flags), Next::GifBlock),
            [b'R', b'I', b'F', b'F', a, b, c, d, ..] => {
                let length = 8 + u64::from(u32::from_le_bytes([a, b, c, d]));
                self.expect(length.saturating_sub(read), Next::End);
            }
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => self.iso_box(big_endian(&start[..4]), read, false),
            _ => self.next = Next::Unknown,
        }
    }

    /// `length` includes the bytes that have been `read`. A length of 0 means the rest of the file, however long.
    fn iso_box(&mut self, length: u64, read: u64, is_media: bool) {
        match length.checked_sub(read) {
            Some(rest) if is_media => self.expect(rest, Next::End),
            Some(rest) => self.expect(rest, Next::IsoBox),
            None => self.next = Next::Unknown,
        }
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn gif_colour_bytes(flags: u8) -> u64 {
    if flags & 0x80 == 0 { 0 } else { 3 << ((flags & 7) + 1) }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn after(bytes: &[u8], step: usize) -> Structure {
        let mut structure = Structure::default();
        for piece in bytes.chunks(step) {
            structure.add(piece);
        }
        structure
    }

    /// Each holds bytes that look like its ending before the real one.
    #[rstest]
    #[case::png(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR0123456789012crc!\0\0\0\x0cIDAT\0\0\0\0IENDcrc!crc!\0\0\0\0IENDcrc!", 0)]
    #[case::jpeg(
        b"\xFF\xD8\xFF\xE1\0\x06\xFF\xD8\xFF\xD9\xFF\xDA\0\x03a\xFF\0b\xFF\xD0c\xFF\xDA\0\x02d\xFF\xFF\xD9",
        0
    )]
    #[case::gif(b"GIF89a\x01\0\x01\0\x80\0\0;;;;;;!\xF9\x01;\0,\0\0\0\0\x01\0\x01\0\x80;;;;;;\x02\x02;;\0;", 0)]
    #[case::webp(b"RIFF\x10\0\0\0WEBPVP8 \x04\0\0\0abcd", 0)]
    #[case::avif(b"\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x0cmetaabcd\0\0\0\x0cmdatabcd", 36)]
    #[case::avif_long(b"\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x01mdat\0\0\0\0\0\0\0\x14abcd", 24)]
    fn a_file_is_whole_from_its_last_byte_on(#[case] file: &[u8], #[case] first_cut: usize) {
        for step in [1, 5, 1000] {
            for length in first_cut..file.len() {
                assert!(after(&file[..length], step).needs_more(), "{length} bytes in steps of {step}");
            }
            assert!(!after(file, step).needs_more());
            assert!(!after(&[file, b"\xFF\xD8 trailing bytes"].concat(), step).needs_more());
        }
    }

    #[rstest]
    #[case(b"<svg xmlns='http://www.w3.org/2000/svg'>")]
    #[case(b"\0\0\0\x10ftypavif\0\0\0\0\0\0\0\0mdatabcd")]
    fn nothing_is_claimed_of_a_file_without_lengths(#[case] file: &[u8]) {
        assert!(!after(file, 7).needs_more());
    }

    #[rstest]
    #[case(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0", true)]
    #[case(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0", true)]
    #[case(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0", false)]
    #[case(b"MM\0*\xFF\xFF\xFF\xFF\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0", false)]
    fn exif_can_turn_a_jpeg_on_its_side(#[case] tiff: &[u8], #[case] expected: bool) {
        let file = [b"\xFF\xD8\xFF\xE1\0\x1EExif\0\0", tiff].concat();
        assert_eq!(after(&file, 3).is_rotated, expected);
    }
}
