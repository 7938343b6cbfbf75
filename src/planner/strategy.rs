//! Players, and a whole game between two of them.

use super::plan::best_line;
use super::{Evaluation, Search, choice, moves};
use crate::cards::{Cards, Deck};
use crate::rules::{Action, Dice, Observer, Offer, Outcome, Set, Side, State, View};

/// A game is called a tie after this many actions, which no real one nears.
const MAX_ACTIONS: usize = 5000;

/// A way of playing.
pub trait Strategy {
    /// The cards of the opening hand to throw back.
    fn mulligan(&mut self, view: &View) -> Set;

    /// The next action, on its own turn. It is one of the view's legal actions.
    fn act(&mut self, view: &View) -> Action;

    /// The index of the offered card to take. `view` is the game as it stands at the offer.
    fn choose(&mut self, view: &View, offer: &Offer) -> usize;
}

/// The planner as a [`Strategy`]: it follows its plan for as long as the game does.
pub struct Planner<'a> {
    nodes: u64,
    seeds: fastrand::Rng,
    evaluation: &'a Evaluation,
    /// The rest of the plan, last action first, and the position that it is for.
    rest: Vec<Action>,
    expected: Option<Box<State>>,
}

impl<'a> Planner<'a> {
    /// A planner that spends `nodes` on each plan.
    pub fn new(evaluation: &'a Evaluation, nodes: u64, seed: u64) -> Self {
        Self {
            nodes,
            seeds: fastrand::Rng::with_seed(seed),
            evaluation,
            rest: Vec::new(),
            expected: None,
        }
    }

    fn search(&mut self) -> Search<'a> {
        Search { evaluation: self.evaluation, ..Search::new(self.nodes, self.seeds.u64(..)) }
    }
}

impl Strategy for Planner<'_> {
    fn mulligan(&mut self, view: &View) -> Set {
        choice::mulligan(view)
    }

    fn act(&mut self, view: &View) -> Action {
        let on_course = self.expected.take().is_some_and(|expected| expected.key() == view.key());
        if !on_course || !self.rest.last().is_none_or(|&action| view.is_legal(action)) {
            self.rest = best_line(view, &self.search()).0.actions;
            self.rest.reverse();
        }
        let action = self.rest.pop().unwrap_or(Action::EndTurn);
        let mut after = **view;
        let foreseen = !moves::roll_out(&mut after, action, 0).chance && action != Action::EndTurn;
        self.expected = foreseen.then(|| Box::new(after));
        action
    }

    fn choose(&mut self, view: &View, offer: &Offer) -> usize {
        choice::choose(view, &offer.cards, &self.search())
    }
}

/// Plays a game between the ally's and the enemy's deck and strategy.
pub fn play_game(
    cards: &'static Cards,
    decks: [&Deck; 2],
    players: &mut [&mut dyn Strategy; 2],
    first: Side,
    seed: u64,
    observer: &mut dyn Observer,
) -> Outcome {
    let mut state = State::new(cards, decks, first);
    let mut dice = Dice::new(seed);
    state.deal(&mut dice, observer);
    for side in [first, !first] {
        let thrown = players[side as usize].mulligan(&state.view(side));
        state.mulligan(side, thrown, &mut dice, observer);
    }
    state.begin(&mut dice, observer);
    for _ in 0..MAX_ACTIONS {
        if let Some(outcome) = state.outcome() {
            return outcome;
        }
        let action = players[state.active() as usize].act(&state.view(state.active()));
        // A dry run finds the choices, so that the observer hears the action only once.
        loop {
            let mut trial = state;
            let Err(offer) = trial.apply(action, &mut dice.clone(), &mut ()) else { break };
            let answer = players[offer.side as usize].choose(&trial.view(offer.side), &offer);
            dice.answer(answer);
        }
        _ = state.apply(action, &mut dice, observer);
    }
    Outcome::Tied
}
