//! The commands that we show people, in `--help` and in the manual, against the real arguments.

use std::fs;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Command, CommandFactory};

use super::Cli;

/// The words of the `hearthbot` command that a line of shell starts with, if it does.
fn invocation(line: &str) -> Option<Vec<String>> {
    let rest = line.trim_start().trim_start_matches("$ ").strip_prefix("hearthbot ")?;
    let (mut words, mut quote) = (vec!["hearthbot".to_owned(), String::new()], None);
    for letter in rest.chars() {
        let word = words.last_mut()?;
        match (letter, quote) {
            ('\'' | '"', None) => quote = Some(letter),
            (_, Some(opening)) if letter == opening => quote = None,
            ('#' | '|' | '>' | '<' | '&' | ';' | '\\', None) if word.is_empty() => break,
            (' ', None) => words.push(String::new()),
            _ => word.push(letter),
        }
    }
    words.retain(|word| !word.is_empty());
    Some(words)
}

/// Why these words would be refused, if they would.
fn refusal(words: &[String]) -> Option<String> {
    let error = Cli::command().try_get_matches_from(words).err()?;
    (error.kind() != ErrorKind::DisplayHelp).then(|| format!("{}: {error}", words.join(" ")))
}

fn check_help(command: &Command, name: &str, faults: &mut Vec<String>) {
    let help = command.clone().render_long_help().to_string();
    let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
    let examples: Vec<_> = examples.lines().filter_map(invocation).collect();
    if !examples.iter().any(|words| words.join(" ").starts_with(name)) {
        faults.push(format!("`{name} --help` has no example"));
    }
    faults.extend(examples.iter().filter_map(|words| refusal(words)));
    for inner in command.get_subcommands() {
        check_help(inner, &format!("{name} {}", inner.get_name()), faults);
    }
}

#[test]
fn a_line_is_split_as_a_shell_would() {
    let words = invocation("  $ hearthbot cards show \"Ysera's Tear\"  --json | head").unwrap();
    assert_eq!(words, ["hearthbot", "cards", "show", "Ysera's Tear", "--json"]);
    assert!(refusal(&invocation("hearthbot demo --gmaes 2").unwrap()).is_some());
}

#[test]
fn every_help_has_an_example_and_each_is_accepted() {
    let mut faults = Vec::new();
    check_help(&Cli::command(), "hearthbot", &mut faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_command_in_the_manual_is_accepted() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // The packaged crate has only the README.
    let files = [root.read_dir(), root.join("docs").read_dir()].into_iter().flatten().flatten();
    let (mut commands, mut is_fenced) = (Vec::new(), false);
    for page in files.map(|file| file.unwrap().path()) {
        if page.extension().is_some_and(|extension| extension == "md") {
            for line in fs::read_to_string(page).unwrap().lines() {
                is_fenced ^= line.starts_with("```");
                commands.extend(invocation(line).filter(|_| is_fenced || line.starts_with("    ")));
            }
        }
    }
    let faults: Vec<_> = commands.iter().filter_map(|words| refusal(words)).collect();
    assert!(!commands.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
