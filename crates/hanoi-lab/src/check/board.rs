//! A position made for speed: each peg is a set of bits, one for each of the 64 smallest disks.
//! Larger disks hardly ever move, so they stay in plain stacks, which copies of a board share.

use std::rc::Rc;

use crate::read::{Claim, Stated};
use crate::{Disk, Move, Peg, Position};

const SMALL: Disk = u64::BITS;

#[derive(Clone)]
pub struct Board {
    /// Bit 0 is disk 1, so a peg's lowest bit is its top disk.
    small: [u64; 32],
    large: Rc<Large>,
}

#[derive(Clone)]
struct Large {
    position: Position,
    stacks: Vec<Vec<Disk>>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let mut small = [0; 32];
        for disk in 1..=position.disks().min(SMALL) {
            small[position.peg_of(disk).index()] |= 1 << (disk - 1);
        }
        let mut stacks = Vec::new();
        if position.disks() > SMALL {
            stacks = position.stacks();
            for stack in &mut stacks {
                stack.retain(|&disk| disk > SMALL);
            }
        }
        Self { small, large: Rc::new(Large { position: position.clone(), stacks }) }
    }

    /// Plays moves of small disks while they are legal and `agrees` with their disk numbers, and
    /// says how many it played.
    #[inline]
    pub fn play_routine(
        &mut self,
        moves: &[Stated],
        agrees: impl Fn(Option<Disk>, Disk) -> bool,
    ) -> usize {
        let peg_count = self.large.position.peg_count();
        let mut play = |Claim { disk, from, to }: Claim| {
            let (from, to) = (from.unwrap_or(to).index() % 32, to.index() % 32);
            let (origin, goal) = (self.small[from], self.small[to]);
            let top = origin & origin.wrapping_neg();
            let is_legal = top != 0 && goal & (top ^ (top - 1)) == 0 && to < peg_count;
            let is_routine = is_legal && agrees(disk, top.trailing_zeros() + 1);
            if is_routine {
                (self.small[from], self.small[to]) = (origin ^ top, goal ^ top);
            }
            is_routine
        };
        moves.iter().take_while(|stated| play(stated.claim)).count()
    }

    /// The top disk of `from`, if it may go on `to`.
    fn movable(&self, from: Peg, to: Peg) -> Option<Disk> {
        let disk = self.top(from).filter(|_| to.index() < self.large.position.peg_count())?;
        let is_free = if disk <= SMALL {
            self.small[to.index()].trailing_zeros() >= disk
        } else {
            self.top(to).is_none_or(|top| top > disk)
        };
        is_free.then_some(disk)
    }

    /// Makes a move that [`Self::interpret`] gave.
    pub fn play(&mut self, Move { disk, from, to }: Move) {
        if disk <= SMALL {
            self.small[from.index()] ^= 1 << (disk - 1);
            self.small[to.index()] ^= 1 << (disk - 1);
        } else {
            let large = Rc::make_mut(&mut self.large);
            large.position.place(disk, to);
            large.stacks[from.index()].pop();
            large.stacks[to.index()].push(disk);
        }
    }

    /// The move that a claim is, if it is legal whatever its disk number. Where the claim has no
    /// origin, its disk, numbered from 1 after adding `shift`, tells it.
    pub fn interpret(&self, claim: Claim, shift: Disk) -> Option<Move> {
        let from = claim.from.or_else(|| self.peg_of(claim.disk?.checked_add(shift)?))?;
        let disk = self.movable(from, claim.to)?;
        (claim.from.is_some() || claim.disk == disk.checked_sub(shift)).then_some(Move {
            disk,
            from,
            to: claim.to,
        })
    }

    pub fn position(&self) -> Position {
        let mut position = self.large.position.clone();
        for disk in 1..=position.disks().min(SMALL) {
            position.place(disk, self.peg_of(disk).expect("every disk is on a peg"));
        }
        position
    }

    fn top(&self, peg: Peg) -> Option<Disk> {
        match self.small[peg.index()] {
            0 => self.large.stacks.get(peg.index())?.last().copied(),
            disks => Some(disks.trailing_zeros() + 1),
        }
    }

    fn peg_of(&self, disk: Disk) -> Option<Peg> {
        match disk {
            1..=SMALL => Peg::all(self.large.position.peg_count())
                .find(|peg| self.small[peg.index()] >> (disk - 1) & 1 == 1),
            _ => (1..=self.large.position.disks())
                .contains(&disk)
                .then(|| self.large.position.peg_of(disk)),
        }
    }
}
