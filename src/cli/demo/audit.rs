//! Checks the bot against what only the table knows. The bot never hears of it.

use std::io::{self, Stdout, Write};

use serde::Serialize;
use serde_json::json;

use super::stand_in::StandIn;
use crate::cli::commentary::Commentary;
use crate::daemon::Witness;
use crate::pilot::{Intent, Report};
use crate::rules::View;
use crate::screen::Gesture;
use crate::table;
use crate::tracker::Game;

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Figures {
    /// Every press of either button.
    presses: u32,
    /// Those that the table did not take as part of the intended action.
    stray_clicks: u32,
    /// How often a move was awaited.
    decisions: u32,
    /// How often the tracked position then differed from the table's.
    wrong_positions: u32,
}

pub(super) struct Audit {
    table: StandIn,
    /// `None` for a line of JSON at the end of each game instead.
    commentary: Option<Commentary<Stdout>>,
    figures: Figures,
    games: u32,
    /// The position of the latest decision.
    tracked: Option<View>,
    /// The gesture whose presses have yet to be accounted for, and its position.
    intended: Option<(Intent, Option<View>)>,
    /// How many of the presses that the table took have been accounted for.
    taken: u32,
    /// How many of those made another action than the intended one.
    mistaken: u32,
}

impl Audit {
    pub fn new(table: StandIn, commentary: Option<Commentary<Stdout>>) -> Self {
        let figures = Figures::default();
        Self {
            table,
            commentary,
            figures,
            games: 0,
            tracked: None,
            intended: None,
            taken: 0,
            mistaken: 0,
        }
    }

    /// The totals, which a person gets as a sentence.
    pub fn finish(mut self) -> io::Result<Figures> {
        self.settle();
        let Figures { presses, stray_clicks, decisions, wrong_positions } = self.figures;
        if self.commentary.is_some() {
            write!(
                io::stdout(),
                "\nThe table counted {presses} presses, {stray_clicks} of them stray. The position \
                 read from the log was wrong at {wrong_positions} of {decisions} decisions."
            )?;
        }
        Ok(self.figures)
    }

    fn compare(&mut self, tracked: &View) {
        let truth = self.table.lock().position();
        let differences = truth.map(|truth| tracked.differences_from(&truth));
        for difference in differences.iter().flatten() {
            tracing::warn!(
                "the tracked position is wrong in turn {}: {difference}",
                tracked.turn()
            );
        }
        self.figures.decisions += 1;
        self.figures.wrong_positions += u32::from(differences.is_none_or(|all| !all.is_empty()));
        self.tracked = Some(*tracked);
    }

    /// Accounts for the presses since the last gesture began.
    fn settle(&mut self) {
        let mut table = self.table.lock();
        let (presses, mut deeds) = (table.presses(), table.take_reports());
        deeds.retain(|deed| !matches!(deed, table::Report::Finished { .. }));
        let as_intended = match (self.intended.take(), &deeds[..]) {
            (Some((intent, tracked)), [deed]) => is_meant(deed, &intent, tracked.as_ref()),
            // Only the click that leaves the result screen is neither announced nor a deed.
            (None, []) => true,
            _ => false,
        };
        if !as_intended {
            self.mistaken += presses.taken - self.taken;
        }
        self.taken = presses.taken;
        self.figures.presses = presses.taken + presses.ignored + presses.stray;
        self.figures.stray_clicks = self.mistaken + presses.ignored + presses.stray;
    }
}

impl Witness for Audit {
    fn hear(&mut self, report: &Report, game: Option<&Game>) -> io::Result<()> {
        match report {
            Report::Deciding(tracked) => self.compare(tracked),
            Report::Acting(intent) => {
                self.settle();
                self.intended = Some((intent.clone(), self.tracked));
            }
            Report::Replanning(cause) if cause.is_misprediction() => tracing::warn!("{cause}"),
            Report::Ended(_) => {
                self.settle();
                self.games += 1;
            }
            _ => {}
        }
        match (&mut self.commentary, report, game) {
            (Some(commentary), ..) => commentary.hear(report, game),
            (None, Report::Ended(result), Some(game)) => {
                let against = game.practice().ok().map(|practice| practice.to_string());
                let line = json!({
                    "game": self.games, "against": against, "result": result, "turns": game.turn(),
                });
                writeln!(io::stdout(), "{line}")
            }
            _ => Ok(()),
        }
    }
}

fn is_meant(deed: &table::Report, intent: &Intent, tracked: Option<&View>) -> bool {
    match (deed, &intent.gesture) {
        (table::Report::Mulligan(thrown), Gesture::Mulligan { replace }) => {
            thrown.iter().copied().eq(replace.iter().map(|slot| slot.index))
        }
        (table::Report::Chose { index, .. }, Gesture::Choose(slot)) => *index == slot.index,
        (table::Report::Acted { action, before }, _) => {
            let meant = intent.action.zip(tracked);
            meant.and_then(|(meant, tracked)| meant.transfer(tracked, before)) == Some(*action)
        }
        _ => false,
    }
}
