//! A stand-in for the game client: pointer events in, pixels and log files out.
//!
//! It is split as the real game is. The `server` runs the rules and the Innkeeper, and tells of
//! them in the packets of the `protocol`. The `client` logs those, animates them later, and turns
//! gestures into requests. The `picture` draws what the client shows. A [`Table`] joins the three
//! on a clock that its caller supplies, and [`window`] puts one on a real screen.

mod client;
mod evening;
mod picture;
mod pointer;
mod protocol;
mod report;
mod server;
mod setup;
mod tags;
pub mod window;

pub use evening::{LogFile, Table};
pub use picture::{Painter, Region, Scene, Size};
pub use pointer::{Button, Pointer, Presses};
pub use report::{Outcome, Report};
pub use setup::Setup;
