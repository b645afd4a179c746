//! The benchmark's baseline: the usual bidirectional search on four pegs, a position at a time.
//!
//! Usage: `hash_set_search DISKS FROM TO`. It prints the distance and does not find the moves.
#![allow(clippy::print_stdout, reason = "this is a program")]

use hanoi_lab::{Pegs, Position};
use rustc_hash::FxHashSet;

/// A position holds the peg of each disk in two bits, smallest disk lowest.
struct Side {
    seen: FxHashSet<u64>,
    frontier: Vec<u64>,
}

fn distance(start: u64, goal: u64, disks: u32) -> u32 {
    if start == goal {
        return 0;
    }
    let side = |end| Side { seen: FxHashSet::from_iter([end]), frontier: vec![end] };
    let (mut ours, mut theirs, mut moves) = (side(start), side(goal), 0);
    loop {
        if ours.frontier.len() > theirs.frontier.len() {
            std::mem::swap(&mut ours, &mut theirs);
        }
        moves += 1;
        for position in std::mem::take(&mut ours.frontier) {
            for next in neighbours(position, disks) {
                if ours.seen.insert(next) {
                    if theirs.seen.contains(&next) {
                        return moves;
                    }
                    ours.frontier.push(next);
                }
            }
        }
    }
}

fn neighbours(position: u64, disks: u32) -> impl Iterator<Item = u64> {
    const LOW_BITS: u64 = 0x5555_5555_5555_5555;
    let every_disk = LOW_BITS >> (64 - 2 * disks);
    let tops = [0, 1, 2, 3].map(|peg| {
        let differs = position ^ (LOW_BITS * peg);
        (!(differs | differs >> 1) & every_disk).trailing_zeros()
    });
    [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter().filter_map(move |(a, b)| {
        let smaller_top = tops[a].min(tops[b]);
        Some(position ^ ((a ^ b) as u64).checked_shl(smaller_top)?)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [disks, from, to] = &arguments[..] else { return Err("give DISKS FROM TO".into()) };
    let (disks, pegs) = (disks.parse()?, Pegs::lettered(4)?);
    let pack = |text| {
        let position = Position::parse(text, disks, &pegs);
        position.map(|at| at.placements().iter().rfold(0, |bits, peg| bits << 2 | u64::from(peg.0)))
    };
    println!("{}", distance(pack(from)?, pack(to)?, disks));
    Ok(())
}
