//! Numbers the blocks in the order that they are reached.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::OutOfMemory;

/// A block's *key* is the peg of each disk too large for the block, smallest first.
pub(super) struct Index {
    key_length: usize,
    /// Every key, end to end.
    keys: Vec<u8>,
    numbers: HashTable<u32>,
}

impl Index {
    pub fn new(key_length: usize) -> Self {
        Self { key_length, keys: Vec::new(), numbers: HashTable::new() }
    }

    /// The most bytes that one key takes, with its share of a table that has just doubled.
    pub fn bytes_each(&self) -> usize {
        self.key_length + 12
    }

    #[inline]
    pub fn key(&self, block: usize) -> &[u8] {
        &self.keys[block * self.key_length..][..self.key_length]
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<usize> {
        let found = self.numbers.find(hash(key), |&block| self.key(block as usize) == key);
        found.map(|&block| block as usize)
    }

    /// Gives the next number to a new key.
    #[inline]
    pub fn push(&mut self, key: &[u8]) -> Result<(), OutOfMemory> {
        let count = self.numbers.len();
        if count == self.numbers.capacity() {
            // Left to itself, the table would grow by reading the keys in random order.
            self.numbers = HashTable::new();
            self.numbers.try_reserve(2 * count + 1, |_| 0).map_err(|_| OutOfMemory)?;
            (0..count).for_each(|block| self.enter(block));
        }
        self.keys.try_reserve(key.len())?;
        self.keys.extend_from_slice(key);
        self.enter(count);
        Ok(())
    }

    #[inline]
    fn enter(&mut self, block: usize) {
        let hash = hash(self.key(block));
        self.numbers.insert_unique(hash, block as u32, |_| unreachable!("there is room"));
    }
}

#[inline]
fn hash(key: &[u8]) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    hasher.write(key);
    hasher.finish()
}
