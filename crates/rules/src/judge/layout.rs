//! Picks a card's layout from the page's tags and the picture's size.

use serde_json::Value;
use urlmeta_model::Card;

use super::gallery;
use super::reading::{Part, Reader};
use crate::platforms::spec::{KeyIn, Layout, Pick};

const VIDEO_KEYS: [&str; 4] = ["og:video", "og:video:url", "og:video:secure_url", "twitter:player:stream"];
const VIDEO_TYPE_KEYS: [&str; 2] = ["og:video:type", "twitter:player:stream:content_type"];
const VIDEO_TYPES: [&str; 3] = ["video/mp4", "video/webm", "video/quicktime"];

/// The layout that a card gets if it keeps its picture.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub card: Card,
    pub is_player: bool,
    pub shows_title: bool,
    pub shows_description: bool,
    /// Whether there is a card even without any text.
    pub stands_alone: bool,
}

impl Shape {
    fn new(card: Card) -> Self {
        Self { card, is_player: false, shows_title: true, shows_description: true, stands_alone: false }
    }

    fn large_if(is_large: bool) -> Self {
        Self::new(if is_large { Card::Large } else { Card::Small })
    }
}

/// A picture of unknown `size` is taken to be large enough.
pub(super) fn shape(reader: Reader<'_, '_>, has_image: bool, size: Option<(u32, u32)>) -> Shape {
    let twitter_card = || reader.metas("twitter:card").next_back().map(|tag| tag.value.as_str());
    let (layout, _) = reader.platform.layout;
    match layout {
        Layout::Always(card) => Shape::new(card),
        Layout::LargeFrom { width: min_width, height: min_height } => {
            Shape::large_if(size.is_none_or(|(width, height)| width >= min_width && height >= min_height))
        }
        Layout::LargeIfWide => wide_or_player(reader, size),
        Layout::LargeUnlessArticle => {
            Shape::large_if(reader.metas("og:type").next().is_none_or(|tag| tag.value != "article"))
        }
        Layout::ByTwitterCardOrPlayer if twitter_card() == Some("player") => {
            Shape { is_player: true, ..Shape::new(Card::Small) }
        }
        Layout::ByTwitterCard | Layout::ByTwitterCardOrPlayer => {
            Shape::large_if(twitter_card() == Some("summary_large_image"))
        }
        Layout::ByLastLayoutTag => by_last_layout_tag(reader, has_image),
        Layout::ByFirstTwitterCard => {
            let first = |key_in| reader.exact(key_in, Pick::First, "twitter:card");
            let card = first(KeyIn::Name).or_else(|| first(KeyIn::Property));
            Shape::large_if(card.is_some_and(|card| card.written == "summary_large_image"))
        }
        Layout::LargeUnlessSquare { least_side } => {
            let is_icon = reader.find(Part::Image).is_some_and(|image| !image.is_declared());
            Shape::large_if(size.map_or(!is_icon, |(width, height)| {
                width.min(height) >= least_side && 20 * u64::from(width.abs_diff(height)) >= u64::from(height)
            }))
        }
        Layout::LargeFromFourToThree { least_width } => {
            let size = gallery::chosen(reader).and_then(|image| image.size(reader));
            Shape::large_if(
                size.is_none_or(|(width, height)| {
                    width >= least_width && 3 * u64::from(width) >= 4 * u64::from(height)
                }),
            )
        }
        Layout::SmallUnlessMedia => small_unless_media(reader, has_image),
    }
}

fn small_unless_media(reader: Reader<'_, '_>, has_image: bool) -> Shape {
    let first = |key| reader.metas(key).next().map(|tag| tag.value.as_str());
    let kind = first("og:type").or_else(|| reader.oembed()?["type"].as_str()).unwrap_or_default();
    let media = Shape { shows_title: false, shows_description: false, stands_alone: true, ..Shape::new(Card::Large) };
    let is_video = kind.starts_with("video.") || kind.starts_with("video/");
    let has_file = VIDEO_KEYS.iter().any(|key| key.starts_with("og:") && reader.has_meta(key));
    if is_video && has_file && first("og:video:type") == Some("video/mp4") {
        return Shape { is_player: true, ..media };
    }
    let is_picture = (kind.contains("photo") || kind.contains("image")) && !kind.contains("photostream");
    if is_picture && has_image { media } else { Shape::new(Card::Small) }
}

