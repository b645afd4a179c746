//! Grows a ball around the start and one around the goal until they touch.

use std::thread;

use super::ball::Ball;
use super::block::{Mark, Masks, and, members, without};
use super::index::Index;
use super::{MemoryLimit, OutOfMemory, SearchProgress, Watch, smallest_disks};
use crate::{Move, Position, SolveError};

/// A layer of fewer blocks than this is done before a thread could start.
const WORTH_A_THREAD: usize = 4000;

pub(super) fn shortest<const LANES: usize>(
    ends: [&Position; 2],
    disks: usize,
    limit: MemoryLimit,
    watch: Watch,
) -> Result<Vec<Move>, SolveError> {
    let masks = Masks::<LANES>::new(ends[0].peg_count());
    let too_large = |OutOfMemory| SolveError::TooLarge { limit };
    let ball = |end| {
        let centre = smallest_disks(end, disks, Ball::<LANES>::FEWEST_DISKS);
        Ball::around(&centre, &masks).map_err(too_large)
    };
    let balls = [ball(ends[0])?, ball(ends[1])?];
    let mut search = Search { balls, pegs: ends[0].peg_count(), compared: [0; 2], shared: vec![] };
    loop {
        if let Some(moves) = search.solution() {
            return Ok(moves);
        }
        let progress = search.progress();
        if watch(progress).is_break() {
            return Err(SolveError::Interrupted);
        }
        search.grow(limit.bytes().saturating_sub(progress.bytes)).map_err(too_large)?;
    }
}

struct Search<'a, const LANES: usize> {
    balls: [Ball<'a, LANES>; 2],
    pegs: usize,
    /// How many pages of each ball have been looked for in the other.
    compared: [usize; 2],
    /// The pages that are in both balls, by their number in each.
    shared: Vec<[usize; 2]>,
}

impl<const LANES: usize> Search<'_, LANES> {
    fn progress(&self) -> SearchProgress {
        let [start, goal] = &self.balls;
        let at_least = start.radius() + goal.radius() + 1;
        SearchProgress { at_least, bytes: start.bytes() + goal.bytes() }
    }

    /// Grows the cheaper ball, or both where they cost about the same. The choice ignores whether
    /// there are threads, so that every machine finds the same solution.
    fn grow(&mut self, room: u64) -> Result<(), OutOfMemory> {
        let [start, goal] = &mut self.balls;
        let (less, more) = if start.work() <= goal.work() { (start, goal) } else { (goal, start) };
        if less.work() < WORTH_A_THREAD || less.work() < more.work() / 3 * 2 {
            return less.grow(room);
        }
        let helped = thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, || less.grow(room / 2));
            more.grow(room / 2)?;
            Ok::<_, OutOfMemory>(helper.ok().map(|helper| helper.join().expect("no panic")))
        })?;
        helped.unwrap_or_else(|| less.grow(room / 2))
    }

    fn solution(&mut self) -> Option<Vec<Move>> {
        self.find_shared_pages();
        let [start, goal] = &self.balls;
        // When both balls have just grown, they may overlap by a move. A position that they share
        // is then one layer inside the first, and gives the shorter solution.
        let (middle, depth) = match self.touch(false) {
            Some(inside) => (inside, start.radius() - 1),
            None => (self.touch(true)?, start.radius()),
        };
        let there = start.way_back(middle.clone(), depth).into_iter().rev().map(Move::reversed);
        Some(there.chain(goal.way_back(middle, goal.radius())).collect())
    }

    /// A position in both balls that is, or is not, on the surface of the first.
    fn touch(&self, on_surface: bool) -> Option<Position> {
        let [start, goal] = &self.balls;
        let addresses = Index::<LANES>::addresses;
        let mut twins = self.shared.iter().flat_map(|&[a, b]| addresses(a).zip(addresses(b)));
        twins.find_map(|(ours, theirs)| {
            let (depths, theirs) = (start.depths(ours)?, goal.depths(theirs)?);
            let surface = depths.marked(Mark::of(start.radius()));
            let wanted = if on_surface { surface } else { without(depths.reached(), surface) };
            let (lane, bit) = members(and(wanted, theirs.reached())).next()?;
            let large = start.index().large_disks(ours);
            let placements = Masks::<LANES>::placement(lane, bit).chain(large).collect();
            Some(Position::new(self.pegs, placements).expect("the masks allow only real pegs"))
        })
    }

    fn find_shared_pages(&mut self) {
        for side in [0, 1] {
            let [ours, theirs] = [side, 1 - side].map(|side| self.balls[side].index().keys());
            for page in self.compared[side]..ours.count() {
                let twin = theirs.find(ours.key(page));
                if let Some(twin) = twin.filter(|&twin| twin < self.compared[1 - side]) {
                    self.shared.push(if side == 0 { [page, twin] } else { [twin, page] });
                }
            }
            self.compared[side] = ours.count();
        }
    }
}
