//! The game state, its legal actions, and applying one.
