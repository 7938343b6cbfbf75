//! One game after another, on the caller's clock.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;
use image::RgbaImage;

use super::client::{Client, Gesture, Log, Wish};
use super::picture::scene::Overlay;
use super::picture::shape::Point;
use super::protocol::Message;
use super::server::Server;
use super::{Button, Painter, Pointer, Presses, Region, Report, Scene, Setup, Size};
use crate::rules::View;

const FIRST_DEAL: Duration = Duration::from_secs(1);
const BETWEEN_GAMES: Duration = Duration::from_secs(4);
/// How long a result screen stays if nobody clicks it away.
const RESULT_SCREEN: Duration = Duration::from_secs(30);
/// The time from the deal until the mulligan can be answered, in milliseconds.
const INTRO: std::ops::RangeInclusive<u64> = 12_000..=20_000;
const TRAIL: Duration = Duration::from_millis(350);

/// One of the files that the client writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFile {
    /// The games.
    Power,
    /// The changes of scene.
    LoadingScreen,
}

impl LogFile {
    /// Both files.
    pub const ALL: [Self; 2] = [Self::LoadingScreen, Self::Power];

    /// Its name in the client's log folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Power => "Power.log",
            Self::LoadingScreen => "LoadingScreen.log",
        }
    }
}

/// The stand-in for the game client.
///
/// It is pure. [`advance`](Self::advance) moves its clock, which starts at zero, and everything
/// else happens at the time that the clock has reached.
pub struct Table {
    setup: Setup,
    rng: Rng,
    now: Duration,
    game: Option<Game>,
    next_deal: Option<Duration>,
    dealt: u32,
    power: Log,
    loading_screen: Log,
    painter: Option<Painter>,
    pointer: Point,
    trail: VecDeque<(Duration, Point)>,
    presses: Presses,
    reports: Vec<Report>,
}

struct Game {
    server: Server,
    client: Client,
    gesture: Gesture,
    /// Messages on their way to the client, each with the time at which it arrives.
    mail: VecDeque<(Duration, Message)>,
    against: String,
    /// When the result screen goes by itself, once it is up.
    closes: Option<Duration>,
}

impl Game {
    fn post(&mut self, mut time: Duration) {
        for (delay, message) in self.server.take_messages() {
            time += delay;
            self.mail.push_back((time, message));
        }
    }
}

impl Table {
    /// A table that deals its first game after a second.
    pub fn new(setup: Setup) -> Self {
        Self {
            rng: Rng::with_seed(setup.seed),
            now: Duration::ZERO,
            game: None,
            next_deal: (setup.games != Some(0)).then_some(FIRST_DEAL),
            dealt: 0,
            power: Log::default(),
            loading_screen: Log::default(),
            painter: None,
            pointer: Point::default(),
            trail: VecDeque::new(),
            presses: Presses::default(),
            reports: Vec::new(),
            setup,
        }
    }

    /// When the table next writes to a log by itself. The picture may change sooner.
    pub fn next_deadline(&self) -> Option<Duration> {
        let Some(game) = &self.game else { return self.next_deal };
        let mail = game.mail.front().map(|&(time, _)| time);
        [mail, game.client.next_deadline(), game.closes].into_iter().flatten().min()
    }

    /// Does all that is due by `now`. The clock never goes back.
    pub fn advance(&mut self, now: Duration) {
        while let Some(due) = self.next_deadline().filter(|&due| due <= now) {
            self.set_clock(due);
            self.step();
        }
        self.now = self.now.max(now);
    }

    /// Takes an event of the mouse.
    pub fn pointer(&mut self, event: Pointer) {
        let moment = (self.now, self.pointer);
        let wish = match (event, &mut self.game) {
            (Pointer::Move { x, y }, _) => return self.move_to(self.setup.size.point(x, y)),
            (Pointer::Press(_), None) => return self.presses.ignored += 1,
            (Pointer::Press(button), Some(Game { gesture, client, .. })) => {
                return gesture.press(client, button, moment, &mut self.presses);
            }
            (Pointer::Release(Button::Left), Some(Game { gesture, client, .. })) => {
                gesture.release(client, moment, &mut self.presses)
            }
            (Pointer::Release(_), _) => return,
        };
        self.set_clock(self.now);
        match (wish, &mut self.game) {
            (Some(Wish::Send(request)), Some(game)) => {
                game.client.send(&request, &mut self.power);
                self.reports.extend(game.server.take(&request));
                game.post(self.now);
            }
            (Some(Wish::Leave), _) => self.leave(),
            _ => {}
        }
    }

