//! The plan for `twitter:card`.

use super::change::Value;
use super::images::Picture;
use super::planner::Planner;
use crate::platforms::rules::{IMAGE_RATIO, TAG_INVALID, TAG_MISSING};
use crate::platforms::strictest;
use crate::remedy::TagName;

const LARGE_CARD: &str = "summary_large_image";
const SMALL_CARD: &str = "summary";
const CARDS: [&str; 4] = [LARGE_CARD, SMALL_CARD, "player", "app"];

impl<'a> Planner<'a> {
    pub(super) fn twitter_card(&mut self, picture: Picture<'a>) {
        let name = TagName::Meta("twitter:card");
        let size = self.size_of(picture);
        // From this ratio on, the large card's crop hides less than the small one's.
        let is_wide = size.is_none_or(|(width, height)| width >= 300 && height >= 157 && width / 7 >= height / 5);
        let fitting = Value::Sure(if is_wide { LARGE_CARD } else { SMALL_CARD }.to_owned());
        let is_read = self.is_read("twitter:card");
        let Some(old) = self.taken(name) else {
            if is_read {
                self.add(name, fitting, Some(&TAG_MISSING));
            }
            return;
        };
        let card = old.tag.value.as_str();
        // The last one counts, so moving or correcting one of several could settle their conflict the wrong way.
        if self.tags(name).iter().any(|other| !other.tag.value.is_empty() && other.tag.value != card) {
            return;
        }
        let suits_large_card = size.is_some_and(|(width, height)| strictest::suits_large_card(width, height));
        if !CARDS.contains(&card) {
            self.mend(name, old, Some((fitting, &TAG_INVALID)));
        } else if is_read && card == SMALL_CARD && suits_large_card {
            self.mend(name, old, Some((fitting, &IMAGE_RATIO)));
        } else if is_read && card == SMALL_CARD && matches!(picture, Picture::Absent) {
            // The image that is advised is a wide one.
            let cause = self.mended(name, old, None).cause;
            self.changes.push(self.in_place_of(name, &self.tags(name), fitting, cause));
        } else {
            self.mend(name, old, None);
        }
    }
}
