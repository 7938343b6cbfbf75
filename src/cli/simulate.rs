//! `hearthbot simulate`: matches between players and decks.

mod learning;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::VariantNames;

use super::lab_args::{self, Threads};
use crate::cards::Deck;
use crate::lab::Record;
use crate::lab::simulate::{Contestant, Match, SMALL_BUDGET, Shard};
use crate::planner::Player;
use crate::store;

const EXAMPLES: &str = "\
Examples:
  hearthbot simulate --deck 'starter-*' --against 'innkeeper-normal-*' --games 2000
  hearthbot simulate --deck 'starter-*' --mirror --opponent lookahead
  hearthbot simulate --deck 'starter-*' --mirror --player adaptive --speed 5 --opponent expert
  parallel 'hearthbot simulate --games 100000 --shard {}/8 --json > part{}.jsonl' ::: $(seq 8)
  hearthbot simulate --merge part*.jsonl";

/// Plays seeded games in pairs, with the first turn swapped, and prints the win rates
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The player's deck; repeat it, or use * in a shipped deck's name, for several
    #[arg(long, default_value = "starter-2026-mage")]
    deck: Vec<String>,
    /// The opponent's deck, or several
    #[arg(long, default_value = "innkeeper-normal-*")]
    against: Vec<String>,
    /// Play each deck against itself
    #[arg(long, conflicts_with = "against")]
    mirror: bool,
    /// Who plays --deck
    #[arg(long, default_value = "planner", value_parser = players())]
    player: Player,
    /// Who plays --against
    #[arg(long, default_value = "innkeeper", value_parser = players())]
    opponent: Player,
    /// How many games in all, spread over the match-ups
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The search budget for each plan
    #[arg(long, default_value_t = SMALL_BUDGET)]
    nodes: u64,
    /// The opponent's budget [default: --nodes]
    #[arg(long)]
    opponent_nodes: Option<u64>,
    #[command(flatten)]
    weights: lab_args::Weights,
    /// The opponent's evaluation [default: the shipped one]
    #[arg(long, value_name = "FILE")]
    opponent_weights: Option<PathBuf>,
    #[command(flatten)]
    learning: learning::Args,
    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play only this part of the games
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Add up the --json output of all the shards of a run, instead of playing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "shard")]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON Lines: one for each match-up, and the total
    #[arg(long)]
    json: bool,
}

pub(super) fn players() -> impl TypedValueParser<Value = Player> {
    PossibleValuesParser::new(Player::VARIANTS).try_map(|name| name.parse::<Player>())
}

/// One match-up's results.
#[derive(Serialize, Deserialize)]
struct Row {
    deck: String,
    against: String,
    #[serde(flatten)]
    record: Record,
}

/// What a run was, so that only its own shards are merged.
#[derive(Serialize, Deserialize)]
struct Origin {
    run: String,
    shard: u64,
    shards: u64,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (rows, origin) = if args.merge.is_empty() { play(args)? } else { merge(&args.merge)? };
    let total: Record = rows.iter().map(|row| row.record).sum();
    let mut out = io::stdout().lock();
    if args.json {
        rows.iter().try_for_each(|row| writeln!(out, "{}", json!(row)))?;
        let Origin { run, shard, shards } = origin;
        let last = json!({
            "games": total.games(), "won": total.won, "lost": total.lost, "tied": total.tied,
            "interval": total.interval(), "run": run, "shard": shard, "shards": shards,
        });
        return Ok(writeln!(out, "{last}")?);
    }
    if rows.len() > 1 {
        write_table(&mut out, &rows)?;
    }
    writeln!(out, "{}", origin.run)?;
    Ok(writeln!(
        out,
        "won {}, lost {}, tied {}: {}",
        total.won,
        total.lost,
        total.tied,
        lab_args::rate(total)
    )?)
}

