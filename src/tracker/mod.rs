//! Packets to what the game shows, and the Practice gate.
