//! Lines that hold one move and nothing else, each parsed only once. Answers to one puzzle share
//! nearly all their lines, so a thread keeps them from one text to the next.

use std::cell::RefCell;

use super::Claim;
use super::lexer::Symbol;
use super::memo::{Key, Memo, numbers};
use super::saying::Saying;
use crate::rules::MAX_PEGS;
use crate::{Disk, Pegs, Puzzle};

/// How many kinds of puzzle a thread keeps lines for, and how many lines for each.
const KEPT_PUZZLES: usize = 32;
const KEPT_LINES: usize = 1024;

thread_local! {
    static KEPT: RefCell<Vec<KnownLines>> = const { RefCell::new(Vec::new()) };
}

pub struct Known {
    pub saying: Saying,
    /// What the list of some generation made of it.
    pub claim: Option<(Claim, u64)>,
    /// Which of the saying's numbers is the step that the line's key leaves out.
    counter_slot: Option<usize>,
}

pub struct KnownLines {
    /// All that a line's meaning depends on, apart from its place in a list and a table's header.
    disks: Disk,
    pegs: Pegs,
    /// Outside `moves = [` and inside: whole lines, and lines without their step number.
    memos: [[Memo<Known>; 2]; 2],
    /// Which run of digits on a line is its step number.
    counter: Option<usize>,
    /// The first generation of lists that no claim here belongs to.
    pub generation: u64,
    is_under_header: bool,
}

impl KnownLines {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        let kept = KEPT.with_borrow_mut(|kept| {
            let place =
                kept.iter().rposition(|known| known.disks == disks && known.pegs == *pegs)?;
            Some(kept.remove(place))
        });
        kept.unwrap_or_else(|| Self {
            disks,
            pegs: pegs.clone(),
            memos: Default::default(),
            counter: None,
            generation: 0,
            is_under_header: false,
        })
    }

    /// Keeps the lines for the next text, whose lists will start from `generation`.
    pub fn keep(self, generation: u64) {
        if !self.is_under_header
            && self.memos.iter().flatten().map(Memo::len).sum::<usize>() <= KEPT_LINES
        {
            KEPT.with_borrow_mut(|kept| {
                kept.drain(..kept.len().saturating_sub(KEPT_PUZZLES - 1));
                kept.push(Self { generation, counter: None, ..self });
            });
        }
    }

    /// A table's header changes what lines mean.
    pub fn forget_for_header(&mut self) {
        (self.memos, self.is_under_header) = (Default::default(), true);
    }

    /// The line, if it is known, and whether it is the same text each time.
    #[inline]
    pub fn recall(&mut self, text: &[u8], in_brackets: bool) -> Option<(&mut Known, bool)> {
        let counted = self.without_counter(text);
        let [whole, without_counter] = &mut self.memos[usize::from(in_brackets)];
        if let Some((key, step)) = counted
            && let Some(known) = without_counter.get(key)
        {
            known.saying.numbers[known.counter_slot?] = Some(step);
            return Some((known, false));
        }
        whole.get([text, &[]]).map(|known| (known, true))
    }

    pub fn remember(&mut self, text: &[u8], in_brackets: bool, saying: Saying) {
        // Strange words are numbered anew in each text.
        if saying.pegs().any(|peg| matches!(peg, Symbol::Strange(_))) {
            return;
        }
        let counter_slot = saying
            .numbers
            .iter()
            .position(|number| number.is_some_and(|number| self.is_large(number)));
        let known = Known { saying, claim: None, counter_slot };
        let [whole, without_counter] = &mut self.memos[usize::from(in_brackets)];
        let Some(slot) = counter_slot else { return whole.insert([text, &[]], known) };
        let mut runs = numbers(text)
            .enumerate()
            .filter(|(_, (_, value))| Some(*value) == saying.numbers[slot]);
        if let (Some((run, (digits, _))), None) = (runs.next(), runs.next()) {
            self.counter = Some(run);
            without_counter.insert([&text[..digits.start], &text[digits.end..]], known);
        }
    }

    /// The line around its step number, and that number.
    #[inline]
    fn without_counter<'t>(&self, text: &'t [u8]) -> Option<(Key<'t>, u32)> {
        let (digits, step) = numbers(text).nth(self.counter?)?;
        self.is_large(step).then(|| ([&text[..digits.start], &text[digits.end..]], step))
    }

    /// Such a number can be neither a peg nor a disk, so its value cannot change a reading.
    fn is_large(&self, number: u32) -> bool {
        number > self.disks.max(MAX_PEGS as u32)
    }
}
