use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::frame_stewart;
use crate::{Disk, Move, Peg};

/// A stack of consecutive disks going from one peg to another: one call of the recursion.
///
/// A single move is a transfer of one disk. A larger transfer [splits](Self::split) into three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    smallest: Disk,
    disks: Disk,
    from: Peg,
    to: Peg,
    /// One bit for each peg that the transfer may use, its own two included.
    pegs: u32,
}

/// One of the three parts of a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Phase {
    /// The smaller disks go aside.
    Aside,
    /// The largest disk goes across (on four or more pegs, the largest few).
    Across,
    /// The smaller disks come back on top.
    Back,
}

/// A call in progress, and the part of it that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// What the call must do.
    pub call: Transfer,
    /// How far it has got.
    pub phase: Phase,
}

impl Transfer {
    /// The `disks` smallest disks, free to use any of `peg_count` pegs.
    pub fn tower(disks: Disk, from: Peg, to: Peg, peg_count: usize) -> Self {
        Self { smallest: 1, disks, from, to, pegs: (1 << peg_count) - 1 }
    }

    /// How many disks move.
    pub fn disks(self) -> Disk {
        self.disks
    }

    /// The disks that move, from smallest to largest.
    pub fn range(self) -> RangeInclusive<Disk> {
        self.smallest..=self.largest()
    }

    /// The disk at the bottom.
    pub fn largest(self) -> Disk {
        self.smallest + self.disks - 1
    }

    /// The peg that the disks leave.
    pub fn origin(self) -> Peg {
        self.from
    }

    /// The peg that the disks must reach.
    pub fn goal(self) -> Peg {
        self.to
    }

    /// The peg where the smaller disks wait. A lone move may have none.
    pub fn spare(self) -> Option<Peg> {
        (self.spares() != 0).then(|| Peg(self.spares().trailing_zeros() as u8))
    }

    /// The move of the largest disk.
    pub fn largest_move(self) -> Move {
        Move { disk: self.largest(), from: self.from, to: self.to }
    }

    /// How many moves it takes.
    pub fn length(self) -> BigUint {
        if self.is_classic() {
            (BigUint::from(1_u8) << self.disks) - 1_u8
        } else {
            frame_stewart::length(self.disks, self.spares().count_ones())
        }
    }

    /// How many moves it takes, if that fits in a machine word.
    pub fn short_length(self) -> Option<u64> {
        if self.is_classic() {
            (self.disks < 64).then(|| (1 << self.disks) - 1)
        } else {
            frame_stewart::short_length(self.disks, self.spares().count_ones())
        }
    }

    /// The three parts, in the order of [`Phase`]. With one disk, the outer two are empty.
    #[inline]
    pub fn split(self) -> [Self; 3] {
        let via = self.spare().unwrap_or(self.from);
        let parked = if self.is_classic() {
            self.disks.saturating_sub(1)
        } else {
            frame_stewart::parked(self.disks, self.spares().count_ones())
        };
        let rest = Self { smallest: self.smallest + parked, disks: self.disks - parked, ..self };
        [
            Self { disks: parked, to: via, ..self },
            Self { pegs: self.pegs & !(1 << via.0) | 1 << self.from.0, ..rest },
            Self { disks: parked, from: via, ..self },
        ]
    }

    /// The same journey, with every disk above `largest` counted as that one disk.
    pub fn capped(self, largest: Disk) -> Self {
        let smallest = self.smallest.min(largest);
        Self { smallest, disks: self.largest().min(largest) + 1 - smallest, ..self }
    }

    /// The transfer that undoes this one.
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// The calls that lead to the move at `index`, from this one inwards. The last is a single
    /// disk going across.
    pub(crate) fn descend(mut self, mut index: BigUint) -> Vec<Frame> {
        let mut frames = Vec::new();
        let mut enter = |call: Self, phase| {
            frames.push(Frame { call, phase });
            call.split()[phase as usize]
        };
        while !self.is_classic() {
            let [aside, across, _] = self.split();
            let mut phase = Phase::Aside;
            for (length, next) in [(aside.length(), Phase::Across), (across.length(), Phase::Back)]
            {
                if index < length {
                    break;
                }
                (index, phase) = (index - length, next);
            }
            self = enter(self, phase);
        }
        // With one spare peg, the bits of the step number spell out the way down.
        let step = index + 1_u8;
        let disks_at_move = step.trailing_zeros().unwrap_or(0) as Disk + 1;
        while self.disks > disks_at_move {
            let past_half = step.bit(u64::from(self.disks) - 1);
            self = enter(self, if past_half { Phase::Back } else { Phase::Aside });
        }
        enter(self, Phase::Across);
        frames
    }

    fn spares(self) -> u32 {
        self.pegs & !(1 << self.from.0 | 1 << self.to.0)
    }

    /// Whether this is the textbook recursion, of 2^disks - 1 moves.
    fn is_classic(self) -> bool {
        self.disks <= 1 || self.spares().is_power_of_two()
    }
}

impl From<Move> for Transfer {
    fn from(Move { disk, from, to }: Move) -> Self {
        Self { smallest: disk, disks: 1, from, to, pegs: 1 << from.0 | 1 << to.0 }
    }
}

/// The moves in a plan. Powers of two are added bit by bit, because adding up 100,000 numbers of
/// 100,000 bits each would take quadratic time.
pub(super) fn total_length(plan: &[Transfer]) -> BigUint {
    let (mut sum, mut classic) = (BigUint::ZERO, 0_u64);
    for transfer in plan {
        if transfer.is_classic() {
            let bit = u64::from(transfer.disks);
            let carry = (bit..=sum.bits()).find(|&higher| !sum.bit(higher)).unwrap_or(bit);
            sum.set_bit(carry, true);
            (bit..carry).for_each(|lower| sum.set_bit(lower, false));
            classic += 1;
        } else {
            sum += transfer.length();
        }
    }
    sum - classic
}
