//! Reads a text in any wording: recalls or parses each line, and passes on what it says.

use super::line::LineParser;
use super::lines::{LineReader, PIECE_BYTES};
use super::lists::Lists;
use super::memo::{Key, Memo, numbers};
use super::saying::{Found, Item, Saying};
use super::spread::Spread;

use super::{Answer, Claim, Follower, Place, Run};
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
    /// Gives the move, if the line would be no more than that anywhere in this list.
    #[inline]
    fn pass_on<F: Follower>(&mut self, lists: &mut Lists<F>, place: Place) -> Option<Claim> {
        let step = self.saying.numbers[0];
        let is_steady = step.is_none() || lists.ignores_numbering();
        match self.claim {
            Some((claim, generation))
                if generation == lists.generation && (is_steady || step > Some(1)) =>
            {
                lists.play(claim, step, place);
                is_steady.then_some(claim)
            }
            _ => {
                self.pass_on_saying(lists, place);
                None
            }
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

            last_move: 0,
        }
    }

    /// The line around its step number, and that number.
    #[inline]
    fn without_counter<'t>(&self, text: &'t [u8]) -> Option<(Key<'t>, u32)> {
        let (digits, step) = numbers(text).nth(self.counter?)?;
        (step > self.small_numbers).then(|| ([&text[..digits.start], &text[digits.end..]], step))
    }

    fn remember(&mut self, text: &[u8], saying: Saying) {
        let slot = saying
            .numbers
            .iter()
            .position(|number| number.is_some_and(|number| number > self.small_numbers));
        let known = Known { saying, claim: None };
        let Some(slot) = slot else { return self.known.insert([text, &[]], known) };
        let mut runs = numbers(text)
            .enumerate()
            .filter(|(_, (_, value))| Some(*value) == saying.numbers[slot]);
        if let (Some((run, (digits, _))), None) = (runs.next(), runs.next()) {
            self.counter = Some(run);
            self.known_counted.insert([&text[..digits.start], &text[digits.end..]], (known, slot));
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
            self.lists.generation += 1;
            (self.known, self.known_counted) = (Memo::new(), Memo::new());
        }
    }
}

impl<F: Follower> LineReader for FreeReader<'_, F> {
    type Follower = F;

    #[inline]
    fn line(&mut self, text: &[u8], place: Place) -> Option<Claim> {
        if self.spread.is_empty() {
            if let Some((key, step)) = self.without_counter(text)
                && let Some((known, slot)) = self.known_counted.get(key)
            {
                (known.saying.numbers[*slot], self.last_move) = (Some(step), place.end);
                known.pass_on(&mut self.lists, place);
                return None;
            }
            if let Some(known) = self.known.get([text, &[]]) {
                self.last_move = place.end;
                return known.pass_on(&mut self.lists, place);
            }
        }
        if !text.is_empty() {
            self.parse(text, place);
        }
        None
    }

    #[inline]
    fn epoch(&self) -> Option<u64> {
        self.spread.is_empty().then_some(self.lists.generation)
    }

    fn run(&mut self, run: Run) {
        self.last_move = run.last_place().end;
        self.lists.play_run(run);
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
