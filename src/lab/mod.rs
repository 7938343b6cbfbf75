//! Measurements on the simulator, and learning from it.

pub mod bench;
pub mod innkeeper;
mod record;
pub mod simulate;
pub mod tune;

pub use record::Record;
pub mod verify;
