//! The mulligan and Discover.

use super::Search;
use super::evaluation::Score;
use super::plan::best_line;
use crate::cards::{Card, CardIx, Kind, Status};
use crate::rules::{Set, Setup, View, Zone};

/// What a card's cost is worth for later turns, up to the mana that there will soon be.
const LATER_PER_MANA: Score = 0.04;
/// What it is worth to know what a card does.
const KNOWN: Score = 0.5;

/// The cards of the opening hand to throw back: whatever cannot be played in the first turns,
/// unless the cheaper cards make a curve that leads up to it.
pub fn mulligan(view: &View) -> Set {
    let hand = view.opening_hand(view.side());
    let has_drop =
        |cost| hand.iter().any(|&id| view[id].kind == Kind::Minion && view[id].now.cost == cost);
    let has_coin = view.side() != view.active();
    let reach = 2 + i16::from(has_coin || has_drop(2)) + i16::from(has_drop(2) && has_drop(3));
    let keeps = |cost: i16, kind| cost <= if kind == Kind::Spell { 2 } else { reach };
    hand.iter().copied().filter(|&id| !keeps(view[id].now.cost, view[id].kind)).collect()
}

/// The index of the card to take: the one with which this turn goes best, and failing a
/// difference there, the one that promises most later.
pub fn choose(view: &View, cards: &[CardIx], search: &Search<'_>) -> usize {
    let search =
        Search { first_moves: None, nodes: search.nodes / cards.len().max(1) as u64, ..*search };
    let score = |&card: &CardIx| {
        let mut setup = Setup::from(**view);
        setup.add(view.side(), Zone::Hand, card);
        let now = if view.active() == view.side() {
            best_line(&setup.finish(), &search).score
        } else {
            0.0
        };
        now + later(&view.cards()[card], view[view.side()].mana.crystals)
    };
    let scores = cards.iter().map(score).enumerate();
    scores.min_by(|(_, a), (_, b)| b.total_cmp(a)).map_or(0, |(index, _)| index)
}

fn later(card: &Card, crystals: u8) -> Score {
    let soon = i16::from(crystals) + 2;
    let known = match card.status() {
        Status::Modelled => KNOWN,
        _ if card.kind == Kind::Minion => KNOWN * 0.8,
        Status::Approximate => KNOWN * 0.8,
        Status::Unknown => 0.0,
    };
    known + LATER_PER_MANA * Score::from(soon - (card.stats.cost - soon).abs())
}
