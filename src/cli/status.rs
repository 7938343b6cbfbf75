//! `hearthbot status`: what the daemon is doing, or how its last run ended.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use crate::daemon;
use crate::store::{Home, State, Status};

/// Show what the daemon is doing, or how its last run ended
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hearthbot status\n  hearthbot status --json")]
pub(super) struct Args {
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    print(&Home::locate()?, args.json)
}

pub(super) fn print(home: &Home, json: bool) -> Result<()> {
    let text = match (daemon::status(home)?, json) {
        (None, true) => json!({ "state": State::Stopped }).to_string(),
        (None, false) => "stopped: hearthbot has not run yet".into(),
        (Some(status), true) => serde_json::to_string(&status)?,
        (Some(Status { state, reason, tally, pid, archive }), false) => {
            let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            let last = match archive {
                Some(archive) => format!("archive: {}", archive.display()),
                None => format!("process: {pid}"),
            };
            format!("{state}{reason}\n{tally}\n{last}")
        }
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
