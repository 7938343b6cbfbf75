//! Measurements on the simulator.
