//! The kinds of clue that some names are a byline.

/// A longer line is more than a name and its label.
pub(super) const MAX_SHORT_LINE_BYTES: usize = 80;

/// Why some names are taken for a byline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    /// Each links to an author's page.
    Linked,
    /// Their element is named as an author's.
    Marked,
    /// They follow words such as "Author:" or "Posted by".
    Labelled,
    /// They follow a bare "by".
    LeadIn,
    /// They stand where a byline does, below the headline, and are nothing that the page is about.
    Placed,
    /// Little says what they are, such as one word in an author's element.
    Bare,
}

impl Clue {
    /// Whether neither markup nor a word says that the names are authors'.
    pub fn is_guess(self) -> bool {
        matches!(self, Self::Placed | Self::Bare)
    }
}
