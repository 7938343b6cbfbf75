//! `hearthbot pause`, `resume` and `stop`: orders for the running daemon.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::status;
use crate::daemon;
use crate::desktop::Instance;
use crate::store::{Home, Order, State};

/// A stopping daemon has its archive to write.
const PATIENCE: Duration = Duration::from_secs(20);

/// Gives the order, waits until it has been obeyed, and prints the status.
pub(super) fn run(order: Order) -> Result<()> {
    let home = Home::locate()?;
    let switchboard = home.switchboard();
    let state = || {
        Ok::<_, anyhow::Error>(daemon::status(&home)?.map_or(State::Stopped, |status| status.state))
    };
    ensure!(state()? != State::Stopped, "hearthbot is not running; `hearthbot run` starts it");
    switchboard.send(order)?;
    let given = Instant::now();
    loop {
        let is_obeyed = match order {
            _ if !Instance::is_claimed(home.folder()) => true,
            Order::Stop => false,
            Order::Pause => !switchboard.is_waiting(order) && state()? == State::Paused,
            Order::Resume => !switchboard.is_waiting(order) && state()? != State::Paused,
        };
        if is_obeyed {
            return status::print(&home, false);
        }
        ensure!(
            given.elapsed() < PATIENCE,
            "the daemon has not answered in {} s; end the process that `hearthbot status` names",
            PATIENCE.as_secs()
        );
        sleep(Duration::from_millis(20));
    }
}
