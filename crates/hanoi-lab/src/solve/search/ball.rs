//! Breadth-first search from one position, a block at a time.

use super::OutOfMemory;
use super::block::{Bits, Depths, Mark, Masks, and, any, without};
use super::index::Index;
use crate::{Move, Peg, Position};

/// A gate whose far side has not been looked up.
const UNLINKED: u32 = u32::MAX;

/// Every position within `radius` moves of a centre.
pub(super) struct Ball<'a, const LANES: usize> {
    masks: &'a Masks<LANES>,
    radius: u32,
    index: Index,
    depths: Vec<Depths<LANES>>,
    /// For each block and each gate, the block on the far side.
    links: Vec<u32>,
    /// The blocks with work left, oldest first. Small moves fill a block within a few layers.
    active: Vec<Active<LANES>>,
    /// Room to spell out a neighbour's key.
    key: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Active<const LANES: usize> {
    block: u32,
    /// The placements whose moves have not been tried.
    untried: Bits<LANES>,
}

impl<'a, const LANES: usize> Ball<'a, LANES> {
    pub fn around(centre: &Position, masks: &'a Masks<LANES>) -> Result<Self, OutOfMemory> {
        let (bit, key) = Self::locate(centre);
        let (depths, links, active) = (Vec::new(), Vec::new(), Vec::new());
        let index = Index::new(key.len());
        let mut ball = Self { masks, radius: 0, index, depths, links, active, key };
        ball.add_block(u64::MAX)?;
        ball.depths[0].reach(bit, Mark::of(0));
        Ok(ball)
    }

    pub fn radius(&self) -> u32 {
        self.radius
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn depths(&self) -> &[Depths<LANES>] {
        &self.depths
    }

    /// How many blocks the next layer will visit.
    pub fn work(&self) -> usize {
        self.active.len()
    }

    /// The memory in use.
    pub fn bytes(&self) -> u64 {
        let links = self.masks.gates.len() * size_of::<u32>();
        let block = size_of::<Depths<LANES>>() + links + self.index.bytes_each();
        let active = size_of::<Active<LANES>>();
        self.depths.len() as u64 * block as u64 + self.active.len() as u64 * active as u64
    }

    /// The positions at the full radius, block by block.
    pub fn surface(&self) -> impl Iterator<Item = (usize, Bits<LANES>)> {
        self.active.iter().map(|&Active { block, untried }| {
            let block = block as usize;
            (block, and(self.depths[block].marked(Mark::of(self.radius)), untried))
        })
    }

    /// Adds the next layer, unless that takes more than `room` further bytes.
    pub fn grow(&mut self, room: u64) -> Result<(), OutOfMemory> {
        let (masks, most_bytes) = (self.masks, self.bytes().saturating_add(room));
        let (now, next) = (Mark::of(self.radius), Mark::of(self.radius + 1));
        let (visits, mut kept) = (self.active.len(), 0);
        for place in 0..visits {
            let Active { block, untried } = self.active[place];
            let depths = &mut self.depths[block as usize];
            let surface = and(depths.marked(now), untried);
            depths.reach(masks.spread(surface), next);

            let untried = without(untried, surface);
            self.active[kept] = Active { block, untried };
            kept += usize::from(any(untried));

            for (number, gate) in masks.gates.iter().enumerate() {
                let leaving = and(surface, gate.open);
                if any(leaving) {
                    let beyond = self.beyond(block as usize, number, most_bytes)?;
                    self.depths[beyond].reach(leaving, next);
                }
            }
        }
        self.active.drain(kept..visits);
        self.radius += 1;
        Ok(())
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
        let (bit, key) = Self::locate(position);
        self.index.find(&key).is_some_and(|block| any(and(self.depths[block].marked(mark), bit)))
    }

    fn locate(position: &Position) -> (Bits<LANES>, Vec<u8>) {
        let (small, large) = position.placements().split_at(Masks::<LANES>::DISKS);
        (Masks::only(small), large.iter().map(|peg| peg.0).collect())
    }

    /// The block on the far side of a gate.
    #[inline]
    fn beyond(&mut self, block: usize, gate: usize, most_bytes: u64) -> Result<usize, OutOfMemory> {
        match self.links[block * self.masks.gates.len() + gate] {
            UNLINKED => self.link(block, gate, most_bytes),
            beyond => Ok(beyond as usize),
        }
    }

    /// Between two pegs only the smaller top disk can move, so the same gate leads back.
    fn link(&mut self, block: usize, gate: usize, most_bytes: u64) -> Result<usize, OutOfMemory> {
        let [Peg(a), Peg(b)] = self.masks.gates[gate].pegs;
        self.key.copy_from_slice(self.index.key(block));
        if let Some(peg) = self.key.iter_mut().find(|peg| **peg == a || **peg == b) {
            *peg ^= a ^ b;
        }
        let beyond = match self.index.find(&self.key) {
            Some(known) => known,
            None => self.add_block(most_bytes)?,
        };
        let gates = self.masks.gates.len();
        self.links[block * gates + gate] = beyond as u32;
        self.links[beyond * gates + gate] = block as u32;
        Ok(beyond)
    }

    /// Adds an empty block for `self.key`.
    fn add_block(&mut self, most_bytes: u64) -> Result<usize, OutOfMemory> {
        let (block, gates) = (self.depths.len(), self.masks.gates.len());
        if self.bytes() >= most_bytes || block == UNLINKED as usize {
            return Err(OutOfMemory);
        }
        self.depths.try_reserve(1)?;
        self.links.try_reserve(gates)?;
        self.active.try_reserve(1)?;
        self.index.push(&self.key)?;
        self.depths.push(Depths::UNREACHED);
        self.links.resize(self.links.len() + gates, UNLINKED);
        self.active.push(Active { block: block as u32, untried: self.masks.all });
        Ok(block)
    }
}
