//! The shortest way between any two positions on three pegs.

use super::transfer::total_length;
use super::{Transfer, unsettled_disks};
use crate::{Disk, Move, Peg, Position};

/// The largest misplaced disk goes straight to its peg, or stops once at the third peg. No other
/// route can be shorter, so this builds both and keeps the better.
pub(super) fn plan(start: &Position, goal: &Position) -> Vec<Transfer> {
    let disk = unsettled_disks(start, goal);
    if disk == 0 {
        return Vec::new();
    }
    let (from, to, smaller) = (start.peg_of(disk), goal.peg_of(disk), disk - 1);
    let via = from.third(to);
    let largest = |from, to| Transfer::from(Move { disk, from, to });

    let once = || {
        let mut plan = gather(start, smaller, via);
        plan.push(largest(from, to));
        plan.extend(scatter(goal, smaller, via));
        plan
    };
    let twice = || {
        let mut plan = gather(start, smaller, to);
        plan.extend([largest(from, via), Transfer::tower(smaller, to, from, 3), largest(via, to)]);
        plan.extend(scatter(goal, smaller, from));
        plan
    };
    let twice_length = total_length(&twice());
    let mut best = once();
    if twice_length < total_length(&best) {
        best = twice();
    }
    best.retain(|transfer| transfer.disks() > 0);
    best
}

/// Spreads a tower of the `disks` smallest disks, standing on `tower`, to their places in `goal`.
fn scatter(goal: &Position, disks: Disk, mut tower: Peg) -> Vec<Transfer> {
    let mut plan = Vec::new();
    for disk in (1..=disks).rev() {
        let to = goal.peg_of(disk);
        if to != tower {
            let aside = tower.third(to);
            plan.push(Transfer::tower(disk - 1, tower, aside, 3));
            plan.push(Move { disk, from: tower, to }.into());
            tower = aside;
        }
    }
    plan
}

/// Gathering disks into a tower is scattering them, played backwards.
fn gather(start: &Position, disks: Disk, tower: Peg) -> Vec<Transfer> {
    scatter(start, disks, tower).into_iter().rev().map(Transfer::reversed).collect()
}
