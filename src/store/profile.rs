//! Profiles: how to play, as `profiles/default.toml` explains.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::{StoreError, expand_tilde, read_text, settings};
use crate::screen::Pace;

const DEFAULT: &str = include_str!("../../profiles/default.toml");

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../profiles/", $name, ".toml")))),*]
    };
}

/// The name and text of each shipped profile.
pub(super) const SHIPPED: [(&str, &str); 14] = shipped![
    "default",
    "evening",
    "first-game",
    "starter-deathknight",
    "starter-demonhunter",
    "starter-druid",
    "starter-hunter",
    "starter-mage",
    "starter-paladin",
    "starter-priest",
    "starter-rogue",
    "starter-shaman",
    "starter-warlock",
    "starter-warrior"
];

/// The settings of a run.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// The version of the file's format.
    pub version: u32,
    /// The game's folder, its Logs folder or a log. `None` means the usual places.
    #[serde(default, deserialize_with = "path")]
    pub log: Option<PathBuf>,
    /// The name of the deck that is selected in the game.
    pub deck: String,
    /// How fast the pointer travels.
    pub pace: Pace,
    /// How many positions the search may visit for one plan.
    pub nodes: NonZeroU32,
    /// How many games to play.
    pub games: NonZeroU32,
    /// A calibration to use in place of the home's.
    #[serde(default, deserialize_with = "path")]
    pub calibration: Option<PathBuf>,
}

impl Profile {
    /// Reads a profile. The paths in it may start with `~`, or be relative to its own folder.
    pub(super) fn read(path: &Path) -> Result<Self, StoreError> {
        let mut profile = Self::parse(&read_text(path)?, path)?;
        for named in [&mut profile.log, &mut profile.calibration].into_iter().flatten() {
            *named = expand_tilde(path).with_file_name("").join(expand_tilde(named));
        }
        Ok(profile)
    }

    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, StoreError> {
        settings::parse(DEFAULT, text, path)
    }
}

impl Default for Profile {
    fn default() -> Self {
        toml::from_str(DEFAULT).expect("the shipped profile is valid")
    }
}

fn path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<PathBuf>, D::Error> {
    match String::deserialize(deserializer)? {
        path if path.is_empty() => {
            Err(D::Error::custom("the path is empty; give one, or remove the line"))
        }
        // "D:\tools\new" is valid TOML, with a tab and a line break in it.
        path if path.contains(char::is_control) => {
            Err(D::Error::custom("the path has an escape in it"))
        }
        path => Ok(Some(path.into())),
    }
}
