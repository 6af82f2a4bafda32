//! Requests an image, and reads no more of it than the rules need.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use url::Url;
use urlmeta_extract::ImageReader;
use urlmeta_fetch::{Accept, Clock, Ending, Failed, FetchError, Limits, Response};
use urlmeta_model::{Probe, Redirect, UrlError};
use urlmeta_rules::ImageCheck;

use super::outcomes::ImageOutcome;
use super::setup::Pipeline;

const LIMITS: Limits = Limits {
    bytes: 10 * 1024 * 1024,
    kept_bytes: 2 * ImageReader::MAX_HEAD_BYTES,
    working_bytes: |_| 0,
    accepts_stall: false,
};

const WHOLE_LIMITS: Limits = Limits { kept_bytes: LIMITS.kept_bytes + ImageReader::MAX_PIXEL_BYTES, ..LIMITS };

impl Pipeline {
    pub async fn image(&self, url: &Url, mut clock: Clock) -> ImageOutcome {
        let mut check =
            ImageCheck { probe: Probe { url: url.to_string(), ..Probe::default() }, ..ImageCheck::default() };
        let used_before = clock.used();
        let response = self.client.follow(url, Accept::Image, &mut clock).await;
        check.time = clock.used().saturating_sub(used_before);
        let read = match response {
            Ok(response) => read(response, self, &mut check, &clock).await,
            Err(failed) => Err(failed),
        };
        match read {
            Ok(()) => ImageOutcome { check, error: None },
            Err(failed) => {
                explain(&failed, &mut check.probe);
                check.failure = Some(failed.error.reason());
                check.hops = hops(&failed.redirects, &failed.url);
                check.obstacle = self.obstacle_to_image(&failed);
                ImageOutcome { check, error: Some(failed.error) }
            }
        }
    }

    /// Reads an image that has already been requested.
    pub async fn read_image(&self, response: Response, clock: &Clock) -> Result<ImageCheck, Box<Failed>> {
        let mut check = ImageCheck::default();
        read(response, self, &mut check, clock).await?;
        Ok(check)
    }
}

/// Where a request was sent on to, on its way to `last`.
fn hops(redirects: &[Redirect], last: &Url) -> Vec<Url> {
    let Some((_, later)) = redirects.split_first() else { return Vec::new() };
    later.iter().filter_map(|hop| hop.url.parse().ok()).chain([last.clone()]).collect()
}

async fn read(
    response: Response,
    pipeline: &Pipeline,
    check: &mut ImageCheck,
    clock: &Clock,
) -> Result<(), Box<Failed>> {
    // Only urlmeta's own request for a verdict looks for a file that ends early.
    let is_read_whole = pipeline.crawler.is_none() && pipeline.options.needs_verdicts();
    check.is_read_whole = is_read_whole;
    check.is_from_folder = response.head.is_from_file;
    let is_a_part = response.head.is_a_part;
    let probe = &mut check.probe;
    probe.status = Some(response.head.status);
    probe.attachment = response.head.is_attachment;
    probe.content_type = response.head.media_type.as_ref().map(|media_type| media_type.name.clone());
    let Response { url, redirects, mut body, .. } = response.successful(clock).await?;
    let length = body.length();
    let sent_length = body.sent_length();
    check.lacks_length = sent_length.is_none() && !check.is_from_folder;
    // Without a length, the weight has to be counted. The end of a file over the limit would never be reached.
    let reads_on = length.map_or(pipeline.weighs_images, |length| is_read_whole && length <= LIMITS.bytes as u64);

    let reader = if is_read_whole { ImageReader::with_pixels() } else { ImageReader::default() };
    let limits = if is_read_whole { WHOLE_LIMITS } else { LIMITS };
    let shared = Arc::new(Mutex::new(reader));
    let for_workers = shared.clone();
    let take = move |bytes: &[u8]| {
        let mut reader = for_workers.lock().unwrap_or_else(PoisonError::into_inner);
        reader.add(bytes);
        let is_done = reader.is_something_else() || reader.has_seen_enough() && !reads_on;
        if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let ending = body.pass_to(limits, clock, take).await;
    check.time += body.waited();

    let mut reader = shared.lock().unwrap_or_else(PoisonError::into_inner);
    check.bytes = length;
    if ending == Ok(Ending::Whole) {
        reader.finish();
        check.bytes = Some(reader.bytes_read());
        check.checksum = Some(reader.checksum());
    }
    probe.at_least_bytes = reader.bytes_read().max(check.bytes.or(sent_length).unwrap_or(0));
    probe.format = reader.format().map(|format| format.as_str().to_owned());
    probe.width = reader.size().map(|(width, _)| width);
    probe.height = reader.size().map(|(_, height)| height);
    check.is_rotated = reader.is_rotated();
    check.blank = reader.blank();
    check.hops = hops(&redirects, &url);
    // Only a look at the file's end was left to do.
    let is_measured = is_read_whole && length.is_some() && reader.size().is_some();
    match ending {
        Ok(Ending::Whole) if is_read_whole && !is_a_part && reader.needs_more() => {
            check.ends_early_at = Some(reader.bytes_read());
        }
        Ok(_) => {}
        Err(FetchError::ConnectionBroken) if is_measured => check.ends_early_at = Some(body.bytes_received()),
        Err(error) if is_measured && error.is_own_limit() => {}
        Err(error) => return Err(Box::new(Failed { error, url, redirects })),
    }
    if probe.format.is_none() {
        let label = probe.content_type.as_deref().unwrap_or("no Content-Type");
        probe.error = Some(format!("What its address gives ({label}) is not a picture in a web format."));
    }
    Ok(())
}

/// Says why the image cannot be loaded, or why its check was not finished.
fn explain(failed: &Failed, probe: &mut Probe) {
    let unchecked = match &failed.error {
        FetchError::Offline => "The image is on another site, and no request is made offline.".to_owned(),
        FetchError::Robots(block) => format!("The image was not requested, because its site's robots.txt {block}."),
        error if error.is_timeout() => "The time ran out before the image was checked. \
            If that happens again, its server is too slow for crawlers too."
            .to_owned(),
        error if error.is_own_limit() => format!("The image was not checked. {error}"),
        FetchError::Refused { status, .. } => {
            probe.error = Some(format!("Its address answers {status}."));
            return;
        }
        _ => {
            probe.error = Some(UrlError::from(failed).message);
            return;
        }
    };
    probe.unchecked = Some(unchecked);
}
