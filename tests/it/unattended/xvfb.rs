//! Real processes, with a real pointer.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

use super::commands::{archived, ask, status};
use crate::run::{Running, hearthbot};

const PLAY: &str = "run --accept-risk --json";

/// A display with the table on it.
struct Room {
    folder: TempDir,
    display: String,
    _table: Running,
    _server: Running,
}

impl Room {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("Logs")).unwrap();
        let screen = "-displayfd 1 -screen 0 1024x576x24 -nolisten tcp -noreset".split(' ');
        let (server, mut number) = Running::start(Command::new("Xvfb").args(screen));
        let display = format!(":{}", number.next().unwrap().unwrap());
        let table = "table --log-dir Logs --games 1 --speed 3 --seed 2 --size 1024x576";
        let (table, _) = Running::start(hearthbot(folder.path(), table).env("DISPLAY", &display));
        Self { folder, display, _table: table, _server: server }
    }

    /// A command with a home of its own, which has this calibration.
    fn start(
        &self,
        name: &str,
        calibration: &str,
        arguments: &str,
    ) -> (Running, impl Iterator<Item = Value> + use<>) {
        let home = self.folder.path().join(name);
        fs::create_dir_all(home.join("profiles")).unwrap();
        fs::write(home.join("profiles/default.toml"), "log = '../../Logs'\nnodes = 500").unwrap();
        fs::write(home.join("calibration.toml"), calibration).unwrap();
        let (process, lines) =
            Running::start(hearthbot(&home, arguments).env("DISPLAY", &self.display));
        (process, lines.map(|line| line.unwrap().parse().unwrap()))
    }
}

fn wait_until(mut is_so: impl FnMut() -> bool) -> Duration {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_mins(3), "it never happened");
        sleep(Duration::from_millis(2));
    }
    start.elapsed()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_person_takes_the_mouse_back_in_mid_drag() {
    let room = Room::new();
    let home: &Path = &room.folder.path().join("bot");
    // With a long grip, the pointer is moved while the bot holds the card still.
    let (mut bot, mut events) = room.start("bot", "timing.grip = [3000, 3000]", PLAY);
    let (x11, screen) = x11rb::connect(Some(&room.display)).unwrap();
    let desktop = x11.setup().roots[screen].root;
    let pointer = || {
        let pointer = x11.query_pointer(desktop).unwrap().reply().unwrap();
        (pointer.root_x, pointer.root_y, pointer.mask.contains(KeyButMask::BUTTON1))
    };
    wait_until(|| matches!(pointer(), (_, 520.., true)));
    x11.warp_pointer(0_u32, desktop, 0, 0, 0, 0, 900, 560).unwrap();
    println!("released after {:?}", wait_until(|| !pointer().2));
    assert_eq!(
        events.find(|event| event["state"] == "paused").unwrap()["reason"],
        "you moved the mouse"
    );
    sleep(Duration::from_secs(5));
    assert_eq!(pointer(), (900, 560, false));
    assert_eq!(status(home)["state"], "paused");

    ask(home, "resume").unwrap();
    wait_until(|| matches!(pointer(), (_, 520.., true)));
    ask(home, "stop").unwrap();
    assert!(!pointer().2 && bot.0.wait().unwrap().success());
    assert!(archived(home).contains_key("frame-2.png"));
}

#[test]
#[ignore = "needs Xvfb"]
fn watching_passes_a_right_calibration_and_fails_a_wrong_one() {
    let room = Room::new();
    let watchers =
        [("right", ""), ("wrong", "board.end_turn.at = [0.55, 0.6]")].map(|(name, calibration)| {
            (name, room.start(name, calibration, "run --dry-run --watch --json"))
        });
    let (_person, mut moves) = room.start("person", "", PLAY);
    assert!(moves.any(|event| event["turn"].as_u64() >= Some(7)));
    for (name, (mut watcher, mut events)) in watchers {
        ask(&room.folder.path().join(name), "stop").unwrap();
        let table = events.find(|event| event["event"] == "watched").unwrap();
        println!("{name}: {table}");
        let rows = table["checks"].as_array().unwrap();
        let failed: Vec<_> =
            rows.iter().filter(|row| row["pass"] == false).map(|row| &row["check"]).collect();
        let (expected, code): (&[&str], _) =
            if name == "right" { (&[], 0) } else { (&["End Turn"], 1) };
        assert!(rows.len() >= 4 && failed == expected, "{table}");
        assert_eq!(watcher.0.wait().unwrap().code(), Some(code));
    }
}
