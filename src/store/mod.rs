//! The user's files: profiles, the calibration, and the acknowledgement of the licence risk.
//!
//! They live in one folder, the [`Home`]. Whatever a person may have written is read with
//! [`read_text`], and whatever we write goes through [`write_atomically`].

mod calibration;
mod cards;
mod error;
mod files;
mod home;
mod profile;
mod settings;
#[cfg(test)]
mod tests;

pub use error::StoreError;
pub use files::{expand_tilde, read_text, write_atomically};
pub use home::{Home, LICENCE_RISK};
pub use profile::{Place, Profile};
