//! Why a request gave nothing to read.

use std::time::Duration;

use urlmeta_model::{ErrorCode, UrlError};

#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Failed(UrlError),
    /// An answer that is not 2xx.
    Refused {
        error: UrlError,
        is_challenge: bool,
        retry_after: Option<Duration>,
    },
    Robots(Closure),
    OutOfTime,
    Offline,
}

/// How robots.txt closes an address. As text, it completes the sentence "robots.txt …".
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Closure {
    #[error("has the rule \"{0}\"")]
    Rule(String),
    #[error("answers {0}, which crawlers take as a refusal of everything")]
    Status(u16),
    #[error("cannot be read, which crawlers take as a refusal of everything. {}", .0.trim_end_matches('.'))]
    Unreadable(String),
}

impl Halt {
    pub fn status(&self) -> Option<u16> {
        match self {
            Self::Refused { error, .. } => error.status,
            _ => None,
        }
    }

    pub(super) fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Refused { retry_after, .. } => *retry_after,
            _ => None,
        }
    }

    /// `timeout` is the time that the request had.
    pub fn into_error(self, timeout: Duration) -> UrlError {
        match self {
            Self::Failed(error) | Self::Refused { error, .. } => error,
            Self::Robots(reason) => UrlError::new(ErrorCode::BlockedHost, format!("The site's robots.txt {reason}.")),
            Self::Offline => UrlError::new(ErrorCode::BlockedHost, "No request is made offline."),
            Self::OutOfTime => {
                let seconds = timeout.as_secs_f64();
                let message = format!(
                    "The page did not finish loading within {seconds} s. The site may be slow or down; try again later."
                );
                UrlError::new(ErrorCode::Timeout, message)
            }
        }
    }
}

impl From<UrlError> for Halt {
    fn from(error: UrlError) -> Self {
        Self::Failed(error)
    }
}
