//! `hearthbot run`: the daemon, on the real desktop or as a dry run.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;

use super::commentary::{self, Clicks, Commentary};
use crate::cards::Deck;
use crate::daemon::{self, Daemon, Desk};
use crate::desktop::{Follower, LogSource, Mouse, SystemScreen};
use crate::pilot::{Mode, Routine, Settings};
use crate::screen::{Layout, Rect};
use crate::setup::LogRoom;
use crate::store::{self, Home, LICENCE_RISK, Place};

/// Play Practice games in the game's window
///
/// Start a Practice game yourself, and hearthbot plays it. Ctrl-C stops it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hearthbot run --dry-run\n  hearthbot run --profile first-game"
)]
pub(super) struct Args {
    /// A profile's name or file
    #[arg(long, value_name = "P", default_value = "default")]
    profile: String,
    /// Stop after this many games [default: the profile's]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Leave the mouse alone, and print each move and its clicks while you play
    #[arg(long)]
    dry_run: bool,
    /// The size of window that a dry run works out its clicks for
    #[arg(long, value_name = "WxH", requires = "dry_run")]
    #[arg(default_value = commentary::DEFAULT_WINDOW, value_parser = commentary::window)]
    window: Rect,
    /// The game's folder, its Logs folder or a Power.log [default: the profile's, or the usual places]
    #[arg(long, value_name = "PATH")]
    log: Option<PathBuf>,
    /// The seed of the search and of the pointer's paths
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Acknowledge, once and for all, that automated play can cost you your account
    #[arg(long, conflicts_with = "dry_run")]
    accept_risk: bool,
    /// Print a line of JSON for each event, and one with the summary
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (home, cards) = (Home::locate()?, super::cards::table()?);
    let profile = home.profile(&args.profile)?;
    let calibration = home.calibration(&profile)?;
    let source = match args.log.as_ref().or(profile.log.as_ref()) {
        Some(path) => LogSource::at(&store::expand_tilde(path))?,
        None => LogSource::discover()?,
    };
    let settings = Settings {
        mode: if args.dry_run { Mode::Advise } else { Mode::Play },
        cards,
        deck: Some(Deck::shipped(cards, &profile.deck)?),
        nodes: profile.nodes.get().into(),
        games: Some(args.games.unwrap_or(profile.games).get()),
        seed: args.seed,
        routine: Routine {
            menus: calibration.menus().to_vec(),
            deck_slot: profile.deck_slot.map(Place::index),
            opponents: profile.opponents.iter().copied().map(Place::index).collect(),
            rotation: profile.rotation,
            until: profile.hours,
            concede: profile.concede,
            log_limit: LogRoom::of(&source).limit.map(|kilobytes| kilobytes.saturating_mul(1024)),
        },
    };
    let (desk, mut commentary) = if args.dry_run {
        let clicks = Clicks { layout: Layout::new(calibration, args.window)?, seed: args.seed };
        (None, Commentary::of_advice(io::stdout(), args.json, clicks))
    } else {
        acknowledge_risk(&home, args.accept_risk)?;
        let (screen, mouse) = (SystemScreen::open()?, Mouse::open()?.fitted(calibration.pointer));
        let desk = Desk::new(mouse, screen, calibration, profile.pace, args.seed);
        (Some(desk), Commentary::of_play(io::stdout(), args.json))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let summary = runtime.block_on(async {
        let interruption = daemon::interruption()?;
        let log = source.current();
        writeln!(io::stderr(), "Following {} for a Practice game. Ctrl-C stops.", log.display())?;
        let daemon = Daemon::new(settings, Follower::watching(source), desk);
        io::Result::Ok(daemon.run(&mut commentary, interruption).await)
    })?;
    commentary::sign_off(summary, args.json.then(|| json!({})))
}

fn acknowledge_risk(home: &Home, accepted: bool) -> Result<()> {
    if home.risk_is_acknowledged() {
        return Ok(());
    }
    if !accepted && !asked_and_agreed()? {
        bail!(
            "{LICENCE_RISK} To accept that risk, run again with --accept-risk. To leave the mouse \
             alone, use --dry-run"
        );
    }
    Ok(home.acknowledge_risk()?)
}

fn asked_and_agreed() -> io::Result<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(false);
    }
    write!(io::stderr(), "{LICENCE_RISK}\nType yes to accept that risk: ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().eq_ignore_ascii_case("yes"))
}
