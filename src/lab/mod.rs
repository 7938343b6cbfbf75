//! Measurements on the simulator.

pub mod bench;
