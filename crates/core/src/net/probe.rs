//! What requesting an image showed.

use urlmeta_model::{ErrorCode, ImageInfo, UrlError};

use super::Halt;

#[derive(Clone, Default)]
pub(crate) struct Probe {
    pub info: ImageInfo,
    pub format: Option<&'static str>,
    /// The weight, or as much of it as was seen.
    pub at_least_bytes: u64,
    pub is_attachment: bool,
    pub fault: Option<ProbeFault>,
}

#[derive(Clone)]
pub(crate) enum ProbeFault {
    Halted(Halt),
    NotAnImage,
}

impl Probe {
    /// Why the image cannot be loaded.
    pub fn error(&self) -> Option<String> {
        match self.fault.as_ref().filter(|_| self.unchecked().is_none())? {
            ProbeFault::Halted(Halt::Failed(error)) => Some(error.message.clone()),
            ProbeFault::Halted(halt) => {
                Some(format!("Its address answers {}. Check that the file exists and is public.", halt.status()?))
            }
            ProbeFault::NotAnImage => {
                let label = self.info.content_type.as_deref().unwrap_or("no Content-Type");
                Some(format!(
                    "What its address gives ({label}) is not a picture in a web format. Point the tag at a PNG or JPEG file."
                ))
            }
        }
    }

    /// Why the check was not finished.
    pub fn unchecked(&self) -> Option<String> {
        let Some(ProbeFault::Halted(halt)) = &self.fault else { return None };
        match halt {
            Halt::Failed(UrlError { code: ErrorCode::Timeout | ErrorCode::ResponseTooLarge, message, .. }) => Some(format!("The image was not checked. {message}")),
 Halt::OutOfTime => Some(
                "The time ran out before the image was checked. If that happens again, its server is too slow for crawlers too."
                    .into(),
            ),
            Halt::Offline => Some("The image is on another site, and no request is made offline.".into()),
            Halt::Robots(reason) => Some(format!("The image was not requested, because its site's robots.txt {reason}.")),
            _ => None,
        }
    }

    pub fn shown(&self, url: &str) -> urlmeta_model::Probe {
        urlmeta_model::Probe {
            url: url.to_owned(),
            status: self.info.status,
            content_type: self.info.content_type.clone(),
            format: self.format.map(str::to_owned),
            width: self.info.width,
            height: self.info.height,
            at_least_bytes: self.at_least_bytes,
            attachment: self.is_attachment,
            error: self.error(),
            unchecked: self.unchecked(),
        }
    }
}
