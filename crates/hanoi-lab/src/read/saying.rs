//! What one line can say, before its list decides what to make of it.

use std::mem::{Discriminant, discriminant};

use super::lexer::{Kind, Mark, Symbol, Token};
use super::positions::Stacks;
use super::vocabulary::Cue;
use crate::Disk;

/// How a move is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Words, an arrow or column heads say which peg is which.
    Worded,
    /// Only the disk and where it goes.
    DiskTo,
    /// Only their order says what this many values are.
    Values(u8),
}

impl Form {
    pub fn is_bare(self) -> bool {
        matches!(self, Self::Values(_))
    }
}

/// How plainly a line makes its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// After a prompt or a caption that ends in a colon.
    Captioned,
    /// In the middle of prose, or of words that we do not know.
    Mentioned,
}

/// A move in the text's own symbols.
#[derive(Clone, Copy, Debug)]
pub struct Saying {
    pub from: Option<Symbol>,
    pub to: Symbol,
    pub disk: Option<Disk>,
    /// Other numbers, which may count steps or name disks. Only the whole list can tell.
    pub numbers: [Option<u32>; 2],
    /// Whether the first of those is written as a step: `3.`, `3)` or `Step 3`.
    pub numbered: bool,
    /// Whether that step is one more than the step before it.
    pub is_next: bool,
    /// Whether it has a word for moving or for a disk, or is one group of an array.
    pub explicit: bool,
    pub form: Form,
    pub tone: Tone,
    /// See [`wording`].
    pub wording: u64,
    /// The part of its wording that means nothing to us, and that may make it a banner or a heading.
    pub filler: u64,
}

pub type Family = Discriminant<Symbol>;

impl Saying {
    pub fn new(from: Option<Symbol>, to: Symbol, form: Form) -> Self {
        let (numbers, tone) = ([None; 2], Tone::Plain);
        Self {
            from,
            to,
            disk: None,
            numbers,
            numbered: false,
            is_next: false,
            filler: 0,
            explicit: false,
            form,
            tone,
            wording: 0,
        }
    }

    /// The number that may count its step. Among bare values, it is too often something else.
    #[inline]
    pub fn step(&self) -> Option<u32> {
        self.numbers[0]
            .filter(|_| (self.numbered || !self.form.is_bare()) && self.filler & HEADING == 0)
    }

    /// Whether the line makes its move, and does not just mention one.
    #[inline]
    pub fn is_stated(&self) -> bool {
        self.tone != Tone::Mentioned
    }

    pub fn in_array(&self) -> bool {
        self.form.is_bare() && self.explicit && self.wording == BRACKETS && self.is_stated()
    }

    /// The kind of name that its pegs have.
    pub fn family(&self) -> Family {
        discriminant(&self.from.unwrap_or(self.to))
    }

    pub fn pegs(&self) -> impl Iterator<Item = Symbol> {
        self.from.into_iter().chain([self.to])
    }
}

/// Something that looks like a move and is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It stops short, as when a text is cut off.
    Unfinished,
    /// It has too many parts, or parts of the wrong kind.
    Garbled,
    /// It may as well be prose, so it matters only between two moves.
    Vague,
    /// A bracket that opens and never closes.
    Unclosed,
    /// Brackets that hold no move, which matter only among moves in brackets.
    OddGroup,
}

/// A short line that holds values or a command, and no move.
#[derive(Clone, Copy, Debug)]
pub struct Scrap {
    pub wording: u64,
    pub values: [Option<Symbol>; 4],
    /// Whether it tells us to move something: "move it back".
    pub is_command: bool,
}

#[derive(Clone, Debug)]
pub enum Item {
    Move(Saying),
    Flaw(Flaw),
    Scrap(Scrap),
    /// A step of a plan, about several disks at once. A heading introduces the moves below it.
    Outline {
        heading: bool,
    },
    Position(Stacks),
    /// A numbered step that speaks of moving, and is no move.
    Step(u32),
    Gap,
    Code,
    Mark(Mark),
    /// The brackets that the line opens, less those that it closes.
    Depth(isize),
}

/// An item and the bytes of its line that it covers.
#[derive(Clone, Debug)]
pub struct Found {
    pub item: Item,
    pub start: usize,
    pub end: usize,
}

impl Found {
    pub fn over(tokens: &[Token], item: Item) -> Self {
        let (start, end) =
            (tokens.first().map_or(0, |t| t.start), tokens.last().map_or(0, |t| t.end));
        Self { item, start, end: end.max(start) }
    }
}

pub fn count_moves(found: &[Found]) -> usize {
    found.iter().filter(|found| matches!(found.item, Item::Move(_))).count()
}

const BRACKETS: u64 = 2;
/// Stands for the markup of a heading.
pub const HEADING: u64 = 1 << 63;
/// Stands for a word such as "not" or "if".
pub const HEDGED: u64 = 1 << 62;

/// The set of words and signs among some tokens, one bit each. Lines that differ only in their
/// values have the same wording.
pub fn wording(tokens: &[Token]) -> u64 {
    let bit = |token: &Token| match token.kind {
        Kind::Value(_)
        | Kind::BadNumber
        | Kind::Punct(_)
        | Kind::Close
        | Kind::Gap
        | Kind::Mark(_) => 0,
        Kind::Arrow | Kind::BackArrow => 1,
        Kind::Open => BRACKETS,
        Kind::Verb => 4,
        Kind::PegNoun => 8,
        Kind::Cue(cue) => 16 << cue as u8,
        // Other words share the bits that are left.
        _ => 512 << (token.hash % 53),
    };
    tokens.iter().map(bit).fold(0, |all, bit| all | bit)
}

pub fn scrap(tokens: &[Token]) -> Option<Item> {
    const MAX_TOKENS: usize = 40;
    let mut found = tokens.iter().rev().filter_map(Token::value);
    let values = (tokens.len() <= MAX_TOKENS).then(|| std::array::from_fn(|_| found.next()))?;
    let is_command = matches!(tokens, [first, second, ..] if first.kind == Kind::Verb && second.number().is_none())
        && tokens.iter().all(|token| token.kind != Kind::Punct(b':'));
    (is_command || values[0].is_some())
        .then(|| Item::Scrap(Scrap { wording: wording(tokens), values, is_command }))
}

/// Splits a step number such as `3.`, `3)`, `(3)` or `Step 3:` off the front of a line.
pub fn step_number(tokens: &[Token]) -> (Option<u32>, &[Token]) {
    let has_own_arrow = || {
        tokens.iter().skip(1).any(|token| matches!(token.kind, Kind::Arrow | Kind::Cue(Cue::To)))
    };
    let is_bullet = |token: &&Token| {
        matches!(token.kind, Kind::Punct(b'-' | b'#' | b'+' | b'\t'))
            || token.kind == Kind::Arrow && has_own_arrow()
    };
    let tokens = &tokens[tokens.iter().take_while(is_bullet).count()..];
    match tokens {
        [word, number, rest @ ..]
            if word.kind == Kind::Cue(Cue::Step) && number.number().is_some() =>
        {
            (number.number(), rest)
        }
        [number, end, rest @ ..]
            if number.number().is_some()
                && matches!(end.kind, Kind::Punct(b'.') | Kind::Close)
                && !rest.is_empty() =>
        {
            (number.number(), rest)
        }
        _ => (None, tokens),
    }
}
