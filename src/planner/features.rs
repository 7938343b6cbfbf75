//! What the evaluation sees of a position.

use strum::{EnumCount, EnumIter};

use crate::cards::language::Ability;
use crate::cards::{Keyword, Kind, Mechanic, Script, Status};
use crate::rules::{Id, Mark, Side, State, Zone};

/// One number about one side.
#[derive(Clone, Copy, Debug, EnumCount, EnumIter)]
pub enum Feature {
    /// The root of Health plus Armor, since the last points matter most.
    Life,
    Minions,
    Attack,
    Health,
    /// The root of Attack times Health, summed: a balanced body trades best.
    Bodies,
    TauntHealth,
    /// Attack behind a Divine Shield.
    ShieldedAttack,
    FrozenAttack,
    /// Minions whose text keeps working, weighted by cost.
    Engines,
    /// Deathrattles and Reborn, weighted by cost.
    Afterlives,
    /// Poisonous, Lifesteal, Windfury, Stealth, Elusive and Spell Damage.
    Perks,
    /// The cost of Dormant minions and of what is left of locations.
    Reserves,
    /// The damage left in the weapon.
    Weapon,
    /// The root of the hand's size.
    Hand,
    Secrets,
    Crystals,
    Overload,
    /// The fatigue damage of the next few turns.
    Fatigue,
    /// The share of the enemy hero's life that the board could take in one turn, at most 1.
    Threat,
}

/// Every [`Feature`] of one side.
pub type Features = [f32; Feature::COUNT];

/// How many draws ahead fatigue counts.
const FATIGUE_HORIZON: i32 = 4;

pub fn features(state: &State, side: Side) -> Features {
    let mut features = [0.0; Feature::COUNT];
    let mut add = |feature: Feature, amount: f32| features[feature as usize] += amount;
    let player = &state[side];
    let mut punch = 0;
    for &id in state.board(side) {
        let (entity, worth) = (&state[id], f32::from(state.card(id).stats.cost + 1));
        if entity.kind == Kind::Location {
            add(
                Feature::Reserves,
                worth * entity.health() as f32 / f32::from(entity.now.health.max(1)),
            );
        } else if entity.is(Mark::Dormant) {
            add(Feature::Reserves, worth);
        } else {
            punch += describe_minion(state, id, &mut add);
        }
    }
    if let Some(weapon) = state.weapon(side).map(|id| &state[id]) {
        add(Feature::Weapon, f32::from(weapon.now.attack) * (weapon.health().max(0) as f32).sqrt());
        punch += i32::from(weapon.now.attack);
    }
    add(Feature::Life, (life(state, side).max(0) as f32).sqrt());
    add(Feature::Hand, (state.hand(side).len() as f32 + 1.0).sqrt());
    add(Feature::Secrets, state.zone(side, Zone::Secrets).len() as f32);
    add(Feature::Crystals, player.mana.crystals.into());
    add(Feature::Overload, f32::from(player.mana.owed) + f32::from(player.mana.locked));
    let empty_draws = (FATIGUE_HORIZON - player.deck.len() as i32).max(0);
    add(Feature::Fatigue, (empty_draws * (i32::from(player.fatigue) + empty_draws / 2)) as f32);
    let through = (punch - wall(state, !side)).max(0);
    add(Feature::Threat, (through as f32 / life(state, !side).max(1) as f32).min(1.0));
    features
}

/// Returns the damage that the minion could deal on its next turn.
fn describe_minion(state: &State, id: Id, add: &mut impl FnMut(Feature, f32)) -> i32 {
    let (entity, card) = (&state[id], state.card(id));
    let attack = if entity.has(Keyword::CantAttack) { 0 } else { i32::from(entity.now.attack) };
    let (strength, health) = (attack as f32, entity.health().max(0) as f32);
    let only_if = |condition: bool, amount: f32| if condition { amount } else { 0.0 };
    let (has_text, worth) = (!entity.is(Mark::Silenced), f32::from(card.stats.cost + 2) / 4.0);
    let reach = card.script.in_play();
    let unread = card.status() == Status::Unknown
        && card.mechanics.is_disjoint(Mechanic::Battlecry | Mechanic::Deathrattle);
    let granted =
        state.enchantments(id).filter_map(|enchantment| enchantment.script(state.cards()));
    let granted_rattles =
        granted.flat_map(Script::abilities).filter(|a| matches!(a, Ability::Deathrattle { .. }));
    let perks = Keyword::Poisonous
        | Keyword::Lifesteal
        | Keyword::Windfury
        | Keyword::Stealth
        | Keyword::Elusive;

    add(Feature::Minions, 1.0);
    add(Feature::Attack, strength);
    add(Feature::Health, health);
    add(Feature::Bodies, (strength * health).sqrt());
    add(Feature::TauntHealth, only_if(entity.has(Keyword::Taunt), health));
    add(Feature::ShieldedAttack, only_if(entity.has(Keyword::DivineShield), strength + 1.0));
    add(Feature::FrozenAttack, only_if(entity.is(Mark::Frozen), strength));
    add(
        Feature::Engines,
        only_if(has_text && (reach.aura || !reach.cues.is_empty() || unread), worth),
    );
    add(Feature::Afterlives, only_if(has_text && card.is(Mechanic::Deathrattle), worth));
    add(
        Feature::Afterlives,
        only_if(entity.has(Keyword::Reborn), worth) + granted_rattles.count() as f32,
    );
    add(
        Feature::Perks,
        (entity.now.keywords & perks).len() as f32 + f32::from(entity.now.spell_damage),
    );
    let swings =
        if entity.is(Mark::Frozen) { 0 } else { 1 + i32::from(entity.has(Keyword::Windfury)) };
    attack * swings
}

/// A hero's Health plus Armor.
pub fn life(state: &State, side: Side) -> i32 {
    state[Id::hero(side)].health() + i32::from(state[side].armor)
}

/// The Health of a side's Taunts, a Divine Shield counting for two.
pub fn wall(state: &State, side: Side) -> i32 {
    let taunts =
        state.minions(side).iter().map(|id| &state[id]).filter(|minion| minion.has(Keyword::Taunt));
    taunts.map(|minion| minion.health() + 2 * i32::from(minion.has(Keyword::DivineShield))).sum()
}

/// The damage that the active player's characters have yet to deal this turn.
pub fn ready_attack(state: &State) -> i32 {
    let ready = (state.minions(state.active()) | Id::hero(state.active()))
        .filter(|id| state.can_attack(id));
    ready.iter().map(|id| state.attack(id) * i32::from(state.attacks_left(id))).sum()
}
