//! The pilot itself: from game to game.

use std::time::Duration;

use super::bout::{Bout, Context};
use super::exit::Exit;
use super::feed::Feed;
use super::outbox::Outbox;
use super::{Command, Event, Mode, Obstacle, Report, Settings, Sight, Stop, Tally};
use crate::tracker::{self, Game, Refusal, Side};

/// Plays or advises, as the [module](super) describes.
pub struct Pilot {
    settings: Settings,
    feed: Feed,
    out: Outbox,
    phase: Phase,
    /// Whether the last game that was counted has yet to end, so that it could be rejoined.
    unfinished: bool,
    paused: bool,
}

enum Phase {
    /// The gate has yet to decide on the log's game, if there is one.
    Undecided,
    /// The log's game is over, or none of our business.
    Aside,
    Playing(Box<Bout>),
    /// The log went away in mid-game. A restarted client may rejoin it.
    Bereft,
    Leaving(Exit),
    Stopped,
}

impl Pilot {
    /// A pilot that has read nothing. Unless it is told of a backlog, all that it reads is live.
    pub fn new(settings: Settings) -> Self {
        let (feed, out) = Default::default();
        Self { settings, feed, out, phase: Phase::Undecided, unfinished: false, paused: false }
    }

    /// The log's latest game, as it stands at the last command.
    pub fn game(&self) -> Option<&Game> {
        self.feed.tracker.game()
    }

    /// The figures so far.
    pub fn tally(&self) -> Tally {
        self.out.tally
    }

