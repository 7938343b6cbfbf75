//! A stand-in for the game client.
