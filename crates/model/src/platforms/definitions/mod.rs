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

use super::rules::Length::*;
use super::rules::Limit::*;
use super::rules::Look::*;
use super::rules::Text::*;
use super::rules::*;
use crate::Card;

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
