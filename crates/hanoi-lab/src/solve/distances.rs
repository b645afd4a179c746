use num_bigint::BigUint;

use super::{three_pegs, transfer};
use crate::{Move, Position};

/// How far positions are from one goal, where that is quick to tell.
#[derive(Clone, Debug)]
pub struct Distances {
    goal: Position,
}

impl Distances {
    /// Prepares to measure distances to `goal`.
    pub fn to(goal: &Position) -> Self {
        Self { goal: goal.clone() }
    }

    /// The fewest moves from `position` to the goal, or `None` if that would take a long search.
    pub fn from(&self, position: &Position) -> Option<BigUint> {
        (position.peg_count() == 3)
            .then(|| transfer::total_length(&three_pegs::plan(position, &self.goal)))
    }

    /// A move that brings the goal nearer, if there is one and it is quick to find.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let now = self.from(position)?;
        position.legal_moves().into_iter().find(|step| {
            let mut next = position.clone();
            next.place(step.disk, step.to);
            self.from(&next).is_some_and(|then| then < now)
        })
    }
}
