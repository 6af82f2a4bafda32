//! Valid compressed streams that keep a decoder busy and give little or nothing.

use urlmeta_testkit::files::compress;

/// What a stream is made of.
#[derive(Clone, Copy)]
pub struct Stream {
    pub name: &'static str,
    /// Its `Content-Encoding`.
    pub encoding: &'static str,
    /// Makes about this many bytes of it, counted inside any outer layer.
    pub build: fn(usize) -> Vec<u8>,
}

pub const EMPTY_BLOCKS: Stream = Stream { name: "empty deflate blocks", encoding: "gzip", build: fixed_blocks };
pub const EMPTY_BLOCKS_TWICE: Stream = Stream {
    name: "empty deflate blocks, compressed again",
    encoding: "gzip, gzip",
    build: |bytes| compress("gzip", &fixed_blocks(bytes)[..]),
};

pub const ALL: [Stream; 9] = [
    EMPTY_BLOCKS,
    EMPTY_BLOCKS_TWICE,
    Stream { name: "empty dynamic blocks", encoding: "gzip", build: |bytes| dynamic_blocks(0, bytes) },
    Stream { name: "dynamic blocks of 1 byte", encoding: "gzip", build: |bytes| dynamic_blocks(1, bytes) },
    // These give more than they take, so the ratio of output to input does not betray them.
    Stream { name: "dynamic blocks of 16 bytes", encoding: "gzip", build: |bytes| dynamic_blocks(16, bytes) },
    Stream { name: "empty gzip members", encoding: "gzip", build: gzip_members },
    Stream { name: "empty Brotli meta-blocks", encoding: "br", build: brotli_blocks },
    Stream { name: "empty zstd blocks", encoding: "zstd", build: zstd_blocks },
    Stream { name: "skippable zstd frames", encoding: "zstd", build: skippable_frames },
];

/// Deflate's bits, which fill each byte from its lowest one (RFC 1951).
#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    fn push(&mut self, value: usize, width: usize) {
        for bit in 0..width {
            if self.count.is_multiple_of(8) {
                self.bytes.push(0);
            }
            self.bytes[self.count / 8] |= ((value >> bit & 1) as u8) << (self.count % 8);
            self.count += 1;
        }
    }

    fn push_empty_fixed_block(&mut self, is_last: bool) {
        self.push(usize::from(is_last), 1);
        self.push(1, 2);
        // The code for the end of the block.
        self.push(0, 7);
    }

    /// A block with codes of its own, for which a decoder has to build tables: 0 is a space, and 1 ends the block.
    fn push_dynamic_block(&mut self, spaces: usize) {
        // Not the last; dynamic; 257 literal codes; one distance code; 18 code-length codes.
        for (value, width) in [(0, 1), (2, 2), (0, 5), (0, 5), (14, 4)] {
            self.push(value, width);
        }
        // Lengths are written with two codes of one bit: 0 is the length 1, and 1 starts a run of zeros.
        for symbol in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1] {
            self.push(usize::from(symbol == 18 || symbol == 1), 3);
        }
        self.push_unused_symbols(32);
        // The space.
        self.push(0, 1);
        self.push_unused_symbols(138);
        self.push_unused_symbols(85);
        // The end of the block, and the one distance.
        self.push(0, 2);

        self.push(0, spaces);
        self.push(1, 1);
    }

    fn push_unused_symbols(&mut self, count: usize) {
        self.push(1, 1);
        self.push(count - 11, 7);
    }
}

/// A gzip member of blocks that give `spaces` spaces each.
fn gzip_member(push_block: impl Fn(&mut Bits), spaces: usize, bytes: usize) -> Vec<u8> {
    // Eight blocks end on a byte's edge, so they can be repeated as bytes.
    let mut eight = Bits::default();
    for _ in 0..8 {
        push_block(&mut eight);
    }
    let repeats = bytes / eight.bytes.len();
    let mut last = Bits::default();
    last.push_empty_fixed_block(true);
    let mut checksum = flate2::Crc::new();
    checksum.update(&vec![b' '; 8 * repeats * spaces]);

    let mut member = b"\x1F\x8B\x08\0\0\0\0\0\0\xFF".to_vec();
    member.extend(eight.bytes.repeat(repeats));
    member.extend(last.bytes);
    member.extend(checksum.sum().to_le_bytes());
    member.extend(checksum.amount().to_le_bytes());
    member
}

fn fixed_blocks(bytes: usize) -> Vec<u8> {
    gzip_member(|bits| bits.push_empty_fixed_block(false), 0, bytes)
}

fn dynamic_blocks(spaces: usize, bytes: usize) -> Vec<u8> {
    gzip_member(|bits| bits.push_dynamic_block(spaces), spaces, bytes)
}

fn gzip_members(bytes: usize) -> Vec<u8> {
    let member = fixed_blocks(0);
    member.repeat(bytes / member.len())
}

/// A metadata block of no bytes is `06`, or `0C` after the bit that gives the window's size; `03` ends (RFC 7932).
fn brotli_blocks(bytes: usize) -> Vec<u8> {
    [vec![0x0C], vec![0x06; bytes], vec![0x03]].concat()
}

/// One frame of raw blocks, each only its three-byte header (RFC 8878).
fn zstd_blocks(bytes: usize) -> Vec<u8> {
    [&b"\x28\xB5\x2F\xFD\0\0"[..], &[0; 3].repeat(bytes / 3), b"\x01\0\0"].concat()
}

fn skippable_frames(bytes: usize) -> Vec<u8> {
    [b"\x50\x2A\x4D\x18\0\0\0\0".repeat(bytes / 8), zstd_blocks(0)].concat()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn decode(encoding: &str, input: &[u8]) -> Vec<u8> {
        let mut decoder: Box<dyn Read> = match encoding {
            "gzip" => Box::new(flate2::read::MultiGzDecoder::new(input)),
            "br" => Box::new(brotli::Decompressor::new(input, 4096)),
            _ => Box::new(zstd::Decoder::new(input).unwrap()),
        };
        let mut output = Vec::new();
        decoder.read_to_end(&mut output).unwrap();
        output
    }

    /// A damaged stream would be refused at once, and so pass for a cheap one.
    #[test]
    fn every_stream_decodes_to_spaces_or_nothing() {
        let mut lengths = Vec::new();
        for stream in ALL {
            let mut body = (stream.build)(1000);
            for encoding in stream.encoding.split(", ") {
                body = decode(encoding, &body);
            }
            assert!(body.iter().all(|&byte| byte == b' '), "{}", stream.name);
            lengths.push(body.len());
        }
        assert_eq!(lengths, [0, 0, 0, 80, 1024, 0, 0, 0, 0]);
    }
}
