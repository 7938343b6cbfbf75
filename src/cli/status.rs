//! `hearthbot status`: what the daemon is doing, or how its last run ended.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use crate::desktop::Instance;
use crate::pilot::Tally;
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

/// The published status, corrected if its daemon has died without a word.
pub(super) fn current(home: &Home) -> Result<Option<Status<Tally>>> {
    // Asked first: a daemon publishes its last status before it gives up its claim.
    let is_alive = Instance::is_claimed(home.folder());
    Ok(home.switchboard().status()?.map(|status| match status.state {
        state if is_alive || state == State::Stopped => status,
        _ => Status {
            state: State::Stopped,
            reason: Some("the process was killed".into()),
            ..status
        },
    }))
}

pub(super) fn print(home: &Home, json: bool) -> Result<()> {
    let text = match (current(home)?, json) {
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
