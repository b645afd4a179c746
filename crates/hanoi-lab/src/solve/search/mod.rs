//! Shortest solutions between any positions on four or more pegs, where no formula is known.
//!
//! This is plain breadth-first search from both ends, so it assumes nothing about how often a disk
//! moves. It is fast because it handles a [block] of hundreds of positions at a time.

/// Calls a function with the narrowest kind of block that has a lane for each peg.
macro_rules! with_lanes {
    ($pegs:expr, $function:ident $arguments:tt) => {
        match $pegs {
            ..=4 => $function::<4> $arguments,
            5 => $function::<5> $arguments,
            6 => $function::<6> $arguments,
            7..=8 => $function::<8> $arguments,
            9..=12 => $function::<12> $arguments,
            _ => $function::<{ crate::rules::MAX_PEGS }> $arguments,
        }
    };
}

mod ball;
mod block;
mod index;
mod keys;
mod limit;
mod meet;
mod table;

use std::collections::TryReserveError;
use std::ops::ControlFlow;

pub use limit::{MemoryLimit, MemoryLimitError};
pub(super) use table::Table;

use super::{SolveError, unsettled_disks};
use crate::{Move, Peg, Position};
use meet::shortest;

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchProgress {
    /// No solution has fewer moves than this.
    pub at_least: u32,
    /// The memory in use.
    pub bytes: u64,
}

type Watch<'a> = &'a mut dyn FnMut(SearchProgress) -> ControlFlow<()>;

/// The limit is reached, or the system has no more to give.
#[derive(Debug)]
struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// The moves of a shortest solution.
pub(super) fn solve(
    start: &Position,
    goal: &Position,
    limit: MemoryLimit,
    watch: Watch,
) -> Result<Vec<Move>, SolveError> {
    // In practice each disk that must move more than doubles the search.
    if 2_u64.saturating_pow(disks_that_must_move(start, goal)) > limit.bytes() {
        return Err(SolveError::TooLarge { limit });
    }
    let disks = unsettled_disks(start, goal) as usize;
    with_lanes!(start.peg_count(), shortest([start, goal], disks, limit, watch))
}

/// Counts the misplaced disks, and those that stand where a larger one must leave or land.
fn disks_that_must_move(start: &Position, goal: &Position) -> u32 {
    let (mut count, mut needed_pegs) = (0, 0_u32);
    for (from, to) in start.placements().iter().zip(goal.placements()).rev() {
        if from != to {
            needed_pegs |= 1 << from.0 | 1 << to.0;
        }
        count += needed_pegs >> from.0 & 1;
    }
    count
}

/// The `disks` smallest disks alone. To fill a page they may need some larger ones, which go on
/// the first peg at both ends of the search, so that no shortest solution moves them.
pub(super) fn smallest_disks(position: &Position, disks: usize, at_least: usize) -> Position {
    let mut placements = position.placements()[..disks].to_vec();
    placements.resize(disks.max(at_least), Peg(0));
    Position::new(position.peg_count(), placements).expect("the pegs are the same")
}
