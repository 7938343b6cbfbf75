//! The operating system: pointer, capture, the game's window and its log files.
//!
//! The daemon is generic over a [`Pointer`] and a [`Screen`], so that the table can stand in for
//! both. The real ones are [`Mouse`] and [`SystemScreen`]. Logs are always real files: a
//! [`LogSource`] says where, and a [`Follower`] reads them as they grow.

mod devices;
mod game_window;
mod logs;
#[cfg(any(test, feature = "xcap", not(target_os = "linux")))]
mod monitors;
mod mouse;
#[cfg(windows)]
mod win32;
#[cfg(all(target_os = "linux", not(feature = "xcap")))]
mod x11;
#[cfg(any(feature = "xcap", not(target_os = "linux")))]
mod xcap;

pub use devices::{DesktopError, Pointer, Screen, Window};
pub use game_window::TABLE_TITLE;
pub use logs::{Follower, LogError, LogEvent, LogSource, Tail, installs};
pub use mouse::Mouse;
#[cfg(all(target_os = "linux", not(feature = "xcap")))]
pub use x11::SystemScreen;
#[cfg(any(feature = "xcap", not(target_os = "linux")))]
pub use xcap::SystemScreen;
