//! The card table, the effect language and decks.
