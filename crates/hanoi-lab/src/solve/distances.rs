use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use num_bigint::BigUint;

use super::search::{self, Table, smallest_disks};
use super::{MemoryLimit, Moves, plan_by_formula, transfer, unsettled_disks, unwatched};
use crate::{Disk, Move, Position};

/// How much the tables of recent goals may hold between them.
const CACHE_BYTES: usize = 64 << 20;
const CACHE_TABLES: usize = 256;

/// How far positions are from one goal, where that is quick to tell.
///
/// On three pegs it always is. On more, a table of the smallest disks answers wherever the larger
/// ones are in place. It is built when first needed, and shared by all who have the same goal.
#[derive(Clone)]
pub struct Distances {
    goal: Position,
    table: OnceLock<SharedTable>,
}

impl Distances {
    /// Prepares to measure distances to `goal`.
    pub fn to(goal: &Position) -> Self {
        Self { goal: goal.clone(), table: OnceLock::new() }
    }

    /// The fewest moves from `position` to the goal, or `None` if that would take a long search.
    pub fn from(&self, position: &Position) -> Option<BigUint> {
        match plan_by_formula(position, &self.goal) {
            Some((plan, true)) => Some(transfer::total_length(&plan)),
            _ => Some(self.table_for(position)?.distance(position).into()),
        }
    }

    /// A move that brings the goal nearer, if there is one and it is quick to find. Beyond the
    /// table this tries a search within [`MemoryLimit::QUICK`].
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        if let Some((plan, true)) = plan_by_formula(position, &self.goal) {
            return plan.into_iter().flat_map(Moves::from).next();
        }
        if let Some(table) = self.table_for(position) {
            return downhill(table, position);
        }
        let moves = search::solve(position, &self.goal, MemoryLimit::QUICK, &mut unwatched);
        moves.ok()?.first().copied()
    }

    fn table_for(&self, position: &Position) -> Option<&Table> {
        let pegs = self.goal.peg_count();
        let disks = self.goal.disks().min(table_disks(pegs));
        (unsettled_disks(position, &self.goal) <= disks).then(|| {
            let goal = || smallest_disks(&self.goal, disks as usize, 0);
            self.table.get_or_init(|| cached(goal())).get_or_init(|| Table::to(&goal()))
        })
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Distances::to({})", self.goal)
    }
}

/// The most disks whose table, of a byte a position, is built in some tens of milliseconds. Beyond
/// eight pegs, blocks hold fewer disks and each position takes longer.
fn table_disks(pegs: usize) -> Disk {
    let positions: usize = if pegs <= 8 { 1 << 22 } else { 1 << 18 };
    positions.ilog(pegs)
}

fn downhill(table: &Table, position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|step| {
        let mut next = position.clone();
        next.place(step.disk, step.to);
        table.distance(&next) < table.distance(position)
    })
}

/// Filled outside the cache's lock, so that only those who need this table wait for it.
type SharedTable = Arc<OnceLock<Table>>;

fn cached(goal: Position) -> SharedTable {
    /// The most recently used comes first.
    static RECENT: Mutex<Vec<(Position, SharedTable)>> = Mutex::new(Vec::new());

    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(place) = recent.iter().position(|(known, _)| *known == goal) {
        recent[..=place].rotate_right(1);
    } else {
        recent.insert(0, (goal, SharedTable::default()));
        recent.truncate(CACHE_TABLES);
        let mut bytes = 0;
        recent.retain(|(goal, _)| {
            bytes += goal.peg_count().pow(goal.disks());
            bytes <= CACHE_BYTES
        });
    }
    recent[0].1.clone()
}
