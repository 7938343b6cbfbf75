//! Editing the game's INI files, which other tools share, so that no other byte changes.

/// A section's name, and the keys and values that it must have.
pub type Section = (&'static str, &'static [(&'static str, &'static str)]);

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8 or any code page. Our keys are ASCII, so each byte is simply carried as a character.
    Bytes,
    Utf16 {
        big_endian: bool,
    },
}

pub struct Ini {
    encoding: Encoding,
    byte_order_mark: &'static str,
    line_end: &'static str,
    /// Each with its own line end, if it has one.
    lines: Vec<String>,
}

impl Ini {
    /// Reads a file's bytes, unless they are not text.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let encoding = match bytes {
            [0xFF, 0xFE, ..] | [_, 0, ..] => Encoding::Utf16 { big_endian: false },
            [0xFE, 0xFF, ..] | [0, _, ..] => Encoding::Utf16 { big_endian: true },
            _ => Encoding::Bytes,
        };
        let text: String = match (encoding, bytes.as_chunks()) {
            (Encoding::Bytes, _) => bytes.iter().copied().map(char::from).collect(),
            (Encoding::Utf16 { big_endian }, (pairs, [])) => {
                let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                char::decode_utf16(pairs.iter().copied().map(unit))
                    .collect::<Result<_, _>>()
                    .ok()?
            }
            _ => return None,
        };
        let marks = ["\u{feff}", "\u{ef}\u{bb}\u{bf}"];
        let byte_order_mark = marks.into_iter().find(|mark| text.starts_with(mark)).unwrap_or("");
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end));
        let last = if line_end == Some("\r") { '\r' } else { '\n' };
        let lines = text[byte_order_mark.len()..].split_inclusive(last).map(String::from).collect();
        let line_end = line_end.unwrap_or(if cfg!(target_os = "macos") { "\n" } else { "\r\n" });
        (!text.contains('\0')).then_some(Self { encoding, byte_order_mark, line_end, lines })
    }

    pub fn bytes(&self) -> Vec<u8> {
        let text = self.byte_order_mark.to_owned() + &self.lines.concat();
        match self.encoding {
            Encoding::Bytes => text.chars().map(|byte| byte as u8).collect(),
            Encoding::Utf16 { big_endian } => {
                let pair = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                text.encode_utf16().flat_map(pair).collect()
            }
        }
    }

    /// The last value of `key` in `section`.
    pub fn get(&self, section: &str, key: &str) -> Option<&str> {
        let lines = self.headings(section).into_iter().flat_map(|at| &self.lines[self.body(at)]);
        lines.filter_map(|line| entry(line)).rfind(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Gives the section its values, and returns the keys that had to change. We do not know which
    /// of two like sections the game heeds, or whether it minds case, so each is made exact.
    pub fn require(&mut self, (section, entries): Section) -> Vec<&'static str> {
        if self.headings(section).is_empty() {
            self.insert(self.lines.len(), &format!("[{section}]"));
        }
        let mut changed = Vec::new();
        for at in self.headings(section).into_iter().rev() {
            let is_misspelt = heading(&self.lines[at]) != Some(section);
            if is_misspelt {
                self.replace(at, &format!("[{section}]"));
            }
            for &(key, value) in entries {
                if (self.set(at, key, value) || is_misspelt) && !changed.contains(&key) {
                    changed.push(key);
                }
            }
        }
        changed
    }

    /// Returns whether anything changed under the heading at line `at`.
    fn set(&mut self, at: usize, key: &str, value: &str) -> bool {
        let (mut is_there, mut changed, mut end) = (false, false, at + 1);
        for index in self.body(at) {
            let Some((name, old)) = entry(&self.lines[index]) else { continue };
            end = index + 1;
            if name.eq_ignore_ascii_case(key) {
                is_there = true;
                if name != key || !old.eq_ignore_ascii_case(value) {
                    self.replace(index, &format!("{key}={value}"));
                    changed = true;
                }
            }
        }
        if !is_there {
            self.insert(end, &format!("{key}={value}"));
        }
        changed || !is_there
    }

    fn headings(&self, section: &str) -> Vec<usize> {
        let is_it =
            |line: &str| heading(line).is_some_and(|own| own.trim().eq_ignore_ascii_case(section));
        (0..self.lines.len()).filter(|&index| is_it(&self.lines[index])).collect()
    }

    fn body(&self, at: usize) -> std::ops::Range<usize> {
        let rest = self.lines[at + 1..].iter();
        at + 1..at + 1 + rest.take_while(|line| heading(line).is_none()).count()
    }

    fn replace(&mut self, index: usize, text: &str) {
        let length = self.lines[index].trim_end_matches(['\r', '\n']).len();
        self.lines[index].replace_range(..length, text);
    }

    fn insert(&mut self, index: usize, text: &str) {
        if let Some(before) =
            self.lines[..index].last_mut().filter(|line| !line.ends_with(['\r', '\n']))
        {
            before.push_str(self.line_end);
        }
        self.lines.insert(index, format!("{text}{}", self.line_end));
    }
}

fn heading(line: &str) -> Option<&str> {
    Some(line.trim_ascii().strip_prefix('[')?.split_once(']')?.0)
}

fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    Some((key.trim_ascii(), value.trim_ascii())).filter(|(key, _)| !key.starts_with([';', '#']))
}