    /// The bytes that have been added to a log file since they were last taken.
    pub fn take_log(&mut self, file: LogFile) -> Vec<u8> {
        match file {
            LogFile::Power => self.power.take(),
            LogFile::LoadingScreen => self.loading_screen.take(),
        }
    }

    /// The pixels of a region, without the pointer, as a screen capture gives them.
    pub fn capture(&mut self, region: Region) -> RgbaImage {
        let scene = self.plain_scene();
        self.painter.get_or_insert_with(|| Painter::new(self.setup.size)).paint(&scene, region)
    }

    /// What a window shows: the scene with the pointer and its trail.
    pub fn scene(&self) -> Scene {
        let fresh = self.trail.iter().filter(|&&(time, _)| time + TRAIL > self.now);
        let trail = fresh.map(|&(_, point)| point).chain([self.pointer]).collect();
        Scene { trail, ..self.plain_scene() }
    }

    /// The window's size.
    pub fn size(&self) -> Size {
        self.setup.size
    }

    /// Gives the window another size.
    pub fn resize(&mut self, size: Size) {
        (self.setup.size, self.painter) = (size, None);
    }

    /// Whether the last game's result screen has gone.
    pub fn is_over(&self) -> bool {
        self.game.is_none() && self.next_deal.is_none()
    }

    /// For checks: from when presses count, if something is asked and all is animated.
    pub fn ready_from(&self) -> Option<Duration> {
        self.game.as_ref()?.client.ready_from()
    }

    /// For checks: the true position as the player may see it, which runs ahead of the picture.
    pub fn position(&self) -> Option<View> {
        self.game.as_ref().map(|game| game.server.position())
    }

    /// For checks: what has become of every press so far.
    pub fn presses(&self) -> Presses {
        self.presses
    }

    /// For checks: what has been played since the reports were last taken.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    fn plain_scene(&self) -> Scene {
        match &self.game {
            Some(game) => game.client.scene(self.now, self.pointer),
            None => Scene { overlay: Overlay::Curtain, ..Scene::default() },
        }
    }

    fn move_to(&mut self, point: Point) {
        self.pointer = point;
        self.trail.retain(|&(time, _)| time + TRAIL > self.now);
        self.trail.push_back((self.now, point));
    }

    fn set_clock(&mut self, now: Duration) {
        self.now = self.now.max(now);
        for log in [&mut self.power, &mut self.loading_screen] {
            log.set_time(self.setup.time_of_day + self.now);
        }
    }

    fn step(&mut self) {
        let Some(game) = &mut self.game else { return self.deal() };
        while game.mail.front().is_some_and(|&(time, _)| time <= self.now)
            && let Some((_, message)) = game.mail.pop_front()
        {
            game.client.receive(message, &mut self.power);
        }
        game.client.animate(self.now, &mut self.power);
        match (game.client.outcome(), game.closes) {
            (Some(outcome), None) => {
                game.closes = Some(self.now + RESULT_SCREEN);
                let (against, turns) = (game.against.clone(), game.server.position().turn());
                self.reports.push(Report::Finished { outcome, against, turns });
            }
            (_, Some(closes)) if closes <= self.now => self.leave(),
            _ => {}
        }
    }

    fn deal(&mut self) {
        self.next_deal = None;
        let turn = self.setup.seed.wrapping_add(self.dealt.into());
        let Some(index) = turn.checked_rem(self.setup.against.len() as u64) else { return };
        let against = &self.setup.against[index as usize];
        let mut game = Game {
            server: Server::new(self.setup.cards, [&self.setup.deck, against], self.rng.fork()),
            client: Client::new(self.now + Duration::from_millis(self.rng.u64(INTRO))),
            gesture: Gesture::default(),
            mail: VecDeque::new(),
            against: against.name.clone(),
            closes: None,
        };
        game.post(self.now);
        self.game = Some(game);
        self.dealt += 1;
        self.change_scene("ADVENTURE", "GAMEPLAY");
    }

    fn leave(&mut self) {
        self.game = None;
        let more = self.setup.games.is_none_or(|games| self.dealt < games);
        self.next_deal = more.then_some(self.now + BETWEEN_GAMES);
        self.change_scene("GAMEPLAY", "ADVENTURE");
    }

    fn change_scene(&mut self, from: &str, to: &str) {
        let unload = format_args!("prevMode={from} nextMode={to} m_phase=INVALID");
        self.loading_screen.line("LoadingScreen.OnScenePreUnload", unload);
        let loaded = format_args!("prevMode={from} currMode={to}");
        self.loading_screen.line("LoadingScreen.OnSceneLoaded", loaded);
    }
}
