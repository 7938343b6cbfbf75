mod fits;
mod gestures;
mod layouts;
mod menus;
mod paths;
mod readings;
mod screenshots;

use super::{Calibration, Layout, MenuItem, Rect, Side, Slot, Spot};

fn layout(client: Rect) -> Layout {
    Layout::new(Calibration::default(), client).unwrap()
}

fn full_hd() -> Layout {
    layout(Rect::new(0, 0, 1920, 1080))
}

fn row(count: usize) -> impl Iterator<Item = Slot> {
    (0..count).map(move |index| Slot::new(index, count))
}

fn every_spot() -> Vec<Spot> {
    use MenuItem::{Back, ChooseMode, Expert, Modes, NextPage, Normal, Play, Practice};
    let mut spots = vec![Spot::HeroPower, Spot::EndTurn, Spot::Deck, Spot::Middle, Spot::Park];
    spots.extend([Spot::MulliganConfirm, Spot::Rewind, Spot::Keep, Spot::Launch, Spot::Gear]);
    spots.extend([Spot::Concede, Spot::ConfirmConcede, Spot::Continue]);
    for side in [Side::Own, Side::Enemy] {
        spots.push(Spot::Hero(side));
        spots.extend((1..=7).flat_map(row).map(|slot| Spot::Minion(side, slot)));
    }
    spots
        .extend((1..=7).flat_map(row).map(|slot| Spot::Gap(Slot::new(slot.index, slot.count - 1))));
    spots.extend((1..=10).flat_map(row).map(Spot::HandCard));
    spots.extend((3..=4).flat_map(row).map(Spot::MulliganCard));
    spots.extend((1..=4).flat_map(row).map(Spot::Choice));
    let menu = [Back, ChooseMode, Expert, Modes, NextPage, Normal, Play, Practice].into_iter();
    let menu = menu.chain([MenuItem::PreviousPage, MenuItem::SoloAdventures]);
    let menu = menu.chain((0..9).map(MenuItem::Deck)).chain((0..11).map(MenuItem::Opponent));
    spots.extend(menu.map(Spot::Menu));
    spots
}