fn play(args: &Args) -> anyhow::Result<(Vec<Row>, Origin)> {
    let cards = super::cards::table()?;
    let (decks, against) =
        (lab_args::decks(cards, &args.deck)?, lab_args::decks(cards, &args.against)?);
    let match_ups: Vec<_> = if args.mirror {
        decks.iter().map(|deck| [deck; 2]).collect()
    } else {
        decks.iter().flat_map(|ours| against.iter().map(move |theirs| [ours, theirs])).collect()
    };
    let weights = args.weights.file()?;
    let (ours, theirs) = (
        lab_args::evaluation(weights.as_deref())?,
        lab_args::evaluation(args.opponent_weights.as_deref())?,
    );
    let contestants = [
        Contestant {
            player: args.learning.instruct(args.player)?,
            evaluation: ours,
            nodes: args.nodes,
        },
        Contestant {
            player: args.opponent,
            evaluation: theirs,
            nodes: args.opponent_nodes.unwrap_or(args.nodes),
        },
    ];
    let series = Match { cards, contestants, match_ups: &match_ups, seed: args.seed };
    let games = args.shard.games(args.games);
    let records = if let Some(careers) = args.learning.careers(&series, args)? {
        learning::write(&mut io::stdout().lock(), &careers, args.json)?;
        learning::records(&series, &careers)
    } else {
        let bar = lab_args::progress_bar(games.end - games.start);
        let records = args.threads.install(|| series.play(games.into_par_iter(), || bar.inc(1)))?;
        bar.finish_and_clear();
        records
    };

    let name = |contestant: Contestant<'_>, weights: &Option<PathBuf>| match (
        contestant.player,
        weights,
    ) {
        (Player::Innkeeper, _) => "our model of the Innkeeper".to_owned(),
        (Player::Planner, Some(file)) => {
            format!("planner ({} nodes, {})", contestant.nodes, file.display())
        }
        (player @ (Player::Planner | Player::Scoring), _) => {
            format!("{player} ({} nodes)", contestant.nodes)
        }
        (player, _) => args.learning.name(player),
    };
    let (player, opponent) =
        (name(contestants[0], &weights), name(contestants[1], &args.opponent_weights));
    let run = format!("{player} against {opponent}, {} games, seed {}", args.games, args.seed);
    let row = |([deck, against], record): (&[&Deck; 2], Record)| Row {
        deck: deck.name.clone(),
        against: against.name.clone(),
        record,
    };
    let origin = Origin { run, shard: args.shard.index, shards: args.shard.count.get() };
    Ok((match_ups.iter().zip(records).map(row).collect(), origin))
}

fn merge(files: &[PathBuf]) -> anyhow::Result<(Vec<Row>, Origin)> {
    let Some((first, others)) = files.split_first() else { bail!("name the files to merge") };
    let (mut rows, origin) = read_shard(first)?;
    let mut seen = BTreeSet::from([origin.shard]);
    for file in others {
        let (more, other) = read_shard(file)?;
        let same_decks = rows
            .iter()
            .map(|row| (&row.deck, &row.against))
            .eq(more.iter().map(|row| (&row.deck, &row.against)));
        let (file, first) = (file.display(), first.display());
        ensure!(
            same_decks && (&other.run, other.shards) == (&origin.run, origin.shards),
            "{file} is from another run than {first}; merge the shards of one command"
        );
        ensure!(
            seen.insert(other.shard),
            "{file} repeats shard {}; name each file once",
            other.shard
        );
        rows.iter_mut().zip(more).for_each(|(row, more)| row.record = row.record + more.record);
    }
    if let Some(missing) = (1..=origin.shards).find(|shard| !seen.contains(shard)) {
        bail!("shard {missing}/{} is missing; run it with --shard and merge again", origin.shards);
    }
    Ok((rows, Origin { shard: 1, shards: 1, ..origin }))
}

fn read_shard(file: &Path) -> anyhow::Result<(Vec<Row>, Origin)> {
    let text = store::read_text(file)?;
    let mut lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let origin = serde_json::from_str(lines.pop().unwrap_or_default());
    let shard = origin.and_then(|origin| {
        Ok((lines.into_iter().map(serde_json::from_str).collect::<Result<_, _>>()?, origin))
    });
    shard.with_context(|| {
        format!(
            "{} is not the whole output of `simulate --json`; run that shard again",
            file.display()
        )
    })
}

/// A row for each deck, with its win rate against each opposing deck and against all.
fn write_table(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let mut table = BTreeMap::<&str, BTreeMap<&str, Record>>::new();
    for row in rows {
        table.entry(&row.deck).or_default().insert(&row.against, row.record);
    }
    let mirror = rows.iter().all(|row| row.deck == row.against);
    let columns: BTreeSet<_> =
        rows.iter().filter(|_| !mirror).map(|row| row.against.as_str()).collect();
    let width = table.keys().map(|deck| deck.chars().count()).max().unwrap_or(0);
    for (number, column) in (1..).zip(&columns) {
        writeln!(out, "{number:>2}: {column}")?;
    }
    write!(out, "{:width$}", "% won")?;
    (1..=columns.len()).try_for_each(|number| write!(out, "{number:>5}"))?;
    writeln!(out, "  all (95% interval)")?;
    for (deck, records) in table {
        write!(out, "{deck:width$}")?;
        for column in &columns {
            match records.get(column).filter(|record| record.games() > 0) {
                Some(record) => write!(out, "{:>5.0}", 100.0 * record.win_rate())?,
                None => write!(out, "{:>5}", "-")?,
            }
        }
        writeln!(out, "  {}", lab_args::rate(records.into_values().sum()))?;
    }
    Ok(())
}
