//! A plan that is being followed, and whether the game still agrees with it.

use std::collections::VecDeque;

use super::Cause;
use crate::planner::{Plan, Step};
use crate::rules::{Action, State, View};

/// What is left of a plan.
#[derive(Debug)]
pub(super) struct Course {
    /// The position whose ids the step's action uses.
    before: Box<State>,
    step: Box<Step>,
    rest: VecDeque<Step>,
}

impl Course {
    pub fn new(view: &View, plan: Plan) -> Option<Self> {
        let mut rest = VecDeque::from(plan.steps);
        Some(Self { before: Box::new(**view), step: Box::new(rest.pop_front()?), rest })
    }

    /// The step's action, as it is in a position like the one that it was planned for.
    pub fn action(&self, view: &View) -> Option<Action> {
        self.step.action.transfer(&self.before, view)
    }

    pub fn what(&self) -> String {
        self.before.describe(self.step.action)
    }

    pub fn why(&self) -> String {
        self.step.reason.clone()
    }

    /// The later steps, in plain words.
    pub fn then(&self) -> Vec<String> {
        let positions = [&*self.step].into_iter().chain(&self.rest).map(|step| &step.after);
        positions.zip(&self.rest).map(|(before, step)| before.describe(step.action)).collect()
    }

    /// Goes on to the next step, now that this one has led to `view`. `None` if the plan foresaw
    /// that, and nothing further.
    pub fn advance(mut self, view: &View) -> Result<Option<Self>, Cause> {
        let Step { action, after, applied, .. } = *self.step;
        let enemy = !view.side();
        if view.secrets(enemy).len() < after.secrets(enemy).len() {
            return Err(Cause::Secret);
        }
        if let Some(source) = action.source().filter(|_| applied.unmodelled) {
            return Err(Cause::Unmodelled(self.before.card(source).name));
        }
        if applied.chance {
            return Err(Cause::Chance);
        }
        let differences = view.differences_from(&after);
        if !differences.is_empty() {
            return Err(Cause::Misprediction(differences));
        }
        let step = self.rest.pop_front().map(Box::new);
        Ok(step.map(|step| Self { before: Box::new(after), step, rest: self.rest }))
    }
}
