//! Plays a list's moves as they are read, and notes the first illegal one and the first detour.

use num_bigint::BigUint;

use super::board::Board;
use super::numbering::Numbering;
use crate::read::{Claim, Follower, NO_SUCH_PEG, Place};
use crate::solve::Distances;
use crate::{Disk, IllegalMove, Move, Peg, Position, Puzzle};

/// How many moves are played between two looks at the distance to the goal.
const STRETCH: usize = 1 << 12;

/// A move that went wrong.
#[derive(Clone)]
pub struct Misstep {
    pub step: u64,
    pub place: Place,
    pub claim: Claim,
    pub before: Position,
}

#[derive(Clone)]
pub struct Replay<'a> {
    puzzle: &'a Puzzle,
    distances: &'a Distances,
    /// Made at the first move, because most lists of a long text stay empty.
    board: Option<Board>,
    pub moves: u64,
    /// The first moves as they were stated, legal or not.
    pub claims: Vec<Claim>,
    max_claims: usize,
    pub has_disks: bool,
    /// 1 where a list that leaves out origins begins with disk 0, and so numbers disks from 0.
    pub shift: Disk,
    pub last_place: Option<Place>,
    /// The numberings other than the usual one that every disk number so far keeps to.
    numberings: [bool; 4],
    /// The first disk number that is wrong in the usual numbering.
    misnumbered: Option<Misstep>,
    /// The first move that no numbering makes legal. Play stops there.
    blocked: Option<Misstep>,
    /// The moves since the last position known to lie on a shortest path.
    stretch: Vec<(Move, Place)>,
    checkpoint: Option<(u64, Position)>,
    detour: Option<Misstep>,
    seeks_detour: bool,
}

/// How a replay ended.
pub struct Ending {
    pub numbering: Numbering,
    pub illegal: Option<(Misstep, IllegalMove)>,
    /// The last legal position.
    pub position: Position,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a Puzzle, distances: &'a Distances, max_claims: usize) -> Self {
        Self {
            puzzle,
            distances,
            max_claims,
            board: None,
            moves: 0,
            claims: Vec::new(),
            has_disks: false,
            shift: 0,
            last_place: None,
            numberings: [true; 4],
            misnumbered: None,
            blocked: None,
            stretch: Vec::new(),
            checkpoint: None,
            detour: None,
            seeks_detour: true,
        }
    }

    fn position(&self) -> Position {
        self.board.as_ref().map_or_else(|| self.puzzle.start().clone(), Board::position)
    }

    fn misstep(&self, claim: Claim, place: Place) -> Misstep {
        Misstep { step: self.moves, place, claim, before: self.position() }
    }

    /// Narrows the numberings to those in which `claim` names `disk`, or any disk for `None`.
    #[inline(never)]
    fn compare_numberings(&mut self, claim: Claim, disk: Option<u32>, place: Place) {
        let Some(number) = claim.disk else { return };
        for (holds, numbering) in self.numberings.iter_mut().zip(Numbering::ALL) {
            let named = numbering.disk(number, self.puzzle.disks());
            *holds &= named.is_some() && (disk.is_none() || named == disk);
        }
        if disk.is_some_and(|disk| disk != number) && self.misnumbered.is_none() {
            self.misnumbered = Some(self.misstep(claim, place));
        }
    }

    /// No move can win back a wasted one, so one look at the end of a stretch vouches for all of
    /// it, and a binary search finds the first waste.
    fn look_back(&mut self) {
        let (steps_before, start) =
            self.checkpoint.take().unwrap_or_else(|| (0, self.puzzle.start().clone()));
        let Some(distance) = self.distances.from(&start) else {
            return self.seeks_detour = false;
        };
        let after = |count: usize| {
            let mut position = start.clone();
            self.stretch[..count].iter().for_each(|(step, _)| position.place(step.disk, step.to));
            position
        };
        let on_track = |count: usize, position: &Position| {
            self.distances.from(position).map(|left| left + BigUint::from(count) == distance)
        };
        let (mut good, mut bad, now) = (0, self.stretch.len(), self.position());
        if on_track(bad, &now) == Some(true) {
            self.checkpoint = Some((steps_before + bad as u64, now));
            return self.stretch.clear();
        }
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            *(if on_track(middle, &after(middle)) == Some(true) { &mut good } else { &mut bad }) =
                middle;
        }
        self.seeks_detour = false;
        // Moving a large disk that was in place is a detour even where the distance is unknown.
        let (Move { disk, from, to }, place) = self.stretch[good];
        let claim = Claim { disk: Some(disk), from: Some(from), to };
        self.detour =
            Some(Misstep { step: steps_before + bad as u64, place, claim, before: after(good) });
    }

    /// The first legal move, before step `limit`, that does not bring the goal nearer.
    pub fn detour_before(&mut self, limit: u64) -> Option<Misstep> {
        if self.seeks_detour && !self.stretch.is_empty() {
            self.look_back();
        }
        self.detour.take().filter(|detour| detour.step < limit)
    }

    pub fn ending(&self) -> Ending {
        let legal_moves = self.blocked.as_ref().map_or(self.moves, |blocked| blocked.step - 1);
        let holds = |&(numbering, holds): &(Numbering, bool)| {
            holds && legal_moves >= numbering.evidence_needed()
        };
        let other = Numbering::ALL.into_iter().zip(self.numberings).skip(1).find(holds);
        let numbering = other
            .filter(|_| self.misnumbered.is_some())
            .map_or(Numbering::FromOne, |(numbering, _)| numbering);
        let misnumbered = self.misnumbered.as_ref().filter(|_| numbering == Numbering::FromOne);
        let illegal = misnumbered
            .or(self.blocked.as_ref())
            .map(|misstep| (misstep.clone(), broken_rule(misstep, numbering)));
        let position =
            illegal.as_ref().map_or_else(|| self.position(), |(misstep, _)| misstep.before.clone());
        Ending { numbering, illegal, position }
    }
}

