//! The integration tests, in one binary because linking is slow.

mod advice;
mod demo;
mod real_logs;
mod replay;
mod run;
mod setup;
mod table;
