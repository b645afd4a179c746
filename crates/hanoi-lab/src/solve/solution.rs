use num_bigint::BigUint;

use super::transfer::total_length;
use super::{Frame, Moves, Phase, SolveError, Transfer};
use crate::notation::abridge;
use crate::{Move, Position};

/// A short plan from which any move and any position along the way follow at once.
///
/// An *index* counts moves from 0. A *step* counts from 1, so step K is the move at index K - 1,
/// and the position at step K is the one after K moves.
///
/// ```
/// use hanoi_lab::{BigUint, Pegs, Puzzle};
///
/// // The largest disk does best to move twice here.
/// let puzzle = Puzzle::parse(3, Pegs::default(), Some("3/2,1/"), Some("2,1/3/"))?;
/// let solution = puzzle.solve()?;
/// assert_eq!(solution.moves().map(|step| step.disk).collect::<Vec<_>>(), [3, 1, 2, 1, 3]);
/// assert_eq!(solution.position(&BigUint::from(1_u8))?.to_string(), "/2,1/3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    start: Position,
    plan: Vec<Transfer>,
    length: BigUint,
    proved: bool,
}

impl Solution {
    pub(super) fn new(start: Position, plan: Vec<Transfer>, proved: bool) -> Self {
        Self { start, length: total_length(&plan), plan, proved }
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// False where the length is only Frame-Stewart's count for a tower on five or more pegs.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// The transfers that make up the solution. A tower-to-tower solution is a single one.
    pub fn plan(&self) -> &[Transfer] {
        &self.plan
    }

    /// The move at `index`, or `None` past the end.
    pub fn get(&self, index: &BigUint) -> Option<Move> {
        Some(self.stack(index).last()?.call.largest_move())
    }

    /// The calls in progress during the move at `index`: outermost first, ending with the call
    /// that makes the move. Empty past the end.
    pub fn stack(&self, index: &BigUint) -> Vec<Frame> {
        self.locate(index).1
    }

    /// The position after `step` moves.
    pub fn position(&self, step: &BigUint) -> Result<Position, SolveError> {
        self.check_step(step)?;
        let (finished, frames) = self.locate(step);
        let mut position = self.after(&self.plan[..finished]);
        // Each call knows where the disks are that the call inside it does not handle.
        for Frame { call, phase } in frames {
            let [aside, across, _] = call.split();
            let mut rest =
                |part: Transfer, peg| part.range().for_each(|disk| position.place(disk, peg));
            match phase {
                Phase::Aside => rest(across, call.origin()),
                Phase::Back => rest(across, call.goal()),
                Phase::Across => {
                    rest(aside, aside.goal());
                    rest(across, call.origin());
                }
            }
        }
        Ok(position)
    }

    /// Every move, in order.
    pub fn moves(&self) -> Moves {
        Moves::new(self.plan.iter().rev().copied().collect())
    }

    /// The moves from `index` on.
    pub fn moves_from(&self, index: &BigUint) -> Moves {
        let (finished, frames) = self.locate(index);
        let mut pending: Vec<_> = self.plan.iter().skip(finished + 1).rev().copied().collect();
        for frame in &frames {
            pending.extend(frame.call.split()[frame.phase as usize + 1..].iter().rev());
        }
        pending.extend(frames.last().map(|frame| frame.call.split()[Phase::Across as usize]));
        Moves::new(pending)
    }

    /// Refuses a step past the end.
    pub fn check_step(&self, step: &BigUint) -> Result<(), SolveError> {
        if *step > self.length {
            return Err(SolveError::PastTheEnd {
                step: abridge(step),
                length: abridge(&self.length),
            });
        }
        Ok(())
    }

    /// How many transfers of the plan end before the move at `index`, and the calls under way.
    fn locate(&self, index: &BigUint) -> (usize, Vec<Frame>) {
        if *index >= self.length {
            return (self.plan.len(), Vec::new());
        }
        let (mut index, mut low, mut high) = (index.clone(), 0, self.plan.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            let first_half = total_length(&self.plan[low..middle]);
            if index < first_half {
                high = middle;
            } else {
                (index, low) = (index - first_half, middle);
            }
        }
        (low, self.plan[low].descend(index))
    }

    /// Each disk rests where its last transfer put it. Going backwards visits each disk once.
    fn after(&self, finished: &[Transfer]) -> Position {
        let mut position = self.start.clone();
        let mut placed = vec![false; position.disks() as usize + 1];
        let mut lowest_open = 1;
        for transfer in finished.iter().rev() {
            for disk in lowest_open.max(*transfer.range().start())..=transfer.largest() {
                if !std::mem::replace(&mut placed[disk as usize], true) {
                    position.place(disk, transfer.goal());
                }
            }
            while placed.get(lowest_open as usize) == Some(&true) {
                lowest_open += 1;
            }
        }
        position
    }
}
