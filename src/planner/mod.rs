//! Search, evaluation, mulligan and choices; the baseline players and the Innkeeper model.
//!
//! [`plan`] looks for lethal, searches the whole turn, and judges the best lines by playing the
//! enemy's reply to each. Effort is counted in nodes and chance comes from a seed, so a plan can
//! be reproduced. Every player here sees the game only through a [`View`](crate::rules::View).

pub mod baselines;
mod beam;
mod choice;
mod effort;
mod evaluation;
mod features;
mod innkeeper;
mod judge;
mod moves;
mod plan;
mod reason;
mod strategy;

pub use choice::{choose, mulligan};
pub use evaluation::Evaluation;
pub use innkeeper::Innkeeper;
pub use plan::{Plan, Search, Step, plan};
pub use strategy::{Planner, Strategy, play_game};

#[cfg(test)]
mod tests;
