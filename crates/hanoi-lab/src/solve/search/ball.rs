//! Breadth-first search from one position, a block at a time.

use super::OutOfMemory;
use super::block::{Bits, Depths, Gate, Mark, Masks, and, any, without, zip};
use super::index::{Address, Index, VACANT};
use crate::{Move, Position};

/// Blocks go through each stage in batches. A short loop with no branch lets the compiler use
/// vector instructions, and lets the processor wait for many reads from memory at once.
const BATCH: usize = 128;

/// Every position within `radius` moves of a centre.
#[repr(align(128))] // Two threads would slow each other if their balls shared a cache line.
pub(super) struct Ball<'a, const LANES: usize> {
    masks: &'a Masks<LANES>,
    radius: u32,
    index: Index<LANES>,
    blocks: Vec<Depths<LANES>>,
    /// The blocks with work left, oldest first. Small moves fill a block within a few layers.
    active: Vec<Active<LANES>>,
}

#[derive(Clone, Copy)]
struct Active<const LANES: usize> {
    block: u32,
    address: Address,
    /// The placements whose moves have not been tried.
    untried: Bits<LANES>,
}

/// Part of a block's surface, leaving through a gate.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// The block's place in its batch.
    place: u16,
    gate: u16,
    /// Where it leads.
    address: Address,
    block: u32,
}

impl<'a, const LANES: usize> Ball<'a, LANES> {
    /// A centre must have enough disks to name a slot in a page.
    pub const FEWEST_DISKS: usize = Masks::<LANES>::DISKS + Masks::<LANES>::INNER;

    pub fn around(centre: &Position, masks: &'a Masks<LANES>) -> Result<Self, OutOfMemory> {
        let (small, large) = centre.placements().split_at(Masks::<LANES>::DISKS);
        let (index, address) = Index::around(large, masks.gates.len())?;
        let mut ball = Self { masks, radius: 0, index, blocks: Vec::new(), active: Vec::new() };
        ball.add_block(address, u64::MAX)?;
        ball.blocks[0].reach(Masks::only(small), Mark::of(0));
        Ok(ball)
    }

    pub fn radius(&self) -> u32 {
        self.radius
    }

    pub fn index(&self) -> &Index<LANES> {
        &self.index
    }

    pub fn depths(&self, address: Address) -> Option<&Depths<LANES>> {
        self.blocks.get(self.index.block(address) as usize)
    }

    /// How many blocks the next layer will visit.
    pub fn work(&self) -> usize {
        self.active.len()
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        self.index.bytes() + (size_of_val(&self.blocks[..]) + size_of_val(&self.active[..])) as u64
    }

    /// The positions at the full radius, block by block.
    pub fn surface(&self) -> impl Iterator<Item = (Address, Bits<LANES>)> {
        let now = Mark::of(self.radius);
        self.active.iter().map(move |active| (active.address, self.untried(active, now)))
    }

    /// Adds the next layer, unless that takes more than `room` further bytes.
    pub fn grow(&mut self, room: u64) -> Result<(), OutOfMemory> {
        let most_bytes = self.bytes().saturating_add(room);
        let (now, next) = (Mark::of(self.radius), Mark::of(self.radius + 1));
        let (visits, mut kept) = (self.active.len(), 0);
        let mut surfaces = Vec::new();
        let mut exits = vec![Exit::default(); BATCH.min(visits) * self.masks.gates.len()];
        for first in (0..visits).step_by(BATCH) {
            let batch = &self.active[first..visits.min(first + BATCH)];
            surfaces.clear();
            surfaces.extend(batch.iter().map(|active| self.untried(active, now)));
            self.move_small_disks(first, &surfaces, next);
            let exits = find_exits(self.masks, &surfaces, &mut exits);
            self.follow(first, exits, most_bytes)?;
            self.move_large_disks(exits, &surfaces, next);
            for (place, &surface) in (first..).zip(&surfaces) {
                let untried = without(self.active[place].untried, surface);
                self.active[kept] = Active { untried, ..self.active[place] };
                kept += usize::from(any(untried));
            }
        }
        self.active.drain(kept..visits);
        self.radius += 1;
        Ok(())
    }

