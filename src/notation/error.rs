//! Faults, and the remedies that go with them.

/// What is wrong with a text, and where. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Error {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there, and what to do about it.
    pub cause: String,
}

/// A result whose fault has not been given its line yet.
pub(super) type Unplaced<T> = Result<T, String>;

pub(super) trait AtLine<T> {
    fn at(self, line: usize) -> Result<T, Error>;
}

impl<T> AtLine<T> for Unplaced<T> {
    fn at(self, line: usize) -> Result<T, Error> {
        self.map_err(|cause| Error { line, cause })
    }
}

/// The known word that is most like `typed`, if any is much like it.
pub(super) fn nearest<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let typed: String = typed.chars().take(60).flat_map(char::to_lowercase).collect();
    let likeness = |word: &T| {
        let word = word.as_ref().to_lowercase();
        let whole_word = word.split([' ', '_']).any(|part| part == typed);
        let spelling = strsim::normalized_damerau_levenshtein(&typed, &word);
        if whole_word { spelling.max(0.85) } else { spelling }
    };
    let scored = known.into_iter().map(|word| (likeness(&word), word));
    let best = scored.min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|(likeness, _)| *likeness >= 0.5).map(|(_, word)| word)
}

/// Says that `typed` is no `what`, with the nearest that is one, or else all of them.
pub(super) fn no_such<T: AsRef<str>>(what: &str, typed: &str, known: &[T]) -> String {
    let known = || known.iter().map(AsRef::as_ref);
    let remedy = nearest(typed, known()).map_or_else(
        || format!("use one of {}", known().collect::<Vec<_>>().join(", ")),
        |word| format!("did you mean {word}?"),
    );
    format!("`{}` is not {what}; {remedy}", brief(typed))
}

/// The start of something typed, fit to be quoted in a message.
pub(super) fn brief(typed: &str) -> String {
    typed.chars().take(40).map(|c| if c.is_control() { '?' } else { c }).collect()
}
