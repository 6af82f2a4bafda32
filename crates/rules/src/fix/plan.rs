//! Plans all changes to one page, from its diagnostics.

use super::change::Change;
use super::hints::Hints;
use super::overrides;
use super::planner::Planner;
use crate::analysis::Analysis;

pub struct Fix {
    /// In the order that they are written.
    pub changes: Vec<Change>,
    /// A sentence for each new value that JSON-LD or oEmbed will hide on some platform.
    pub overrides: Vec<String>,
}

impl Fix {
    pub fn plan(analysis: &Analysis, hints: &Hints) -> Self {
        let mut planner = Planner::new(analysis, hints);
        planner.main_texts();
        let card_image = planner.images();
        planner.own_addresses();
        planner.twitter_card(card_image);
        planner.other_texts();
        planner.other_tags_that_rules_set();
        let overrides = overrides::find(&planner.changes, analysis);
        Self { changes: planner.changes, overrides }
    }
}
