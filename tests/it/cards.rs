//! `hearthbot cards`, as a person runs it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::{fs, thread};

use serde_json::json;

use crate::shell::Shell;

/// A patch that changes two cards and adds one.
fn patch() -> String {
    let card = |id, dbf, name, text| {
        json!({"id": id, "dbfId": dbf, "name": name, "text": text, "type": "SPELL", "cost": 3,
               "set": "LEGACY", "cardClass": "MAGE", "collectible": true})
    };
    json!([
        card("CS2_029", 315, "Fireball", "Deal $7 damage."),
        card("CS2_022", 77, "Polymorph", "Bleat wistfully."),
        card("NEXT_001", 999_001, "Second Thoughts", "Draw 4 cards."),
    ])
    .to_string()
}

#[test]
fn an_import_compiles_changed_cards_anew_or_demotes_them() {
    let shell = Shell::new();
    fs::write(shell.path("patch.json"), format!("\u{feff}{}", patch())).unwrap();
    let summary = shell.last_line("cards import patch.json --json");
    assert_eq!(
        (&summary["added"], &summary["recompiled"], &summary["demoted"]),
        (&json!(1), &json!(["CS2_029"]), &json!(["CS2_022"]))
    );

    let script =
        |card: &str| shell.last_line(&format!("cards show {card} --json"))["script"].clone();
    assert_eq!(script("CS2_029"), "target characters; play: deal 7 to target");
    assert_eq!(script("second thoughts"), "play: draw 4");
    assert_eq!(script("CS2_022"), "unknown");
    assert_eq!(script("Arcane Intellect"), "play: draw 2");
}

#[test]
fn a_broken_file_leaves_the_table_whole() {
    let shell = Shell::new();
    fs::write(shell.path("patch.json"), patch()).unwrap();
    shell.output("cards import patch.json");
    let table = fs::read(shell.path("cards.tsv")).unwrap();
    for broken in [&patch()[..200], "<CardDefs build=\"1\"><Entity CardID=\"A\">", "[]", ""] {
        fs::write(shell.path("broken"), broken).unwrap();
        assert!(
            shell.complaint("cards import broken").contains("cannot import broken; give a whole")
        );
    }
    assert_eq!(fs::read(shell.path("cards.tsv")).unwrap(), table);
}

#[test]
fn show_prints_a_script_file_entry_and_suggests_names() {
    let shell = Shell::new();
    let entry = shell.output("cards show raid leader");
    assert!(
        entry.starts_with("# modelled: a 3-mana 2/3 neutral minion")
            && entry.ends_with("Raid Leader\n    aura other friendly minions: attack +1\n"),
        "{entry}"
    );
    assert!(shell.complaint("cards show Fierball").contains("Fireball"));
}

#[test]
fn coverage_counts_by_set_and_by_deck() {
    let shell = Shell::new();
    let coverage = shell.last_line("cards coverage --json");
    let sum = |key: &str| {
        coverage["sets"]
            .as_object()
            .unwrap()
            .values()
            .map(|set| set[key].as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!(
        (json!(sum("cards")), json!(sum("modelled"))),
        (coverage["collectible"].clone(), coverage["modelled"].clone())
    );
    assert!(
        shell
            .output("cards coverage --deck starter-2026-mage")
            .ends_with("30 of 30 cards are modelled, and 0 approximate\n")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_real_hearthstonejson_file_imports() {
    let shell = Shell::new();
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/cards/hearthstonejson-collectible-2021.json.gz"
    );
    fs::copy(file, shell.path("cards.json.gz")).unwrap();
    assert!(shell.output("cards import cards.json.gz").contains("may be out of date"));
    // Then it cost 3, and its token is not in the file.
    let axe = shell.last_line("cards show CS2_106 --json");
    assert_eq!((&axe["cost"], &axe["health"]), (&json!(3), &json!(2)));
    assert_eq!(shell.last_line("cards show EX1_506 --json")["script"], "play: summon EX1_506a");
}

/// The address of a local server that gives these responses, one to a connection.
fn serve(responses: Vec<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/v1/latest/enUS/cards.json", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (response, stream) in responses.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            stream.write_all(response.as_bytes()).unwrap();
        }
    });
    address
}

#[test]
fn an_update_takes_the_build_from_the_redirect_and_a_failed_one_changes_nothing() {
    let response = |status: &str, length: usize, body: &str| {
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}")
    };
    let (shell, patch) = (Shell::new(), patch());
    let moved = response("302 Found\r\nLocation: /v1/999999/enUS/cards.json", 0, "");
    let url = serve(vec![moved, response("200 OK", patch.len(), &patch)]);
    assert_eq!(shell.last_line(&format!("cards update --url {url} --json"))["build"], 999_999);

    let table = fs::read(shell.path("cards.tsv")).unwrap();
    let cut_short = response("200 OK", patch.len(), &patch[..200]);
    for failure in [cut_short, response("503 Busy", 0, ""), response("200 OK", 6, "<html>")] {
        let complaint = shell.complaint(&format!("cards update --url {}", serve(vec![failure])));
        assert!(complaint.contains("your card table is unchanged"), "{complaint}");
    }
    assert_eq!(fs::read(shell.path("cards.tsv")).unwrap(), table);
}
