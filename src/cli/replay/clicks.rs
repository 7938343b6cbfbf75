//! `replay --clicks`: the pilot, advising over a saved log.

use std::io::Write;
use std::time::Duration;

use anyhow::Result;

use super::summary::Summary;
use super::{Args, Warnings};
use crate::cards::Deck;
use crate::cli::commentary::{Clicks, Commentary};
use crate::cli::log_file::Chunks;
use crate::daemon::Witness;
use crate::pilot::{Command, Event, Mode, Pilot, Report, Routine, Settings};
use crate::screen::{Calibration, Layout};
use crate::store::Profile;
use crate::tracker;

/// Advice has no deadlines, so a saved log needs no clock.
const NOW: Duration = Duration::ZERO;

pub(super) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let clicks =
        Clicks { layout: Layout::new(Calibration::default(), args.window)?, seed: args.seed };
    if !args.json {
        return advise(args, &mut Commentary::of_advice(out, false, clicks));
    }
    advise(args, &mut Counter { out, clicks, gestures: 0 })
}

fn advise(args: &Args, witness: &mut dyn Witness) -> Result<()> {
    let cards = crate::cli::cards::table()?;
    let mut pilot = Pilot::new(Settings {
        mode: Mode::Advise,
        cards,
        deck: args.deck.as_ref().map(|name| Deck::shipped(cards, name)).transpose()?,
        nodes: Profile::default().nodes.get().into(),
        games: None,
        seed: args.seed,
        routine: Routine::default(),
    });
    let (mut log, mut warnings) = (Chunks::open(&args.file)?, Warnings::about(&args.file));
    while let Some(chunk) = log.read()? {
        pilot.handle(if chunk.is_empty() { Event::Ended } else { Event::Written(chunk) }, NOW);
        while let Some(command) = pilot.poll(NOW) {
            match command {
                Command::Think(question) => {
                    pilot.handle(Event::Thought(question.answer(&|| false)), NOW);
                }
                Command::Report(report) => {
                    if let Report::Logged(event) = &report {
                        warnings.hear(event);
                    }
                    witness.hear(&report, pilot.game())?;
                }
                _ => {}
            }
        }
    }
    warnings.finish();
    log.expect_game(pilot.game())
}

/// Prints each game's line of JSON, with how many gestures it would have had.
struct Counter<W> {
    out: W,
    clicks: Clicks,
    gestures: u32,
}

impl<W: Write> Witness for Counter<W> {
    fn hear(&mut self, report: &Report, game: Option<&tracker::Game>) -> std::io::Result<()> {
        match (report, game) {
            (Report::Acting(intent), _) => {
                self.gestures += u32::from(self.clicks.of(&intent.gesture).is_ok());
            }
            (Report::Logged(tracker::Event::GameLeft), Some(game)) => {
                let summary = Summary::of(game).with_gestures(std::mem::take(&mut self.gestures));
                writeln!(self.out, "{}", serde_json::to_string(&summary)?)?;
            }
            _ => {}
        }
        Ok(())
    }
}
