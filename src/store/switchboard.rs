//! How other commands speak to the daemon: small files in the home, which it polls.

use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::{Home, StoreError, read_text, write_atomically};

/// What a person can ask of the daemon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    /// End the run.
    Stop,
    /// Give up the mouse.
    Pause,
    /// Take it again.
    Resume,
}

impl Order {
    const SAFEST_FIRST: [Self; 3] = [Self::Stop, Self::Pause, Self::Resume];
}

/// What the daemon is doing, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    /// It waits for the game to have the focus and for the pointer to be still.
    Arming,
    /// It has the mouse.
    Playing,
    /// It is a dry run.
    Advising,
    /// It waits for a person to resume it.
    Paused,
    /// It has ended.
    Stopped,
}

/// What the daemon last said of itself. The `Tally` is the pilot's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status<Tally> {
    /// What it is doing.
    pub state: State,
    /// Why it is paused or has stopped.
    pub reason: Option<String>,
    /// Its games and results.
    #[serde(flatten)]
    pub tally: Tally,
    /// Its process.
    pub pid: u32,
    /// What it saved when it stopped.
    pub archive: Option<PathBuf>,
}

/// The folder of orders and of the status.
#[derive(Clone, Debug)]
pub struct Switchboard {
    folder: PathBuf,
}

impl Home {
    /// Where this home's daemon is spoken to.
    pub fn switchboard(&self) -> Switchboard {
        Switchboard { folder: self.folder().join("daemon") }
    }
}

impl Switchboard {
    /// Leaves an order. It is an empty file, so it is never found half written.
    pub fn send(&self, order: Order) -> Result<(), StoreError> {
        let path = self.path_of(order);
        let sent = fs::create_dir_all(&self.folder).and_then(|()| fs::write(&path, ""));
        sent.map_err(|cause| StoreError::Write { path, cause })
    }

    /// Whether an order has yet to be taken.
    pub fn is_waiting(&self, order: Order) -> bool {
        self.path_of(order).exists()
    }

    /// Takes an order, if one is waiting. Each is taken once.
    pub fn take(&self) -> Option<Order> {
        Order::SAFEST_FIRST.into_iter().find(|&order| fs::remove_file(self.path_of(order)).is_ok())
    }

    /// Replaces the status.
    pub fn publish(&self, status: &Status<impl Serialize>) -> Result<(), StoreError> {
        let path = self.status_file();
        match serde_json::to_vec(status) {
            Ok(json) => write_atomically(&path, &json),
            Err(cause) => Err(StoreError::Write { path, cause: io::Error::other(cause) }),
        }
    }

    /// The last status, or `None` if no daemon has run here.
    pub fn status<Tally: for<'de> Deserialize<'de>>(
        &self,
    ) -> Result<Option<Status<Tally>>, StoreError> {
        let path = self.status_file();
        if !path.exists() {
            return Ok(None);
        }
        serde_json::from_str(&read_text(&path)?).map_err(|error| {
            let problem = format!("{error}; delete the file");
            StoreError::Mistake { path, line: error.line(), problem }
        })
    }

    fn path_of(&self, order: Order) -> PathBuf {
        self.folder.join(order.to_string())
    }

    fn status_file(&self) -> PathBuf {
        self.folder.join("status.json")
    }
}
