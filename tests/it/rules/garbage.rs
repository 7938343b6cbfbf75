//! The parsers on seeded garbage: sound texts with words swapped, dropped, repeated and mangled.

use fastrand::Rng;
use hearthbot::cards::{self, Cards, Status};
use hearthbot::notation::{Game, Script, read_position, write_position};

const POSITION: &str = "GAME TURN=8 ACTIVE=ALLY LAST_ENTITY_ID=90
ALLY_HERO HERO_08 ARMOR=1 MANA=10 MANA_USED=0 MANA_TEMPORARY=1 FATIGUE=2 CORPSES=1 OVERLOAD=1
ALLY_WEAPON CS2_106 CURRENT_HEALTH=1 ATK=4
ALLY_BOARD 2*CS2_222 ATK=9 ATTACKS=0 CS2_182 ENTITY_ID=40 MAX_HEALTH=7 BASE_ATK=1 ORDER=9 ZONE_POSITION=1
ENCHANTMENT CS2_087 SET_MAX_HEALTH=2 UNTIL=END_OF_TURN GIFT=1
ALLY_HAND CS2_029 ENTITY_ID=41 COST=1 EX1_277 ENTITY_ID=42 DS1_184 ENTITY_ID=43 COST=0 GAME_005 ENTITY_ID=44
ALLY_DECK 3*CS2_231 UNKNOWN
ENEMY_BOARD CS2_231 KIND=MINION EXHAUSTED=1 COUNTDOWN=1 REBORN=1 SPELL_DAMAGE=1
ENEMY_TOP CS2_029
";
const MOVES: &str = "seed 4
playFromHand 44 0
playFromHand 41 0 ENEMY_BOARD:1
playFromHand 42
pick ENEMY_HERO
playFromHand 43
choose 1
force trade 40 ENEMY_HERO
heroPower 2
expect illegal heroPower 2 OPTION=1
newTurn
draw CS2_029 99
expect ENEMY_HAND ANY COST=4
";
const NUMBERS: [&str; 9] = ["0", "1", "-1", "7", "255", "256", "32767", "-32768", "65535"];
const ODDITIES: [&str; 12] = ["\"", "“", "'", "=", "*", ":", "#", "\n", "(", "{", "é", "\u{feff}"];

fn mangle(rng: &mut Rng, text: &str) -> String {
    let mut words: Vec<_> = text.split_inclusive([' ', '\n']).map(String::from).collect();
    for _ in 0..rng.usize(1..4) {
        let (at, other) = (rng.usize(..words.len()), rng.usize(..words.len()));
        match rng.u8(..8) {
            0 => words.swap(at, other),
            1 => words[at].clear(),
            2 => words[at] = words[other].repeat(rng.usize(1..70)),
            3 => words[at].insert_str(0, ODDITIES[rng.usize(..ODDITIES.len())]),
            4 => words[at].insert(0, rng.char(..)),
            _ => {
                let word = words[at].trim_end();
                let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
                if stem != word && (stem.is_empty() || stem.ends_with(['=', '+', '-'])) {
                    let (number, end) =
                        (NUMBERS[rng.usize(..NUMBERS.len())], &words[at][word.len()..]);
                    words[at] = format!("{stem}{number}{end}");
                }
            }
        }
    }
    words.concat()
}

#[test]
fn a_mangled_position_is_refused_at_a_line_or_survives() {
    let (cards, mut rng, mut accepted) = (Cards::embedded(), Rng::with_seed(1), 0);
    for _ in 0..400 {
        let text = mangle(&mut rng, POSITION);
        match read_position(cards, &text) {
            Ok(state) => {
                let written = write_position(&state);
                let again = read_position(cards, &written).map(|state| write_position(&state));
                assert_eq!(again, Ok(written), "{text}");
                accepted += 1;
            }
            Err(error) => assert!((1..=text.lines().count()).contains(&error.line), "{text}"),
        }
    }
    assert!((40..360).contains(&accepted), "{accepted} were accepted");
}

#[test]
fn a_mangled_game_is_refused_at_a_line_or_plays() {
    let (cards, mut rng, mut played) = (Cards::embedded(), Rng::with_seed(2), 0);
    let sound = format!("{POSITION}{MOVES}");
    Script::read(cards, &sound).unwrap().run(&|_| Ok(String::new()), &mut ()).unwrap();
    for _ in 0..400 {
        let text = format!("HSG 1\n{}", mangle(&mut rng, &sound));
        match Game::read(cards, &text).and_then(|game| game.replay(&mut ())) {
            Ok(_) => played += 1,
            Err(error) => assert!((1..=text.lines().count()).contains(&error.line), "{text}"),
        }
    }
    assert!((40..360).contains(&played), "{played} were played");
}

#[test]
fn a_mangled_card_script_is_refused_or_prints_as_it_reads() {
    let (table, mut rng, mut accepted) = (Cards::embedded(), Rng::with_seed(3), 0);
    let parse = |text: &str| cards::Script::parse(text, &|id| table.reference(id));
    let scripts = table.iter().map(|(_, card)| &card.script);
    let scripts: Vec<_> =
        scripts.filter(|s| s.status() == Status::Modelled && !s.abilities().is_empty()).collect();
    for _ in 0..3_000 {
        let sound = scripts[rng.usize(..scripts.len())].to_string();
        let text = mangle(&mut rng, &sound);
        if let Ok(script) = parse(&text) {
            assert_eq!(parse(&script.to_string()), Ok(script), "{text}");
            accepted += 1;
        }
    }
    assert!((300..2_700).contains(&accepted), "{accepted} were accepted");
}
