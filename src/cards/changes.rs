//! When the text of each card last changed, so that an old log is not held against today's card.

use std::fmt::Write;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::import::Edition;
use super::{Card, Kind};

const EMBEDDED: &str = include_str!("../../cards/changes.tsv");
const COLUMNS: &str = "id\tsince";

/// For each card whose text has changed, the first build known to have today's text.
#[derive(Debug)]
pub struct Changes<'a>(FxHashMap<&'a str, u32>);

impl<'a> Changes<'a> {
    /// The list that ships in the binary.
    pub fn embedded() -> &'static Changes<'static> {
        static CHANGES: LazyLock<Changes<'_>> = LazyLock::new(|| Changes::parse(EMBEDDED));
        &CHANGES
    }

    fn parse(list: &'a str) -> Self {
        let row = |line: &'a str| {
            let (id, since) = line.split_once('\t')?;
            Some((id, since.parse().ok()?))
        };
        Self(list.lines().filter_map(row).collect())
    }

    /// The list for some editions of the card data, of which the newest is today's.
    pub fn list(mut editions: Vec<Edition>) -> String {
        editions.sort_by_key(|edition| edition.build);
        let mut list = format!("{COLUMNS}\n");
        let today = editions.last().map_or(&[][..], |edition| &edition.cards);
        for card in today.iter().filter(|card| card.kind != Kind::Enchantment) {
            let differs = |edition: &Edition| {
                let found = edition.cards.binary_search_by_key(&card.dbf, |old| old.dbf);
                found.is_ok_and(|at| edition.cards[at].text_hash() != card.text_hash())
            };
            if let Some(pair) = editions.windows(2).rfind(|pair| differs(&pair[0])) {
                _ = writeln!(list, "{}\t{}", card.id, pair[1].build);
            }
        }
        list
    }

    /// Whether the card may have had another text in that build. Logs that name none are the oldest.
    pub fn is_reworded_since(&self, card: &Card, build: Option<u32>) -> bool {
        self.0.get(card.id).is_some_and(|&since| build.is_none_or(|build| build < since))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::import::Printing;

    fn edition(build: u32, texts: [&str; 2]) -> Edition {
        let card = |(dbf, text): (u32, &str)| Printing {
            text: text.into(),
            ..Printing::blank(format!("CARD_{dbf}"), dbf)
        };
        Edition { build, cards: (1..).zip(texts).map(card).collect() }
    }

    #[test]
    fn a_card_counts_as_reworded_until_the_first_build_with_its_present_text() {
        let list = Changes::list(vec![
            edition(30, ["Deal 4 damage.", "Taunt"]),
            edition(10, ["Deal 3 damage.", "Taunt."]),
            edition(20, ["Deal 4 damage.", "Taunt"]),
        ]);
        assert_eq!(list, "id\tsince\nCARD_1\t20\n");
        let card = Card { id: "CARD_1", ..Card::unknown() };
        let reworded = |build| Changes::parse(&list).is_reworded_since(&card, build);
        assert_eq!([None, Some(19), Some(20)].map(reworded), [true, true, false]);
    }
}
