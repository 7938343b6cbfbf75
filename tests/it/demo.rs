//! `hearthbot demo`: the whole bot against the table.

use std::process::Command;

use serde_json::Value;

fn demo(arguments: &str) -> String {
    let mut demo = Command::new(env!("CARGO_BIN_EXE_hearthbot"));
    let output =
        demo.arg("demo").args(arguments.split(' ')).env_remove("DISPLAY").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// Plays, checks all that must hold in every game, and returns how many were won.
fn play_faultlessly(games: u64) -> u64 {
    let output = demo(&format!("--games {games} --json"));
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    let (totals, each) = lines.split_last().unwrap();
    let figure = |key| totals[key].as_u64().unwrap();
    assert_eq!([figure("games"), figure("finished"), each.len() as u64], [games; 3], "{totals}");
    for fault in ["stray_clicks", "unconfirmed", "wrong_positions", "mispredictions"] {
        assert_eq!(figure(fault), 0, "{totals}");
    }
    assert!(figure("decisions") > 10 * games && figure("presses") > figure("actions"), "{totals}");
    assert_ne!(each[0]["against"], each[1]["against"]);
    figure("won")
}

#[test]
fn a_round_of_the_normal_decks_has_no_stray_click_and_no_surprise() {
    assert!(play_faultlessly(10) >= 5);
}

#[test]
#[ignore = "needs a minute or two"]
fn thirty_five_of_fifty_games_are_won() {
    assert!(play_faultlessly(50) >= 35);
}

#[test]
fn a_game_is_narrated_and_the_seed_decides_it() {
    let told = demo("--seed 3 --nodes 500");
    for words in ["Practice against the Normal", "  > ", "why: ", "  plays ", " wins in turn "] {
        assert!(told.contains(words), "no `{words}` in {told}");
    }
    assert_eq!(told, demo("--seed 3 --nodes 500"));
    assert_ne!(told, demo("--seed 13 --nodes 500"));
}
