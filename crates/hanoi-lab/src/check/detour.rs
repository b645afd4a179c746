//! Finds the first legal move that does not bring the goal nearer.
//!
//! No move can win back a wasted one. So one look at the distance after a long stretch of moves
//! vouches for all of them, and otherwise a binary search finds the first waste.

use num_bigint::BigUint;

use super::board::Board;
use super::replay::Misstep;
use crate::read::{Origin, Run, Stated};
use crate::solve::Distances;
use crate::{Disk, Position};

/// How many moves are played between two looks.
const STRETCH: usize = 1 << 13;

#[derive(Clone)]
pub struct DetourWatch<'a> {
    start: &'a Position,
    distances: &'a Distances,
    /// The last point known to lie on a shortest path: its step, position and distance.
    checkpoint: Option<(u64, Position, BigUint)>,
    /// The moves since then, and for each run of them, where it begins here and in the text.
    stretch: Vec<Stated>,
    runs: Vec<(usize, Origin)>,
    is_over: bool,
    detour: Option<Misstep>,
}

impl<'a> DetourWatch<'a> {
    pub fn new(start: &'a Position, distances: &'a Distances) -> Self {
        Self {
            start,
            distances,
            checkpoint: None,
            stretch: Vec::new(),
            runs: Vec::new(),
            is_over: false,
            detour: None,
        }
    }

    /// Notes legal moves that have led to `board`.
    #[inline]
    pub fn note(&mut self, run: Run, board: &Board, shift: Disk) {
        if !self.is_over && !run.moves.is_empty() {
            self.runs.push((self.stretch.len(), run.origin));
            self.stretch.extend_from_slice(run.moves);
            // Measuring takes longer with more disks, so it is done less often.
            if self.stretch.len() >= STRETCH.max(self.start.disks() as usize / 2) {
                self.look_back(board, shift);
            }
        }
    }

    pub fn first(&mut self, board: &Board, shift: Disk) -> Option<Misstep> {
        if !self.is_over && !self.stretch.is_empty() {
            self.look_back(board, shift);
        }
        self.detour.take()
    }

    #[inline(never)]
    fn look_back(&mut self, board: &Board, shift: Disk) {
        let first = || Some((0, self.start.clone(), self.distances.from(self.start)?));
        let Some((steps_before, start, distance)) = self.checkpoint.take().or_else(first) else {
            return self.is_over = true;
        };
        // Where the distance is unknown, a large disk has left its place, which is a detour too.
        let on_track = |count: usize, position: &Position| {
            self.distances.from(position).is_some_and(|left| left + count == distance)
        };
        let (mut good, mut bad, now) = (0, self.stretch.len(), board.position());
        if on_track(bad, &now) {
            self.checkpoint = Some((steps_before + bad as u64, now, distance - bad));
            self.runs.clear();
            return self.stretch.clear();
        }
        let mut at_good = Board::new(&start);
        while bad - good > 1 {
            let (middle, mut board) = (good.midpoint(bad), at_good.clone());
            for stated in &self.stretch[good..middle] {
                board.play(
                    board.interpret(stated.claim, shift).expect("only legal moves are noted"),
                );
            }
            if on_track(middle, &board.position()) {
                (good, at_good) = (middle, board);
            } else {
                bad = middle;
            }
        }
        let (_, origin) = self.runs[self.runs.partition_point(|&(first, _)| first <= good) - 1];
        let stated = self.stretch[good];
        self.is_over = true;
        self.detour = Some(Misstep {
            step: steps_before + bad as u64,
            place: origin.place(&stated),
            claim: stated.claim,
            before: at_good.position(),
        });
    }
}
