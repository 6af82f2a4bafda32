//! The refusals that several steps give.

use urlmeta_model::text::excerpt;

use crate::picture::error::PictureError;

pub(super) const MAX_NESTING: u32 = 64;

pub(super) const TOO_COSTLY: PictureError =
    PictureError::Undrawable("has more shapes, text, layers or filters than urlmeta draws");
pub(super) const LINKS_TO_A_FILE: PictureError = PictureError::Undrawable("links to another file");

pub(super) fn unsupported(feature: &str) -> PictureError {
    PictureError::Unsupported(excerpt(feature, 80))
}
