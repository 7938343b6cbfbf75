//! `hearthbot verify`, as a person runs it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn verify(path: &Path) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hearthbot"));
    command.arg("verify").arg(path).arg("--json").output().unwrap()
}

#[test]
fn a_folder_without_a_game_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Zone.log"), "nothing\n").unwrap();
    let output = verify(folder.path());
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("found no log with a game"));
}

#[test]
#[ignore = "needs the real logs in ../shared"]
fn the_simulator_agrees_with_real_practice_games() {
    let output = verify(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/logs/practice"));
    let totals: Value = serde_json::from_slice(&output.stdout).unwrap();
    for (count, at_least, percent) in [
        ("/detail/decisions/all", 1200, 92),
        ("/detail/actions/all", 1600, 80),
        ("/detail/actions/modelled", 650, 98),
        ("/detail/innkeeper/all", 800, 95),
    ] {
        let [checked, right] =
            ["checked", "right"].map(|key| totals.pointer(count).unwrap()[key].as_u64().unwrap());
        assert!(checked >= at_least, "{count}: only {checked} checked");
        assert!(right * 100 >= checked * percent, "{count}: {right} of {checked}");
    }
}
