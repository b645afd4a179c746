//! Moves in words and arrows. Cue words fill the slots of a move, in any order, and a move ends
//! when a slot that is already full is called on again.

use super::lexer::{Kind, Symbol, Token};
use super::saying::{Flaw, Form, Found, Item, Saying, Tone, shape};
use super::vocabulary::{Cue, Size};
use crate::Disk;

/// More filler words than this make a sentence prose.
const MAX_FILLER: usize = 5;
/// How many unknown words may stand between a cue and its peg: "from the tall oak tower A".
const MAX_CUE_REACH: usize = 2;

/// The slots of one move. Pegs are held as indexes of tokens.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "independent facts about one clause")]
struct Clause {
    first: usize,
    last: usize,
    from: Option<usize>,
    to: Option<usize>,
    disk: Option<Disk>,
    numbers: [Option<u32>; 2],
    filler: usize,
    by_arrow: bool,
    explicit: bool,
    verb_since_disk: bool,
    captioned: bool,
    hedged: bool,
    several: bool,
    via: bool,
    garbled: bool,
}

impl Clause {
    fn is_complete(&self) -> bool {
        self.to.is_some() && self.from.is_some()
    }

    fn note_number(&mut self, number: u32) {
        self.numbers = match self.numbers {
            [None, _] => [Some(number), None],
            [first, _] => [first, Some(number)],
        };
    }
}

pub struct Phrases<'a> {
    text: &'a str,
    tokens: &'a [Token],
    disks: Disk,
    strange: &'a mut Vec<String>,
    out: &'a mut Vec<Found>,
    clause: Clause,
    /// The last value that no cue claimed, while an arrow could still make it an origin.
    loose: Option<usize>,
    found_move: bool,
}

impl<'a> Phrases<'a> {
    /// `strange` collects the words that stand where pegs should.
    pub fn read(
        text: &'a str,
        tokens: &'a [Token],
        disks: Disk,
        strange: &'a mut Vec<String>,
        out: &'a mut Vec<Found>,
    ) {
        let mut phrases = Self {
            text,
            tokens,
            disks,
            strange,
            out,
            clause: Clause::default(),
            loose: None,
            found_move: false,
        };
        let mut at = 0;
        while at < tokens.len() {
            at = phrases.step(at) + 1;
        }
        phrases.finish(at);
    }

    /// Takes in the token at `at`, and returns the last token that it used.
    fn step(&mut self, at: usize) -> usize {
        match self.kind(at) {
            Kind::Cue(cue) => return self.cue(cue, at),
            Kind::Arrow => return self.cue(Cue::To, at),
            Kind::BackArrow => return self.back_arrow(at),
            Kind::Value(Symbol::Role(role)) if self.is_key(at) => {
                return self.cue([Cue::From, Cue::Via, Cue::To][role as usize], at);
            }
            // The Spanish and Italian "a": "de A a C".
            Kind::Value(Symbol::Letter(b'A'))
                if self.clause.from == at.checked_sub(1)
                    && self.clause.from.is_some()
                    && self.clause.to.is_none()
                    && self.peg_after(at).is_some_and(|peg| self.tokens[peg].value().is_some()) =>
            {
                return self.cue(Cue::To, at);
            }
            Kind::Value(_) => self.hold(Some(at)),
            Kind::Size(size) if !self.clause.is_complete() => self.size(size, at),
            Kind::Verb | Kind::Moves => {
                self.end_if_complete(at);
                self.hold(None);
                (self.clause.explicit, self.clause.verb_since_disk) =
                    (self.kind(at) == Kind::Verb || self.clause.explicit, true);
            }
            Kind::Punct(b':')
                if self.clause.filler > 0 && self.clause.from.or(self.clause.to).is_none() =>
            {
                self.hold(None);
                let caption = &mut self.clause;
                (caption.captioned, caption.filler, caption.several) = (true, 0, false);
            }
            Kind::Punct(b'.' | b'!' | b'?') if self.loose.is_none() => self.finish(at + 1),
            Kind::Punct(b';') => self.finish(at + 1),
            Kind::Close
                if self.text.as_bytes().get(self.tokens[at].start) == Some(&b'}')
                    && self.clause.is_complete() =>
            {
                self.finish(at + 1)
            }
            Kind::Punct(b',' | b'.' | b':' | b'|') => self.hold(None),
            Kind::BadNumber if self.clause.explicit && !self.clause.is_complete() => {
                self.clause.garbled = true
            }
            _ if self.tokens[at].is_filler() && !self.clause.is_complete() => {
                self.clause.filler += 1;
                self.clause.hedged |= self.kind(at) == Kind::Hedge;
                self.clause.several |= self.kind(at) == Kind::Several;
            }
            _ => {}
        }
        at
    }

