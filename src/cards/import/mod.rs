//! The game's card data to our table file.

mod card_defs;
mod printing;
mod sets;

use std::io::BufRead;

pub use printing::Printing;

use super::{compiler, row, table};

/// Why card data could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The XML is broken or cut short.
    #[error("broken XML: {0}")]
    Xml(#[from] quick_xml::Error),
    /// It is some other file.
    #[error("it holds no cards")]
    NoCards,
}

/// The cards of one build of the game.
pub struct Edition {
    /// The game's build number.
    pub build: u32,
    /// The cards that a Practice game can hold.
    pub cards: Vec<Printing>,
}

impl Edition {
    /// Reads a `CardDefs.xml`.
    pub fn from_card_defs(xml: impl BufRead) -> Result<Self, ImportError> {
        let mut edition = card_defs::read(xml)?;
        edition.cards.sort_by_key(|card| card.dbf);
        if edition.cards.is_empty() { Err(ImportError::NoCards) } else { Ok(edition) }
    }

    /// The table file, which holds compiled scripts in place of the rules text.
    pub fn table(&self) -> String {
        let mut text = format!("{}{}\n{}\n", table::HEADING, self.build, row::COLUMNS);
        for (card, script) in self.cards.iter().zip(compiler::compile(&self.cards)) {
            row::write(&mut text, card, &script);
        }
        text
    }
}
