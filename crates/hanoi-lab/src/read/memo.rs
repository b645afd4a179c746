//! Remembers what lines meant. A list of any length has few different lines, apart from their
//! step numbers.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

const MAX_LINES: usize = 4096;
const MAX_LINE_BYTES: usize = 256;

/// A line as the text before its step number and the text after it. Most lines are all before.
pub type Key<'a> = [&'a [u8]; 2];

pub struct Memo<T> {
    text: Vec<u8>,
    /// By hash, so that looking up a line in two parts needs no copy of it.
    lines: FxHashMap<u64, ([usize; 3], T)>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { text: Vec::new(), lines: FxHashMap::default() }
    }
}

impl<T> Memo<T> {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    #[inline]
    pub fn get(&mut self, key: Key) -> Option<&mut T> {
        let ([start, middle, end], meaning) = self.lines.get_mut(&hash(key))?;
        let same = |known: &[u8], part: &[u8]| {
            known.len() == part.len() && (part.is_empty() || known == part)
        };
        (same(&self.text[*start..*middle], key[0]) && same(&self.text[*middle..*end], key[1]))
            .then_some(meaning)
    }

    pub fn insert(&mut self, key: Key, meaning: T) {
        if self.lines.is_empty()
            || self.text.len() > MAX_LINES * MAX_LINE_BYTES
            || self.lines.len() == MAX_LINES
        {
            *self = Self { text: Vec::with_capacity(1024), lines: FxHashMap::default() };
            self.lines.reserve(28);
        }
        if key[0].len() + key[1].len() <= MAX_LINE_BYTES {
            let start = self.text.len();
            for part in key {
                self.text.extend(part);
            }
            self.lines.insert(hash(key), ([start, start + key[0].len(), self.text.len()], meaning));
        }
    }
}

#[inline]
fn hash(key: Key) -> u64 {
    let mut hasher = FxHasher::default();
    key.iter().filter(|part| !part.is_empty()).for_each(|part| hasher.write(part));
    hasher.finish()
}

/// The runs of digits in a line, with their values.
#[inline]
pub fn numbers(line: &[u8]) -> impl Iterator<Item = (Range<usize>, u32)> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].iter().position(u8::is_ascii_digit)?;
        let mut value = 0_u32;
        end = start;
        while let Some(digit @ b'0'..=b'9') = line.get(end) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            end += 1;
        }
        Some((start..end, if end - start > 9 { u32::MAX } else { value }))
    })
}
