//! The card table.

use std::ops::Index;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::language::CardRef;
use super::row::{self, RowReader};
use super::written::{self, Written};
use super::{Card, CardIx, Kind, Mechanic, Script};

const EMBEDDED: &str = include_str!("../../cards/table.tsv");

/// How a table file begins; the game's build number follows.
pub(super) const HEADING: &str = "# hearthbot cards 1, build ";

/// The ids that the basic Hero Powers had until 2020.
const OLD_IDS: [(&str, &str); 9] = [
    ("CS2_102", "HERO_01bp"),
    ("CS2_049", "HERO_02bp"),
    ("CS2_083b", "HERO_03bp"),
    ("CS2_101", "HERO_04bp"),
    ("DS1h_292", "HERO_05bp"),
    ("CS2_017", "HERO_06bp"),
    ("CS2_056", "HERO_07bp"),
    ("CS2_034", "HERO_08bp"),
    ("CS1h_001", "HERO_09bp"),
];

/// Sets whose collectible cards no Wild game can generate.
const OUTSIDE_WILD: [&str; 3] = ["VANILLA", "HERO_SKINS", "CORE_HIDDEN"];

/// A fault in a table or script file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {cause}")]
pub struct TableError {
    /// Which file.
    pub file: &'static str,
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Every card that we know of.
pub struct Cards {
    build: u32,
    all: Vec<Card>,
    by_id: FxHashMap<&'static str, CardIx>,
    wild: Vec<CardIx>,
    outdated: Vec<CardIx>,
}

impl Cards {
    /// The table that ships in the binary.
    pub fn embedded() -> &'static Self {
        static CARDS: LazyLock<Cards> =
            LazyLock::new(|| Cards::parse(EMBEDDED).unwrap_or_else(|error| panic!("{error}")));
        &CARDS
    }

    /// Reads a table file, and lays the written scripts over its compiled ones.
    pub fn parse(table: &'static str) -> Result<Self, TableError> {
        let fault = |line, cause| TableError { file: "the card table", line, cause };
        let mut lines = table.lines();
        let build = lines.next().and_then(|line| line.strip_prefix(HEADING)?.parse().ok());
        let (Some(build), Some(row::COLUMNS)) = (build, lines.next()) else {
            return Err(fault(1, "this is not a table that this version writes".into()));
        };

        let (all, by_id) = (vec![Card::unknown()], FxHashMap::default());
        let mut cards = Self { build, all, by_id, wild: Vec::new(), outdated: Vec::new() };
        let mut reader = RowReader::default();
        let mut pending = Vec::new();
        for (number, line) in (3..).zip(lines) {
            let row = reader.read(line).map_err(|cause| fault(number, cause))?;
            let index = u16::try_from(cards.all.len()).map(CardIx);
            let index = index.map_err(|_| fault(number, "more than 65,535 cards".into()))?;
            cards.by_id.insert(row.card.id, index);
            cards.all.push(row.card);
            pending.push((number, index, row.power, row.script));
        }
        for (number, index, power, script) in pending {
            cards.all[usize::from(index.0)].power = cards.by_id(power);
            if script != "unknown" {
                let script = Script::parse(script, &|id| cards.reference(id));
                let script = script.map_err(|error| fault(number, error.to_string()))?;
                cards.all[usize::from(index.0)].set_script(script);
            }
        }
        cards.lay_over(&written::embedded()?)?;
        cards.wild = cards.find_wild();
        Ok(cards)
    }

