//! Judges a list of moves, and says what went wrong.
//!
//! ```
//! use hanoi_lab::Puzzle;
//! use hanoi_lab::check::Outcome;
//!
//! let puzzle = Puzzle::classic(2)?;
//! assert_eq!(puzzle.check("1 -> 2, 1 -> 3, 2 -> 3").verdict, Outcome::Optimal);
//!
//! let wrong = puzzle.check("Move disk 1 from A to C\nMove disk 2 from A to C");
//! assert_eq!(wrong.first_illegal, Some(2));
//! assert_eq!(wrong.reason.unwrap(), "disk 2 cannot go on the smaller disk 1 on peg C");
//! # Ok::<(), hanoi_lab::PuzzleError>(())
//! ```

mod board;
mod checker;
mod detour;
mod diagnosis;
mod numbering;
mod replay;
mod verdict;

pub use checker::{Checker, UncheckableFormat};
pub use diagnosis::{Diagnosis, Mistake};
pub use verdict::{Fault, Outcome, Verdict};

pub use crate::read::Place;

impl crate::Puzzle {
    /// Judges the moves in a text, in whatever wording. To judge many, keep a [`Checker`].
    pub fn check(&self, text: &str) -> Verdict {
        Checker::new(self).check(text)
    }
}
