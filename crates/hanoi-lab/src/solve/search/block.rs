//! Every placement of the smallest disks as one bit each, so that one instruction moves them all.
//!
//! A block has a word, or *lane*, for each peg that its largest disk may stand on. The *inner*
//! disks, smaller still, choose the bit: their pegs are its digits in base `LANES`. On four pegs
//! that is three inner disks and one more, in 256 bits.

use std::array;

use crate::Peg;

/// A set of placements of the smallest disks.
pub(super) type Bits<const LANES: usize> = [u64; LANES];

const MOST_INNER: usize = 3;

/// The rules of the puzzle as masks, for up to `LANES` pegs.
pub(super) struct Masks<const LANES: usize> {
    /// Every placement.
    pub all: Bits<LANES>,
    /// For each pair of pegs, the placements that leave both clear for a larger disk.
    pub gates: Vec<Gate<LANES>>,
    /// `[disk][peg]`: no smaller disk is on the peg. The disk's own digit is 0.
    open: [[u64; LANES]; MOST_INNER],
    /// `[peg]`: no inner disk is on the peg.
    clear: [u64; LANES],
}

/// A way out of a block: a larger disk moves between two pegs.
pub(super) struct Gate<const LANES: usize> {
    pub pegs: [Peg; 2],
    pub open: Bits<LANES>,
}

impl<const LANES: usize> Masks<LANES> {
    const INNER: usize = u64::BITS.ilog(LANES as u32) as usize;
    /// How many disks a block covers.
    pub const DISKS: usize = Self::INNER + 1;

    pub fn new(pegs: usize) -> Self {
        let (mut all, mut open, mut clear) = (0, [[0; LANES]; MOST_INNER], [0; LANES]);
        for bit in 0..LANES.pow(Self::INNER as u32) {
            let digits = &Self::digits(bit)[..Self::INNER];
            if digits.iter().any(|&peg| peg >= pegs) {
                continue;
            }
            all |= 1 << bit;
            for peg in 0..pegs {
                clear[peg] |= u64::from(!digits.contains(&peg)) << bit;
                for disk in (0..Self::INNER).filter(|&disk| digits[disk] == 0) {
                    open[disk][peg] |= u64::from(!digits[..disk].contains(&peg)) << bit;
                }
            }
        }
        let all = array::from_fn(|lane| if lane < pegs { all } else { 0 });
        let gate = |a: usize, b: usize| {
            let mut open = all.map(|lane| lane & clear[a] & clear[b]);
            (open[a], open[b]) = (0, 0);
            Gate { pegs: [Peg(a as u8), Peg(b as u8)], open }
        };
        let pairs = (0..pegs).flat_map(|a| (0..a).map(move |b| (a, b)));
        Self { all, gates: pairs.map(|(a, b)| gate(a, b)).collect(), open, clear }
    }

    /// Where one move of a small disk can lead from `bits`, with some of `bits` themselves.
    ///
    /// A disk that can leave its peg can land on any peg with no smaller disk. So each disk is
    /// lifted from all the pegs at once, and then put down on all of them.
    #[inline]
    pub fn spread(&self, bits: Bits<LANES>) -> Bits<LANES> {
        let lifted = (0..LANES).fold(0, |lifted, peg| lifted | bits[peg] & self.clear[peg]);
        let mut reached = self.clear.map(|clear| lifted & clear);
        for disk in 0..Self::INNER {
            let (open, stride) = (&self.open[disk], LANES.pow(disk as u32));
            let mut lifted = [0; LANES];
            for (peg, open) in open.iter().enumerate() {
                lifted = zip(lifted, bits, |lifted, bits| lifted | bits >> (peg * stride) & open);
            }
            for (peg, open) in open.iter().enumerate() {
                reached =
                    zip(reached, lifted, |all, lifted| all | (lifted & open) << (peg * stride));
            }
        }
        reached
    }

    /// The set of one placement.
    pub fn only(small: &[Peg]) -> Bits<LANES> {
        let bit = small[..Self::INNER].iter().rfold(0, |bit, peg| bit * LANES + peg.index());
        array::from_fn(|lane| u64::from(lane == small[Self::INNER].index()) << bit)
    }

    /// The placement that a lane and a bit stand for.
    pub fn placement(lane: usize, bit: usize) -> impl DoubleEndedIterator<Item = Peg> {
        Self::digits(bit).into_iter().take(Self::INNER).chain([lane]).map(|peg| Peg(peg as u8))
    }

    fn digits(bit: usize) -> [usize; MOST_INNER] {
        array::from_fn(|disk| bit / LANES.pow(disk as u32) % LANES)
    }
}

/// Combines two sets lane by lane. The compiler turns this into vector instructions.
#[inline]
pub(super) fn zip<const LANES: usize>(
    a: Bits<LANES>,
    b: Bits<LANES>,
    combine: impl Fn(u64, u64) -> u64,
) -> Bits<LANES> {
    array::from_fn(|lane| combine(a[lane], b[lane]))
}

#[inline]
pub(super) fn and<const LANES: usize>(a: Bits<LANES>, b: Bits<LANES>) -> Bits<LANES> {
    zip(a, b, |a, b| a & b)
}

#[inline]
pub(super) fn without<const LANES: usize>(a: Bits<LANES>, b: Bits<LANES>) -> Bits<LANES> {
    zip(a, b, |a, b| a & !b)
}

#[inline]
pub(super) fn any<const LANES: usize>(bits: Bits<LANES>) -> bool {
    bits.iter().fold(0, |any, lane| any | lane) != 0
}

/// The lane and the bit of each member.
pub(super) fn members<const LANES: usize>(
    bits: Bits<LANES>,
) -> impl Iterator<Item = (usize, usize)> {
    bits.into_iter().enumerate().flat_map(|(lane, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some((lane, bit))
        })
    })
}

/// The depth of each placement in a block, modulo 3, in two bits: 0 means not reached.
///
/// A move changes the depth by at most one, so that is enough to tell which moves lead back.
#[derive(Clone, Copy)]
pub(super) struct Depths<const LANES: usize>([Bits<LANES>; 2]);

impl<const LANES: usize> Depths<LANES> {
    pub const UNREACHED: Self = Self([[0; LANES]; 2]);

    #[inline]
    pub fn reached(&self) -> Bits<LANES> {
        zip(self.0[0], self.0[1], |low, high| low | high)
    }

    /// The placements that carry `mark`.
    #[inline]
    pub fn marked(&self, Mark([low, high]): Mark) -> Bits<LANES> {
        zip(self.0[0], self.0[1], |a, b| !(a ^ low | b ^ high))
    }

    /// Marks those of `bits` that were not reached before.
    #[inline]
    pub fn reach(&mut self, bits: Bits<LANES>, Mark(mark): Mark) {
        let new = without(bits, self.reached());
        self.0 = array::from_fn(|half| zip(self.0[half], new, |old, new| old | new & mark[half]));
    }
}

/// The two bits that stand for a depth, each repeated to fill a word.
#[derive(Clone, Copy)]
pub(super) struct Mark([u64; 2]);

impl Mark {
    pub fn of(depth: u32) -> Self {
        Self([[!0, 0], [0, !0], [!0, !0]][depth as usize % 3])
    }
}
