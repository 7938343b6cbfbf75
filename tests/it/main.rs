//! The integration tests, in one binary because linking is slow.

mod advice;
mod cards;
mod decks;
mod demo;
mod history;
mod manual;
mod planner;
mod rating;
mod real_logs;
mod replay;
mod rules;
mod run;
mod setup;
mod shell;
mod table;
mod unattended;
mod verify;
