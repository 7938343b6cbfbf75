//! `hearthbot plan`: the best turn for a position.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde_json::json;

use super::{cards, lab_args};
use crate::planner::{self, DEFAULT_BUDGET, Plan, Search, Sketch};
use crate::rules::View;
use crate::{notation, store};

/// Prints the best turn for a position, its chance of winning the game, and the runners-up
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hearthbot plan puzzle.hsc\n  hearthbot plan puzzle.hsc --moves"
)]
pub struct Args {
    /// A position in HSC
    file: PathBuf,
    /// List every legal move instead
    #[arg(long)]
    moves: bool,
    /// The enemy's deck, from which its hand and Secrets are guessed
    #[arg(long, value_name = "DECK")]
    against: Option<String>,
    /// The search budget
    #[arg(long, default_value_t = DEFAULT_BUDGET)]
    nodes: u64,
    #[command(flatten)]
    weights: lab_args::Weights,
    /// The seed of the search's sampling
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let cards = cards::table()?;
    let file = args.file.display();
    let state = notation::read_position(cards, &store::read_text(&args.file)?)
        .with_context(|| file.to_string())?;
    ensure!(state.outcome().is_none(), "the game in {file} is over; give both heroes some Health");
    let view = state.view(state.active());
    let mut out = io::stdout().lock();
    if args.moves {
        return Ok(list_moves(&mut out, &view, args.json)?);
    }
    let against = args.against.as_ref().map(|name| store::read_deck(cards, name)).transpose()?;
    let enemy_cards = against.map(|deck| deck.cards).unwrap_or_default();
    let evaluation = lab_args::evaluation(args.weights.file()?.as_deref())?;
    let search =
        Search { enemy_cards: &enemy_cards, evaluation, ..Search::new(args.nodes, args.seed) };
    let plan = planner::plan(&view, &search);
    Ok(if args.json {
        write_json(&mut out, &view, &plan)
    } else {
        write_text(&mut out, &view, &plan)
    }?)
}

fn list_moves(out: &mut impl Write, view: &View, as_json: bool) -> io::Result<()> {
    view.actions().into_iter().map(|action| view.describe(action)).try_for_each(|words| {
        if as_json { writeln!(out, "{}", json!({"move": words})) } else { writeln!(out, "{words}") }
    })
}

/// Each step in words, with its reason.
fn steps<'a>(view: &'a View, plan: &'a Plan) -> impl Iterator<Item = (String, &'a str)> {
    let positions = std::iter::once(&**view).chain(plan.steps.iter().map(|step| &step.after));
    positions
        .zip(&plan.steps)
        .map(|(before, step)| (before.describe(step.action), step.reason.as_str()))
}

fn write_text(out: &mut impl Write, view: &View, plan: &Plan) -> io::Result<()> {
    for (number, (words, reason)) in (1..).zip(steps(view, plan)) {
        writeln!(out, "{number}. {words}: {reason}")?;
    }
    if !plan.sequel.is_empty() {
        writeln!(out, "   then, depending on the result: {}", plan.sequel.join("; "))?;
    }
    match plan.lethal_odds {
        _ if plan.lethal => writeln!(out, "This is lethal.")?,
        Some(odds) => writeln!(out, "This is lethal {:.1}% of the time.", 100.0 * odds)?,
        None => {}
    }
    writeln!(out, "Win chance {:.1}%, from {} nodes.", 100.0 * plan.win_chance, plan.nodes)?;
    if !plan.runners_up.is_empty() {
        writeln!(out, "\nRunners-up:")?;
    }
    plan.runners_up.iter().try_for_each(|line| {
        writeln!(out, "{:5.1}%  {}", 100.0 * line.win_chance, line.moves.join("; "))
    })
}

fn write_json(out: &mut impl Write, view: &View, plan: &Plan) -> io::Result<()> {
    let steps: Vec<_> =
        steps(view, plan).map(|(words, reason)| json!({"move": words, "reason": reason})).collect();
    let runner_up = |line: &Sketch| json!({"moves": line.moves, "win_chance": line.win_chance});
    let line = json!({
        "steps": steps, "sequel": plan.sequel, "lethal": plan.lethal, "lethal_odds": plan.lethal_odds,
        "win_chance": plan.win_chance, "nodes": plan.nodes,
        "runners_up": plan.runners_up.iter().map(runner_up).collect::<Vec<_>>(),
    });
    writeln!(out, "{line}")
}