    /// Whether it only waits for someone else to start a game, and so has no use for the mouse.
    pub fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Undecided | Phase::Aside)
    }

    /// Takes an event. Poll before handing it the next.
    pub fn handle(&mut self, event: Event, now: Duration) {
        match event {
            Event::Opened { age } => {
                self.feed.open(age, now);
                self.lose_log();
            }
            Event::Closed => {
                self.feed.close(now);
                self.lose_log();
            }
            Event::Written(bytes) => self.feed.push(&bytes, now),
            Event::Ended => self.feed.tracker.finish(),
            Event::CaughtUp => match self.feed.catch_up() {
                _ if self.is_capped() => self.stop(Stop::LogCapped),
                Some(age) => self.out.report(Report::Dormant(age)),
                None => {}
            },
            Event::Thought(thought) => self.in_bout(now, |bout, cx| bout.conclude(thought, cx)),
            Event::Saw(sight) => self.saw(sight, now),
            Event::Performed => self.out.performing = false,
            Event::Paused => (self.paused, self.out.performing) = (true, false),
            Event::Resumed => self.resume(now),
        }
    }

    /// The next command. The log is read only as far as it takes to find one, so whoever answers
    /// each question before polling again gets advice at every decision of a saved log.
    pub fn poll(&mut self, now: Duration) -> Option<Command> {
        if let Some(command) = self.out.pop() {
            return Some(command);
        }
        if let Some(event) = self.feed.next_event(now) {
            self.out.report(Report::Logged(event.clone()));
            self.follow(&event, now);
        } else {
            self.review(None, now);
            self.keep_time(now);
        }
        self.out.pop()
    }

    /// When to poll again, if no event comes sooner.
    pub fn deadline(&self) -> Option<Duration> {
        let waiting = match &self.phase {
            _ if self.settings.mode == Mode::Advise || self.out.performing || self.paused => None,
            Phase::Playing(bout) => bout.deadline(&self.feed),
            Phase::Bereft => Some(self.feed.falls_silent()),
            Phase::Leaving(exit) => exit.deadline(),
            Phase::Undecided | Phase::Aside | Phase::Stopped => None,
        };
        waiting.into_iter().chain(self.feed.deadline()).min()
    }

    fn resume(&mut self, now: Duration) {
        self.paused = false;
        self.feed.forgive_silence(now);
        match &mut self.phase {
            Phase::Playing(bout) => bout.resume(now),
            Phase::Leaving(exit) => exit.resume(now),
            _ => {}
        }
    }

    fn follow(&mut self, event: &tracker::Event, now: Duration) {
        match (event, &mut self.phase) {
            (tracker::Event::LogCapped, _) => self.stop(Stop::LogCapped),
            (tracker::Event::GameCreated, _) => self.move_on(),
            (tracker::Event::MoveSent(made), Phase::Playing(bout)) => bout.note_move(*made),
            (tracker::Event::TurnBegan, Phase::Playing(bout)) => bout.note_new_turn(),
            _ => {}
        }
        self.review(Some(event), now);
    }

    /// Brings the phase into line with the log's game. Doing so twice changes nothing.
    fn review(&mut self, event: Option<&tracker::Event>, now: Duration) {
        if !self.feed.is_live() {
            return;
        }
        if matches!(self.phase, Phase::Undecided | Phase::Bereft) {
            self.consult_gate(event, now);
        }
        let (Phase::Playing(_), Some(game)) = (&self.phase, self.game()) else { return };
        match self.feed.tracker.permit() {
            Err(refusal) => self.give_up(refusal.into()),
            Ok(_) if game.is_doubtful() => self.give_up(Obstacle::Doubtful),
            Ok(permit) => match game.friendly().and_then(Side::outcome) {
                None if self.paused => {}
                None => self.in_bout(now, Bout::review),
                Some(outcome) => {
                    self.unfinished = false;
                    self.out.report(Report::Ended(outcome));
                    match self.settings.mode {
                        Mode::Play if self.paused && self.is_done() => self.rest(),
                        Mode::Play => self.enter(Phase::Leaving(Exit::new(permit, now))),
                        Mode::Advise => self.rest(),
                    }
                }
            },
        }
    }

    fn consult_gate(&mut self, event: Option<&tracker::Event>, now: Duration) {
        let Some(game) = self.game() else { return };
        if event.is_none() && game.is_over() {
            return self.enter(Phase::Aside);
        }
        // The header trails the game's first lines, but comes before anything is asked.
        let header_is_due = game.options().is_some()
            || game.choice().is_some()
            || matches!(event, Some(tracker::Event::GameOver | tracker::Event::GameLeft));
        match self.feed.tracker.permit() {
            Ok(permit) => {
                let is_the_same_game = self.unfinished && game.is_rejoined();
                self.out.tally.games += u32::from(!is_the_same_game);
                self.unfinished = true;
                self.out.report(Report::Began(permit.practice()));
                self.enter(Phase::Playing(Box::new(Bout::new(permit))));
                self.review(event, now);
            }
            Err(Refusal::NoHeader | Refusal::Players) if !header_is_due => {}
            Err(refusal) => self.give_up(refusal.into()),
        }
    }

    fn keep_time(&mut self, now: Duration) {
        match &mut self.phase {
            _ if self.settings.mode == Mode::Advise || self.paused => {}
            Phase::Playing(_) => self.in_bout(now, Bout::keep_time),
            Phase::Bereft if self.feed.falls_silent() <= now => self.stop(Stop::Silence),
            Phase::Leaving(exit) => {
                if let Err(stop) = exit.poll(now, &mut self.out) {
                    self.stop(stop);
                }
            }
            _ => {}
        }
    }

    fn saw(&mut self, sight: Sight, now: Duration) {
        let Phase::Leaving(exit) = &mut self.phase else {
            return self.in_bout(now, |bout, cx| bout.saw(sight, cx));
        };
        match exit.saw(sight, now, &mut self.out) {
            Ok(false) => {}
            Err(stop) if !self.is_done() => self.stop(stop),
            // After the last game, it does no harm if the result stays on the screen.
            Ok(true) | Err(_) => self.rest(),
        }
    }

    fn in_bout(
        &mut self,
        now: Duration,
        work: impl FnOnce(&mut Bout, &mut Context<'_>) -> Result<(), Stop>,
    ) {
        let Self { settings, feed, out, phase: Phase::Playing(bout), .. } = self else { return };
        let Some(game) = feed.tracker.game() else { return };
        match work(bout, &mut Context { settings, feed, game, out, now }) {
            Err(Stop::Obstacle(obstacle)) if settings.mode == Mode::Advise => {
                out.report(Report::Declined(obstacle));
            }
            Err(stop) => self.stop(stop),
            Ok(()) => {}
        }
    }

    fn lose_log(&mut self) {
        match self.phase {
            Phase::Playing(_) | Phase::Bereft => self.enter(Phase::Bereft),
            _ => self.move_on(),
        }
    }

    /// Has nothing more to do with the log's game.
    fn give_up(&mut self, obstacle: Obstacle) {
        match self.settings.mode {
            Mode::Play => self.stop(obstacle.into()),
            Mode::Advise => {
                self.out.report(Report::Declined(obstacle));
                self.enter(Phase::Aside);
            }
        }
    }

    fn rest(&mut self) {
        if self.is_done() { self.stop(Stop::Done) } else { self.enter(Phase::Aside) }
    }

    fn move_on(&mut self) {
        if self.is_done() { self.stop(Stop::Done) } else { self.enter(Phase::Undecided) }
    }

    fn stop(&mut self, stop: Stop) {
        if !matches!(std::mem::replace(&mut self.phase, Phase::Stopped), Phase::Stopped) {
            self.out.push(Command::Stop(stop));
        }
    }

    fn enter(&mut self, phase: Phase) {
        if !matches!(self.phase, Phase::Stopped) {
            self.out.desist();
            self.phase = phase;
        }
    }

    fn is_done(&self) -> bool {
        self.settings.games.is_some_and(|games| self.out.tally.finished >= games)
    }

    fn is_capped(&self) -> bool {
        matches!(self.feed.tracker.permit(), Err(Refusal::LogCapped))
    }
}
