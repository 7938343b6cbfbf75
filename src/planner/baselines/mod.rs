//! Simple players, kept as yardsticks.

mod random;

pub use random::random_action;
