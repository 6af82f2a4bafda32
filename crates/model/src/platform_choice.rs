//! The names that choose platforms.

use serde::{Deserialize, Deserializer};

use crate::wire_enum;

wire_enum! {
    /// A platform to judge for, or a group of them.
    #[non_exhaustive]
    PlatformChoice {
        /// Facebook.
        Facebook = "facebook",
        /// X.
        X = "x",
        /// LinkedIn.
        Linkedin = "linkedin",
        /// Slack.
        Slack = "slack",
        /// Discord.
        Discord = "discord",
        /// WhatsApp.
        Whatsapp = "whatsapp",
        /// iMessage.
        Imessage = "imessage",
        /// Telegram.
        Telegram = "telegram",
        /// Mastodon.
        Mastodon = "mastodon",
        /// Bluesky.
        Bluesky = "bluesky",
        /// Google's search results.
        Google = "google",
        /// Signal.
        Signal = "signal",
        /// Matrix, with a Synapse server.
        Matrix = "matrix",
        /// Mattermost.
        Mattermost = "mattermost",
        /// Discourse.
        Discourse = "discourse",
        /// Misskey.
        Misskey = "misskey",
        /// Lemmy.
        Lemmy = "lemmy",
        /// The eleven from Facebook to Google, which are judged where none is chosen.
        Default = "default",
        /// Every platform that this release knows.
        All = "all",
    }
}

/// One choice, or a list of them.
#[derive(Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub(crate) enum PlatformChoices {
    One(PlatformChoice),
    Several(Vec<PlatformChoice>),
}

impl PlatformChoice {
    /// The choice with this name in JSON.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.as_str() == name)
    }
}

pub(crate) fn one_or_several<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PlatformChoice>, D::Error> {
    Ok(match PlatformChoices::deserialize(deserializer)? {
        PlatformChoices::One(choice) => vec![choice],
        PlatformChoices::Several(choices) => choices,
    })
}