    /// Gives each written script to its card, and to every reprint with the same name and text.
    fn lay_over(&mut self, scripts: &[Written]) -> Result<(), TableError> {
        let mut by_text = FxHashMap::default();
        for written in scripts {
            let Some(index) = self.by_id(written.id) else { continue };
            let card = &self[index];
            by_text.entry((card.name, card.kind, written.text_hash)).or_insert(written);
            if card.text_hash != written.text_hash {
                self.outdated.push(index);
            }
        }
        let own: FxHashMap<_, _> = scripts.iter().map(|s| ((s.id, s.text_hash), s)).collect();
        for index in 0..self.all.len() {
            let Card { id, name, kind, text_hash, .. } = self.all[index];
            let written =
                own.get(&(id, text_hash)).or_else(|| by_text.get(&(name, kind, text_hash)));
            if let Some(written) = written {
                // Classic has its own printings of tokens; Core makes the originals.
                let prefix = if id.starts_with("VAN_") { "VAN_" } else { "" };
                let find = |id: &str| {
                    self.reference(&format!("{prefix}{id}")).or_else(|| self.reference(id))
                };
                let script = written.parse(&find)?;
                self.all[index].set_script(script);
            }
        }
        Ok(())
    }

    fn find_wild(&self) -> Vec<CardIx> {
        let mut names = FxHashSet::default();
        let playable =
            |card: &Card| card.is(Mechanic::Collectible) && !OUTSIDE_WILD.contains(&card.set);
        let wild = self.iter().filter(|(_, card)| playable(card) && names.insert(card.name));
        wild.map(|(index, _)| index).collect()
    }

    /// The build of the game that the table describes.
    pub fn build(&self) -> u32 {
        self.build
    }

    /// Every card.
    pub fn iter(&self) -> impl Iterator<Item = (CardIx, &Card)> {
        (0..).map(CardIx).zip(&self.all).skip(1)
    }

    /// The cards that random effects draw on: one printing of each collectible card in Wild.
    pub fn wild(&self) -> &[CardIx] {
        &self.wild
    }

    /// The cards whose text has changed since their script was written.
    pub fn outdated(&self) -> &[CardIx] {
        &self.outdated
    }

    /// The card with this id, today's or an old one.
    pub fn by_id(&self, id: &str) -> Option<CardIx> {
        let renamed = || OLD_IDS.iter().find(|(old, _)| *old == id).map(|(_, new)| new);
        self.by_id.get(id).or_else(|| self.by_id.get(renamed()?)).copied()
    }

    /// The card with this number.
    pub fn by_dbf(&self, dbf: u32) -> Option<CardIx> {
        self.iter().find(|(_, card)| card.dbf == dbf).map(|(index, _)| index)
    }

    /// The card that a person means by an id or a name. Names match whatever their case, spacing
    /// and punctuation; of namesakes it takes a collectible one in Wild, and then the oldest.
    pub fn find(&self, id_or_name: &str) -> Option<CardIx> {
        self.find_where(id_or_name, |card| card.kind != Kind::Enchantment)
    }

    /// As [`find`](Self::find), but a name means only a card that `fits`.
    pub fn find_where(&self, id_or_name: &str, fits: impl Fn(&Card) -> bool) -> Option<CardIx> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        let named = |card: &Card| {
            card.id.eq_ignore_ascii_case(id_or_name)
                || fits(card) && letters(card.name).eq(letters(id_or_name))
        };
        let rank = |card: &Card| {
            let wild = !OUTSIDE_WILD.contains(&card.set) || card.kind == Kind::Hero;
            (!card.is(Mechanic::Collectible), !wild, card.status(), card.dbf)
        };
        self.by_id(id_or_name).or_else(|| {
            let namesakes = self.iter().filter(|(_, card)| named(card));
            namesakes.min_by_key(|(_, card)| rank(card)).map(|(index, _)| index)
        })
    }

    /// The card with this id, as a script refers to it.
    pub fn reference(&self, id: &str) -> Option<CardRef> {
        self.by_id(id).map(|index| CardRef { id: id.into(), index })
    }
}

impl Index<CardIx> for Cards {
    type Output = Card;

    fn index(&self, index: CardIx) -> &Card {
        &self.all[usize::from(index.0)]
    }
}

impl std::fmt::Debug for Cards {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} cards of build {}", self.all.len(), self.build)
    }
}