    fn cue(&mut self, cue: Cue, at: usize) -> usize {
        match cue {
            Cue::Disk => return self.disk(at),
            Cue::Step => return at,
            Cue::From => self.end_if_complete(at),
            Cue::To if self.clause.is_complete() => {
                let chained = self.clause.to == Some(at - 1)
                    && self.clause.by_arrow == (self.kind(at) == Kind::Arrow);
                if chained
                    && self.peg_after(at).is_some_and(|peg| {
                        self.tokens[peg].value().is_some()
                            && self.kind(peg + 1) != Kind::Punct(b':')
                    })
                {
                    self.clause.garbled = true;
                    return at;
                }
                self.restart_at_loose(at);
            }
            Cue::To | Cue::Via => {}
        }
        let Some(peg) = self.peg_after(at) else { return at };
        let is_known = self.tokens[peg].value().is_some();
        match cue {
            Cue::From => {
                self.hold(None);
                self.clause.from = Some(peg);
            }
            Cue::To => {
                let before = at.checked_sub(1).filter(|&word| {
                    self.kind(at) == Kind::Arrow && self.kind(word) == Kind::Word && !is_known
                });
                let loose = self.loose.filter(|&loose| {
                    at - loose <= MAX_CUE_REACH + 1
                        && self.clause.from.is_none()
                        && self.kind(self.next_solid(peg)) != Kind::Cue(Cue::From)
                });
                if self.clause.from.is_none() && !is_known && before.is_none() {
                    return at;
                }
                self.loose = self.loose.filter(|_| loose.is_none());
                self.hold(None);
                self.clause.filler -= usize::from(before.is_some() && self.clause.filler > 0);
                self.clause.from = self.clause.from.or(before).or(loose);
                (self.clause.to, self.clause.by_arrow) = (Some(peg), self.kind(at) == Kind::Arrow);
            }
            _ => self.clause.via |= is_known,
        }
        self.clause.last = peg;
        peg
    }

    fn back_arrow(&mut self, at: usize) -> usize {
        let from = self.peg_after(at).filter(|&peg| self.tokens[peg].value().is_some());
        let (Some(_), Some(from)) = (self.loose, from) else { return at };
        if self.clause.is_complete() {
            self.restart_at_loose(at);
        }
        (self.clause.to, self.clause.from, self.clause.last) =
            (self.loose.take(), Some(from), from);
        from
    }

    fn disk(&mut self, at: usize) -> usize {
        let value = self.next_solid(at);
        let number = self.tokens.get(value).and_then(Token::number);
        if self.clause.is_complete() {
            // "A -> C (disk 1)" names the disk that moved. "on top of disk 2" does not.
            let trails = self.tokens[self.clause.last + 1..at]
                .iter()
                .all(|token| matches!(token.kind, Kind::Open | Kind::Punct(_)));
            if trails && self.clause.disk.is_none() && number.is_some() {
                (self.clause.disk, self.clause.last, self.clause.explicit) = (number, value, true);
                return value;
            }
            self.end_if_complete(at);
        }
        // "Move 1 disk" counts disks. It does not name one.
        if number.is_none()
            && self
                .loose
                .is_some_and(|count| count + 1 == at && self.tokens[count].number() == Some(1))
        {
            self.loose = None;
        }
        self.hold(None);
        self.clause.explicit = true;
        if number.is_none() {
            let is_variable = matches!(self.kind(value), Kind::Value(Symbol::Letter(_)))
                && matches!(self.kind(value + 1), Kind::Cue(Cue::From) | Kind::Punct(b'-'));
            self.clause.several |= is_variable
                && self.kind(value + 2) != Kind::Value(Symbol::Letter(b'A'))
                && (self.kind(value + 1) != Kind::Punct(b'-')
                    || self.tokens.get(value + 2).is_some_and(|token| token.number().is_some()));
            return at;
        }
        let named_twice = self.clause.disk.is_some_and(|disk| Some(disk) != number)
            && !self.clause.verb_since_disk;
        if named_twice && self.clause.from.is_some() {
            return value;
        }
        self.clause.garbled |= named_twice;
        (self.clause.disk, self.clause.verb_since_disk, self.clause.last) = (number, false, value);
        value
    }

