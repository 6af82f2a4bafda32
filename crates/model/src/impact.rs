//! How much a fault matters.

use crate::open_enum::open_enum;

open_enum! {
    /// What a fault does to the preview, worst first. Later releases may add values.
    Impact {
        /// A card or its picture is lost or wrong.
        Broken = "broken",
        /// It shows, but poorly, or is at risk.
        Flawed = "flawed",
        /// Text is cut, or urlmeta did not check something.
        Cosmetic = "cosmetic",
    }
}
