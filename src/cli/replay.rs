//! `hearthbot replay`: the games in a saved log.

mod narration;
mod summary;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use self::narration::Narrator;
use self::summary::Summary;
use super::log_file::LogFile;
use crate::tracker::Event;

/// How many bad lines are described before the rest are only counted.
const DIAGNOSTICS_SHOWN: u64 = 10;

/// Narrate the games in a Power.log
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hearthbot replay Power.log\n  hearthbot replay Power.log.gz --json"
)]
pub(super) struct Args {
    /// The log, plain or gzipped
    file: PathBuf,
    /// Print a line of JSON for each game, as it stands at its last line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut log = LogFile::open(&args.file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut narrator = Narrator::default();
    let (file, mut bad_lines) = (args.file.display(), 0);
    while let Some(event) = log.next_event()? {
        match (&event, log.tracker().game()) {
            (Event::Diagnostic(diagnostic), _) => {
                bad_lines += 1;
                if bad_lines <= DIAGNOSTICS_SHOWN {
                    tracing::warn!("{file}: skipped {diagnostic}");
                }
            }
            (Event::LogCapped, _) => tracing::warn!(
                "{file} stops at the game's size limit. To lift it, put the lines [Log] and \
                 FileSizeLimit.Int=-1 in client.config in the game's install folder"
            ),
            (Event::GameLeft, Some(game)) if args.json => {
                writeln!(out, "{}", serde_json::to_string(&Summary::of(game))?)?;
            }
            (_, Some(game)) if !args.json => narrator.tell(&mut out, game, &event)?,
            _ => {}
        }
    }
    if bad_lines > DIAGNOSTICS_SHOWN {
        tracing::warn!("{file}: skipped {bad_lines} lines in all");
    }
    Ok(out.flush()?)
}
