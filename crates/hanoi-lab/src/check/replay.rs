//! Plays a list's moves as they are read, and notes the first illegal one and the first detour.

use super::board::Board;
use super::detour::DetourWatch;
use super::numbering::Numbering;
use crate::read::{Claim, Follower, Place, Run};
use crate::solve::Distances;
use crate::{Disk, IllegalMove, Move, Peg, Position, Puzzle};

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
    board: Board,
    pub moves: u64,
    /// The first moves as they were stated, legal or not.
    pub claims: Vec<Claim>,
    max_claims: usize,
    pub has_disks: bool,
    /// 1 where a list begins with disk 0, and so numbers disks from 0.
    pub shift: Disk,
    pub last_place: Place,
    /// The numberings other than the usual one that every disk number so far keeps to.
    numberings: [bool; 4],
    /// The first disk number that is wrong in the usual numbering.
    misnumbered: Option<Misstep>,
    /// The first move that no numbering makes legal. Play stops there.
    blocked: Option<Misstep>,
    detours: DetourWatch<'a>,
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
            max_claims,
            board: Board::new(puzzle.start()),
            moves: 0,
            claims: Vec::new(),
            has_disks: false,
            shift: 0,
            last_place: Place::default(),

            numberings: [true; 4],
            misnumbered: None,
            blocked: None,
            detours: DetourWatch::new(puzzle.start(), distances),
        }
    }

    fn misstep(&self, claim: Claim, place: Place) -> Misstep {
        Misstep { step: self.moves, place, claim, before: self.board.position() }
    }

    /// Plays the moves at the start of a run that are legal and fit the one numbering that is left.
    /// That is nearly all moves, and they need nothing more.
    #[inline]
    fn play_routine(&mut self, run: Run) -> usize {
        let (moves, disks) = (run.moves, self.puzzle.disks());
        let played = match self.numberings {
            _ if self.blocked.is_some() => 0,
            _ if !self.has_disks => self.board.play_routine(moves, |stated, _| stated.is_none()),
            [_, false, false, false] => {
                self.board.play_routine(moves, |stated, disk| stated == Some(disk))
            }
            _ if self.misnumbered.is_none() => 0,
            [_, true, false, false] => {
                self.board.play_routine(moves, |stated, disk| stated == Some(disk - 1))
            }
            [_, false, true, false] => {
                self.board.play_routine(moves, |stated, disk| stated == Some(disks + 1 - disk))
            }
            _ => 0,
        };
        self.moves += played as u64;
        self.detours.note(Run { moves: &moves[..played], ..run }, &self.board, self.shift);
        played
    }

    #[inline(never)]
    fn examine(&mut self, one: Run) {
        let (claim, place) = (one.moves[0].claim, one.place(0));
        self.shift |= Disk::from(self.moves == 0 && claim.disk == Some(0));
        self.moves += 1;
        self.has_disks |= claim.disk.is_some();
        let step =
            self.blocked.is_none().then(|| self.board.interpret(claim, self.shift)).flatten();
        self.compare_numberings(claim, step.map(|step| step.disk), place);
        if let Some(step) = step {
            self.board.play(step);
            self.detours.note(one, &self.board, self.shift);
        } else if self.blocked.is_none() {
            self.blocked = Some(self.misstep(claim, place));
        }
    }

    /// Narrows the numberings to those in which `claim` names `disk`, or any disk for `None`.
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

    /// The first legal move, before step `limit`, that does not bring the goal nearer.
    pub fn detour_before(&mut self, limit: u64) -> Option<Misstep> {
        self.detours.first(&self.board, self.shift).filter(|detour| detour.step < limit)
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
        let position = illegal
            .as_ref()
            .map_or_else(|| self.board.position(), |(misstep, _)| misstep.before.clone());
        Ending { numbering, illegal, position }
    }
}

impl Follower for Replay<'_> {
    fn has_same_moves(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Claim, &Claim)| {
            (a.from, a.to) == (b.from, b.to)
                && (a.disk == b.disk || a.disk.is_none() || b.disk.is_none())
        };
        let all_kept = self.moves == other.moves && self.claims.len() as u64 == self.moves;
        all_kept && self.claims.iter().zip(&other.claims).all(is_same)
    }

    #[inline]
    fn follow(&mut self, run: Run) {
        self.last_place = run.last_place();
        let room = self.max_claims - self.claims.len();
        self.claims.extend(run.moves.iter().take(room).map(|stated| stated.claim));
        let mut rest = run.moves;
        while let Some((odd, later)) =
            rest[self.play_routine(Run { moves: rest, ..run })..].split_first_chunk::<1>()
        {
            self.examine(Run { moves: odd, ..run });
            rest = later;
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
