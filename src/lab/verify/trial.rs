//! An action or a turn change: applied to the position before it, and compared with the one after.

use super::evidence::Evidence;
use super::standing::Cast;
use super::{Check, Failure, Subject, guide};
use crate::cards::{CardIx, Cards, Class, Mechanic};
use crate::log::{self, Tag};
use crate::rules::{Action, State};
use crate::tracker::{Block, Game, Move, Position, PositionError, Side, Use};

/// What a player has done.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deed {
    Block(Block),
    EndTurn,
}

/// A deed whose result the log has yet to finish.
#[derive(Debug)]
pub(super) struct Trial {
    before: Game,
    deed: Deed,
    line: u64,
}

/// Why a deed cannot be tried.
#[derive(Debug, thiserror::Error)]
enum Obstacle {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("the card or its target is not on the table")]
    OffTable,
}

impl Trial {
    pub fn begin(game: &Game, deed: Deed, line: u64) -> Self {
        Self { before: game.clone(), deed, line }
    }

    /// Whether this is the end of that turn.
    pub fn is_ending(&self, turn: i32) -> bool {
        matches!(self.deed, Deed::EndTurn) && self.before.turn() == turn
    }

    pub fn judge(mut self, cards: &'static Cards, after: &Game) -> Check {
        self.before.reveal_as_in(after);
        let subject = match self.deed {
            Deed::Block(_) => {
                Subject::Action { innkeeper: self.before.current().is_some_and(Side::is_ai) }
            }
            Deed::EndTurn => Subject::TurnChange,
        };
        self.compare(cards, after, subject)
            .unwrap_or_else(|cause| Check::unreadable(self.line, subject, &cause))
    }

    fn compare(
        &self,
        cards: &'static Cards,
        after: &Game,
        subject: Subject,
    ) -> Result<Check, Obstacle> {
        let source = match self.deed {
            Deed::Block(block) => block.entity,
            Deed::EndTurn => None,
        };
        let cast = Cast::of_action(cards, &self.before, after, source);
        let standing = cast.standing();

        let position = Position::read(cards, &self.before, None)?;
        let evidence = Evidence::gather(cards, &self.before, after)?;
        let readings = self.readings(&position, after).ok_or(Obstacle::OffTable)?;
        let attempts = readings
            .iter()
            .map(|(state, action)| (state, *action, guide::closest(state, *action, &evidence)));
        let (state, action, differences) =
            attempts.min_by_key(|(.., differences)| differences.len()).ok_or(Obstacle::OffTable)?;
        let failure = (!differences.is_empty()).then(|| Failure {
            what: state.describe(action),
            position: Some(Box::new(*state)),
            differences,
            suspects: cast.suspects(),
        });
        Ok(Check { line: self.line, subject, standing, failure })
    }

    /// What the deed can have been. There is one reading unless the log leaves something out: which
    /// Secret the opponent has played, or before 2017, which half of a Choose One.
    fn readings(&self, position: &Position, after: &Game) -> Option<Vec<(State, Action)>> {
        let state = *position.state();
        let Deed::Block(block) = self.deed else { return Some(vec![(state, Action::EndTurn)]) };
        let (entity, source) = (block.entity?, position.id(block.entity?)?);
        let slot = after.landing().and_then(|place| place.try_into().ok()).unwrap_or(0);
        let action = |sub_option| {
            let used = Use { entity, sub_option, target: block.target, position: slot };
            position.action(Move::Use(used))
        };

        let played = after.entity(entity)?;
        if played.card().is_none() && played.zone() == Some(log::Zone::Secret) {
            let class = log::Class::from_number(played.tag(Tag::CLASS)).map(Class::from);
            let as_secret = |secret| {
                let mut state = state;
                state.suppose(source, secret);
                Some((state, action(None)?))
            };
            return secrets(state.cards(), class).into_iter().map(as_secret).collect();
        }
        let halves: Vec<_> = match block.sub_option {
            None if block.kind == log::BlockType::Play => {
                state.options(source).map(|half| half.map(usize::from)).collect()
            }
            half => vec![half],
        };
        halves.into_iter().map(|half| Some((state, action(half)?))).collect()
    }
}

/// A Secret of each cost that a class has.
fn secrets(cards: &Cards, class: Option<Class>) -> Vec<CardIx> {
    let fits = |&card: &CardIx| {
        cards[card].is(Mechanic::Secret) && class.is_none_or(|c| cards[card].classes.contains(c))
    };
    let mut secrets: Vec<_> = cards.wild().iter().copied().filter(fits).collect();
    secrets.sort_by_key(|&card| cards[card].stats.cost);
    secrets.dedup_by_key(|card| cards[*card].stats.cost);
    secrets
}
