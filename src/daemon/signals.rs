//! The requests to stop that come from the operating system.

use std::io;

/// A future that ends at Ctrl-C, SIGTERM or a hang-up. From this call on they no longer kill the
/// process, which could leave a button held.
#[cfg(unix)]
pub fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}

/// A future that ends at Ctrl-C, Ctrl-Break or the console's closing. From this call on they no
/// longer kill the process at once, which could leave a button held.
#[cfg(windows)]
pub fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    let (mut interrupt, mut terminate, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// As [`interruption`], but it also ends when `other` does.
pub fn interruption_or(other: impl Future) -> io::Result<impl Future<Output = ()>> {
    let signal = interruption()?;
    Ok(async move {
        tokio::select! {
            () = signal => {}
            _ = other => {}
        }
    })
}
