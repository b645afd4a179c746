//! Reads a text in any wording: recalls or parses each line, and passes on what it says.

use super::known::KnownLines;
use super::line::LineParser;
use super::lines::{LineReader, PIECE_BYTES};
use super::lists::Lists;
use super::saying::{Found, Item};
use super::spread::Spread;

use super::{Answer, Claim, Follower, Place, Run};
use crate::Puzzle;

/// The end of a piece may hold part of a move, so it is read again with the next piece.
const OVERLAP_BYTES: usize = 1 << 10;

pub struct FreeReader<'a, F> {
    parser: LineParser<'a>,
    lists: Lists<'a, F>,
    found: Vec<Found>,
    spread: Spread,
    known: KnownLines,
    last_move: u64,
}

impl<'a, F: Follower> FreeReader<'a, F> {
    pub fn new(puzzle: &'a Puzzle, follower: F) -> Self {
        let known = KnownLines::of(puzzle);
        let lists = Lists::new(puzzle, follower, known.generation);
        Self {
            parser: LineParser::new(puzzle),
            lists,
            found: Vec::new(),
            spread: Spread::default(),
            known,
            last_move: 0,
        }
    }

    #[inline(never)]
    fn parse(&mut self, bytes: &[u8], place: Place) {
        let text = as_text(bytes);
        self.parser.lex(&text);
        if !self.spread.is_empty() && !self.spread.continues(self.parser.tokens(), &text) {
            self.flush_spread();
            self.parser.lex(&text);
        }
        if self.spread.takes(self.parser.tokens(), &text, place) {
            return;
        }
        if !self.spread.is_empty() {
            self.spread.append(&text, place);
            return self.flush_spread();
        }
        self.parser.parse(&text, self.lists.in_brackets(), &mut self.found);
        if let [Found { item: Item::Move(saying), start, end }] = &mut self.found[..] {
            // Marked as a whole, so that a line is the same whether it is parsed or recalled.
            (*start, *end) = (0, bytes.len());
            self.known.remember(bytes, self.lists.in_brackets(), *saying);
        }
        self.pass_on(|found| within(place, found), true);
    }

    /// Reads the lines that were held back as one line.
    fn flush_spread(&mut self) {
        let (text, place, is_fields) = self.spread.take();
        self.parser.lex(&text);
        self.parser.parse(&text, self.lists.in_brackets(), &mut self.found);
        super::spread::adjust(&mut self.found, &text, is_fields);
        self.pass_on(|_| place, true);
    }

    fn pass_on(&mut self, place_of: impl Fn(&Found) -> Place, ends_line: bool) {
        for found in self.found.drain(..) {
            let place = place_of(&found);
            if matches!(found.item, Item::Move(_) | Item::Position(_)) {
                self.last_move = place.end;
            }
            self.lists.add(found.item, place);
        }
        if ends_line {
            self.lists.end_line();
        }
        if std::mem::take(&mut self.parser.statements.has_new_table) {
            self.lists.generation += 1;
            self.known.forget_for_header();
        }
    }
}

impl<F: Follower> LineReader for FreeReader<'_, F> {
    type Follower = F;

    #[inline]
    fn line(&mut self, text: &[u8], place: Place) -> Option<Claim> {
        let lists = &mut self.lists;
        let recalled = self.spread.is_empty().then(|| self.known.recall(text, lists.in_brackets()));
        let Some((known, is_fixed)) = recalled.flatten() else {
            if !text.is_empty() {
                self.parse(text, place);
            }
            return None;
        };
        self.last_move = place.end;
        let step = known.saying.step();
        match known.claim {
            Some((claim, generation))
                if generation == lists.generation && lists.is_routine(step) =>
            {
                Run::of_one(claim, place, |run| lists.play(run, step));
                (is_fixed && (step.is_none() || lists.ignores_numbering())).then_some(claim)
            }
            _ => {
                lists.add_move(known.saying, place);
                known.claim = lists.claim(&known.saying).map(|claim| (claim, lists.generation));
                None
            }
        }
    }

    #[inline]
    fn epoch(&self) -> Option<u64> {
        self.spread.is_empty().then_some(self.lists.generation)
    }

    fn run(&mut self, run: Run) {
        self.last_move = run.last_place().end;
        self.lists.play(run, None);
    }

    fn piece(&mut self, bytes: &[u8], place: Place) -> usize {
        if !self.spread.is_empty() {
            self.flush_spread();
        }
        // Cut just after a move, and parse again without the rest.
        let (text, limit) = (as_text(bytes), PIECE_BYTES - OVERLAP_BYTES);
        let in_brackets = self.lists.in_brackets();
        let tokens = self.parser.lex(&text);
        let last_break =
            tokens.iter().rev().find(|token| token.end <= limit).map(|token| token.end);
        self.parser.parse(&text, in_brackets, &mut self.found);
        let last_move = self
            .found
            .drain(..)
            .rfind(|found| matches!(found.item, Item::Move(_)) && found.end <= limit);
        let cut = last_move.map(|found| found.end).or(last_break).filter(|&cut| cut > 0);
        let cut = cut.unwrap_or_else(|| {
            (0..=limit).rfind(|&cut| text.is_char_boundary(cut)).unwrap_or(limit)
        });
        self.parser.lex(&text[..cut]);
        self.parser.parse(&text[..cut], in_brackets, &mut self.found);
        self.pass_on(|found| within(place, found), false);
        cut
    }

    fn last_move(&self) -> u64 {
        self.last_move
    }

    fn finish(mut self) -> Answer<F> {
        if !self.spread.is_empty() {
            self.flush_spread();
        }
        self.known.keep(self.lists.generation + 1);
        self.lists.finish(&self.parser.statements.strange)
    }
}

fn within(line: Place, found: &Found) -> Place {
    Place {
        line: line.line,
        start: line.start + found.start as u64,
        end: line.start + found.end as u64,
    }
}

/// Bytes that are not UTF-8 become blanks, one for one, so that offsets into the text still hold.
fn as_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| {
            bytes
                .utf8_chunks()
                .map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len()))
                .collect()
        },
        Into::into,
    )
}
