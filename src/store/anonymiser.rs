//! Taking players' names and accounts out of a log, so that it still tells the same game.

use std::path::Path;

/// What stands before a value that may be a player's name. `Entity=` covers `mainEntity=`.
const NAME_KEYS: [&str; 9] = [
    "PlayerName=",
    "Player=",
    "Entity=",
    "entity=",
    "Target=",
    "Source=",
    "Source = ",
    "] = ",
    "]=",
];
const NOBODY: [&str; 4] = ["GameEntity", "UNKNOWN HUMAN PLAYER", "UNKNOWN ENTITY", "The Innkeeper"];
const ACCOUNT: &str = "[hi=";
/// How the built-in AI's account ends, by which the Practice gate knows it.
const NO_PERSON: &str = " lo=0";

/// Gives each player the same alias wherever they appear.
#[derive(Debug, Default)]
pub struct Anonymiser {
    /// Without their `#1234`, which a name can lose or gain in mid-game.
    names: Vec<String>,
}

impl Anonymiser {
    /// A `Power.log` with aliases for names, and one made-up account for every person's.
    pub fn log(&mut self, log: &[u8]) -> String {
        let log = String::from_utf8_lossy(log);
        let lines = log.lines().map(|line| self.line(line) + "\n");
        lines.collect()
    }

    /// Our own prose, without any `BattleTag` or the name of the user's folder.
    pub fn text(&mut self, text: &str, user_folder: Option<&Path>) -> String {
        let mut text = self.without_battle_tags(text);
        // Wine repeats the user's name under `drive_c/users`.
        if let Some(user) = user_folder.and_then(Path::file_name) {
            for separator in ['/', '\\'] {
                text = text.replace(
                    &format!("{separator}{}", user.display()),
                    &format!("{separator}USER"),
                );
            }
        }
        text
    }

    fn line(&mut self, line: &str) -> String {
        let mut line = without_accounts(&self.without_battle_tags(line));
        for key in NAME_KEYS {
            let mut from = 0;
            while let Some(found) = line[from..].find(key) {
                from += found + key.len();
                let value = value_at(&line[from..]);
                if is_name(value) {
                    let (end, alias) = (from + value.len(), self.alias(value));
                    line.replace_range(from..end, &alias);
                }
            }
        }
        line
    }

    /// A `BattleTag` shows what it is, and so is found after any key.
    fn without_battle_tags(&mut self, text: &str) -> String {
        let (mut clean, mut rest) = (String::with_capacity(text.len()), text);
        while let Some((before, after)) = rest.split_once('#') {
            let kept = before
                .trim_end_matches(|letter: char| letter.is_alphanumeric() || !letter.is_ascii());
            let stem = &before[kept.len()..];
            rest = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
            if stem.is_empty() || rest.len() == after.len() {
                clean.extend([before, "#"]);
                rest = after;
            } else {
                clean.extend([kept, &self.alias(stem), "#0"]);
            }
        }
        clean + rest
    }

    fn alias(&mut self, name: &str) -> String {
        let (stem, number) = name.split_once('#').map_or((name, ""), |(stem, _)| (stem, "#0"));
        let index = self.names.iter().position(|known| known == stem).unwrap_or_else(|| {
            self.names.push(stem.to_owned());
            self.names.len() - 1
        });
        format!("Anonymous{}{number}", index + 1)
    }
}

/// A value may have spaces in it, and runs up to the next `key=`.
fn value_at(rest: &str) -> &str {
    let end = rest.find('=').map_or(rest.len(), |equals| rest[..equals].rfind(' ').unwrap_or(0));
    rest[..end].trim_end()
}

fn is_name(value: &str) -> bool {
    let is_alias = value.strip_prefix("Anonymous").is_some_and(|rest| rest.ends_with("#0"));
    !(value.is_empty()
        || value.starts_with('[')
        || value.parse::<i64>().is_ok()
        || is_alias
        || NOBODY.contains(&value))
}

fn without_accounts(line: &str) -> String {
    let Some((before, rest)) = line.split_once(ACCOUNT) else { return line.to_owned() };
    let (account, after) = rest.split_once(']').unwrap_or((rest, ""));
    let account = if account.ends_with(NO_PERSON) { "hi=0 lo=0" } else { "hi=1 lo=1" };
    format!("{before}[{account}]{}", without_accounts(after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_accounts_go_and_all_else_stays() {
        let mut anonymiser = Anonymiser::default();
        for (line, expected) in [
            ("PlayerID=1, PlayerName=Zoë#21456", "PlayerID=1, PlayerName=Anonymous1#0"),
            (
                "TAG_CHANGE Entity=Zoë tag=ZONE value=PLAY ",
                "TAG_CHANGE Entity=Anonymous1 tag=ZONE value=PLAY ",
            ),
            ("id=2 Player=two words TaskList=4", "id=2 Player=Anonymous2 TaskList=4"),
            ("Info[0] = 旅人#5123", "Info[0] = Anonymous3#0"),
            ("target 0 entity=PLAY error=NONE", "target 0 entity=Anonymous4 error=NONE"),
            ("somethingNew=Zoë#21456,", "somethingNew=Anonymous1#0,"),
            ("GameAccountId=[hi=1441151 lo=77]", "GameAccountId=[hi=1 lo=1]"),
            ("GameAccountId=[hi=1441151 lo=0]", "GameAccountId=[hi=0 lo=0]"),
            ("GameAccountId=[hi=1441151 lo=7", "GameAccountId=[hi=1 lo=1]"),
        ] {
            assert_eq!(anonymiser.line(line), expected);
        }
        for line in [
            "GameAccountId=[hi=0 lo=0]",
            "TAG_CHANGE Entity=The Innkeeper tag=PLAYSTATE value=WON",
            "Entity=[entityName=Ice Lance id=9 player=1] Target=0 SubOption=-1",
            "Entity=GameEntity tag=STEP",
            "option 0 type=END_TURN mainEntity= error=INVALID",
        ] {
            assert_eq!(anonymiser.line(line), line);
        }
    }

    #[test]
    fn prose_loses_the_users_folder() {
        let text = r"/home/zoe/.wine/drive_c/users/zoe/x and C:\Users\zoe\y, for Zoë#21456";
        assert_eq!(
            Anonymiser::default().text(text, Some(Path::new("/home/zoe"))),
            r"/home/USER/.wine/drive_c/users/USER/x and C:\Users\USER\y, for Anonymous1#0"
        );
    }
}
