//! What the recursion does between two moves.

use num_bigint::BigUint;

use super::name_disks;
use crate::solve::{Frame, Phase};
use crate::{Pegs, Solution, Transfer};

/// The way from one move to the next, one *beat* at a time: finished calls return, and then new
/// calls begin. Beat 0 is the moment of the earlier move.
///
/// ```
/// use hanoi_lab::{BigUint, Puzzle};
///
/// let puzzle = Puzzle::classic(3)?;
/// let opening = puzzle.solve()?.interlude(&BigUint::ZERO);
/// assert_eq!((opening.last_beat(), opening.stack(2).len()), (2, 2));
/// assert_eq!(
///     opening.describe(1, puzzle.pegs()).unwrap(),
///     "To move 3 disks from A to C, first move 2 disks from A to B"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interlude {
    earlier: Vec<Frame>,
    later: Vec<Frame>,
    returns: usize,
    calls: usize,
}

impl Solution {
    /// What happens after `done` moves, and before the next.
    pub fn interlude(&self, done: &BigUint) -> Interlude {
        let earlier = if *done == BigUint::ZERO { Vec::new() } else { self.stack(&(done - 1_u8)) };
        let later = self.stack(done);
        let waiting = earlier.iter().zip(&later).take_while(|(was, is)| was == is).count();
        // One more call lives through the interlude and goes on to its next part, if any is left.
        let kept = if later.is_empty() { 0 } else { waiting + 1 };
        let returns = earlier.len().saturating_sub(kept);
        Interlude { returns, calls: later.len().saturating_sub(kept), earlier, later }
    }
}

impl Interlude {
    /// The beat just before the later move.
    pub fn last_beat(&self) -> usize {
        self.returns + self.calls
    }

    /// The calls in progress at a beat. One past the last beat is the later move.
    pub fn stack(&self, beat: usize) -> &[Frame] {
        if beat <= self.returns {
            &self.earlier[..self.earlier.len() - beat]
        } else {
            &self.later[..self.later.len() + beat - self.last_beat() - 1]
        }
    }

    /// The beat at which `call` has just returned or is about to begin.
    pub fn beat_outside(&self, call: Transfer) -> Option<usize> {
        let in_caller =
            |&beat: &usize| self.stack(beat).last().is_some_and(|top| top.part() == call);
        (0..=self.last_beat()).find(in_caller)
    }

    /// The return or the call that happens at a beat, in a sentence. `None` for the two moves.
    pub fn describe(&self, beat: usize, pegs: &Pegs) -> Option<String> {
        if beat == 0 || beat > self.last_beat() {
            return None;
        }
        if beat <= self.returns {
            let call = self.earlier[self.earlier.len() - beat].call;
            let (disks, verb) =
                (name_disks(call.range()), if call.disks() == 1 { "is" } else { "are" });
            return Some(format!("Return: {disks} {verb} now on {}", pegs.name(call.goal())));
        }
        let frame = self.stack(beat).last()?;
        let when = match frame.phase {
            Phase::Aside => "first",
            Phase::Across => "next",
            Phase::Back => "finally",
        };
        Some(format!("To {}, {when} {}", frame.call.describe(pegs), frame.part().describe(pegs)))
    }
}
