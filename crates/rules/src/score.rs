//! The audit's score.

/// The most that a page scores if it asks not to be indexed.
pub const NOINDEX_MAX: u8 = 50;

/// How a score is coloured wherever people read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    Good,
    Fair,
    Poor,
}

impl Band {
    pub fn of(score: u8) -> Self {
        match score {
            0..=NOINDEX_MAX => Self::Poor,
            80.. => Self::Good,
            _ => Self::Fair,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Band;

    #[test]
    fn bands_change_after_50_and_at_80() {
        assert_eq!([50, 51, 79, 80].map(Band::of), [Band::Poor, Band::Fair, Band::Fair, Band::Good]);
    }
}