    #[inline]
    fn untried(&self, active: &Active<LANES>, mark: Mark) -> Bits<LANES> {
        and(self.blocks[active.block as usize].marked(mark), active.untried)
    }

    fn move_small_disks(&mut self, first: usize, surfaces: &[Bits<LANES>], mark: Mark) {
        let masks = self.masks;
        let within: Vec<u64> =
            surfaces.as_flattened().iter().map(|&lane| masks.within_lane(lane)).collect();
        for ((active, &surface), &within) in
            self.active[first..].iter().zip(surfaces).zip(within.as_chunks().0)
        {
            let reached = zip(within, masks.across_lanes(surface), |a, b| a | b);
            self.blocks[active.block as usize].reach(reached, mark);
        }
    }

    /// Finds the block that each exit leads into, adding those that are new.
    fn follow(
        &mut self,
        first: usize,
        exits: &mut [Exit],
        most_bytes: u64,
    ) -> Result<(), OutOfMemory> {
        self.index.most_bytes = self.index.bytes() + most_bytes.saturating_sub(self.bytes());
        for exit in &mut *exits {
            let from = self.active[first + usize::from(exit.place)].address;
            exit.address = self.index.beyond(from, &self.masks.gates[usize::from(exit.gate)])?;
            exit.block = self.index.block(exit.address);
        }
        for exit in exits.iter_mut().filter(|exit| exit.block == VACANT) {
            // An earlier exit of this batch may have led to the same place.
            exit.block = match self.index.block(exit.address) {
                VACANT => self.add_block(exit.address, most_bytes)?,
                block => block,
            };
        }
        Ok(())
    }

    fn move_large_disks(&mut self, exits: &[Exit], surfaces: &[Bits<LANES>], mark: Mark) {
        let (gates, blocks) = (&self.masks.gates[..], &mut self.blocks[..]);
        for exit in exits {
            let leaving =
                and(surfaces[usize::from(exit.place)], gates[usize::from(exit.gate)].open);
            blocks[exit.block as usize].reach(leaving, mark);
        }
    }

    fn add_block(&mut self, address: Address, most_bytes: u64) -> Result<u32, OutOfMemory> {
        let block = self.blocks.len() as u32;
        self.blocks.try_reserve(1)?;
        self.active.try_reserve(1)?;
        self.blocks.push(Depths::UNREACHED);
        self.active.push(Active { block, address, untried: self.masks.all });
        self.index.set_block(address, block);
        if self.bytes() <= most_bytes { Ok(block) } else { Err(OutOfMemory) }
    }

    /// The moves from `position`, which is `depth` moves out, back to the centre.
    pub fn way_back(&self, mut position: Position, depth: u32) -> Vec<Move> {
        let step_back = |depth| {
            let mut moves = position.legal_moves().into_iter();
            let step = moves.find(|step| {
                position.place(step.disk, step.to);
                let nearer = self.has_mark(&position, Mark::of(depth));
                if !nearer {
                    position.place(step.disk, step.from);
                }
                nearer
            });
            step.expect("each position was reached from the layer before")
        };
        (0..depth).rev().map(step_back).collect()
    }

    fn has_mark(&self, position: &Position, mark: Mark) -> bool {
        let (small, large) = position.placements().split_at(Masks::<LANES>::DISKS);
        let depths = self.index.find(large).and_then(|address| self.depths(address));
        depths.is_some_and(|depths| any(and(depths.marked(mark), Masks::only(small))))
    }
}

/// Writes down every gate, but moves on only past those that some placement goes through.
fn find_exits<'a, const LANES: usize>(
    masks: &Masks<LANES>,
    surfaces: &[Bits<LANES>],
    exits: &'a mut [Exit],
) -> &'a mut [Exit] {
    let mut count = 0;
    for (place, &surface) in (0..).zip(surfaces) {
        for (gate, Gate { open, .. }) in (0..).zip(&masks.gates) {
            (exits[count].place, exits[count].gate) = (place, gate);
            count += usize::from(any(and(surface, *open)));
        }
    }
    &mut exits[..count]
}
