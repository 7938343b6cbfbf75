//! The random player.

use fastrand::Rng;

use crate::planner::Strategy;
use crate::rules::{Action, Aim, Id, Offer, Set, State, View};

/// Plays [`random_action`]s, and keeps its opening hand.
pub struct Random(pub Rng);

impl Strategy for Random {
    fn mulligan(&mut self, _: &View) -> Set {
        Set::EMPTY
    }

    fn act(&mut self, view: &View) -> Action {
        random_action(view, &mut self.0)
    }

    fn choose(&mut self, _: &View, offer: &Offer) -> usize {
        self.0.usize(..offer.cards.len().max(1))
    }
}

/// Picks evenly among the kinds of move that are legal (play, attack, Hero Power), then the card or
/// attacker, the slot and the target. It ends the turn only when nothing else is legal.
pub fn random_action(state: &State, rng: &mut Rng) -> Action {
    // Trying the kinds in a random order picks evenly among those that are legal, and seldom has to
    // look at all three.
    let mut kinds: [fn(&State, &mut Rng) -> Option<Action>; 3] = [play, attack, activate];
    for tried in 0..kinds.len() {
        kinds.swap(tried, rng.usize(tried..3));
        if let Some(action) = kinds[tried](state, rng) {
            return action;
        }
    }
    Action::EndTurn
}

fn play(state: &State, rng: &mut Rng) -> Option<Action> {
    let card = one_of(state.playable(), rng)?;
    let (target, option) = aim(state, card, rng)?;
    Some(Action::Play { card, slot: rng.u8(..state.slots(card)), target, option })
}

fn attack(state: &State, rng: &mut Rng) -> Option<Action> {
    let attacker = one_of(state.attackers(), rng)?;
    Some(Action::Attack { attacker, defender: one_of(state.defenders(attacker), rng)? })
}

fn activate(state: &State, rng: &mut Rng) -> Option<Action> {
    let source = one_of(state.usable(), rng)?;
    let (target, option) = aim(state, source, rng)?;
    Some(Action::Use { source, target, option })
}

/// A target and a half of a Choose One.
fn aim(state: &State, source: Id, rng: &mut Rng) -> Option<(Option<Id>, Option<u8>)> {
    let mut picked = None;
    let aims = state.options(source).map(|option| (option, state.aim(source, option)));
    for (count, possible) in (1..).zip(aims.filter(|(_, aim)| *aim != Aim::Impossible)) {
        if count == 1 || rng.u8(..count) == 0 {
            picked = Some(possible);
        }
    }
    match picked? {
        (option, Aim::At(targets)) => Some((one_of(targets, rng), option)),
        (option, _) => Some((None, option)),
    }
}

fn one_of(set: Set, rng: &mut Rng) -> Option<Id> {
    if set.is_empty() { None } else { set.iter().nth(rng.u32(..set.len() as u32) as usize) }
}
