//! Remembers what lines meant. A list of any length has few different lines, apart from their
//! step numbers.

use std::ops::Range;

use rustc_hash::FxHashMap;

const MAX_LINES: usize = 4096;
const MAX_LINE_BYTES: usize = 256;

pub struct Memo<T> {
    lines: FxHashMap<Box<[u8]>, T>,
}

impl<T> Memo<T> {
    pub fn new() -> Self {
        Self { lines: FxHashMap::default() }
    }

    #[inline]
    pub fn get(&mut self, line: &[u8]) -> Option<&mut T> {
        self.lines.get_mut(line)
    }

    pub fn insert(&mut self, line: &[u8], meaning: T) {
        if self.lines.len() == MAX_LINES {
            self.clear();
        }
        if line.len() <= MAX_LINE_BYTES {
            self.lines.reserve(if self.lines.is_empty() { 28 } else { 0 });
            self.lines.insert(line.into(), meaning);
        }
    }

    pub fn clear(&mut self) {
        self.lines.clear();
    }
}

/// The runs of digits in a line, with their values.
#[inline]
pub fn numbers(line: &[u8]) -> impl Iterator<Item = (Range<usize>, u32)> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].iter().position(u8::is_ascii_digit)?;
        let mut value = 0_u64;
        end = start;
        while let Some(digit @ b'0'..=b'9') = line.get(end) {
            value = (value * 10 + u64::from(digit - b'0')).min(u32::MAX.into());
            end += 1;
        }
        Some((start..end, value as u32))
    })
}
