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
mod prelude;
mod signal;
mod slack;
mod telegram;
mod whatsapp;
mod x;

use super::spec::Platform;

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
