//! English card text to the effect language.

use super::import::Printing;
use super::{Keyword, Kind, Mechanic};

/// The script for a card's text. It accepts a text only if it understands every word: here,
/// a text made of the keywords that the card's statistics already carry.
pub(super) fn compile(card: &Printing) -> String {
    let mut words: Vec<String> = card.stats.keywords.iter().map(|word| word.to_string()).collect();
    words.push(format!("spell damage +{}", card.stats.spell_damage));
    words.push(format!("overload: ({})", card.overload));
    let phrases = [
        (card.mechanics.contains(Mechanic::Tradeable), "tradeable"),
        (card.stats.keywords.contains(Keyword::CantAttack), "can't attack"),
    ];
    words.extend(phrases.iter().filter(|(has, _)| *has).map(|(_, phrase)| (*phrase).into()));

    let rest = words.iter().fold(card.text.to_lowercase(), |text, word| text.replace(word, ""));
    let has_body = matches!(card.kind, Kind::Minion | Kind::Weapon | Kind::Hero);
    let understood = has_body && !rest.contains(char::is_alphanumeric);
    if understood { String::new() } else { "unknown".into() }
}
