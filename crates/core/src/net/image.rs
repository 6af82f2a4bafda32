//! Requests the preview image and reads no more of it than its size and weight need.

use http::header::{ACCEPT, ACCEPT_ENCODING, CONTENT_TYPE};
use tokio::sync::Mutex;
use url::Url;
use urlmeta_extract::ImageReader;

use super::visit::{Reply, header_text, is_attachment, media_type};
use super::{Halt, Probe, ProbeFault, Visit, refusal};

const MAX_IMAGE_BYTES: usize = 10 * 1024 * 1024;
/// Of an image that comes as Brotli or zstd, though none was asked for.
const MAX_HELD_BYTES: usize = 1024 * 1024;
const STEP_BYTES: usize = 64 * 1024;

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

        let mut reader = ImageReader::default();
        loop {
            let mut chunk = Vec::new();
            let has_ended = body.read_some(&mut chunk, STEP_BYTES).await? == 0;
            reader.add(&chunk);
            if has_ended {
                reader.finish();
                probe.info.bytes = Some(reader.bytes_read());
            }
            probe.at_least_bytes = probe.at_least_bytes.max(reader.bytes_read());
            probe.format = reader.format().map(|format| format.as_str());
            probe.info.width = reader.size().map(|size| size.0);
            probe.info.height = reader.size().map(|size| size.1);
            if reader.is_something_else() || has_ended && reader.format().is_none() {
                return Ok(Some(ProbeFault::NotAnImage));
            }
            let is_known = reader.has_seen_enough() && probe.info.bytes.is_some();
            if is_known || has_ended || reader.bytes_read() > MAX_IMAGE_BYTES as u64 {
                return Ok(None);
            }
        }
    }
}
