//! Decompresses the bytes that have arrived, at a cost that is bounded by what comes out.

use std::cell::Cell;
use std::io;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll};

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder, ZstdDecoder};
use async_compression::zstd::DParameter;
use futures_util::FutureExt;
use tokio::io::{AsyncBufRead, AsyncRead, AsyncReadExt, ReadBuf};

use crate::FetchError;

pub(crate) const MAX_CODINGS: usize = 2;
/// RFC 9659 allows HTTP an 8 MB window; without a limit, a few bytes could claim 128 MB.
const ZSTD_WINDOW_LOG: u32 = 23;
/// The decoder gets its input in steps of this size, so that it returns even while it gives no output.
const STEP_BYTES: usize = 4096;
const OUTPUT_BYTES: usize = 64 * 1024;
/// A new gzip member counts as this much input, for the decoder that it sets up.
const MEMBER_COST: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ContentCoding {
    Gzip,
    Deflate,
    Brotli,
    Zstd,
}

impl ContentCoding {
    /// `None` for any other name. The Fetch standard reads such a body as it is, and servers put a charset or
    /// `aws-chunked` there.
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "gzip" | "x-gzip" => Some(Self::Gzip),
            "deflate" => Some(Self::Deflate),
            "br" => Some(Self::Brotli),
            "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// The most memory that its decoder takes.
    pub fn window_bytes(self) -> usize {
        match self {
            Self::Gzip | Self::Deflate => 128 * 1024,
            Self::Brotli => 18 << 20,
            Self::Zstd => 9 << 20,
        }
    }

    /// How much input a real stream can take before it gives output. zstd reads a whole block of 128 KB first.
    fn max_silent_bytes(self) -> usize {
        if self == Self::Zstd { 160 * 1024 } else { 24 * 1024 }
    }

    /// Whether `rest`, which follows a finished stream, starts another part of the same body.
    fn continues_in(self, rest: &[u8]) -> bool {
        match self {
            Self::Gzip => rest.starts_with(&[0x1F, 0x8B]),
            Self::Zstd => !rest.is_empty(),
            Self::Deflate | Self::Brotli => false,
        }
    }
}

/// Why decoding stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecodeEnd {
    /// The compressed stream ended.
    Complete,
    /// The bytes ran out in the middle of it.
    NeedsMore,
    /// The taker wanted no more.
    Enough,
}

