//! Telling systemd how the daemon is, by the datagrams of `sd_notify(3)`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::time::Duration;

use tokio::time::Instant;

/// The service manager that started this process.
#[derive(Debug)]
pub struct ServiceManager {
    socket: OsString,
    /// How often its watchdog is fed.
    interval: Option<Duration>,
    next_meal: Instant,
}

impl ServiceManager {
    /// The one that the environment names, if it does.
    pub fn of_this_process() -> Option<Self> {
        let patience = env::var("WATCHDOG_USEC").ok().and_then(|micros| micros.parse().ok());
        let interval = patience.map(|micros| Duration::from_micros(micros) / 3);
        Some(Self { socket: env::var_os("NOTIFY_SOCKET")?, interval, next_meal: Instant::now() })
    }

    pub(super) fn feed_watchdog(&mut self) {
        if let Some(interval) = self.interval.filter(|_| self.next_meal <= Instant::now()) {
            self.next_meal = Instant::now() + interval;
            self.notify("WATCHDOG=1");
        }
    }

    pub(super) fn notify(&self, message: &str) {
        if let Err(error) = send(&self.socket, message) {
            tracing::debug!("cannot reach the service manager: {error}");
        }
    }
}

#[cfg(target_os = "linux")]
fn send(socket: &OsStr, message: &str) -> io::Result<()> {
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixDatagram};

    let address = match socket.as_encoded_bytes() {
        [b'@', name @ ..] => SocketAddr::from_abstract_name(name),
        _ => SocketAddr::from_pathname(socket),
    };
    let sender = UnixDatagram::unbound()?;
    // A manager that does not read must not hold up the loop.
    sender.set_nonblocking(true)?;
    sender.send_to_addr(message.as_bytes(), &address?).map(drop)
}

#[cfg(not(target_os = "linux"))]
fn send(_: &OsStr, _: &str) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
