//! `rate`, `tune --imitate` and the adaptive player, as a person runs them.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

/// A Practice game in which a Fireball goes to the enemy hero, who has this much Health left, or
/// else to their Yeti.
fn game(health: u8, at_hero: bool) -> String {
    let entity = |head: &str, tags: &str| {
        let tags = tags.split(' ').map(|tag| format!("tag={}", tag.replace('=', " value=")));
        let lines = [head.to_owned()].into_iter().chain(tags);
        lines.map(|line| format!("DebugPrintPower() - {line}")).collect::<Vec<_>>().join("\n")
    };
    let card = |id, card, tags: &str| {
        entity(&format!("FULL_ENTITY - Creating ID={id} CardID={card}"), tags)
    };
    let hero = "CARDTYPE=HERO ZONE=PLAY HEALTH=30";
    let target = |index| {
        format!("DebugPrintOptions() - target {index} entity={} error=NONE errorParam=", index + 4)
    };
    let lines = [
        "DebugPrintPower() - CREATE_GAME".into(),
        entity("GameEntity EntityID=1", "TURN=7 STEP=MAIN_ACTION"),
        entity(
            "Player EntityID=2 PlayerID=1 GameAccountId=[hi=1 lo=7]",
            "HERO_ENTITY=4 CURRENT_PLAYER=1 RESOURCES=4",
        ),
        entity(
            "Player EntityID=3 PlayerID=2 GameAccountId=[hi=0 lo=0]",
            "HERO_ENTITY=5 RESOURCES=3",
        ),
        card(4, "HERO_08", &format!("{hero} CONTROLLER=1")),
        card(5, "HERO_01", &format!("{hero} CONTROLLER=2 DAMAGE={}", 30 - health)),
        card(6, "CS2_182", "CARDTYPE=MINION ZONE=PLAY CONTROLLER=2 COST=4 ATK=4 HEALTH=5"),
        card(7, "CS2_029", "CARDTYPE=SPELL ZONE=HAND CONTROLLER=1 COST=4"),
        "DebugPrintGame() - GameType=GT_VS_AI\nDebugPrintGame() - ScenarioID=264".into(),
        "DebugPrintOptions() - id=1".into(),
        "DebugPrintOptions() - option 0 type=END_TURN mainEntity= error=INVALID errorParam=".into(),
        "DebugPrintOptions() - option 1 type=POWER mainEntity=7 error=NONE errorParam=".into(),
        [0, 1, 2].map(target).join("\n"),
        format!(
            "SendOption() - selectedOption=1 selectedSubOption=-1 selectedTarget={} selectedPosition=0",
            if at_hero { 5 } else { 6 }
        ),
    ];
    lines
        .join("\n")
        .lines()
        .flat_map(|line| ["D 10:00:00.0000000 GameState.", line, "\n"])
        .collect()
}

#[test]
fn rate_ranks_the_better_moves_higher_and_shows_the_mistake() {
    let shell = Shell::new();
    fs::write(shell.path("good.log"), game(6, true).repeat(5)).unwrap();
    fs::write(shell.path("bad.log"), game(6, false).repeat(5)).unwrap();
    let [good, bad] = ["good", "bad"].map(|who| shell.last_line(&format!("rate {who}.log --json")));
    assert!(good["level"].as_u64() > bad["level"].as_u64(), "{good} {bad}");
    assert_eq!((&bad["games"], &bad["decisions"]), (&json!(5), &json!(5)));
    assert_eq!(bad["log_likelihood"].as_array().unwrap().len(), 15);

    let text = shell.output("rate bad.log --mistakes 1");
    for part in [
        "Left out: 0 with unmodelled cards.",
        "1. Turn 7, a missed lethal (bad.log, line ",
        "%  cast Fireball on the enemy Chillwind Yeti (4/5)\n",
        "better 100%  cast Fireball on the enemy hero\n",
    ] {
        assert!(text.contains(part) && !text.contains("2. Turn"), "{text}");
    }
    assert!(!shell.output("rate good.log").contains("mistakes"));
}

