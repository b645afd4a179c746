//! Moves in words and arrows. Cue words fill the slots of a move, in any order, and a move ends
//! when a slot that is already full is called on again.

use super::clause::Clause;
use super::lexer::{Kind, Symbol, Token};
use super::saying::{Found, Item, wording};
use super::sentence::{CUE_REACH, Sentence};
use super::vocabulary::{Cue, Size};
use crate::Disk;

/// Appends what the words say. `strange` collects the words that stand where pegs should.
pub fn read(line: Sentence, disks: Disk, strange: &mut Vec<String>, out: &mut Vec<Found>) {
    let clause = Clause::default();
    let mut phrases = Phrases { line, disks, strange, out, clause, loose: None, found_move: false };
    let mut at = 0;
    while at < line.tokens.len() {
        at = phrases.take(at) + 1;
    }
    phrases.finish(at);
}

struct Phrases<'a> {
    line: Sentence<'a>,
    disks: Disk,
    strange: &'a mut Vec<String>,
    out: &'a mut Vec<Found>,
    clause: Clause,
    /// The last value that no cue claimed, while an arrow could still make it an origin.
    loose: Option<usize>,
    found_move: bool,
}

impl Phrases<'_> {
    /// Takes in the token at `at`, and returns the last token that it used.
    fn take(&mut self, at: usize) -> usize {
        let (line, is_open) = (self.line, !self.clause.is_complete());
        match line.kind(at) {
            Kind::Cue(cue) => return self.cue(cue, at),
            Kind::Arrow => return self.to(at),
            Kind::BackArrow => return self.back_arrow(at),
            Kind::Value(Symbol::Role(role)) if line.is_key(at) => {
                let last = self.cue(Cue::of_role(role), at);
                self.clause.filler_wording |=
                    wording(&[Token { kind: Kind::Word, ..line.tokens[at] }]);
                return last;
            }
            // "Goal: A -> C" sets the task.
            Kind::Value(Symbol::Role(_))
                if line.kind(at + 1) == Kind::Punct(b':') && line.kind(at + 3) == Kind::Arrow =>
            {
                self.clause.hedged = true;
            }
            // "Move the tower from A to C" is about all of it.
            Kind::PegNoun
                if is_open
                    && self.loose.is_none()
                    && matches!(
                        line.kind(at + 1),
                        Kind::Cue(Cue::From) | Kind::Verb | Kind::Word
                    )
                    && line.spelling(at).eq_ignore_ascii_case("tower")
                    && self.clause.from.is_none() =>
            {
                self.clause.several = true;
            }
            // "…to C or B", "…to C twice".
            Kind::Hedge if !is_open && at == self.clause.last + 1 => self.clause.garbled = true,
            // The Spanish and Italian "a": "de A a C".
            Kind::Value(Symbol::Letter(b'A'))
                if is_open
                    && self.clause.from == Some(at.wrapping_sub(1))
                    && line.value_after(at).is_some() =>
            {
                return self.to(at);
            }
            Kind::Value(_) => self.hold(Some(at)),
            Kind::Size(size) if is_open => self.size(size, at),
            kind @ (Kind::Verb | Kind::Moves) => {
                if !is_open || self.clause.disk.is_some() && self.clause.to.is_some() {
                    self.restart(at);
                }
                self.hold(None);
                self.clause.has_verb |= kind == Kind::Verb;
                // "Disk 3 moves only once" tells, and does not command.
                if kind == Kind::Moves && self.clause.disk.is_some() {
                    self.clause.note_filler(line.tokens[at]);
                }
                self.clause.disk_is_tentative = true;
            }
            Kind::Punct(b':')
                if self.clause.filler > 0 && self.clause.from.or(self.clause.to).is_none() =>
            {
                self.hold(None);
                let caption = &mut self.clause;
                (caption.captioned, caption.filler, caption.several) = (true, 0, false);
            }
            Kind::Punct(b'.' | b'!') if self.loose.is_none() => self.finish(at + 1),
            Kind::Punct(b';') => self.finish(at + 1),
            Kind::Close if line.spelling(at) == "}" && self.clause.from.is_some() => {
                self.finish(at + 1);
            }
            Kind::Punct(b',' | b'.' | b':' | b'|') => self.hold(None),
            Kind::BadNumber => self.clause.garbled |= is_open && self.clause.is_explicit(),
            _ if is_open && line.tokens[at].is_filler() => self.clause.note_filler(line.tokens[at]),
            _ => {}
        }
        at
    }

    fn cue(&mut self, cue: Cue, at: usize) -> usize {
        match cue {
            Cue::Step => at,
            Cue::Disk => self.disk(at),
            Cue::From => self.from(at),
            Cue::To => self.to(at),
            Cue::Via => {
                let peg = self.line.value_after(at);
                self.clause.via |= peg.is_some();
                peg.unwrap_or(at)
            }
        }
    }

    fn from(&mut self, at: usize) -> usize {
        let is_taken = self.clause.from.is_some_and(|peg| self.line.is_value(peg));
        if self.clause.is_complete() || is_taken && self.found_move {
            self.restart(at);
        }
        let Some(peg) = self.line.peg_after(at) else {
            self.clause.garbled |=
                self.clause.disk.is_some() && self.line.kind(at + 1) == Kind::Cue(Cue::To);
            return at;
        };
        self.hold(None);
        (self.clause.from, self.clause.last) = (Some(peg), peg);
        peg
    }

    fn to(&mut self, at: usize) -> usize {
        let (line, by_arrow) = (self.line, self.line.kind(at) == Kind::Arrow);
        if self.clause.is_complete() {
            // "A -> B -> C" is no move, but "A -> B -> A: [3, 2]…" shows the towers after one.
            let is_next = (self.clause.last + 1..at)
                .all(|between| matches!(line.kind(between), Kind::Glue | Kind::Punct(b',')));
            let is_chain = is_next
                && self.clause.by_arrow == by_arrow
                && line.kind(line.next_solid(line.next_solid(at))) != Kind::Cue(Cue::From);
            if is_chain
                && line.value_after(at).is_some_and(|peg| line.kind(peg + 1) != Kind::Punct(b':'))
            {
                self.clause.garbled = true;
                return at;
            }
            self.restart(at);
        }
        let Some(peg) = line.peg_after(at) else { return at };
        if self.clause.from.is_none() {
            let origin_follows = line.kind(line.next_solid(peg)) == Kind::Cue(Cue::From);
            if line.is_value(peg) {
                self.clause.from =
                    self.loose.take_if(|loose| at - *loose <= CUE_REACH + 1 && !origin_follows);
            } else if by_arrow && line.kind_before(at) == Kind::Word {
                self.clause.from = Some(at - 1);
                (self.clause.filler, self.clause.filler_wording) =
                    (self.clause.filler.saturating_sub(1), 0);
            } else {
                return at;
            }
        }
        self.hold(None);
        (self.clause.to, self.clause.last, self.clause.by_arrow) = (Some(peg), peg, by_arrow);
        peg
    }

    fn back_arrow(&mut self, at: usize) -> usize {
        let (Some(_), Some(from)) = (self.loose, self.line.value_after(at)) else { return at };
        if self.clause.is_complete() {
            self.restart(at);
        }
        (self.clause.to, self.clause.from, self.clause.last) =
            (self.loose.take(), Some(from), from);
        from
    }

    fn disk(&mut self, at: usize) -> usize {
        let (line, value) = (self.line, self.line.next_solid(at));
        let number = line.number(value).or(line.spelled_number(value));
        if self.clause.is_complete() {
            // "A -> C (disk 1)" names the disk that moved. "on top of disk 2" does not.
            let trails = (self.clause.last + 1..at)
                .all(|between| matches!(line.kind(between), Kind::Open | Kind::Punct(_)));
            if trails && self.clause.disk.is_none() && number.is_some() {
                (self.clause.disk, self.clause.last, self.clause.has_disk_word) =
                    (number, value, true);
                return value;
            }
            self.restart(at);
        }
        // "Move 1 disk" counts disks. It does not name one.
        self.loose.take_if(|count| {
            number.is_none() && *count + 1 == at && line.number(*count) == Some(1)
        });
        self.hold(None);
        let clause = &mut self.clause;
        clause.has_disk_word = true;
        if number.is_none() {
            clause.several |= line.is_variable(value);
            return at;
        }
        let is_second = clause.disk.is_some() && clause.disk != number && !clause.disk_is_tentative;
        // After the origin, a second disk is the one to land on: "from A onto disk 2 on C".
        if !is_second || clause.from.is_none() {
            clause.garbled |= is_second;
            (clause.disk, clause.disk_is_tentative, clause.last) = (number, false, value);
        }
        value
    }

    fn size(&mut self, size: Size, at: usize) {
        // "Second largest" and "next smallest" name no disk that we can be sure of.
        let is_qualified = matches!(
            self.line.kind_before(at),
            Kind::Word | Kind::Value(Symbol::Ordinal(_)) | Kind::Punct(b'-')
        );
        if !is_qualified && self.clause.disk.is_none() {
            (self.clause.disk, self.clause.disk_is_tentative) = (size.disk(self.disks), true);
        }
    }

    /// Replaces the loose value. A number that no arrow claimed may be a step or a disk.
    fn hold(&mut self, value: Option<usize>) {
        let Some(at) = std::mem::replace(&mut self.loose, value) else { return };
        let Some(number) = self.line.number(at) else { return };
        let (clause, before_origin) =
            (&mut self.clause, self.line.kind(at + 1) == Kind::Cue(Cue::From));
        if before_origin && self.line.kind_before(at) == Kind::Verb {
            clause.disk = Some(number);
        } else if before_origin && clause.disk.is_some() && at == clause.last + 2 {
            // "Move disk 1 and 2 from…"
            clause.garbled = true;
        } else if !clause.is_complete() {
            clause.note_number(number);
        }
    }

    /// Ends a move that the next one follows closely. What came after its last peg is the next's.
    fn restart(&mut self, at: usize) {
        let (next, loose) = (self.clause.last + 1, self.loose.take());
        self.finish(next);
        self.loose = loose;
        for (index, token) in (next..at).map(|index| (index, self.line.tokens[index])) {
            match token.number() {
                Some(number) if loose != Some(index) => self.clause.note_number(number),
                _ if token.is_filler() => self.clause.note_filler(token),
                _ => {}
            }
        }
    }

    /// Reports the clause, and starts the next one at token `next`.
    fn finish(&mut self, next: usize) {
        let (line, loose) = (self.line, self.loose.take());
        let mut clause = std::mem::replace(&mut self.clause, Clause::starting_at(next));
        // A number after the move is its own only if it is the last and only value there.
        let is_only = |&at: &usize| {
            next == line.tokens.len() && !(clause.last + 1..at).any(|other| line.is_value(other))
        };
        if let Some(number) = loose.filter(is_only).and_then(|at| line.number(at)) {
            clause.note_number(number);
        }
        if let Some(item) = clause.item(line, self.found_move, self.strange) {
            self.found_move |= matches!(item, Item::Move(_));
            let end = if clause.to.is_some() { clause.last + 1 } else { next };
            self.out.push(Found::over(&line.tokens[clause.first..end], item));
        }
    }
}
