//! Search, evaluation, and the players.
