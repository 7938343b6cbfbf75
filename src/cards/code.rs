//! Deck codes: base 64 over a list of variable-length numbers.

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, GeneralPurposeConfig};

use super::{Cards, Deck, DeckError, Kind};

/// People lose the padding when they copy a code.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// A reserved 0 and the format's version, which base 64 spells `AAE`.
const PREAMBLE: [u8; 2] = [0, 1];
/// More than any mode allows.
const MAX_CARDS: usize = 200;

impl Deck {
    /// The first line of a text that looks like a deck code, as the game's clipboard text has one.
    pub fn code_in(text: &str) -> Option<&str> {
        text.lines().map(str::trim).find(|line| line.starts_with("AAE"))
    }

    /// The deck that a code stands for, without its sideboards.
    pub fn from_code(cards: &Cards, name: &str, code: &str) -> Result<Self, DeckError> {
        let (hero, numbers) = decode(code).ok_or(DeckError::BrokenCode)?;
        let find =
            |dbf: u32| cards.by_dbf(dbf).ok_or_else(|| DeckError::NoSuchCard(dbf.to_string()));
        let hero = Some(find(hero)?)
            .filter(|&hero| cards[hero].kind == Kind::Hero)
            .ok_or(DeckError::BrokenCode)?;
        Ok(Self {
            name: name.into(),
            hero,
            cards: numbers.into_iter().map(find).collect::<Result<_, _>>()?,
        })
    }
}

/// The number of the hero, and of each card as often as the deck holds it.
fn decode(code: &str) -> Option<(u32, Vec<u32>)> {
    let bytes = BASE64.decode(code).ok()?;
    let mut bytes = bytes.strip_prefix(&PREAMBLE)?.iter();
    let mut next = || {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = bytes.next()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return Some(number);
            }
        }
        None
    };
    let (_format, heroes, hero) = (next()?, next()?, next()?);
    let mut cards = Vec::new();
    for copies in [Some(1), Some(2), None] {
        for _ in 0..next()? {
            let (card, copies) = (next()?, copies.or_else(&mut next)? as usize);
            if cards.len() + copies > MAX_CARDS {
                return None;
            }
            cards.extend(std::iter::repeat_n(card, copies));
        }
    }
    (heroes == 1).then_some((hero, cards))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_gives_its_hero_and_cards_with_or_without_padding() {
        // Jaina (637), with one Polymorph (77), two Fireballs (315) and three Wisps (179).
        let code = BASE64.encode([0, 1, 1, 1, 0xfd, 4, 1, 77, 1, 0xbb, 2, 1, 0xb3, 1, 3, 0]);
        let cards = Cards::embedded();
        for code in [&code, code.trim_end_matches('=')] {
            let deck = Deck::from_code(cards, "mine", code).unwrap();
            let names: Vec<_> = deck.cards.iter().map(|&card| cards[card].name).collect();
            assert_eq!(cards[deck.hero].id, "HERO_08");
            assert_eq!(names, ["Polymorph", "Fireball", "Fireball", "Wisp", "Wisp", "Wisp"]);
        }
        assert_eq!(Deck::from_code(cards, "mine", &code[..12]), Err(DeckError::BrokenCode));
    }
}
