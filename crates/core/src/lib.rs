//! What a link looks like when it is shared, why, and how to fix it.
//!
//! [`Inspector`] fetches pages safely, and [`inspect_html`] reads one that is at hand. Both give a [`Page`].
//! [`Inspector::unfurl`] gives the best card for any link.
//!
//! ```
//! use urlmeta_core::{Options, Url, inspect_html};
//!
//! let url = Url::parse("https://example.com/tides")?;
//! let page = inspect_html(b"<meta property=og:title content='Tide table'>", &url, &Options::default());
//! assert_eq!(page.metadata.title, "Tide table");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod batch;
mod crawlers;
mod inspector;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
pub mod model;
mod pipeline;
#[doc(hidden)]
pub mod survey;
mod unfurl;

#[doc(hidden)]
pub use batch::StandIn;
pub use batch::Target;
#[doc(no_inline)]
pub use futures_util::StreamExt;
#[doc(no_inline)]
pub use http::{HeaderMap, HeaderName, HeaderValue};
pub use inspector::{Inspector, inspect_html};
pub use unfurl::UnfurlOptions;
#[doc(hidden)]
pub use unfurl::{Durability, Unfurled};
#[doc(no_inline)]
pub use url::{Host, Url};
#[doc(inline)]
pub use urlmeta_fetch::{Config, SetupError};
#[doc(no_inline)]
pub use urlmeta_model::{Include, Options, Page, UrlError, UrlResult};