    fn size(&mut self, size: Size, at: usize) {
        // "Second largest" and "next smallest" name no disk that we can be sure of.
        let qualified = at > 0
            && matches!(
                self.kind(at - 1),
                Kind::Word | Kind::Value(Symbol::Ordinal(_)) | Kind::Punct(b'-')
            );
        let disk = match size {
            Size::Smallest => Some(1),
            Size::Largest => Some(self.disks),
            Size::OfThree(disk) => (self.disks == 3).then_some(disk.into()),
        };
        if !qualified && self.clause.disk.is_none() {
            (self.clause.disk, self.clause.verb_since_disk) = (disk, true);
        }
    }

    /// Replaces the loose value. A number that no arrow claimed may be a step or a disk.
    fn hold(&mut self, value: Option<usize>) {
        let Some(at) = std::mem::replace(&mut self.loose, value) else { return };
        let Some(number) = self.tokens[at].number() else { return };
        let is_moved =
            at > 0 && self.kind(at - 1) == Kind::Verb && self.kind(at + 1) == Kind::Cue(Cue::From);
        let is_second_disk = self.clause.disk.is_some()
            && at == self.clause.last + 2
            && self.clause.from.is_none()
            && matches!(self.kind(at + 1), Kind::Cue(Cue::From));
        if is_moved {
            self.clause.disk = Some(number);
        } else if is_second_disk {
            self.clause.garbled = true;
        } else if !self.clause.is_complete() {
            self.clause.note_number(number);
        }
    }

    /// The peg that a cue points to: a value, or failing that a word.
    fn peg_after(&self, cue: usize) -> Option<usize> {
        let first = self.next_solid(cue);
        let mut at = first;
        for _ in 0..=MAX_CUE_REACH {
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

    /// Whether a word such as "source" introduces a peg, as in "source: A", and is not one itself.
    fn is_key(&self, at: usize) -> bool {
        let value = self.next_solid(at);
        match self.kind(value) {
            Kind::Value(Symbol::Role(_) | Symbol::Side(_)) => {
                matches!(self.kind(value - 1), Kind::Punct(b':' | b'='))
            }
            Kind::Value(_) => {
                !matches!(self.kind(value + 1), Kind::Punct(b'.') | Kind::Cue(Cue::Disk))
                    || value + 2 >= self.tokens.len()
            }
            _ => false,
        }
    }

    /// The next token that is more than padding between a cue and its value.
    fn next_solid(&self, after: usize) -> usize {
        let is_padding = |kind| {
            matches!(
                kind,
                Kind::Glue
                    | Kind::PegNoun
                    | Kind::Open
                    | Kind::Punct(b':' | b'=' | b'#' | b'\t' | b'-')
            )
        };
        (after + 1..self.tokens.len())
            .find(|&at| !is_padding(self.kind(at)))
            .unwrap_or(self.tokens.len())
    }

    fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Punct(b'\n'), |token| token.kind)
    }

    fn end_if_complete(&mut self, at: usize) {
        if self.clause.is_complete()
            || self.clause.disk.is_some() && self.clause.to.is_some() && self.kind(at) == Kind::Verb
        {
            self.restart_at_loose(at);
        }
    }

    /// Ends a move that the next one follows closely. What came after its last peg is read anew.
    fn restart_at_loose(&mut self, at: usize) {
        let (next, loose) = (self.clause.last + 1, self.loose.take());
        self.finish(next);
        self.loose = loose;
        for (index, token) in self.tokens.iter().enumerate().take(at).skip(next) {
            self.clause.filler += usize::from(token.is_filler());
            self.clause.hedged |= token.kind == Kind::Hedge;
            self.clause.several |= token.kind == Kind::Several;
            if let Some(number) = token.number().filter(|_| loose != Some(index)) {
                self.clause.note_number(number);
            }
        }
    }

