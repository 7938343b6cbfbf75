//! A model of the game's practice AI.

use super::measures::life;
use super::{Strategy, moves};
use crate::rules::{Action, Id, Offer, Outcome, Side, State, View};

/// The practice AI as we model it: it takes whichever single action gains most material, without
/// looking further, and ends its turn when none gains any.
#[derive(Clone, Debug)]
pub struct Innkeeper {
    rng: fastrand::Rng,
}

impl Innkeeper {
    /// An Innkeeper whose whims come from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed) }
    }
}

impl Strategy for Innkeeper {
    fn act(&mut self, view: &View) -> Action {
        let (side, seed) = (view.active(), self.rng.u64(..));
        let mut best = (Action::EndTurn, material(view, side));
        view.for_each_action(|action| {
            let mut after = **view;
            moves::roll_out(&mut after, action, seed);
            let score = material(&after, side) + 10.0 * moves::unread_gain(view, action);
            if action != Action::EndTurn && score > best.1 {
                best = (action, score);
            }
        });
        best.0
    }

    fn choose(&mut self, _: &View, offer: &Offer) -> usize {
        self.rng.usize(..offer.cards.len().max(1))
    }
}

fn material(state: &State, side: Side) -> f32 {
    let worth = |side| {
        let fighters = state.minions(side) | state.weapon(side);
        let body =
            |id| 1 + state.attack(id) + state[id].health() + state[id].now.keywords.len() as i32;
        let cards = state.hand(side).len()
            + 3 * state.secrets(side).len()
            + 2 * usize::from(state[side].mana.crystals);
        fighters.iter().map(body).sum::<i32>() as f32
            + 0.5 * life(state, side) as f32
            + 0.5 * cards as f32
    };
    // Attack and mana that are gained for this turn count too, or it would never arm its hero or use the Coin.
    let hero = Id::hero(side);
    let armed = if state.can_attack(hero) && state.weapon(side).is_none() {
        0.4 * state.attack(hero) as f32
    } else {
        0.0
    };
    let coin =
        if state[side].mana.temporary > 0 && !state.playable().is_empty() { 0.6 } else { 0.0 };
    match state.outcome() {
        Some(Outcome::Won(winner)) if winner == side => f32::MAX,
        Some(_) => f32::MIN,
        None => worth(side) - worth(!side) + armed + coin,
    }
}
