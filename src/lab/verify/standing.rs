//! Which cards matter to a check, and whether the simulator claims to know them.
//!
//! Nothing here sees a prediction: only which cards the log has on the table or names as acting.

use super::{Standing, patch};
use crate::cards::{Cards, Status};
use crate::log::{CardType, EntityId, Tag, Zone};
use crate::tracker::{Entity, Game};

/// A card that matters.
#[derive(Debug)]
struct Member {
    entity: EntityId,
    card: String,
    standing: Standing,
    /// Whether the log names it as acting.
    acts: bool,
}

/// The cards that matter to one check.
#[derive(Debug)]
pub(super) struct Cast {
    cards: &'static Cards,
    members: Vec<Member>,
}

impl Cast {
    /// All that is in play, and our hand.
    pub fn of_decision(cards: &'static Cards, game: &Game) -> Self {
        let mut cast = Self { cards, members: Vec::new() };
        let ours = game.friendly().map(|side| side.id());
        for entity in game.entities() {
            let at_hand = Some(entity.controller()) == ours
                && matches!(entity.zone(), Some(Zone::Hand | Zone::Play));
            if at_hand || is_present(entity) {
                cast.add(game, entity, false);
            }
        }
        cast
    }

    /// The source, whatever else acts, and all that is in play before or after.
    pub fn of_action(
        cards: &'static Cards,
        before: &Game,
        after: &Game,
        source: Option<EntityId>,
    ) -> Self {
        let mut cast = Self { cards, members: Vec::new() };
        for entity in before.entities() {
            let acts = Some(entity.id()) == source;
            if acts || is_present(entity) {
                cast.add(before, entity, acts);
            }
        }
        for entity in after.entities() {
            let acts = entity.has_acted_since(before.now());
            let arrives = || !before.entity(entity.id()).is_some_and(is_present);
            if acts || is_present(entity) && arrives() {
                cast.add(after, entity, acts);
            }
        }
        cast
    }

    fn add(&mut self, game: &Game, entity: &Entity, acts: bool) {
        // An enchantment is as well known as the card that made it.
        let origin = match entity.card_type() {
            Some(CardType::Enchantment) => {
                let creator = EntityId::from_value(entity.tag(Tag::CREATOR));
                let creator = creator.and_then(|id| game.entity(id));
                creator.filter(|creator| creator.last_seen_card().is_some()).unwrap_or(entity)
            }
            Some(CardType::Game | CardType::Player | CardType::Pet) => return,
            _ => entity,
        };
        let Some(id) = origin.last_seen_card() else { return };
        let standing = match self.cards.by_id(id).map(|card| &self.cards[card]) {
            // A skin that the table lacks plays as the plain hero.
            None if origin.card_type() == Some(CardType::Hero) && !acts => Standing::Modelled,
            Some(card) if card.status() == Status::Modelled => {
                let face = origin.faces().iter().find(|face| *face.card == *id);
                if face.is_some_and(|face| patch::differs(card, face)) {
                    Standing::Changed
                } else {
                    Standing::Modelled
                }
            }
            _ => Standing::Unmodelled,
        };
        self.members.push(Member { entity: entity.id(), card: id.into(), standing, acts });
    }

    pub fn standing(&self) -> Standing {
        self.members.iter().map(|member| member.standing).max().unwrap_or(Standing::Modelled)
    }

    /// Whom to blame for a wrong result: the doubtful cards that acted, or else all the doubtful
    /// ones, or else all that acted.
    pub fn suspects(&self) -> Vec<(String, Standing)> {
        let doubtful = |member: &Member| member.standing != Standing::Modelled;
        let lists = [
            self.list(|member| member.acts && doubtful(member)),
            self.list(doubtful),
            self.list(|member| member.acts),
        ];
        lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
    }

    /// The cards that these entities are.
    pub fn among(&self, entities: impl Iterator<Item = EntityId>) -> Vec<(String, Standing)> {
        let entities: Vec<_> = entities.collect();
        self.list(|member| entities.contains(&member.entity))
    }

    fn list(&self, fits: impl Fn(&Member) -> bool) -> Vec<(String, Standing)> {
        let fitting = self.members.iter().filter(|member| fits(member));
        let mut list: Vec<_> =
            fitting.map(|member| (member.card.clone(), member.standing)).collect();
        list.sort();
        list.dedup();
        list
    }
}

/// Whether a card's text can work unasked where it is. A Hero Power's must be asked for.
fn is_present(entity: &Entity) -> bool {
    matches!(entity.zone(), Some(Zone::Play | Zone::Secret))
        && entity.card_type() != Some(CardType::HeroPower)
}
