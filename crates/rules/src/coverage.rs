//! The audit's score, which people read as tag coverage.

use urlmeta_model::{FieldAudit, FieldStatus, Importance};

/// The most that a page scores if it asks not to be indexed.
pub const NOINDEX_MAX: u8 = 50;

pub fn weight(importance: Importance) -> u32 {
    match importance {
        Importance::Essential => 3,
        Importance::Recommended => 2,
        Importance::Optional => 1,
    }
}

/// The earned share of the scored fields' weights, 0 to 100.
pub fn score(fields: &[FieldAudit], is_indexable: bool) -> u8 {
    // In halves, so that the arithmetic is exact.
    let mut earned = 0_u32;
    let mut possible = 0;
    for field in fields.iter().filter(|field| field.scored) {
        let weight = weight(field.importance);
        possible += 2 * weight;
        earned += match field.status {
            FieldStatus::Published => 2 * weight,
            FieldStatus::Inferred => weight,
            FieldStatus::Missing => 0,
        };
    }
    let score = ((100 * earned + possible / 2) / possible) as u8;
    if is_indexable { score } else { score.min(NOINDEX_MAX) }
}

/// How a score is coloured wherever people read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    Good,
    Fair,
    Poor,
}

impl Band {
    pub fn for_score(score: u8) -> Self {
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
        assert_eq!([50, 51, 79, 80].map(Band::for_score), [Band::Poor, Band::Fair, Band::Fair, Band::Good]);
    }
}