    /// Reports the clause, and starts the next one at token `next`.
    fn finish(&mut self, next: usize) {
        let trailing = self
            .loose
            .take()
            .filter(|_| next >= self.tokens.len())
            .and_then(|at| self.tokens[at].number());
        let mut clause = std::mem::replace(
            &mut self.clause,
            Clause { first: next, last: next, ..Clause::default() },
        );
        let aside = self.tokens.get(clause.last + 1..).unwrap_or_default();
        if let Some(number) =
            trailing.filter(|_| aside.iter().filter(|token| token.value().is_some()).count() == 1)
        {
            clause.note_number(number);
        }
        if let Some(item) = self.item(&clause) {
            self.found_move |= matches!(item, Item::Move(_));
            let end = if clause.to.is_some() { clause.last + 1 } else { next };
            self.out.push(Found::over(
                &self.tokens[clause.first..end.clamp(clause.first, self.tokens.len())],
                item,
            ));
        }
    }

    fn item(&mut self, clause: &Clause) -> Option<Item> {
        let is_prose =
            clause.hedged || clause.filler > if clause.explicit { MAX_FILLER } else { 1 };
        let is_known = |peg: Option<usize>| peg.is_some_and(|at| self.tokens[at].value().is_some());
        let has_peg = is_known(clause.from) || is_known(clause.to);
        if clause.several || clause.via && !clause.explicit {
            let ends_in_colon = self.kind(self.tokens.len() - 1) == Kind::Punct(b':');
            let heading = is_prose
                || clause.via
                || clause.captioned
                || ends_in_colon
                || !clause.explicit
                || self.text.trim_start().starts_with(['#', '*', '/']);
            let lists_disks = self.tokens[clause.first..]
                .windows(2)
                .any(|pair| pair[0].kind == Kind::Several && pair[1].number().is_some());
            return (has_peg && clause.to.is_some()).then_some(if lists_disks && !heading {
                Item::Flaw(Flaw::Garbled)
            } else {
                Item::Outline { heading }
            });
        }
        let flaw = |flaw| Item::Flaw(if is_prose || !clause.explicit { Flaw::Vague } else { flaw });
        let Some(to) = clause.to else {
            let begun = clause.from.is_some() && (has_peg || clause.explicit)
                || clause.disk.is_some() && self.kind(clause.first) == Kind::Verb;
            return (begun && !is_prose || clause.garbled)
                .then(|| flaw(if clause.garbled { Flaw::Garbled } else { Flaw::Unfinished }));
        };
        // "Disk 1 to 3" may name a disk and a peg, or two pegs.
        let is_ambiguous = clause.from.is_none()
            && self.tokens[to].number().is_some()
            && self.kind(to - 1) != Kind::PegNoun;
        if clause.from.is_none() && (clause.disk.is_none() || is_ambiguous || self.found_move) {
            return (!self.found_move && !is_prose && (clause.explicit || clause.by_arrow))
                .then_some(Item::Flaw(Flaw::Vague));
        }
        if clause.garbled {
            return Some(Item::Flaw(if is_prose { Flaw::Vague } else { Flaw::Garbled }));
        }
        if is_prose && !has_peg && !clause.explicit {
            return None;
        }
        let form = if clause.from.is_some() { Form::Worded } else { Form::DiskTo };
        let tone = if is_prose {
            Tone::Mentioned
        } else if clause.captioned {
            Tone::Captioned
        } else {
            Tone::Plain
        };
        Some(Item::Move(Saying {
            disk: clause.disk,
            numbers: clause.numbers,
            explicit: clause.explicit,
            tone,
            shape: if is_prose { shape(&self.tokens[clause.first..=clause.last]) } else { 0 },
            ..Saying::new(clause.from.map(|from| self.symbol(from)), self.symbol(to), form)
        }))
    }

    fn symbol(&mut self, at: usize) -> Symbol {
        let token = self.tokens[at];
        token.value().unwrap_or_else(|| {
            strange_symbol(self.strange, self.text.get(token.start..token.end).unwrap_or_default())
        })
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
