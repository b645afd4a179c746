//! Skips reading text that has been read before.
//!
//! A solution repeats itself in long runs. The tape holds a stretch of lines with the move that
//! each was. Where the text goes on as the tape does, comparing bytes takes the place of reading.

use super::memo::Memo;
use super::{Claim, Place, Run, Stated};

const MAX_LINES: usize = 4096;
const MAX_BYTES: usize = 256 << 10;

pub struct Tape {
    text: Vec<u8>,
    lines: Vec<Stated>,
    /// Where each different line first occurs.
    first: Memo<usize>,
    /// The reader's state, without which the same bytes could mean something else.
    epoch: u64,
}

impl Tape {
    pub fn new() -> Self {
        Self { text: Vec::new(), lines: Vec::new(), first: Memo::default(), epoch: 0 }
    }

    /// Adds a line, with its line end, that was just this move. `length` leaves the line end out.
    pub fn record(&mut self, line: &[u8], length: usize, claim: Claim, epoch: u64) {
        if epoch != self.epoch {
            *self = Self { epoch, ..Self::new() };
        }
        // After a lone CR, only the next byte tells where the line ends.
        if !self.is_full() && line.ends_with(b"\n") {
            if self.first.get([line, &[]]).is_none() {
                self.first.insert([line, &[]], self.lines.len());
            }
            let start = self.text.len() as u32;
            self.text.extend(line);
            self.lines.push(Stated {
                claim,
                line: self.lines.len() as u32,
                start,
                end: start + length as u32,
            });
        }
    }

    /// The lines at the start of `text` that the tape knows, and their bytes. The first of them
    /// takes `first_line` bytes, and stands `at` that place.
    #[inline]
    pub fn matching(
        &mut self,
        text: &[u8],
        first_line: usize,
        at: Place,
        epoch: u64,
    ) -> Option<(Run<'_>, usize)> {
        if epoch != self.epoch || !self.is_full() {
            return None;
        }
        let lines = &self.lines[*self.first.get([&text[..first_line], &[]])?..];
        let start = lines[0].start as usize;
        let same = start + common_prefix(&self.text[start..], text);
        // A line is whole if the next one starts within the match.
        let count = lines[1..].partition_point(|next| next.start as usize <= same);
        (count > 0).then(|| (Run::at(at, &lines[..count]), lines[count].start as usize - start))
    }

    fn is_full(&self) -> bool {
        self.lines.len() >= MAX_LINES || self.text.len() >= MAX_BYTES
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    fn whole_blocks<const BYTES: usize>(a: &[u8], b: &[u8]) -> usize {
        let blocks = a.as_chunks::<BYTES>().0.iter().zip(b.as_chunks::<BYTES>().0);
        BYTES * blocks.take_while(|(a, b)| a == b).count()
    }
    let mut same = whole_blocks::<512>(a, b);
    same += whole_blocks::<16>(&a[same..], &b[same..]);
    same + whole_blocks::<1>(&a[same..], &b[same..])
}
