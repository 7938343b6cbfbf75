//! Games as text; `docs/notation.md` is the manual.
//!
//! HSC is a position: [`read_position`] and [`write_position`].

mod clause;
mod error;
mod key;
mod position;
#[cfg(test)]
mod tests;
mod words;

pub use error::Error;
pub use position::{read_position, write_position};
