//! What urlmeta's parts share: the request and result types, addresses, URL lists and CSV.
//!
//! Nothing here does I/O, so that the web app can use it too.

#![warn(missing_docs)]

pub mod address;
mod audit;
#[doc(hidden)]
pub mod bot_protection;
pub mod csv;
mod details;
mod error;
mod error_code;
mod error_reason;
mod extras;
mod field;
mod image_format;
mod impact;
mod info;
pub mod list;
mod open_enum;
#[cfg(feature = "openapi")]
mod openapi;
mod pages;
mod platform_choice;
mod request;
mod result;
mod rule_ids;
#[doc(hidden)]
pub mod runners;
#[doc(hidden)]
pub mod site_file;
pub mod text;
mod todo;
pub mod unfurl;
mod verdict;

pub use audit::{Audit, FieldAudit, FieldStatus, ImageInfo, JsonLdSummary, Level, Warning};
pub use details::{
    Details, Element, Image, KeyAttribute, Link, ListedTag, PlatformFacts, Probe, Redirect, Served, WarningDetail,
};
pub use error::{ErrorBody, RequestError, RequestErrorCode, UrlError};
pub use error_code::ErrorCode;
pub use error_reason::ErrorReason;
pub use extras::{Decoder, Extras, Fallback, Reading, Spelling};
pub use field::{Field, Importance, Metadata, Source, Sources};
#[doc(hidden)]
pub use image_format::ImageFormat;
pub use impact::Impact;
pub use info::{Endpoint, Health, Info, InfoLimits};
pub use pages::{PageList, PageSource};
pub use platform_choice::PlatformChoice;
pub use request::{Include, Options, Request};
pub use result::{Answer, Failure, Page, Summary, UrlResult};
pub use rule_ids::{PlatformRule, Rule};
pub use todo::{Gap, OldCard, Todo, TodoItem, Unchecked};
pub use verdict::{Card, Citation, Crawl, Finding, Grade, Verdict, Verdicts};

/// The product token in the user agent of urlmeta's own requests.
pub const PRODUCT: &str = "urlmeta";

/// Declares an enum whose variants have stable names on the wire.
///
/// A name is a `tt`, because utoipa cannot see through a `literal` and would document the Rust name.
macro_rules! wire_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:tt,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            /// Every value, in the documented order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.as_str())
            }
        }
    };
}
use wire_enum;
