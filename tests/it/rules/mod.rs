//! The rules, proved by scripts and by random games.

mod garbage;
mod random_games;
mod scripts;