impl Follower for Replay<'_> {
    #[inline]
    fn follow(&mut self, claim: Claim, place: Place) {
        self.moves += 1;
        self.has_disks |= claim.disk.is_some();
        self.last_place = Some(place);
        if self.claims.len() < self.max_claims {
            self.claims.push(claim);
        }
        if self.blocked.is_some() {
            return self.compare_numberings(claim, None, place);
        }
        let board = self.board.get_or_insert_with(|| Board::new(self.puzzle.start()));
        let from = claim.from.unwrap_or_else(|| {
            self.shift |= Disk::from(self.moves == 1 && claim.disk == Some(0));
            claim
                .disk
                .and_then(|disk| board.peg_under(disk.checked_add(self.shift)?))
                .unwrap_or(NO_SUCH_PEG)
        });
        let Some(disk) = board.movable(from, claim.to) else {
            self.compare_numberings(claim, None, place);
            return self.blocked = Some(self.misstep(claim, place));
        };
        if claim.disk != Some(disk) || self.numberings[1..] != [false; 3] {
            self.compare_numberings(claim, Some(disk), place);
        }
        if let Some(board) = &mut self.board {
            board.play(disk, from, claim.to);
        }
        if self.seeks_detour {
            self.stretch.push((Move { disk, from, to: claim.to }, place));
            // Measuring takes longer with more disks, so it is done less often.
            if self.stretch.len() >= STRETCH.max(self.puzzle.disks() as usize / 2) {
                self.look_back();
            }
        }
    }
}

fn broken_rule(Misstep { claim, before, .. }: &Misstep, numbering: Numbering) -> IllegalMove {
    let disk = match claim.disk.map(|number| (number, numbering.disk(number, before.disks()))) {
        Some((number, None)) => return IllegalMove::NoSuchDisk { disk: number },
        Some((_, disk)) => disk,
        None => None,
    };
    let from = claim.from.or(disk.map(|disk| before.peg_of(disk))).unwrap_or(Peg(0));
    let attempt = match disk {
        Some(disk) => before.check(Move { disk, from, to: claim.to }),
        None => before.move_between(from, claim.to).map(drop),
    };
    // The only move that is left: the right disk by its number, but not in the list's numbering.
    attempt.err().unwrap_or(IllegalMove::NoSuchDisk { disk: claim.disk.unwrap_or(0) })
}
