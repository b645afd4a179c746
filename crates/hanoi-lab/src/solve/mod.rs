//! Shortest solutions, held as plans of whole-tower transfers.

mod distances;
mod frame_stewart;
mod moves;
mod search;
mod solution;
mod three_pegs;
mod transfer;

pub use distances::Distances;
pub use moves::Moves;
pub use search::{MemoryLimit, MemoryLimitError, SearchProgress};
pub use solution::Solution;
pub use transfer::{Frame, Phase, Transfer};

use std::ops::ControlFlow;

use thiserror::Error;

use crate::{Disk, Move, Position, Puzzle};

/// Why a puzzle has no solution to give, or a solution has no such step.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error("finding the shortest solution takes a search of more than {limit} of memory")]
    TooLarge { limit: MemoryLimit },
    #[error("the search was interrupted")]
    Interrupted,
    #[error("step {step} is past the end; this solution has steps 0 to {length}")]
    PastTheEnd { step: String, length: String },
}

impl Puzzle {
    /// The shortest solution. See [`Solution::is_proved`] for towers on five or more pegs.
    ///
    /// Scattered disks on four or more pegs take a search, within [`MemoryLimit::DEFAULT`].
    pub fn solve(&self) -> Result<Solution, SolveError> {
        self.solve_within(MemoryLimit::DEFAULT, unwatched)
    }

    /// The same solution as [`solve`](Self::solve), or a refusal before anyone notices a wait.
    pub fn solve_quickly(&self) -> Result<Solution, SolveError> {
        self.solve_within(MemoryLimit::QUICK, unwatched)
    }

    /// The same solution as [`solve`](Self::solve), within another limit. If there is a search,
    /// `watch` is called on this thread before each layer of it, and may stop it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use hanoi_lab::{MemoryLimit, Pegs, Puzzle, SolveError};
    ///
    /// let puzzle = Puzzle::random(12, Pegs::lettered(4)?, 1)?;
    /// let impatient = puzzle.solve_within(MemoryLimit::DEFAULT, |progress| {
    ///     if progress.at_least > 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    /// });
    /// assert_eq!(impatient, Err(SolveError::Interrupted));
    /// # Ok::<(), hanoi_lab::PuzzleError>(())
    /// ```
    pub fn solve_within(
        &self,
        limit: MemoryLimit,
        mut watch: impl FnMut(SearchProgress) -> ControlFlow<()>,
    ) -> Result<Solution, SolveError> {
        let (start, goal) = (self.start(), self.goal());
        if let Some((plan, proved)) = plan_by_formula(start, goal) {
            return Ok(Solution::new(start.clone(), plan, proved));
        }
        let moves = search::solve(start, goal, limit, &mut watch)?;
        Ok(self.searched(moves))
    }

    /// The solution whose moves an earlier search found, if they do lead to the goal. That they
    /// are the fewest is taken on trust.
    pub fn recall_solution(&self, moves: Vec<Move>) -> Option<Solution> {
        let mut position = self.start().clone();
        moves.iter().try_for_each(|&step| position.play(step)).ok()?;
        (position == *self.goal()).then(|| self.searched(moves))
    }

    fn searched(&self, moves: Vec<Move>) -> Solution {
        Solution::new(self.start().clone(), moves.into_iter().map(Transfer::from).collect(), true)
    }
}

/// A plan that takes no search, and whether it is proved shortest.
fn plan_by_formula(start: &Position, goal: &Position) -> Option<(Vec<Transfer>, bool)> {
    let (disks, pegs) = (unsettled_disks(start, goal), start.peg_count());
    match (start.tower_peg(disks), goal.tower_peg(disks)) {
        _ if disks == 0 => Some((Vec::new(), true)),
        (Some(from), Some(to)) => Some((vec![Transfer::tower(disks, from, to, pegs)], pegs <= 4)),
        _ if pegs == 3 => Some((three_pegs::plan(start, goal), true)),
        _ => None,
    }
}

fn unwatched(_: SearchProgress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// The largest disk that is out of place, or 0. Larger disks never need to move.
pub fn unsettled_disks(position: &Position, goal: &Position) -> Disk {
    (1..=position.disks()).rfind(|&disk| position.peg_of(disk) != goal.peg_of(disk)).unwrap_or(0)
}
