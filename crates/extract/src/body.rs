//! Tells which parts of a page's body belong to its article.

use std::ops::Range;

use crate::layout::ArticleLayout;
use crate::scan::{BodyPart, Kinds, Parts};

/// A box of buttons or an advertisement has no more text than this.
const MAX_BOX_BYTES: usize = 600;

pub(crate) struct ArticleBody<'a> {
    pub layout: ArticleLayout<'a>,
    pub parts: &'a Parts,
    /// Of each part: its own kinds and those of the parts around it.
    kinds: Vec<Kinds>,
}

impl<'a> ArticleBody<'a> {
    pub fn new(layout: ArticleLayout<'a>, parts: &'a Parts) -> Self {
        let headline = layout.headline();
        let text_bytes = layout.outline.text.len();
        let mut holds_content = vec![false; parts.all.len()];
        for (index, part) in parts.all.iter().enumerate().rev() {
            if let Some(parent) = part.parent {
                holds_content[parent as usize] |= holds_content[index] || part.kinds.contains(Kinds::CONTENT);
            }
        }

        let mut kinds: Vec<Kinds> = Vec::with_capacity(parts.all.len());
        for (part, holds_content) in parts.all.iter().zip(holds_content) {
            let around = part.parent.map_or(Kinds::empty(), |parent| kinds[parent as usize]);
            let holds_headline = headline.as_ref().is_some_and(|headline| holds(&part.range, headline));
            let is_most_of_page = part.range.len() * 2 > text_bytes;
            let mut own = part.kinds;
            if own.contains(Kinds::BOX) && part.range.len() <= MAX_BOX_BYTES {
                own |= Kinds::FURNITURE;
            }
            // A wrapper such as `class="has-sidebar"` holds the article itself.
            let is_wrapper = holds_headline && (is_most_of_page || !own.contains(Kinds::HEADER))
                || is_most_of_page && (holds_content || headline.is_none());
            if is_wrapper {
                own -= Kinds::FURNITURE | Kinds::HEADER;
            }
            if is_most_of_page && holds_content {
                own -= Kinds::LABEL;
            }
            // One that has no text may just as well stand before the article.
            let is_inside = |article: Range<usize>| holds(&article, &part.range) && part.range.end > article.start;
            let is_in_article = layout.article().is_some_and(is_inside);
            if is_in_article || around.intersects(Kinds::ARTICLE | Kinds::CONTENT) {
                own -= Kinds::HEADER;
            }
            kinds.push(own | around);
        }
        Self { layout, parts, kinds }
    }

    /// The kinds of a part and of those around it.
    pub fn kinds_in(&self, part: Option<u32>) -> Kinds {
        part.map_or(Kinds::empty(), |part| self.kinds[part as usize])
    }

    /// The innermost part that holds all of `range`.
    pub fn part_around(&self, range: &Range<usize>) -> Option<u32> {
        let last_started = self.parts.all.partition_point(|part| part.range.start <= range.start).checked_sub(1)?;
        self.outwards(Some(last_started as u32)).find(|(_, part)| holds(&part.range, range)).map(|(index, _)| index)
    }

    /// A part, and then the nearest of those around it.
    pub fn outwards(&self, part: Option<u32>) -> impl Iterator<Item = (u32, &'a BodyPart)> {
        const MAX_DEPTH: usize = 32;
        let all = &self.parts.all;
        let indices = std::iter::successors(part, |&index| all[index as usize].parent);
        indices.take(MAX_DEPTH).map(|index| (index, &all[index as usize]))
    }

    /// How many bytes of `range` are the text of links that start in it.
    pub fn linked_bytes(&self, range: &Range<usize>) -> usize {
        let first = self.parts.all.partition_point(|part| part.range.start < range.start);
        let inside = self.parts.all[first..].iter().take_while(|part| part.range.start < range.end);
        inside.filter(|part| part.kinds.contains(Kinds::LINK)).map(|part| part.range.len()).sum()
    }
}

pub(crate) fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
