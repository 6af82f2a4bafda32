//! One definition for each platform. To add one, write its file and list it here.

mod bluesky;
mod discord;
mod discourse;
mod facebook;
mod google;
mod imessage;
mod lemmy;
mod linkedin;
mod mastodon;
mod matrix;
mod mattermost;
mod misskey;
mod signal;
mod slack;
mod telegram;
mod whatsapp;
mod x;

use urlmeta_model::ImageFormat::{Avif, Gif, Ico, Jpeg, Png, Svg, WebP};
use urlmeta_model::{Card, Decoder};

use super::limits::ImageLimit::*;
use super::limits::Length::*;
use super::limits::PageLimit::*;
use super::limits::Text::*;
use super::limits::*;
use super::spec::KeyIn::*;
use super::spec::Lookup::*;
use super::spec::Pick::*;
use super::spec::*;

const OPEN_GRAPH_VIDEO: &[&str] = &["og:video", "og:video:url", "og:video:secure_url"];
const ANY_PLAYER: &[&str] =
    &["og:video", "og:video:url", "og:video:secure_url", "twitter:player", "twitter:player:stream"];
/// Tests of what the closed platforms do with video tags.
const VIDEO_TESTS: Reference =
    reported("https://github.com/twidtwid/checkmyog/blob/1b890d3dd586fd64c11fba5fb463e8d2dede210b/public/support.json");

/// Those that are judged where none is chosen. Adding to them would change answers, CSV columns and gates.
pub const DEFAULT: &[&Platform] = ALL.split_at(11).0;

/// In the order that they are shown.
pub const ALL: &[&Platform] = &[
    &facebook::PLATFORM,
    &x::PLATFORM,
    &linkedin::PLATFORM,
    &slack::PLATFORM,
    &discord::PLATFORM,
    &whatsapp::PLATFORM,
    &imessage::PLATFORM,
    &telegram::PLATFORM,
    &mastodon::PLATFORM,
    &bluesky::PLATFORM,
    &google::PLATFORM,
    &signal::PLATFORM,
    &matrix::PLATFORM,
    &mattermost::PLATFORM,
    &discourse::PLATFORM,
    &misskey::PLATFORM,
    &lemmy::PLATFORM,
];
