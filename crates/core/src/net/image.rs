//! Requests the preview image and reads no more of it than its size and weight need.

use http::header::{ACCEPT, ACCEPT_ENCODING, CONTENT_TYPE};
use imagesize::{Compression, ImageType};
use tokio::sync::Mutex;
use url::Url;

use super::visit::{Reply, header_text, is_attachment, media_type};
use super::{Halt, Probe, ProbeFault, Visit, refusal, svg};

const MAX_IMAGE_BYTES: usize = 10 * 1024 * 1024;
/// The most that is held in memory. A JPEG's leading metadata is dropped as it passes, and so does not count.
const MAX_HEAD_BYTES: usize = 256 * 1024;
/// Of an image that comes as Brotli or zstd, though none was asked for.
const MAX_HELD_BYTES: usize = 1024 * 1024;
const STEP_BYTES: usize = 64 * 1024;

/// What the bytes so far show.
#[derive(PartialEq)]
enum Finding {
    Nothing,
    Unsized,
    Sized(u32, u32),
}

impl Visit<'_> {
    /// Keeps what it has learned if the time runs out.
    pub async fn image(&self, url: &Url) -> Probe {
        let learned = Mutex::new(Probe::default());
        let attempt = || async { self.read_image(url.clone(), &mut *learned.lock().await).await };
        let fault = self.patiently(url, attempt).await.unwrap_or_else(|halt| Some(ProbeFault::Halted(halt)));
        Probe { fault, ..learned.into_inner() }
    }

    async fn read_image(&self, url: Url, probe: &mut Probe) -> Result<Option<ProbeFault>, Halt> {
        // Naming newer formats would get them from CDNs that send crawlers the original.
        let accept = [(ACCEPT, "image/*,*/*;q=0.8"), (ACCEPT_ENCODING, "identity")];
        let Reply { response, slot: _slot, .. } = self.get(url, &accept).await?;
        probe.info.status = Some(response.status().as_u16());
        probe.is_attachment = is_attachment(response.headers());
        probe.info.content_type =
            Some(media_type(&header_text(response.headers(), CONTENT_TYPE))).filter(|name| !name.is_empty());

        let mut body = self.body(refusal::unless_success(response).await?, MAX_IMAGE_BYTES, MAX_HELD_BYTES).await?;
        (probe.info.bytes, probe.at_least_bytes) = (body.length, body.length.unwrap_or(0));

        let (mut head, mut finding, mut total, mut examined_at) = (Vec::new(), Finding::Nothing, 0, 0);
        loop {
            let count = body.read_some(&mut head, STEP_BYTES).await?;
            total += count;
            probe.at_least_bytes = probe.at_least_bytes.max(total as u64);
            // Looking again only after some growth keeps a byte-by-byte sender from costing quadratic time.
            if !matches!(finding, Finding::Sized(..))
                && head.len() <= MAX_HEAD_BYTES
                && (count == 0 || total - examined_at > head.len() / 8)
            {
                drop_jpeg_metadata(&mut head);
                (finding, examined_at) = (examine(&head), total);
                probe.format = (finding != Finding::Nothing).then(|| format(&head));
            }
            if let Finding::Sized(width, height) = finding {
                (probe.info.width, probe.info.height) = (Some(width), Some(height));
            }
            if count == 0 {
                probe.info.bytes = Some(total as u64);
            }
            if finding == Finding::Nothing && (count == 0 || total >= svg::HEAD_BYTES) {
                return Ok(Some(ProbeFault::NotAnImage));
            }
            let has_seen_enough = matches!(finding, Finding::Sized(..)) || head.len() > MAX_HEAD_BYTES;
            if has_seen_enough && probe.info.bytes.is_some() || count == 0 || total > MAX_IMAGE_BYTES {
                return Ok(None);
            }
            head.truncate(MAX_HEAD_BYTES + 1);
        }
    }
}

fn examine(head: &[u8]) -> Finding {
    let size = match imagesize::image_type(head) {
        // Any MP4 video has the same container.
        Ok(ImageType::Heif(Compression::Unknown)) if imagesize::blob_size(head).is_err() => return Finding::Nothing,
        Ok(_) => imagesize::blob_size(head)
            .ok()
            .and_then(|size| u32::try_from(size.width).ok().zip(u32::try_from(size.height).ok())),
        // With its metadata dropped, a JPEG can be too short to tell.
        Err(_) if head.starts_with(&[0xFF, 0xD8]) => None,
        Err(_) => match svg::size(head) {
            Some(size) => size,
            None => return Finding::Nothing,
        },
    };
    size.filter(|&(width, height)| width > 0 && height > 0)
        .map_or(Finding::Unsized, |(width, height)| Finding::Sized(width, height))
}

/// The format of bytes that are known to be an image.
fn format(head: &[u8]) -> &'static str {
    match imagesize::image_type(head) {
        _ if head.starts_with(&[0xFF, 0xD8]) => "JPEG",
        Ok(ImageType::Png) => "PNG",
        Ok(ImageType::Gif) => "GIF",
        Ok(ImageType::Webp) => "WebP",
        Ok(ImageType::Heif(Compression::Av1)) => "AVIF",
        Ok(ImageType::Heif(_)) => "HEIF",
        Ok(ImageType::Bmp) => "BMP",
        Ok(_) => "ICO",
        Err(_) => "SVG",
    }
}

/// Removes whole APPn and comment segments, in which editors store megabytes ahead of the size.
fn drop_jpeg_metadata(head: &mut Vec<u8>) {
    if !head.starts_with(&[0xFF, 0xD8]) {
        return;
    }
    let mut end = 2;
    while let [0xFF, 0xE0..=0xEF | 0xFE, high, low, ..] = head[end..] {
        match end + 2 + usize::from(u16::from_be_bytes([high, low])) {
            next if next <= head.len() => end = next,
            _ => break,
        }
    }
    head.drain(2..end);
}
