use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use super::{Diagnosis, Place};
use crate::notation::{abridge, exact, plural};
use crate::{Move, Position};

/// The verdict in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It reaches the goal in the fewest moves.
    Optimal,
    /// It reaches the goal in more moves than it needs, or the fewest is not known.
    Solved,
    /// Every move is legal, but it does not end at the goal.
    Incomplete,
    /// A move breaks a rule.
    Illegal,
    /// No moves were found, or there is no safe reading.
    Unreadable,
}

impl Outcome {
    /// Every outcome, from best to worst.
    pub const ALL: [Self; 5] =
        [Self::Optimal, Self::Solved, Self::Incomplete, Self::Illegal, Self::Unreadable];

    /// The word for it, as in JSON.
    pub fn name(self) -> &'static str {
        ["optimal", "solved", "incomplete", "illegal", "unreadable"][self as usize]
    }

    /// Whether the goal was reached.
    pub fn is_solved(self) -> bool {
        self <= Self::Solved
    }
}

/// Everything that a check found out. It serialises to the JSON of `hanoi check --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verdict {
    /// The verdict in a word.
    pub verdict: Outcome,
    /// How many moves were read.
    pub moves: u64,
    /// The length of the best solution, unless that is beyond the search's limit.
    #[serde(serialize_with = "exact_or_null")]
    pub shortest: Option<BigUint>,
    /// False where `shortest` is unknown, or only Frame-Stewart's count on five or more pegs.
    pub proved: bool,
    /// The number of the first illegal move.
    pub first_illegal: Option<u64>,
    /// The number of the first legal move that does not bring the goal nearer.
    pub first_detour: Option<u64>,
    /// The fewest moves from the last legal position to the goal, where that is quick to tell.
    #[serde(serialize_with = "exact_or_null")]
    pub remaining: Option<BigUint>,
    /// The line of the text where it went wrong.
    pub line: Option<u64>,
    /// Why, in a sentence.
    pub reason: Option<String>,
    /// Which lines were taken as the answer, and with which peg names and disk numbering.
    pub read_as: String,
    /// The known mistake in the recursion that prints exactly these moves.
    pub diagnosis: Option<Diagnosis>,
    /// The moment at which it went wrong, for a report.
    #[serde(skip)]
    pub fault: Option<Fault>,
}

/// The moment at which a list went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The offending text.
    pub place: Option<Place>,
    /// The towers just before it.
    pub position: Position,
    /// A move that would have brought the goal nearer.
    pub best_move: Option<Move>,
}

impl Verdict {
    /// The verdict in one line.
    pub fn summary(&self) -> String {
        let moves = plural(self.moves, "move");
        let wasted = self.shortest.as_ref().filter(|&shortest| *shortest < self.moves.into());
        match (self.verdict, wasted) {
            (Outcome::Optimal, _) if self.proved => {
                format!("solved in {moves}, the fewest possible")
            }
            (Outcome::Optimal, _) => format!("solved in {moves}, the fewest known"),
            (Outcome::Solved, Some(shortest)) => format!(
                "solved in {moves}, {} more than the {shortest} needed",
                self.moves - shortest
            ),
            (Outcome::Solved, None) => {
                format!("solved in {moves}; the fewest possible is not known")
            }
            (Outcome::Incomplete, _) => match &self.remaining {
                Some(remaining) => {
                    format!("not finished after {moves}, with {} to go", abridge(remaining))
                }
                None => format!("not finished after {moves}"),
            },
            (Outcome::Illegal, _) => {
                format!("move {} breaks a rule", self.first_illegal.unwrap_or(0))
            }
            (Outcome::Unreadable, _) => {
                "the text has no list of moves that can be read safely".into()
            }
        }
    }
}

#[allow(clippy::ref_option, reason = "serde sets the signature")]
fn exact_or_null<S: Serializer>(count: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    count.as_ref().map(exact).serialize(serializer)
}
