use super::*;
use crate::cards::{Cards, Deck};
use crate::rules::{Outcome, Side};

#[test]
fn the_planner_beats_the_innkeeper_model_with_a_small_budget() {
    let cards = Cards::embedded();
    let mage = Deck::shipped(cards, "starter-2026-mage").unwrap();
    let opponents = Deck::shipped_names().filter(|name| name.starts_with("innkeeper-normal"));
    let games = opponents.flat_map(|name| Side::BOTH.map(|first| (name, first)));
    let won = (0..).zip(games).filter(|&(seed, (name, first))| {
        let against = Deck::shipped(cards, name).unwrap();
        let (mut planner, mut innkeeper) =
            (Planner::new(Evaluation::shipped(), 2000, seed), Innkeeper::new(seed));
        play_game(
            cards,
            [&mage, &against],
            &mut [&mut planner, &mut innkeeper],
            first,
            seed,
            &mut (),
        ) == Outcome::Won(Side::Ally)
    });
    let won = won.count();
    assert!(won >= 16, "won {won} of 20");
}
