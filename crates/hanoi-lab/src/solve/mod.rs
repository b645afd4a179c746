//! Shortest solutions, held as plans of whole-tower transfers.

mod distances;
mod frame_stewart;
mod moves;
mod solution;
mod three_pegs;
mod transfer;

pub use distances::Distances;
pub use moves::Moves;
pub use solution::Solution;
pub use transfer::{Frame, Phase, Transfer};

use thiserror::Error;

use crate::{Disk, Position, Puzzle};

/// Why a puzzle has no solution to give, or a solution has no such step.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error("on four or more pegs, the start and the goal must be whole towers")]
    NeedsSearch,
    #[error("step {step} is past the end; this solution has steps 0 to {length}")]
    PastTheEnd { step: String, length: String },
}

impl Puzzle {
    /// The shortest solution. See [`Solution::is_proved`] for towers on five or more pegs.
    pub fn solve(&self) -> Result<Solution, SolveError> {
        let (start, goal) = (self.start(), self.goal());
        let (disks, pegs) = (unsettled_disks(start, goal), self.pegs().count());
        let (plan, proved) = match (start.tower_peg(disks), goal.tower_peg(disks)) {
            _ if disks == 0 => (Vec::new(), true),
            (Some(from), Some(to)) => (vec![Transfer::tower(disks, from, to, pegs)], pegs <= 4),
            _ if pegs == 3 => (three_pegs::plan(start, goal), true),
            _ => return Err(SolveError::NeedsSearch),
        };
        Ok(Solution::new(start.clone(), plan, proved))
    }
}

/// The largest disk that is out of place, or 0. Larger disks never need to move.
pub fn unsettled_disks(position: &Position, goal: &Position) -> Disk {
    (1..=position.disks()).rfind(|&disk| position.peg_of(disk) != goal.peg_of(disk)).unwrap_or(0)
}
