//! The card table, the effect language and decks.
//!
//! A card is data: printed statistics from `cards/table.tsv`, and a [`Script`] in the
//! [`language`]. Nothing here knows what a game is.

mod card;
mod changes;
mod compiler;
#[cfg(test)]
mod coverage_tests;
pub mod deck;
pub mod import;
pub mod language;
mod row;
pub(crate) mod spelling;
mod table;
mod vocabulary;
mod written;

pub use card::{Card, CardIx, Stats, Status};
pub use changes::Changes;
pub use deck::{Deck, DeckError};
pub use language::Script;
pub use table::{Cards, TableError};
pub use vocabulary::{Class, Keyword, Kind, Mechanic, Race, Rarity, School};

#[cfg(test)]
mod tests;
