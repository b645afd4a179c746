//! The slots of one move in words, and what they add up to.

use super::lexer::{Kind, Symbol, Token};
use super::saying::{Flaw, Form, HEADING, HEDGED, Item, Saying, Tone, wording};
use super::sentence::Sentence;
use crate::Disk;

/// More filler words than this make a sentence prose.
const MAX_FILLER: usize = 5;

/// Pegs and ends are indexes of tokens.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "independent facts about one clause")]
pub struct Clause {
    pub first: usize,
    pub last: usize,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub disk: Option<Disk>,
    pub numbers: [Option<u32>; 2],
    pub filler: usize,
    pub filler_wording: u64,
    pub by_arrow: bool,
    pub has_verb: bool,
    pub has_disk_word: bool,
    /// Whether a later disk number replaces this one, as in "disk 3 is free, so move disk 1".
    pub disk_is_tentative: bool,
    pub captioned: bool,
    pub hedged: bool,
    pub several: bool,
    pub via: bool,
    pub garbled: bool,
}

impl Clause {
    pub fn starting_at(first: usize) -> Self {
        Self { first, last: first, ..Self::default() }
    }

    pub fn is_complete(&self) -> bool {
        self.to.is_some() && self.from.is_some()
    }

    pub fn is_explicit(&self) -> bool {
        self.has_verb || self.has_disk_word
    }

    pub fn note_number(&mut self, number: u32) {
        self.numbers[usize::from(self.numbers[0].is_some())] = Some(number);
    }

    pub fn note_filler(&mut self, token: Token) {
        let kind = token.kind;
        self.filler += 1;
        self.filler_wording |= wording(&[Token { kind: Kind::Word, ..token }]);
        self.hedged |= kind == Kind::Hedge;
        self.several |= kind == Kind::Several;
    }

    fn is_prose(&self) -> bool {
        self.hedged || self.filler > if self.is_explicit() { MAX_FILLER } else { 1 }
    }

    /// What the clause says. After a move on the same line, half a move is only a remark on it.
    pub fn item(
        &self,
        line: Sentence,
        follows_move: bool,
        strange: &mut Vec<String>,
    ) -> Option<Item> {
        let has_peg = [self.from, self.to].into_iter().flatten().any(|peg| line.is_value(peg));
        let is_firm = self.is_explicit() && !self.is_prose();
        let flaw = |flaw| Item::Flaw(if is_firm { flaw } else { Flaw::Vague });
        if self.several || self.via && self.disk.is_none() {
            return (has_peg && self.to.is_some()).then(|| self.outline(line));
        }
        if self.garbled {
            return Some(if self.by_arrow && !self.is_prose() {
                Item::Flaw(Flaw::Garbled)
            } else {
                flaw(Flaw::Garbled)
            });
        }
        let Some(to) = self.to else {
            let has_origin = self.from.is_some() && (has_peg || self.is_explicit());
            let is_begun = has_origin || self.disk.is_some() && line.kind(self.first) == Kind::Verb;
            return (is_begun && !self.is_prose()).then(|| flaw(Flaw::Unfinished));
        };
        if self.from.is_none() {
            // "Disk 1 to 3" may name a disk and a peg, or two pegs.
            let is_ambiguous = line.number(to).is_some() && line.kind_before(to) != Kind::PegNoun;
            let is_remark = follows_move && !(self.has_verb && self.disk.is_some());
            if is_remark || self.disk.is_none() || is_ambiguous {
                return (!is_remark && is_firm).then_some(Item::Flaw(Flaw::Vague));
            }
        }
        (has_peg || self.is_explicit() || !self.is_prose())
            .then(|| Item::Move(self.saying(line, to, strange)))
    }

    fn saying(&self, line: Sentence, to: usize, strange: &mut Vec<String>) -> Saying {
        let mut symbol = |at: usize| {
            line.tokens[at].value().unwrap_or_else(|| strange_symbol(strange, line.spelling(at)))
        };
        let form = if self.from.is_some() { Form::Worded } else { Form::DiskTo };
        let tone = match () {
            () if self.is_prose() => Tone::Mentioned,
            () if self.captioned && self.filler == 0 => Tone::Captioned,
            () => Tone::Plain,
        };
        Saying {
            disk: self.disk,
            numbers: self.numbers,
            explicit: self.is_explicit(),
            tone,
            filler: self.filler_wording
                | if line.is_heading() { HEADING } else { 0 }
                | if self.hedged { HEDGED } else { 0 },
            wording: wording(&line.tokens[self.first..=self.last]),
            ..Saying::new(self.from.map(&mut symbol), symbol(to), form)
        }
    }

    /// A clause about several disks is a heading, a step of a plan, or a move against the rules.
    fn outline(&self, line: Sentence) -> Item {
        let is_set_apart = self.captioned || line.is_heading();
        // "Moving 2 disks" and "Moved 3 disks" report, and do not command.
        let commands =
            (self.first..self.last).any(|at| line.spelling(at).eq_ignore_ascii_case("move"));
        let heading = is_set_apart || self.is_prose() || self.via || !commands;
        let lists_disks = (self.first..self.last)
            .any(|at| line.kind(at) == Kind::Several && line.number(at + 1).is_some());
        if lists_disks && !heading { Item::Flaw(Flaw::Garbled) } else { Item::Outline { heading } }
    }
}

/// Numbers a word that stands where a peg should, so that a message can name it.
pub fn strange_symbol(strange: &mut Vec<String>, word: &str) -> Symbol {
    let known = strange.iter().position(|known| known == word);
    if known.is_none() && strange.len() < u8::MAX.into() {
        strange.push(word.into());
    }
    Symbol::Strange(known.unwrap_or(strange.len() - 1) as u8)
}
