//! The mulligan and Discover.

use super::Search;
use super::evaluation::Score;
use super::plan::best_line;
use crate::cards::{Card, CardIx, Kind, Status};
use crate::rules::{Set, Setup, View, Zone};

/// How many deals each way to mulligan is tried on.
const MULLIGAN_DEALS: u64 = 120;
/// A card that costs more is always thrown back; the evaluation of turn 1 is too fond of big ones.
const LATE: i16 = 4;
/// What a card's cost is worth for later turns, up to the mana that there will soon be.
const LATER_PER_MANA: Score = 0.04;
/// What it is worth to know what a card does.
const KNOWN: Score = 0.5;

/// The cards of the opening hand to throw back: those whose replacements, drawn from the deck,
/// make the best start on average.
pub fn mulligan(view: &View, search: &Search<'_>) -> Set {
    let (side, hand) = (view.side(), view.opening_hand(view.side()));
    if view[side].deck.contains(&CardIx::UNKNOWN) || search.nodes < MULLIGAN_DEALS << hand.len() {
        return by_curve(view);
    }
    let score = |thrown: Set| {
        let deal = |deal| {
            let (mut state, mut rng) =
                (**view, fastrand::Rng::with_seed(search.seed.wrapping_add(deal)));
            state.mulligan(side, thrown, &mut rng, &mut ());
            state.begin(&mut rng, &mut ());
            search.evaluation.score(&state, side)
        };
        (0..MULLIGAN_DEALS).map(deal).sum::<Score>()
    };
    let subset = |bits: u32| {
        (0..).zip(hand).filter(|(index, _)| bits >> index & 1 == 1).map(|(_, &id)| id).collect()
    };
    let late: Set = hand.iter().copied().filter(|&id| view[id].now.cost > LATE).collect();
    let subsets =
        (0..1 << hand.len()).map(subset).filter(|&thrown: &Set| (late - thrown).is_empty());
    let scored = subsets.map(|thrown| (thrown, score(thrown)));
    scored.min_by(|(_, a), (_, b)| b.total_cmp(a)).map_or(Set::EMPTY, |(thrown, _)| thrown)
}

/// Without the deck's list: throws back whatever cannot be played in the first turns,
/// unless the cheaper cards make a curve that leads up to it.
fn by_curve(view: &View) -> Set {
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
