//! Damage that leaves a text nearly sound, so that it gets past a parser's first checks.

use fastrand::Rng;

/// The edges of the integer types.
const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "-1",
    "7",
    "255",
    "256",
    "32767",
    "-32768",
    "65535",
    "2147483647",
    "-2147483648",
    "4294967295",
];
const ODDITIES: [&str; 12] = ["\"", "“", "'", "=", "*", ":", "#", "\n", "(", "{", "é", "\u{feff}"];

/// The text with a few words or lines swapped, dropped, repeated or changed.
pub fn mangle(rng: &mut Rng, text: &str) -> String {
    let ends: &[char] = if rng.u8(..4) == 0 { &['\n'] } else { &[' ', '\n'] };
    let mut parts: Vec<_> = text.split_inclusive(ends).map(String::from).collect();
    for _ in 0..rng.usize(1..4).min(parts.len()) {
        let (at, other) = (rng.usize(..parts.len()), rng.usize(..parts.len()));
        match rng.u8(..9) {
            0 => parts.swap(at, other),
            1 => parts[at].clear(),
            2 => parts.insert(at, parts[other].clone()),
            3 => parts[at] = parts[other].repeat(rng.usize(1..70)),
            4 => parts[at].insert_str(0, ODDITIES[rng.usize(..ODDITIES.len())]),
            5 => parts[at].insert(0, rng.char(..)),
            _ => {
                let word = parts[at].trim_end();
                let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
                if stem != word && (stem.is_empty() || stem.ends_with(['=', '+', '-'])) {
                    let (number, end) =
                        (NUMBERS[rng.usize(..NUMBERS.len())], &parts[at][word.len()..]);
                    parts[at] = format!("{stem}{number}{end}");
                }
            }
        }
    }
    parts.concat()
}
