//! The puzzle's vocabulary: pegs, disks, moves and positions.

mod error;
mod pegs;
mod position;
mod puzzle;
mod random;

pub use error::{IllegalMove, PuzzleError, printable, quote};
pub use pegs::{MAX_PEGS, MIN_PEGS, Peg, Pegs};
pub use position::Position;
pub use puzzle::Puzzle;

/// A disk, named by its size. Disk 1 is the smallest.
pub type Disk = u32;

/// The most disks that a puzzle may have.
pub const MAX_DISKS: Disk = 100_000;

/// One disk going from the top of one peg to the top of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The disk that moves.
    pub disk: Disk,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

impl Move {
    /// The move that undoes this one.
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}
