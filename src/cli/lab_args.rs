//! What the lab's commands share: decks, weights, threads and progress.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use crate::cards::{Cards, Deck};
use crate::lab::Record;
use crate::planner::Evaluation;
use crate::store;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use; the result is the same [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// Runs `work` with its parallel parts on these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
        Ok(pool
            .build()
            .context("cannot start the threads; ask for fewer with --threads")?
            .install(work))
    }
}

/// The decks that the arguments name. A `*` in a shipped deck's name stands for anything.
pub fn decks(cards: &Cards, patterns: &[String]) -> anyhow::Result<Vec<Deck>> {
    let mut decks = Vec::new();
    for pattern in patterns {
        let fits = |name: &&str| {
            pattern
                .split_once('*')
                .is_some_and(|(start, end)| name.starts_with(start) && name.ends_with(end))
        };
        let mut names: Vec<_> = Deck::shipped_names().filter(fits).collect();
        if names.is_empty() {
            names.push(pattern);
        }
        for name in names {
            decks.push(store::read_deck(cards, name)?);
        }
    }
    Ok(decks)
}

/// The evaluation in a weights file, or else the shipped one.
pub fn evaluation(file: Option<&Path>) -> anyhow::Result<Cow<'static, Evaluation>> {
    let Some(file) = file else { return Ok(Cow::Borrowed(Evaluation::shipped())) };
    let remedy =
        || format!("{} holds no weights; make them anew with `hearthbot tune`", file.display());
    Ok(Cow::Owned(store::read_text(file)?.parse().with_context(remedy)?))
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// A win rate with its 95% interval.
pub fn rate(record: Record) -> String {
    let [low, high] = record.interval().map(|bound| 100.0 * bound);
    format!("{:.1}% ({low:.1} to {high:.1})", 100.0 * record.win_rate())
}
