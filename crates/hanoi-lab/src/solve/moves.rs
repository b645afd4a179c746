use super::Transfer;
use crate::Move;

/// The moves of a solution, made as they are asked for.
#[derive(Clone, Debug)]
pub struct Moves {
    /// The work still to do, with the next transfer last.
    pending: Vec<Transfer>,
}

impl Moves {
    pub(super) fn new(pending: Vec<Transfer>) -> Self {
        Self { pending }
    }

    /// The next run of moves as one transfer, split until it is one disk or `small_enough`.
    #[inline]
    pub fn next_transfer(&mut self, small_enough: impl Fn(Transfer) -> bool) -> Option<Transfer> {
        let mut next = self.pending.pop()?;
        while next.disks() == 0 {
            next = self.pending.pop()?;
        }
        while next.disks() > 1 && !small_enough(next) {
            let [aside, across, back] = next.split();
            self.pending.extend([back, across]);
            next = aside;
        }
        Some(next)
    }
}

impl From<Transfer> for Moves {
    fn from(transfer: Transfer) -> Self {
        Self::new(vec![transfer])
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.next_transfer(|_| false).map(Transfer::largest_move)
    }
}
