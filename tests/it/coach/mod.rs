//! `hearthbot coach`: its advice, its page and its screen.

mod advice;
mod browser;
mod page;
mod requests;
mod screen;
mod session;

use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use hearthbot::table::Setup;

use crate::table::seat::{Seat, setup};

/// Far longer than anything takes. It only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(40);

/// The log of a whole game at the table, played at random.
fn table_log() -> &'static str {
    static LOG: LazyLock<String> = LazyLock::new(|| {
        let mut seat = Seat::new(setup(Setup::DEFAULT_DECK, 3));
        seat.play_game();
        String::from_utf8(seat.log).unwrap()
    });
    &LOG
}

/// The same game, as if it were between people.
fn ranked_log() -> String {
    table_log().replace("GT_VS_AI", "GT_RANKED")
}

/// Whether a line is the first that the client writes of a move or a choice.
fn is_an_answer(line: &str) -> bool {
    line.contains("GameState.SendOption()") || line.contains("GameState.SendChoices() - id=")
}

/// A log, cut before each answer.
fn stretches(log: &str) -> Vec<Vec<&str>> {
    let lines: Vec<_> = log.split_inclusive('\n').collect();
    lines.chunk_by(|_, next| !is_an_answer(next)).map(<[_]>::to_vec).collect()
}

/// Waits until `look` finds what it wants. Its error is what it has found instead.
#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(instead) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {instead}"),
        }
        sleep(Duration::from_millis(25));
    }
}

/// Waits until what `read` gives has `wanted` in it, and returns that.
#[track_caller]
fn await_text(wanted: &str, read: impl Fn() -> String) -> String {
    eventually(|| match read() {
        text if text.contains(wanted) => Ok(text),
        text => Err(format!("no `{wanted}` in:\n{text}")),
    })
}
