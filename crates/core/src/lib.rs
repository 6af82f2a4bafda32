//! urlmeta's engine. A page flows one way: vet, fetch, decode, scan, resolve fields, audit, judge.
//!
//! ```
//! use futures_util::StreamExt;
//! use urlmeta_core::{Config, Inspector, Target};
//! use urlmeta_model::{ErrorCode, Options, UrlResult};
//!
//! # #[tokio::main] async fn main() -> Result<(), urlmeta_core::SetupError> {
//! let inspector = Inspector::new(Config::default())?;
//! let targets = [Target::Url("ftp://example.com/notes".into())];
//! let results: Vec<UrlResult> = inspector.inspect(targets, Options::default(), None).collect().await;
//! assert!(matches!(&results[0], UrlResult::Failure(failure) if failure.error.code == ErrorCode::UnsupportedProtocol));
//! # Ok(()) }
//! ```

mod batch;
mod config;
mod crawlers;
mod examine;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod net;
mod robots_txt;
#[doc(hidden)]
pub mod survey;

pub use batch::{Inspector, Target};
pub use config::{Config, SetupError};
