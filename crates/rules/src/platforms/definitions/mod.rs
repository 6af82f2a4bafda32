//! One definition for each platform. To add one, write its file and list it here.

mod bluesky;
mod discord;
mod facebook;
mod google;
mod imessage;
mod linkedin;
mod mastodon;
mod slack;
mod telegram;
mod whatsapp;
mod x;

use urlmeta_model::Card;
use urlmeta_model::ImageFormat::{Avif, Gif, Jpeg, Png, Svg, WebP};

use super::limits::ImageLimit::*;
use super::limits::Length::*;
use super::limits::PageLimit::*;
use super::limits::Text::*;
use super::limits::*;
use super::spec::Lookup::*;
use super::spec::*;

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
];
