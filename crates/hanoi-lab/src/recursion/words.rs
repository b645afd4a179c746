//! Calls in words.

use std::ops::RangeInclusive;

use crate::solve::{Frame, Phase};
use crate::{Disk, Pegs, Transfer};

/// `disk 3`, or `disks 1-3`.
pub fn name_disks(disks: RangeInclusive<Disk>) -> String {
    match disks.into_inner() {
        (only, largest) if only == largest => format!("disk {only}"),
        (smallest, largest) => format!("disks {smallest}-{largest}"),
    }
}

impl Transfer {
    /// `move 3 disks from A to C`. Any disks but a tower of the smallest are named by number.
    pub fn describe(self, pegs: &Pegs) -> String {
        if self.disks() > 1 && self.largest() == self.disks() {
            format!("move {} disks {}", self.disks(), self.way(pegs))
        } else {
            format!("move {}", self.route(pegs))
        }
    }

    /// `disks 1-3 from A to C`.
    pub fn route(self, pegs: &Pegs) -> String {
        format!("{} {}", name_disks(self.range()), self.way(pegs))
    }

    fn way(self, pegs: &Pegs) -> String {
        format!("from {} to {}", pegs.name(self.origin()), pegs.name(self.goal()))
    }
}

impl Phase {
    /// `aside`, `across` or `back`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aside => "aside",
            Self::Across => "across",
            Self::Back => "back",
        }
    }
}

impl Frame {
    /// The part of the call that is under way.
    pub fn part(self) -> Transfer {
        self.call.split()[self.phase as usize]
    }

    /// What the call is doing: `waits for disks 1-2 to go aside to B`, `moves disk 3 from A to C`.
    pub fn doing(self, pegs: &Pegs) -> String {
        let part = self.part();
        let way = match self.phase {
            Phase::Across if part.disks() == 1 => return format!("moves {}", part.route(pegs)),
            Phase::Aside => "go aside to",
            Phase::Across => "go across to",
            Phase::Back => "come back on top at",
        };
        format!("waits for {} to {way} {}", name_disks(part.range()), pegs.name(part.goal()))
    }

    /// What the call does after that: `move disk 3 from A to C`, or `return`.
    pub fn next(self, pegs: &Pegs) -> String {
        let parts = self.call.split();
        let next = parts.get(self.phase as usize + 1).filter(|part| part.disks() > 0);
        next.map_or_else(|| "return".into(), |part| part.describe(pegs))
    }
}
