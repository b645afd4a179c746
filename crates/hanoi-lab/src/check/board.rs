//! A position that takes a move in constant time, however many disks there are.

use crate::{Disk, Peg, Position};

/// Lies under every stack. It is larger than any disk, so any disk may go on it and it never moves.
const FLOOR: Disk = Disk::MAX;

#[derive(Clone)]
pub struct Board {
    peg_count: usize,
    /// Pegs that the puzzle lacks hold a disk 0, which nothing may go on.
    top: [Disk; 32],
    /// The disk under each disk.
    below: Vec<Disk>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let peg_count = position.peg_count();
        let top = std::array::from_fn(|peg| if peg < peg_count { FLOOR } else { 0 });
        let mut board = Self { peg_count, top, below: vec![FLOOR; position.disks() as usize + 1] };
        for disk in (1..=position.disks()).rev() {
            board.below[disk as usize] =
                std::mem::replace(&mut board.top[position.peg_of(disk).index()], disk);
        }
        board
    }

    /// The top disk of `from`, if it may go on `to`.
    #[inline]
    pub fn movable(&self, from: Peg, to: Peg) -> Option<Disk> {
        let disk = self.top[from.index() % 32];
        (disk != 0 && disk < self.top[to.index() % 32]).then_some(disk)
    }

    /// Makes a move that [`Self::movable`] allowed.
    #[inline]
    pub fn play(&mut self, disk: Disk, from: Peg, to: Peg) {
        let landing = std::mem::replace(&mut self.top[to.index() % 32], disk);
        self.top[from.index() % 32] = std::mem::replace(&mut self.below[disk as usize], landing);
    }

    /// The peg that has this disk on top.
    pub fn peg_under(&self, disk: Disk) -> Option<Peg> {
        Peg::all(self.peg_count).find(|peg| self.top[peg.index()] == disk)
    }

    pub fn position(&self) -> Position {
        let mut pegs = vec![Peg(0); self.below.len() - 1];
        for peg in Peg::all(self.peg_count) {
            let mut disk = self.top[peg.index()];
            while disk != FLOOR {
                pegs[disk as usize - 1] = peg;
                disk = self.below[disk as usize];
            }
        }
        Position::new(self.peg_count, pegs).expect("the board came from a position")
    }
}