fn wide_or_player(reader: Reader<'_, '_>, size: Option<(u32, u32)>) -> Shape {
    let player = Shape { is_player: true, stands_alone: true, ..Shape::new(Card::Large) };
    let measured = Shape::large_if(size.is_none_or(|(width, height)| width > height));
    let Some(document) = reader.oembed() else {
        return if reader.has_address_in("twitter:player") { player } else { measured };
    };
    // A card from oEmbed is kept whatever it lacks, and a photo's size is taken on trust.
    let shape = match document["type"].as_str() {
        Some("video") => player,
        Some("photo") => Shape::large_if(pixels(&document["width"]) > pixels(&document["height"])),
        _ => measured,
    };
    Shape { stands_alone: true, ..shape }
}

fn pixels(member: &Value) -> u64 {
    member.as_u64().or_else(|| member.as_str()?.parse().ok()).unwrap_or(0)
}

/// What a layout tag asks for.
#[derive(Clone, Copy)]
enum Wish {
    Thumbnail,
    Large,
    PictureAlone,
    Player,
}

fn by_last_layout_tag(reader: Reader<'_, '_>, has_image: bool) -> Shape {
    let by_type = reader.metas("og:type").filter_map(|tag| Some((tag.offset, wish_of_type(&tag.value)?)));
    let by_card = reader.metas("twitter:card").filter_map(|tag| Some((tag.offset, wish_of_card(&tag.value)?)));
    let last = by_type.chain(by_card).max_by_key(|(offset, _)| *offset).map(|(_, wish)| wish);
    let wish = last.or_else(|| wish_of_oembed(reader.oembed()?["type"].as_str()?));

    let media = Shape { shows_description: false, stands_alone: true, ..Shape::new(Card::Large) };
    match wish {
        Some(Wish::Thumbnail) => Shape::new(Card::Small),
        Some(Wish::Large) => Shape::new(Card::Large),
        Some(Wish::PictureAlone) if has_image => Shape { shows_title: false, ..media },
        Some(Wish::Player) if has_image && has_video_file(reader) => Shape { is_player: true, ..media },
        _ => Shape::large_if(reader.metas("og:image").count() > 1),
    }
}

fn wish_of_type(og_type: &str) -> Option<Wish> {
    match og_type {
        "rich" => Some(Wish::Thumbnail),
        "instapp:photo" => Some(Wish::PictureAlone),
        _ if og_type == "video" || og_type.starts_with("video.") => Some(Wish::Player),
        _ => None,
    }
}

fn wish_of_card(twitter_card: &str) -> Option<Wish> {
    match twitter_card {
        "summary_large_image" => Some(Wish::Large),
        "photo" => Some(Wish::PictureAlone),
        "player" => Some(Wish::Player),
        _ => None,
    }
}

fn wish_of_oembed(oembed_type: &str) -> Option<Wish> {
    match oembed_type {
        "rich" => Some(Wish::Thumbnail),
        "photo" => Some(Wish::PictureAlone),
        "video" => Some(Wish::Player),
        _ => None,
    }
}

/// The video is not requested, so it is taken to be a file unless the page gives it another type.
fn has_video_file(reader: Reader<'_, '_>) -> bool {
    let declared_type = VIDEO_TYPE_KEYS.iter().find_map(|key| reader.metas(key).next());
    VIDEO_KEYS.iter().any(|key| reader.has_address_in(key))
        && declared_type.is_none_or(|tag| VIDEO_TYPES.iter().any(|known| tag.value.starts_with(known)))
}
