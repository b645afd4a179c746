//! Moves as the reader hands them over: in runs, with their places in the text.

use crate::{Disk, Peg};

/// A move as a text states it, which may leave out the disk or the peg that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub disk: Option<Disk>,
    pub from: Option<Peg>,
    pub to: Peg,
}

/// Stands for a peg that the text names and the puzzle lacks.
pub const NO_SUCH_PEG: Peg = Peg(31);

/// Where in a text something stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The offset of its first byte in the text, as UTF-8.
    pub start: u64,
    /// The offset just past its last byte.
    pub end: u64,
}

/// A claim and its place, counted from an [`Origin`] so that it serves wherever the text recurs.
#[derive(Clone, Copy)]
pub struct Stated {
    pub claim: Claim,
    pub line: u32,
    pub start: u32,
    pub end: u32,
}

impl Stated {
    /// A claim at `place`, counted from an earlier place that is near enough.
    #[inline]
    pub fn after(first: Place, claim: Claim, place: Place) -> Option<Self> {
        let near = |at: u64, from: u64| u32::try_from(at.checked_sub(from)?).ok();
        let (start, end) = (near(place.start, first.start)?, near(place.end, first.start)?);
        Some(Self { claim, line: near(place.line, first.line)?, start, end })
    }
}

#[derive(Clone, Copy)]
pub struct Origin {
    line: u64,
    offset: u64,
}

impl Origin {
    pub fn place(self, stated: &Stated) -> Place {
        let offset = |offset: u32| self.offset + u64::from(offset);
        Place {
            line: self.line + u64::from(stated.line),
            start: offset(stated.start),
            end: offset(stated.end),
        }
    }
}

/// Moves that follow one another.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub moves: &'a [Stated],
    pub origin: Origin,
}

impl<'a> Run<'a> {
    /// The run whose first move stands at `first`, which is no earlier than it was stated.
    pub fn at(first: Place, moves: &'a [Stated]) -> Self {
        let (line, offset) =
            (first.line - u64::from(moves[0].line), first.start - u64::from(moves[0].start));
        Self { moves, origin: Origin { line, offset } }
    }

    /// Calls `take` with a run of one move.
    #[inline]
    pub fn of_one(claim: Claim, place: Place, take: impl FnOnce(Run)) {
        take(Run::at(
            place,
            &[Stated { claim, line: 0, start: 0, end: (place.end - place.start) as u32 }],
        ));
    }

    pub fn place(self, index: usize) -> Place {
        self.origin.place(&self.moves[index])
    }

    pub fn last_place(self) -> Place {
        self.place(self.moves.len() - 1)
    }
}
