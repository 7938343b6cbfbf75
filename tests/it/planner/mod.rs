//! The planner: positions in, plans out.

mod commands;
mod exhaustive;
mod puzzles;

use hearthbot::cards::Cards;
use hearthbot::notation::read_position;
use hearthbot::planner::{Plan, Search, plan};
use hearthbot::rules::State;

const NODES: u64 = 20_000;

fn position(text: &str) -> State {
    read_position(Cards::embedded(), text).unwrap_or_else(|error| panic!("{error}"))
}

fn plan_for(state: &State) -> Plan {
    plan(&state.view(state.active()), &Search::new(NODES, 1))
}

/// The moves of the plan for a position, in words.
fn moves(text: &str) -> Vec<String> {
    let state = position(text);
    let plan = plan_for(&state);
    let befores = std::iter::once(&state).chain(plan.steps.iter().map(|step| &step.after));
    befores.zip(&plan.steps).map(|(before, step)| before.describe(step.action)).collect()
}
