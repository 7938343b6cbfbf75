//! Planning a turn.

use super::beam::{Beam, Goal, Line};
use super::effort::Effort;
use super::evaluation::Evaluation;
use super::measures::{life, ready_attack};
use super::{judge, moves, reason};
use crate::cards::CardIx;
use crate::rules::{Action, Applied, State, View};

/// How many lines go to the judge.
const FINALISTS: usize = 16;
/// More damage for a mana than cards give, short of rare combinations. The search for value finds
/// those too, if it reaches them.
const DAMAGE_PER_MANA: i32 = 3;

/// What a search may use.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The moves that the game allows now. They replace the simulator's at the root.
    pub first_moves: Option<&'a [Action]>,
    /// The cards that the enemy may hold, each as often as it may; none if its deck is unknown.
    pub enemy_cards: &'a [CardIx],
    /// How many actions it may simulate. It finishes the first moves and one reply regardless.
    pub nodes: u64,
    /// The seed of all its sampling.
    pub seed: u64,
    /// How it scores positions.
    pub evaluation: &'a Evaluation,
    /// Asked now and then; once it says yes, the best plan so far is returned.
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Search<'_> {
    /// A search with the shipped evaluation that knows nothing from outside the position.
    pub fn new(nodes: u64, seed: u64) -> Self {
        Self {
            first_moves: None,
            enemy_cards: &[],
            nodes,
            seed,
            evaluation: Evaluation::shipped(),
            cancelled: &|| false,
        }
    }
}

/// What to do, as far as it can be foreseen.
#[derive(Clone, Debug)]
pub struct Plan {
    /// At least one. The last ends the turn or the game, or has chance or an unmodelled card in it.
    pub steps: Vec<Step>,
    /// Whether it wins the game, whatever chance does.
    pub lethal: bool,
    /// How many actions the search simulated.
    pub nodes: u64,
}

/// One action of a plan.
#[derive(Clone, Debug)]
pub struct Step {
    /// The action, with the ids of the position before it.
    pub action: Action,
    /// Why, in plain words.
    pub reason: String,
    /// The position that it should lead to; one of many if `applied` says so.
    pub after: State,
    /// How far `after` can be trusted.
    pub applied: Applied,
}

/// The best turn for the active player.
pub fn plan(view: &View, search: &Search<'_>) -> Plan {
    let (line, nodes) = best_line(view, search);
    let lethal = line.is_lethal();
    let mut steps = Vec::new();
    let mut state = **view;
    for (index, &action) in line.actions.iter().chain(&[Action::EndTurn]).enumerate() {
        let mut after = state;
        let applied = moves::roll_out(&mut after, action, search.seed);
        let next = line.actions.get(index + 1).copied();
        let reason = reason::explain(&state, action, &after, applied, lethal, next);
        steps.push(Step { action, reason, after, applied });
        if applied != Applied::default() || after.outcome().is_some() {
            break;
        }
        state = after;
    }
    Plan { steps, lethal, nodes }
}

/// The best line, and the nodes that it took.
pub(super) fn best_line(root: &State, search: &Search<'_>) -> (Line, u64) {
    let mut effort = Effort::new(search.nodes, search.cancelled);
    let Search { first_moves, evaluation, seed, .. } = *search;
    let beam = Beam { root, first_moves, goal: Goal::Value, evaluation, seed, keep: FINALISTS };

    let mut lines = Vec::new();
    if may_have_lethal(root) {
        let hunt = Beam { goal: Goal::Lethal, keep: 1, ..beam };
        lines = effort.share(search.nodes / 4, |effort| hunt.search(effort));
        // A win that needs luck goes to the judge like any other line.
        lines.retain(|line| line.score > 0.0);
    }
    if !lines.first().is_some_and(Line::is_lethal) {
        lines.splice(0..0, effort.share(effort.left() / 2, |effort| beam.search(effort)));
    }
    if lines.len() > 1 && !lines[0].is_lethal() {
        lines = judge::judge(root, lines, search, &mut effort);
    }
    (lines.swap_remove(0), effort.spent())
}

pub(super) fn may_have_lethal(state: &State) -> bool {
    let side = state.active();
    let playable = state.hand(side).iter().any(|&id| state[id].card != CardIx::UNKNOWN);
    let from_mana = if playable { DAMAGE_PER_MANA * (state[side].mana.available() + 1) } else { 2 };
    ready_attack(state) + from_mana >= life(state, !side)
}
