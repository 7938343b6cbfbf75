//! The tokio loop that joins the [pilot](crate::pilot) to a log and a desktop, real or the table's.
//!
//! A [`Daemon`] runs on one thread, and only the search leaves it. All waiting is on tokio's clock,
//! so under a paused clock a run is fast and repeatable.

mod desk;
mod ending;
mod event_loop;
mod hand;
mod signals;
#[cfg(test)]
mod tests;
mod thinker;

pub use desk::Desk;
pub use ending::{Ending, Summary};
pub use event_loop::{Daemon, Witness};
pub use signals::interruption;
