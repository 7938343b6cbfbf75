//! What the fuzz targets share.
//!
//! The parsers are pure, so their modules are compiled here on their own. Depending on the whole
//! crate would instrument the desktop, the web server and all that they use.

#![allow(dead_code, unused_imports, reason = "the modules that are left out use the rest")]

extern crate self as hearthbot;

#[path = "../src/cards/mod.rs"]
pub mod cards;
#[path = "../src/log/mod.rs"]
pub mod log;
#[path = "../tests/it/garbage/mangle.rs"]
mod mangle;
#[path = "../src/notation/mod.rs"]
pub mod notation;
#[path = "../tests/it/garbage/properties.rs"]
pub mod properties;
#[path = "../src/rules/mod.rs"]
pub mod rules;
#[path = "../src/tracker/mod.rs"]
pub mod tracker;

// Half of the mutations change bytes, and half change words and lines.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    if rng.bool() {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let text = mangle::mangle(&mut rng, &String::from_utf8_lossy(&data[..size]));
    let size = text.len().min(max_size);
    data[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
});
