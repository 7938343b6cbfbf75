//! `hearthbot tune`: learning the evaluation from self-play.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::lab_args::{self, Threads};
use crate::cards::Cards;
use crate::lab::tune::{Round, Shape, Tuner};
use crate::planner::Evaluation;
use crate::store;

/// Learns an evaluation from self-play, keeping each round only if it wins a sequential match test
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hearthbot tune --output weights.toml\n  hearthbot simulate --weights weights.toml --opponent planner --mirror"
)]
pub struct Args {
    /// Where to write the weights, after each round that is kept
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Go on from these weights [default: a linear rule of thumb]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The decks to play; * in a shipped deck's name stands for anything
    #[arg(long, default_values = ["starter-*", "core-*", "recipe-*", "innkeeper-normal-*", "innkeeper-expert-2021-*"])]
    deck: Vec<String>,
    /// How many rounds to fit a linear evaluation
    #[arg(long, default_value_t = 1)]
    linear_rounds: u64,
    /// How many rounds to fit a network after those
    #[arg(long, default_value_t = 3)]
    rounds: u64,
    /// How many games a round plays; each takes about 16 KB of memory
    #[arg(long, default_value_t = 40_000, value_parser = clap::value_parser!(u64).range(10..=1_000_000))]
    games: u64,
    /// The search budget for each plan
    #[arg(long, default_value_t = 200)]
    nodes: u64,
    /// The seed of the games and the fit
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON Lines, one for each round
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let cards = Cards::embedded();
    let decks = lab_args::decks(cards, &args.deck)?;
    let tuner =
        Tuner { cards, decks: &decks, games: args.games, nodes: args.nodes, seed: args.seed };
    let mut best = match &args.from {
        Some(file) => lab_args::evaluation(Some(file))?.into_owned(),
        None => Evaluation::rule_of_thumb(),
    };
    // Written first too, so that a wrong path shows before the work and not after.
    store::write_atomically(&args.output, best.to_string().as_bytes())?;
    for number in 1..=args.linear_rounds.saturating_add(args.rounds) {
        let shape = if number <= args.linear_rounds { Shape::Linear } else { Shape::Network };
        let bar = lab_args::progress_bar(args.games);
        let round = args.threads.install(|| tuner.round(number, &best, shape, || bar.inc(1)))?;
        bar.finish_and_clear();
        report(number, shape, &round, args.json)?;
        if round.stronger {
            best = round.candidate;
            store::write_atomically(&args.output, best.to_string().as_bytes())?;
        }
    }
    Ok(())
}

fn report(number: u64, shape: Shape, round: &Round, as_json: bool) -> io::Result<()> {
    let Round { calibration, record, stronger, .. } = round;
    let shape = if shape == Shape::Linear { "linear" } else { "network" };
    let mut out = io::stdout().lock();
    if as_json {
        let line = json!({
            "round": number, "shape": shape, "kept": stronger, "won": record.won, "lost": record.lost,
            "brier": calibration.brier, "calibration_gap": calibration.gap,
        });
        return writeln!(out, "{line}");
    }
    writeln!(
        out,
        "round {number}, {shape}: Brier score {:.4}, calibration gap {:.1} points; won {} of {} games; {}",
        calibration.brier,
        100.0 * calibration.gap,
        lab_args::rate(*record),
        record.games(),
        if *stronger { "kept" } else { "dropped" },
    )
}