/// Hands the decoded bytes to `take` piece by piece. `codings` are in the order that the server applied them, and
/// `max_between` bounds what one layer passes to the next.
pub(crate) fn decode(
    bytes: &[u8],
    codings: &[ContentCoding],
    max_between: usize,
    take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Result<DecodeEnd, FetchError> {
    match codings {
        [] if take(bytes).is_break() => Ok(DecodeEnd::Enough),
        [] => Ok(DecodeEnd::Complete),
        [coding] => decode_layer(bytes, *coding, take),
        [inner @ .., outer] => {
            let mut between = Vec::new();
            decode_layer(bytes, *outer, &mut |piece| append(&mut between, piece, max_between))?;
            decode(&between, inner, max_between, take)
        }
    }
}

/// Breaks once `buffer` holds `most` bytes.
pub(crate) fn append(buffer: &mut Vec<u8>, piece: &[u8], most: usize) -> ControlFlow<()> {
    buffer.extend_from_slice(&piece[..piece.len().min(most - buffer.len())]);
    if buffer.len() == most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn decode_layer(
    bytes: &[u8],
    coding: ContentCoding,
    take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Result<DecodeEnd, FetchError> {
    let input = Input { bytes, position: Cell::new(0), offered: Cell::new(0) };
    let mut decoder = new_decoder(coding, &input);
    let mut output = vec![0; OUTPUT_BYTES];
    // Input that has not been paid for with output. Empty blocks cost time and give nothing.
    let mut silent_bytes: usize = 0;
    while silent_bytes <= coding.max_silent_bytes() {
        match decoder.read(&mut output).now_or_never() {
            Some(Ok(0)) if coding.continues_in(&bytes[input.position.get()..]) => {
                decoder = new_decoder(coding, &input);
                silent_bytes += MEMBER_COST;
            }
            Some(Ok(0)) => return Ok(DecodeEnd::Complete),
            Some(Ok(count)) => {
                silent_bytes = silent_bytes.saturating_sub(count + count / 2);
                if take(&output[..count]).is_break() {
                    return Ok(DecodeEnd::Enough);
                }
            }
            Some(Err(_)) => break,
            None if input.offered.get() == bytes.len() => return Ok(DecodeEnd::NeedsMore),
            None => {
                input.offered.set(bytes.len().min(input.offered.get() + STEP_BYTES));
                silent_bytes += STEP_BYTES;
            }
        }
    }
    Err(FetchError::Undecodable)
}

fn new_decoder<'a>(coding: ContentCoding, input: &'a Input<'a>) -> Pin<Box<dyn AsyncRead + 'a>> {
    match coding {
        ContentCoding::Gzip => Box::pin(GzipDecoder::new(input)),
        ContentCoding::Deflate if has_zlib_header(input.bytes) => Box::pin(ZlibDecoder::new(input)),
        // "deflate" should have a zlib header, but some servers send the bare stream.
        ContentCoding::Deflate => Box::pin(DeflateDecoder::new(input)),
        ContentCoding::Brotli => Box::pin(BrotliDecoder::new(input)),
        ContentCoding::Zstd => {
            Box::pin(ZstdDecoder::with_params(input, &[DParameter::window_log_max(ZSTD_WINDOW_LOG)]))
        }
    }
}

fn has_zlib_header(bytes: &[u8]) -> bool {
    matches!(*bytes, [method, flags, ..] if method & 0x0F == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}

/// Bytes in memory that are pending once all that was offered is used. They never end, as more may still arrive.
struct Input<'a> {
    bytes: &'a [u8],
    position: Cell<usize>,
    offered: Cell<usize>,
}

impl AsyncBufRead for &Input<'_> {
    fn poll_fill_buf(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        match &self.bytes[self.position.get()..self.offered.get()] {
            [] => Poll::Pending,
            unused => Poll::Ready(Ok(unused)),
        }
    }

    fn consume(self: Pin<&mut Self>, count: usize) {
        self.position.set(self.position.get() + count);
    }
}

impl AsyncRead for &Input<'_> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, out: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let unused = std::task::ready!(self.as_mut().poll_fill_buf(context))?;
        let count = unused.len().min(out.remaining());
        out.put_slice(&unused[..count]);
        self.consume(count);
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_testkit::files::compress;

    use super::*;

    fn decoded(bytes: &[u8], name: &str) -> Result<(Vec<u8>, DecodeEnd), FetchError> {
        let mut output = Vec::new();
        let coding = ContentCoding::named(name).unwrap();
        let stop = decode(bytes, &[coding], 0, &mut |piece| append(&mut output, piece, 4 << 20))?;
        Ok((output, stop))
    }

    /// Bytes that do not compress.
    fn noise(count: usize) -> Vec<u8> {
        let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        std::iter::successors(Some(1), next).map(|state| (state >> 56) as u8).take(count).collect()
    }

    #[rstest]
    fn any_real_stream_is_read_whole_or_as_far_as_it_has_come(
        #[values("gzip", "deflate", "br", "zstd")] name: &str,
        #[values(noise(1 << 20), noise(1 << 19).iter().flat_map(|byte| [b'a' + byte % 16, b' ']).collect())] plain: Vec<
            u8,
        >,
    ) {
        let packed = compress(name, &plain[..]);
        assert!(decoded(&packed, name) == Ok((plain.clone(), DecodeEnd::Complete)));
        let (start, stop) = decoded(&packed[..packed.len() / 2], name).unwrap();
        assert!(stop == DecodeEnd::NeedsMore && start.len() > plain.len() / 4 && plain.starts_with(&start));
    }

    #[rstest]
    fn a_body_in_two_members_is_read_whole(#[values("gzip", "zstd")] name: &str) {
        let packed = [compress(name, &b"one "[..]), compress(name, &b"two"[..])].concat();
        assert_eq!(decoded(&packed, name), Ok((b"one two".to_vec(), DecodeEnd::Complete)));
    }

    #[rstest]
    #[case::fixed_blocks("deflate", b"\x02\x08\x20\x80\x00".repeat(10_000))]
    #[case::after_much_output("gzip", [compress("gzip", &[0; 1 << 20][..]), compress("gzip", &b""[..]).repeat(100)].concat())]
    #[case::frames("zstd", compress("zstd", &b""[..]).repeat(100))]
    fn input_that_gives_nothing_is_given_up_on(#[case] name: &str, #[case] bytes: Vec<u8>) {
        assert_eq!(decoded(&bytes, name).err(), Some(FetchError::Undecodable));
    }
}
