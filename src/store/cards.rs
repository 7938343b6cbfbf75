//! The user's own card table and decks.

use std::path::{Path, PathBuf, is_separator};

use super::home::is_present;
use super::{Home, StoreError, expand_tilde, read_text};
use crate::cards::{Cards, Deck};

impl Home {
    /// The shipped card table, with whatever `cards import` has added. Every state refers to its
    /// table, so it is kept until the process ends: read it once.
    pub fn cards(&self) -> Result<&'static Cards, StoreError> {
        let path = self.cards_file();
        if !is_present(&path) {
            return Ok(Cards::embedded());
        }
        let cards = Cards::updated(read_text(&path)?.leak()).map_err(|fault| {
            let problem =
                format!("{}; delete the file, or run `hearthbot cards update`", fault.cause);
            StoreError::Mistake { path, line: fault.line, problem }
        })?;
        Ok(Box::leak(Box::new(cards)))
    }

    /// Where imported cards are kept.
    pub fn cards_file(&self) -> PathBuf {
        self.folder().join("cards.tsv")
    }
}

/// The deck that a person means: a deck code, a file with one in it, or a shipped deck's name.
pub fn read_deck(cards: &Cards, typed: &str) -> Result<Deck, StoreError> {
    let path = expand_tilde(Path::new(typed));
    let deck = if let Some(code) = Deck::code_in(typed) {
        Deck::from_code(cards, code, code)
    } else if path.is_file() || typed.contains(is_separator) {
        let text = read_text(&path)?;
        let code = Deck::code_in(&text).ok_or(StoreError::NoDeckCode { path })?;
        Deck::from_code(cards, typed, code)
    } else {
        Deck::shipped(cards, typed)
    };
    Ok(deck?)
}
