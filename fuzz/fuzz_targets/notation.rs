#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hearthbot_fuzz::properties::notation(bytes);
});
