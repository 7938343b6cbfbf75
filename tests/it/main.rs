//! The integration tests, in one binary because linking is slow.

mod advice;
mod real_logs;
mod replay;
mod table;
