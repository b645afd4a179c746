//! Looks ahead from a cue word to the value that it points to.

use super::lexer::{Kind, Symbol, Token};
use super::vocabulary::Cue;

/// How many unknown words may stand between a cue and its peg: "from the tall oak tower A".
pub const CUE_REACH: usize = 2;

/// Some of a line's tokens, and the line's text.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
}

impl<'a> Sentence<'a> {
    /// The kind of a token. Beyond either end, it is a line break.
    pub fn kind(self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Punct(b'\n'), |token| token.kind)
    }

    pub fn kind_before(self, at: usize) -> Kind {
        self.kind(at.wrapping_sub(1))
    }

    pub fn number(self, at: usize) -> Option<u32> {
        self.tokens.get(at)?.number()
    }

    /// The number in "disk two".
    pub fn spelled_number(self, at: usize) -> Option<u32> {
        const WORDS: [&str; 10] =
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        let word = self.tokens.get(at).map(|_| self.spelling(at))?;
        (1..)
            .zip(WORDS)
            .find(|(_, known)| known.eq_ignore_ascii_case(word))
            .map(|(number, _)| number)
    }

    pub fn is_value(self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Value(_))
    }

    pub fn spelling(self, at: usize) -> &'a str {
        &self.text[self.tokens[at].start..self.tokens[at].end]
    }

    pub fn has(self, test: impl Fn(Kind) -> bool) -> bool {
        self.tokens.iter().any(|token| test(token.kind))
    }

    pub fn count(self, test: impl Fn(Kind) -> bool) -> usize {
        self.tokens.iter().filter(|token| test(token.kind)).count()
    }

    /// Whether the line is marked up as a heading or a comment, or ends in a colon.
    pub fn is_heading(self) -> bool {
        let text = self.text.trim();
        text.starts_with(['#', '/'])
            || text.ends_with(':')
            || text.starts_with("**") && text.ends_with("**")
    }

    /// The next token that is more than padding between a cue and its value.
    pub fn next_solid(self, after: usize) -> usize {
        let is_padding = |at: &usize| {
            matches!(
                self.kind(*at),
                Kind::Glue
                    | Kind::PegNoun
                    | Kind::Open
                    | Kind::Punct(b':' | b'=' | b'#' | b'\t' | b'-')
            )
        };
        after + 1 + (after + 1..self.tokens.len()).take_while(is_padding).count()
    }

    /// The peg that a cue points to: a value, or failing that a word.
    pub fn peg_after(self, cue: usize) -> Option<usize> {
        let first = self.next_solid(cue);
        let mut at = first;
        for _ in 0..=CUE_REACH {
            match self.kind(at) {
                Kind::Value(Symbol::Role(_) | Symbol::Side(_) | Symbol::Ordinal(_))
                    if self.is_key(at) && self.kind(at + 1) != Kind::Punct(b':') => {}
                Kind::Value(_) => return Some(at),
                Kind::Word if self.kind(self.next_solid(at) + 1) != Kind::Arrow => {}
                _ => break,
            }
            at = self.next_solid(at);
        }
        (self.kind(first) == Kind::Word).then_some(first)
    }

    /// The value that a cue points to.
    pub fn value_after(self, cue: usize) -> Option<usize> {
        self.peg_after(cue).filter(|&peg| self.is_value(peg))
    }

    /// Whether a word such as "source" introduces a peg, as in "source: A", and is not one itself.
    pub fn is_key(self, at: usize) -> bool {
        let value = self.next_solid(at);
        let begins_next_move =
            matches!(self.kind(value + 1), Kind::Punct(b'.') | Kind::Cue(Cue::Disk))
                && value + 2 < self.tokens.len();
        match self.kind(value) {
            Kind::Value(Symbol::Role(_) | Symbol::Side(_)) => {
                matches!(self.kind_before(value), Kind::Punct(b':' | b'='))
            }
            Kind::Value(_) => !begins_next_move && self.kind(value + 1) != Kind::Arrow,
            _ => false,
        }
    }

    /// Whether a token is a variable that stands for any disk: "disk n from", "disk n-1".
    pub fn is_variable(self, at: usize) -> bool {
        let is_whole = match self.kind(at + 1) {
            Kind::Cue(Cue::From) => true,
            Kind::Punct(b'-') => self.number(at + 2).is_some(),
            _ => false,
        };
        is_whole && matches!(self.kind(at), Kind::Value(Symbol::Letter(b'I'..)))
    }
}
