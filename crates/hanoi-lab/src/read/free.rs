//! Reads a text in any wording: recalls or parses each line, and passes on what it says.

use super::line::LineParser;
use super::lines::{LineReader, PIECE_BYTES};
use super::lists::Lists;
use super::memo::{Memo, numbers};
use super::saying::{Found, Item, Saying};
use super::spread::Spread;
use super::{Answer, Claim, Follower, Place};
use crate::Puzzle;
use crate::rules::MAX_PEGS;

/// The end of a piece may hold part of a move, so it is read again with the next piece.
const OVERLAP_BYTES: usize = 1 << 10;

/// A line that holds one move and nothing else.
struct Known {
    saying: Saying,
    /// What the list of some generation made of it.
    claim: Option<(Claim, u64)>,
}

impl Known {
    #[inline]
    fn pass_on<F: Follower>(&mut self, lists: &mut Lists<F>, place: Place) {
        let step = self.saying.numbers[0];
        let keeps_list = step.is_none_or(|step| step > 1) || lists.ignores_numbering();
        match self.claim {
            Some((claim, generation)) if generation == lists.generation && keeps_list => {
                lists.play(claim, step, place);
            }
            _ => self.pass_on_saying(lists, place),
        }
    }

    #[inline(never)]
    fn pass_on_saying<F: Follower>(&mut self, lists: &mut Lists<F>, place: Place) {
        lists.add(Item::Move(self.saying), place);
        self.claim = lists.claim(&self.saying).map(|claim| (claim, lists.generation));
    }
}

pub struct FreeReader<'a, F> {
    parser: LineParser<'a>,
    lists: Lists<'a, F>,
    found: Vec<Found>,
    spread: Spread,
    known: Memo<Known>,
    /// Lines without their step number, and which of a saying's numbers that was.
    known_counted: Memo<(Known, usize)>,
    /// Which run of digits on a line is its step number.
    counter: Option<usize>,
    /// Above this, a number can be neither a peg nor a disk, so its value cannot change a reading.
    small_numbers: u32,
    key: Vec<u8>,
    last_move: u64,
}

impl<'a, F: Follower> FreeReader<'a, F> {
    pub fn new(puzzle: &'a Puzzle, follower: F) -> Self {
        Self {
            parser: LineParser::new(puzzle),
            lists: Lists::new(puzzle, follower),
            found: Vec::new(),
            spread: Spread::default(),
            known: Memo::new(),
            known_counted: Memo::new(),
            counter: None,
            small_numbers: puzzle.disks().max(MAX_PEGS as u32),
            key: Vec::new(),
            last_move: 0,
        }
    }

    /// Puts the line, less its step number, in `self.key`, and returns that number.
    #[inline]
    fn without_counter(&mut self, text: &[u8]) -> Option<u32> {
        let (digits, step) =
            numbers(text).nth(self.counter?).filter(|(_, step)| *step > self.small_numbers)?;
        self.key.clear();
        self.key.extend(&text[..digits.start]);
        self.key.push(0);
        self.key.extend(&text[digits.end..]);
        Some(step)
    }

    #[inline]
    fn recall(&mut self, text: &[u8], place: Place) -> bool {
        if let Some(step) = self.without_counter(text)
            && let Some((known, slot)) = self.known_counted.get(&self.key)
        {
            known.saying.numbers[*slot] = Some(step);
            known.pass_on(&mut self.lists, place);
            return true;
        }
        self.known.get(text).map(|known| known.pass_on(&mut self.lists, place)).is_some()
    }

    fn remember(&mut self, text: &[u8], saying: Saying) {
        let slot = saying
            .numbers
            .iter()
            .position(|number| number.is_some_and(|number| number > self.small_numbers));
        let known = Known { saying, claim: None };
        let Some(slot) = slot else { return self.known.insert(text, known) };
        let mut runs = numbers(text)
            .enumerate()
            .filter(|(_, (_, value))| Some(*value) == saying.numbers[slot]);
        if let (Some((run, _)), None) = (runs.next(), runs.next()) {
            self.counter = Some(run);
            self.without_counter(text);
            self.known_counted.insert(&self.key, (known, slot));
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
            let saying = *saying;
            self.remember(bytes, saying);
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
            self.known.clear();
            self.known_counted.clear();
        }
    }
}

impl<F: Follower> LineReader for FreeReader<'_, F> {
    type Follower = F;

    #[inline]
    fn line(&mut self, text: &[u8], place: Place) {
        if self.spread.is_empty() && self.recall(text, place) {
            self.last_move = place.end;
        } else if !text.is_empty() {
            self.parse(text, place);
        }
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
