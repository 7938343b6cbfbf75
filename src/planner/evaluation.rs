//! How good a position is.

use std::sync::LazyLock;

use strum::{EnumCount, IntoEnumIterator};

use super::features::{Feature, Features, features};
use crate::rules::{Outcome, Side, State};

/// The log of the odds of winning.
pub type Score = f32;

/// The score of a game that is won. No evaluation comes near it.
pub const WON: Score = 100.0;

/// Scores a position at the start of a turn, as a weighted sum of each side's features.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    weights: Features,
}

impl Evaluation {
    /// The weights that ship.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Evaluation> = LazyLock::new(|| {
            let mut weights = [0.0; Feature::COUNT];
            Feature::iter().for_each(|feature| weights[feature as usize] = weight(feature));
            Evaluation { weights }
        });
        &SHIPPED
    }

    /// The score for `side`.
    pub fn score(&self, state: &State, side: Side) -> Score {
        match state.outcome() {
            Some(Outcome::Won(winner)) if winner == side => WON,
            // A tie wins nothing either.
            Some(_) => -WON,
            None => self.worth(state, side) - self.worth(state, !side),
        }
    }

    fn worth(&self, state: &State, side: Side) -> Score {
        features(state, side)
            .iter()
            .zip(&self.weights)
            .map(|(feature, weight)| feature * weight)
            .sum()
    }
}

fn weight(feature: Feature) -> f32 {
    match feature {
        Feature::Life => 0.75,
        Feature::Minions | Feature::Engines | Feature::Afterlives | Feature::Reserves => 0.12,
        Feature::Attack | Feature::Bodies | Feature::ShieldedAttack | Feature::Perks => 0.08,
        Feature::Health => 0.05,
        Feature::TauntHealth => 0.02,
        Feature::FrozenAttack | Feature::Fatigue => -0.05,
        Feature::Weapon => 0.1,
        Feature::Hand => 0.8,
        Feature::Secrets | Feature::Crystals => 0.4,
        Feature::Overload => -0.08,
        Feature::Threat => 0.5,
    }
}

/// The chance of winning that a score stands for.
pub fn win_chance(score: Score) -> f64 {
    1.0 / (1.0 + f64::from(-score).exp())
}

/// The score of a gamble between equally likely results.
pub fn expectation(scores: &[Score]) -> Score {
    // Summed apart, the chances keep their precision near 0 and 1.
    let wins: f64 = scores.iter().map(|&score| win_chance(score)).sum();
    let losses: f64 = scores.iter().map(|&score| win_chance(-score)).sum();
    (wins / losses).ln() as Score
}
