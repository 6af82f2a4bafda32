//! The words that every definition is written in.

pub(super) use urlmeta_model::ImageFormat::{Avif, Gif, Ico, Jpeg, Png, Svg, WebP};
pub(super) use urlmeta_model::{Card, Decoder};

pub(super) use crate::platforms::limits::ImageLimit::*;
pub(super) use crate::platforms::limits::Length::*;
pub(super) use crate::platforms::limits::PageLimit::*;
pub(super) use crate::platforms::limits::Text::*;
pub(super) use crate::platforms::limits::*;
pub(super) use crate::platforms::reference::*;
pub(super) use crate::platforms::spec::KeyIn::*;
pub(super) use crate::platforms::spec::Lookup::*;
pub(super) use crate::platforms::spec::Pick::*;
pub(super) use crate::platforms::spec::*;

pub(super) const OPEN_GRAPH_VIDEO: &[&str] = &["og:video", "og:video:url", "og:video:secure_url"];
pub(super) const ANY_PLAYER: &[&str] =
    &["og:video", "og:video:url", "og:video:secure_url", "twitter:player", "twitter:player:stream"];
/// Tests of what the closed platforms do with video tags.
pub(super) const VIDEO_TESTS: Reference =
    reported("https://github.com/twidtwid/checkmyog/blob/1b890d3dd586fd64c11fba5fb463e8d2dede210b/public/support.json");
