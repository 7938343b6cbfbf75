//! One loop over a closed set of events.

use std::convert::Infallible;
use std::future::pending;
use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::thinker::Thinker;
use super::{Desk, Ending, Summary};
use crate::desktop::{Follower, LogEvent};
use crate::log::SceneLog;
use crate::pilot::{Command, Event, Pilot, Report, Settings};
use crate::tracker::Game;

/// Whoever watches a run.
pub trait Witness {
    /// Hears a report, with the game as it then stood. An error ends the run.
    fn hear(&mut self, report: &Report, game: Option<&Game>) -> io::Result<()>;
}

/// A pilot, with the log that it follows and the desk that it plays on.
pub struct Daemon {
    pilot: Pilot,
    log: Follower,
    scenes: Follower,
    desk: Option<Desk>,
    thinker: Thinker,
    started: Instant,
}

impl Daemon {
    /// A pilot that only advises needs no desk, and does not touch one.
    pub fn new(settings: Settings, log: Follower, desk: Option<Desk>) -> Self {
        let (pilot, thinker) = (Pilot::new(settings), Thinker::default());
        let scenes = log.sibling(SceneLog::FILE);
        Self { pilot, log, scenes, desk, thinker, started: Instant::now() }
    }

    /// Runs until the pilot stops, something fails, or `interruption` ends. However it ends, the
    /// button has been released and the search cancelled.
    pub async fn run(
        mut self,
        witness: &mut dyn Witness,
        interruption: impl Future<Output = ()>,
    ) -> Summary {
        let Err(ending) = self.serve(witness, interruption).await;
        let summary = Summary { tally: self.pilot.tally(), ending };
        tracing::info!("{summary}");
        summary
    }

    async fn serve(
        &mut self,
        witness: &mut dyn Witness,
        interruption: impl Future<Output = ()>,
    ) -> Result<Infallible, Ending> {
        let mut interruption = pin!(interruption);
        loop {
            while let Some(command) = self.pilot.poll(self.now()) {
                self.obey(command, witness)?;
            }
            let deadline = self.pilot.deadline().map(|deadline| self.started + deadline);
            let step = self.desk.as_ref().and_then(Desk::due);
            // The log comes before the hand, so no press is made while a line that forbids it waits.
            tokio::select! {
                biased;
                () = &mut interruption => return Err(Ending::Interrupted),
                event = self.log.next() => self.tell(from_log(event?)),
                event = self.scenes.next() => self.tell(from_scene_log(event?)),
                thought = self.thinker.answer() => self.tell(Event::Thought(thought?)),
                () = until(step) => self.move_hand(Desk::step)?,
                () = until(deadline) => {}
            }
        }
    }

    fn obey(&mut self, command: Command, witness: &mut dyn Witness) -> Result<(), Ending> {
        match command {
            Command::Think(question) => self.thinker.ask(question),
            Command::Look(look) => {
                if let Some(sight) = self.desk.as_mut().map(|desk| desk.look(look)).transpose()? {
                    tracing::trace!(?look, ?sight);
                    self.tell(Event::Saw(sight));
                }
            }
            Command::Perform(gesture, permit) => {
                self.move_hand(|desk| desk.begin(&gesture, Some(permit)))?;
            }
            Command::Desist => self.move_hand(Desk::desist)?,
            Command::Report(report) => {
                trace(&report);
                witness.hear(&report, self.pilot.game())?;
            }
            Command::Stop(stop) => return Err(stop.into()),
        }
        Ok(())
    }

    /// Tells the pilot if the work leaves the gesture at its end.
    fn move_hand(
        &mut self,
        work: impl FnOnce(&mut Desk) -> Result<(), Ending>,
    ) -> Result<(), Ending> {
        let Some(desk) = &mut self.desk else { return Ok(()) };
        work(desk)?;
        if desk.due().is_none() {
            self.tell(Event::Performed);
        }
        Ok(())
    }

    fn tell(&mut self, event: Event) {
        self.pilot.handle(event, self.now());
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

async fn until(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => pending().await,
    }
}

fn from_log(event: LogEvent) -> Event {
    match event {
        LogEvent::Opened { path, age } => {
            tracing::info!("following {}", path.display());
            Event::Opened { age }
        }
        LogEvent::Backlog(bytes) | LogEvent::Live(bytes) => Event::Written(bytes),
        LogEvent::CaughtUp => Event::CaughtUp,
        LogEvent::Closed => Event::Closed,
    }
}

fn from_scene_log(event: LogEvent) -> Event {
    match event {
        LogEvent::Opened { .. } | LogEvent::Closed => Event::ScenesReset,
        LogEvent::Backlog(bytes) | LogEvent::Live(bytes) => Event::ScenesWritten(bytes),
        LogEvent::CaughtUp => Event::ScenesWritten(Vec::new()),
    }
}

fn trace(report: &Report) {
    match report {
        Report::Logged(event) => tracing::trace!(?event),
        Report::Deciding(view) => tracing::debug!(turn = view.turn(), "a move is awaited"),
        _ => tracing::info!(?report),
    }
}
