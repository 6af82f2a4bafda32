//! Reads a response body, decompressed, and never more of it than was asked for.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::sync::Arc;

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder, ZstdDecoder};
use async_compression::zstd::DParameter;
use futures_util::TryStreamExt;
use http::header::CONTENT_ENCODING;
use reqwest::Response;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::io::StreamReader;
use urlmeta_model::{ErrorCode, UrlError};

use super::folder::FileLength;
use super::{Allowance, fault};

pub(super) const ACCEPTED_ENCODINGS: &str = "gzip, deflate, br, zstd";
const MAX_ENCODINGS: usize = 2;
/// RFC 9659 allows HTTP an 8 MB window; without a limit, a few bytes could claim 128 MB.
const ZSTD_WINDOW_LOG: u32 = 23;
const BUFFER_BYTES: usize = 32 * 1024;

/// Brotli and zstd keep a window of up to 16 MB, so one body is decoded at a time. Each is read whole before its turn,
/// or a slow sender could keep the others waiting.
static LARGE_WINDOWS: Semaphore = Semaphore::const_new(1);

type Reader = Pin<Box<dyn AsyncBufRead + Send>>;

pub(super) struct Body {
    reader: Reader,
    /// The decoded length, where the headers give it.
    pub length: Option<u64>,
    allowance: Option<Arc<Allowance>>,
    /// Whether the compressed bytes went on beyond those that were read.
    is_cut: bool,
    /// After the reader, so that the window is freed first.
    _turn: Option<SemaphorePermit<'static>>,
}

impl Body {
    /// `limit` is the most decoded bytes that the caller will want, and `held_limit` the most compressed ones to hold.
    pub async fn open(response: Response, limit: usize, held_limit: usize) -> Result<Self, UrlError> {
        let values = response.headers().get_all(CONTENT_ENCODING).iter();
        let listed = values
            .map(|value| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase())
            .collect::<Vec<_>>()
            .join(",");
        // Some servers put a charset here, and browsers ignore it.
        let is_plain = |name: &str| {
            matches!(name, "" | "identity" | "none" | "binary")
                || encoding_rs::Encoding::for_label(name.as_bytes()).is_some()
        };
        let encodings: Vec<&str> = listed.split(',').map(str::trim).filter(|name| !is_plain(name)).collect();
        if encodings.len() > MAX_ENCODINGS {
            return Err(fault::undecodable());
        }
        let of_file = response.extensions().get().map(|&FileLength(length)| length);
        let length = response.content_length().or(of_file).filter(|_| encodings.is_empty());
        let mut reader: Reader = Box::pin(StreamReader::new(response.bytes_stream().map_err(io::Error::other)));
        let (mut is_cut, mut turn) = (false, None);
        if encodings.iter().any(|&encoding| encoding == "br" || encoding == "zstd") {
            let (mut held, most) = (Vec::new(), held_limit + BUFFER_BYTES);
            reader.take(most as u64).read_to_end(&mut held).await.map_err(fault::of_body)?;
            (is_cut, turn) = (held.len() == most, LARGE_WINDOWS.acquire().await.ok());
            reader = Box::pin(Cursor::new(held));
        }
        for encoding in encodings.into_iter().rev() {
            // Compressed input can go on for ever without giving a byte, so each layer's input is capped too.
            let capped = Box::pin(reader.take(2 * (limit + BUFFER_BYTES) as u64));
            reader = decoder(encoding, capped).await?;
        }
        Ok(Self { reader, length, allowance: None, is_cut, _turn: turn })
    }

    pub fn charged_to(self, allowance: Option<Arc<Allowance>>) -> Self {
        Self { allowance, ..self }
    }

    /// Reads until `buffer` holds `wanted` bytes. False if the body ended first.
    pub async fn fill(&mut self, buffer: &mut Vec<u8>, wanted: usize) -> Result<bool, UrlError> {
        while buffer.len() < wanted {
            if self.read_some(buffer, wanted - buffer.len()).await? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Appends what has arrived, up to `max_bytes`. Zero means that the body has ended.
    pub async fn read_some(&mut self, buffer: &mut Vec<u8>, max_bytes: usize) -> Result<usize, UrlError> {
        // Decompression alone never waits, which would keep other URLs and the timer from running.
        tokio::task::consume_budget().await;
        let too_long =
            || UrlError::new(ErrorCode::ResponseTooLarge, "Its compressed form is larger than urlmeta reads.");
        let arrived = self
            .reader
            .fill_buf()
            .await
            .map_err(|error| if self.is_cut { too_long() } else { fault::of_body(error) })?;
        let count = arrived.len().min(max_bytes);
        self.allowance.iter().try_for_each(|allowance| allowance.take_bytes(count))?;
        buffer.extend_from_slice(&arrived[..count]);
        self.reader.consume(count);
        Ok(count)
    }
}

async fn decoder(encoding: &str, mut input: Reader) -> Result<Reader, UrlError> {
    fn buffered(decoder: impl tokio::io::AsyncRead + Send + 'static) -> Reader {
        Box::pin(BufReader::with_capacity(BUFFER_BYTES, decoder))
    }
    let mut start = Vec::new();
    (&mut input).take(2).read_to_end(&mut start).await.map_err(fault::of_body)?;
    if start.is_empty() {
        return Ok(input);
    }
    // "deflate" should have a zlib header, but some servers send the bare stream.
    let has_zlib_header = matches!(start[..], [method, flags] if method & 0x0F == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31));
    let input = Cursor::new(start).chain(input);
    Ok(match encoding {
        "gzip" | "x-gzip" => buffered(GzipDecoder::new(input)),
        "deflate" if has_zlib_header => buffered(ZlibDecoder::new(input)),
        "deflate" => buffered(DeflateDecoder::new(input)),
        "br" => buffered(BrotliDecoder::new(input)),
        "zstd" => {
            let mut decoder = ZstdDecoder::with_params(input, &[DParameter::window_log_max(ZSTD_WINDOW_LOG)]);
            decoder.multiple_members(true);
            buffered(decoder)
        }
        _ => return Err(fault::undecodable()),
    })
}
