//! Finds the moves in a text, in whatever wording. It never looks at whether they are any good.
//!
//! The text streams through these stages, in constant memory:
//!
//! 1. `lines` cuts bytes into lines, and `known` and `tape` recall those seen before.
//! 2. `lexer` and `vocabulary` turn a line into tokens.
//! 3. `line` and `statement` find what they say, with `phrase`, `tuple`, `table` and `positions`.
//! 4. `lists` sorts the sayings into lists by their marks, and keeps the one that is the answer.
//! 5. `list` learns that list's `style` and peg `naming`, and its moves `flow` to a [`Follower`].
//!
//! With a format, `strict` stands in for stages 2 to 5.

mod clause;
mod flow;
mod free;
mod known;
mod lexer;
mod line;
mod lines;
mod list;
mod lists;
mod marking;
mod memo;
mod naming;
mod phrase;
mod positions;
mod run;
mod saying;
mod sentence;
mod spread;
mod statement;
mod strict;
mod style;
mod table;
mod tape;
mod tuple;
mod vocabulary;

pub(crate) use free::FreeReader;
pub(crate) use lines::{read_all, read_stream};
pub(crate) use strict::StrictReader;

pub use run::Place;
pub(crate) use run::{Claim, NO_SUCH_PEG, Origin, Run, Stated};

/// Takes the moves of one list as they are read. Each list gets a fresh clone.
pub(crate) trait Follower: Clone {
    fn follow(&mut self, run: Run);

    fn has_same_moves(&self, other: &Self) -> bool;
}

/// The list that was taken as the answer.
pub(crate) struct Answer<F> {
    pub follower: F,
    /// Which lines it is, and how its pegs are named.
    pub read_as: String,
    /// What the text calls each peg, where that is not the puzzle's own name.
    pub peg_names: Vec<String>,
    /// What cut it short, if anything did.
    pub stop: Option<Stop>,
}

/// The point past which a list cannot be trusted.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub place: Option<Place>,
    pub reason: String,
    pub kind: StopKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopKind {
    /// A gap ends the list, and no move follows it.
    Gap,
    /// A gap ends the list, and more moves follow it.
    GapWithTail,
    /// The text ends in the middle of a move.
    CutOff,
    /// Something cannot be read. The moves before it are sure.
    Doubt,
    /// No reading of the text is safe.
    Refusal,
}

impl Stop {
    fn refusal(place: Option<Place>, reason: impl Into<String>) -> Self {
        Self { place, reason: reason.into(), kind: StopKind::Refusal }
    }
}
