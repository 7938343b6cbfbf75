//! Decks, and the ones that ship in `cards/decks.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::language::Reader;
use super::{CardIx, Cards, Class};

#[derive(Deserialize)]
struct List {
    class: String,
    two: Vec<String>,
    #[serde(default)]
    one: Vec<String>,
}

static SHIPPED: LazyLock<BTreeMap<String, List>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../cards/decks.toml")).expect("a test reads every shipped deck")
});

/// Why there is no such deck.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeckError {
    /// No shipped deck has the name.
    #[error("no deck is called `{name}`; give a deck code, a file with one, or one of {}", alike.join(", "))]
    NoSuchDeck {
        /// The name asked for.
        name: String,
        /// The names most like it.
        alike: Vec<&'static str>,
    },
    /// The code is not one.
    #[error("that is not a whole deck code; copy the deck again in the game")]
    BrokenCode,
    /// The card table lacks one of its cards.
    #[error("the card table has no card `{0}`; run `hearthbot cards update`")]
    NoSuchCard(String),
}

/// A hero and the cards that they start with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck {
    /// What the deck is called.
    pub name: String,
    /// The hero.
    pub hero: CardIx,
    /// The cards, each as often as the deck holds it.
    pub cards: Vec<CardIx>,
}

impl Deck {
    /// A deck of these card ids for the plain hero of `class`.
    pub fn new<'a>(
        cards: &Cards,
        name: &str,
        class: Class,
        ids: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, DeckError> {
        let find = |id: &str| cards.by_id(id).ok_or_else(|| DeckError::NoSuchCard(id.into()));
        Ok(Self {
            name: name.into(),
            hero: find(class.hero_id().unwrap_or("a neutral hero"))?,
            cards: ids.into_iter().map(find).collect::<Result<_, _>>()?,
        })
    }

    /// Whether it is one of the practice AI's lists.
    pub fn is_innkeepers(&self) -> bool {
        self.name.starts_with("innkeeper-") && SHIPPED.contains_key(&self.name)
    }

    /// The names of the shipped decks.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        SHIPPED.keys().map(String::as_str)
    }

    /// A shipped deck, such as `starter-2026-mage` or `innkeeper-normal-hunter`.
    pub fn shipped(cards: &Cards, name: &str) -> Result<Self, DeckError> {
        let name = name.trim().to_lowercase();
        let list = SHIPPED.get(&name).ok_or_else(|| no_such_deck(&name))?;
        let class = Reader::read_all(&list.class, &|_| None).unwrap_or(Class::Neutral);
        let ids = list.two.iter().flat_map(|id| [id, id]).chain(&list.one);
        Self::new(cards, &name, class, ids.map(String::as_str))
    }
}

/// Suggests the names that share most words with `name`.
fn no_such_deck(name: &str) -> DeckError {
    let shared = |known: &str| known.split('-').filter(|word| name.contains(word)).count();
    let most = Deck::shipped_names().map(shared).max();
    let alike = Deck::shipped_names().filter(|known| Some(shared(known)) == most).collect();
    DeckError::NoSuchDeck { name: name.into(), alike }
}
