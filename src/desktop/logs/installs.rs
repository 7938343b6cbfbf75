//! Where the game is usually installed.

use std::env;
use std::path::{Path, PathBuf};

/// Where Wine, Proton and their launchers keep prefixes, below the user's home.
const PREFIXES: [&str; 11] = [
    ".wine",
    "Games/*",
    "Games/Heroic/Prefixes/default/*",
    ".local/share/wineprefixes/*",
    ".local/share/bottles/bottles/*",
    ".var/app/com.usebottles.bottles/data/bottles/bottles/*",
    ".PlayOnLinux/wineprefix/*",
    ".steam/steam/steamapps/compatdata/*/pfx",
    ".local/share/Steam/steamapps/compatdata/*/pfx",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/compatdata/*/pfx",
    "snap/steam/common/.local/share/Steam/steamapps/compatdata/*/pfx",
];

/// The game's folders in the usual places on this system.
pub fn installs() -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if cfg!(windows) {
        let usual =
            games_in(["ProgramFiles(x86)", "ProgramFiles"].into_iter().filter_map(variable));
        distinct(registered().into_iter().chain(usual))
    } else if cfg!(target_os = "macos") {
        games_in([PathBuf::from("/Applications")])
    } else {
        wine_installs(env::home_dir().as_deref(), variable("WINEPREFIX"))
    }
}

/// Where the game's installer says that it put it.
fn registered() -> Option<PathBuf> {
    #[cfg(windows)]
    for software in [r"SOFTWARE\WOW6432Node", "SOFTWARE"] {
        let key = format!(r"{software}\Microsoft\Windows\CurrentVersion\Uninstall\Hearthstone");
        let key = windows_registry::LOCAL_MACHINE.open(key);
        if let Ok(folder) = key.and_then(|key| key.get_string("InstallLocation")) {
            return Some(folder.into());
        }
    }
    None
}

pub(super) fn wine_installs(home: Option<&Path>, prefix: Option<PathBuf>) -> Vec<PathBuf> {
    let usual =
        home.into_iter().flat_map(|home| PREFIXES.iter().flat_map(|pattern| expand(home, pattern)));
    let drives = prefix.into_iter().chain(usual).map(|prefix| prefix.join("drive_c"));
    games_in(
        drives.flat_map(|drive| {
            ["Program Files (x86)", "Program Files"].map(|name| drive.join(name))
        }),
    )
}

/// The paths that `pattern` names below `root`, where `*` is any entry of a folder.
fn expand(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let Some((before, after)) = pattern.split_once('*') else { return vec![root.join(pattern)] };
    let entries = root.join(before).read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> =
        entries.map(|entry| entry.path().join(after.trim_start_matches('/'))).collect();
    paths.sort();
    paths
}

/// The game's folder in each of `parents` that has one.
fn games_in(parents: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    distinct(parents.into_iter().map(|parent| parent.join("Hearthstone")))
}

/// Those of `folders` that exist. Links often lead to the same one twice.
fn distinct(folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut games: Vec<PathBuf> = Vec::new();
    for game in folders {
        let is_same = |known: &PathBuf| same_file::is_same_file(known, &game).unwrap_or(false);
        if game.is_dir() && !games.iter().any(is_same) {
            games.push(game);
        }
    }
    games
}