#[test]
fn too_little_to_go_by_is_an_error_that_says_why() {
    let shell = Shell::new();
    fs::write(shell.path("new.log"), game(6, true).replace("CS2_029", "NEXT_001")).unwrap();
    assert!(shell.complaint("rate new.log").contains("left out 1 with unmodelled cards"));
    fs::write(shell.path("one.log"), game(30, true)).unwrap();
    assert!(shell.complaint("tune --imitate one.log --output w.toml").contains("at least 2 games"));
    assert!(!shell.path("w.toml").exists());
}

#[test]
fn a_profile_plays_as_the_player_that_was_imitated() {
    let shell = Shell::new();
    let games: String = (21..=30).map(|health| game(health, true).repeat(2)).collect();
    fs::write(shell.path("Power.log"), games).unwrap();
    let fit = shell.last_line("tune --imitate Power.log --output w.toml --json");
    assert!(fit["after"]["same_move"].as_u64() > fit["before"]["same_move"].as_u64(), "{fit}");

    fs::write(shell.path("me.toml"), "weights = 'w.toml'").unwrap();
    let position = "ALLY_HERO Mage MANA=4\nALLY_HAND Fireball\nENEMY_BOARD CS2_182";
    fs::write(shell.path("turn.hsc"), position).unwrap();
    let plan = |options| shell.output(&format!("plan turn.hsc --nodes 0{options}"));
    assert!(plan(" --profile me.toml").starts_with("1. cast Fireball on the enemy hero"));
    assert!(!plan("").starts_with("1. cast Fireball on the enemy hero"));
    let run = shell.output("simulate --profile me.toml --games 1 --nodes 0");
    assert!(run.contains("w.toml) against"), "{run}");

    fs::write(shell.path("w.toml"), "version = 9").unwrap();
    let complaint = shell.complaint("run --dry-run --log Power.log --profile me.toml");
    assert!(complaint.contains("w.toml holds no weights"), "{complaint}");
}

#[test]
fn careers_are_the_same_on_any_number_of_threads() {
    let shell = Shell::new();
    let run = "simulate --mirror --player adaptive --speed 5 --opponent expert --games 10";
    let on = |threads| shell.output(&format!("{run} --careers 3 --json --threads {threads}"));
    let output = on(1);
    assert_eq!(output, on(3));
    let lines: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    let settled = lines.iter().filter_map(|line| line["careers"].as_u64());
    assert_eq!((settled.sum::<u64>(), &lines[lines.len() - 1]["games"]), (15, &json!(30)));
    assert!(shell.complaint(&format!("{run} --shard 1/2")).contains("leave out --shard"));
}

#[test]
#[ignore = "needs the real logs in ../shared"]
fn real_practice_games_are_rated() {
    let (shell, logs) =
        (Shell::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/logs/practice"));
    let rating = shell.last_line(&format!("rate {logs} --json"));
    let (rated, left_out) = (rating["decisions"].as_u64().unwrap(), &rating["left_out"]);
    assert!(rated >= 300 && left_out["misread"].as_u64().unwrap() * 20 < rated, "{rating}");
}

#[test]
#[ignore = "plays and fits 20 games"]
fn imitating_a_baseline_raises_the_agreement_on_other_games() {
    let fit =
        Shell::new().last_line("tune --imitate-player value --games 20 --output w.toml --json");
    for measure in ["same_move", "in_plan"] {
        assert!(fit["after"][measure].as_u64() > fit["before"][measure].as_u64(), "{fit}");
    }
}

#[test]
#[ignore = "plays 40 games and rates 15"]
fn five_games_tell_the_planner_from_a_greedy_player() {
    let players = "--player greedy --player planner:1000";
    let found = Shell::new()
        .last_line(&format!("rate --experiment {players} --games 40 --rated 15 --json"));
    assert!(found["strong_over_weak"].as_f64().unwrap() >= 0.92, "{found}");
}
