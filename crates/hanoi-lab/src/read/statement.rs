//! Finds what a run of tokens says, trying each notation in turn.

use std::ops::Range;

use super::lexer::{Kind, Symbol, Token};
use super::positions::{self, Stack};
use super::saying::{Flaw, Form, Found, Item, count_moves, scrap, step_number};
use super::sentence::Sentence;
use super::table::Table;
use super::vocabulary::Cue;
use super::{phrase, tuple};
use crate::{Disk, Puzzle};

pub struct Statements {
    disks: Disk,
    peg_count: usize,
    table: Option<Table>,
    /// The pegs so far of a position that takes a line for each.
    stacks: Vec<Stack>,
    /// Words that stood where pegs should.
    pub strange: Vec<String>,
    /// Set by a header, which changes what later lines mean.
    pub has_new_table: bool,
}

impl Statements {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (disks, peg_count) = (puzzle.disks(), puzzle.pegs().count());
        Self {
            disks,
            peg_count,
            table: None,
            stacks: Vec::new(),
            strange: Vec::new(),
            has_new_table: false,
        }
    }

    pub fn read(&mut self, whole: Sentence, in_list: bool, out: &mut Vec<Found>) {
        if whole.tokens.is_empty() || self.read_table(whole, out) {
            return;
        }
        let (step, tokens) = step_number(whole.tokens);
        let (line, first) = (Sentence { tokens, ..whole }, out.len());
        if let Some((position, range)) = positions::on_line(line, self.peg_count, self.disks) {
            self.read_beside_position(line, &range, out);
            out.push(Found::over(&tokens[range], position));
        } else if let Some(stack) = positions::peg_line(tokens).filter(|_| !in_list) {
            out.extend(self.add_stack(stack).map(|position| Found::over(tokens, position)));
        } else {
            self.read_moves(line, in_list, out);
            self.read_after_prompt(line, first, out);
            let is_vague =
                |found: &Found| matches!(found.item, Item::Flaw(Flaw::Vague | Flaw::OddGroup));
            if out[first..].iter().all(is_vague) {
                out.extend(scrap(tokens).map(|scrap| Found::over(tokens, scrap)));
            }
        }
        let is_no_step = |found: &Found| match &found.item {
            Item::Move(saying) => {
                saying.form.is_bare() && !saying.is_stated() && line.has(|kind| kind == Kind::Gap)
            }
            other => !matches!(other, Item::Flaw(Flaw::Unfinished) | Item::Position(_)),
        };
        let speaks_of_moving =
            || !whole.is_heading() && line.has(|kind| matches!(kind, Kind::Verb | Kind::Gap));
        if let Some(step) =
            step.filter(|_| out[first..].iter().all(is_no_step) && speaks_of_moving())
        {
            out.insert(
                first,
                Found::over(&whole.tokens[..whole.tokens.len() - tokens.len()], Item::Step(step)),
            );
        }
        if let (Some(_), Some(Found { item: Item::Move(saying), .. })) = (step, out.get_mut(first))
        {
            (saying.numbers, saying.numbered) =
                ([step, saying.numbers[1].or(saying.numbers[0])], true);
        }
    }

    /// A program's prompt has no line end, so its first move follows on the same line.
    fn read_after_prompt(&mut self, line: Sentence, first: usize, out: &mut Vec<Found>) {
        let colon = (line.kind(0) == Kind::Prompt)
            .then(|| line.tokens.iter().rposition(|token| token.kind == Kind::Punct(b':')));
        let is_stated =
            |found: &Found| matches!(&found.item, Item::Move(saying) if saying.is_stated());
        if let Some(colon) = colon.flatten().filter(|_| !out[first..].iter().any(is_stated)) {
            out.truncate(first);
            self.read_moves(Sentence { tokens: &line.tokens[colon + 1..], ..line }, false, out);
        }
    }

    /// Says whether the line is a table's header or one of its rows.
    fn read_table(&mut self, line: Sentence, out: &mut Vec<Found>) -> bool {
        if let Some(table) = Table::headed_by(line) {
            (self.table, self.has_new_table) = (Some(table), true);
            return true;
        }
        let row = self.table.as_ref().and_then(|table| table.row(line, &mut self.strange));
        row.map(|item| out.push(Found::over(line.tokens, item))).is_some()
    }

    fn add_stack(&mut self, stack: Stack) -> Option<Item> {
        if self.stacks.len() == self.peg_count {
            self.stacks.remove(0);
        }
        self.stacks.push(stack);
        let whole = (self.stacks.len() == self.peg_count).then_some(&self.stacks);
        positions::position(whole?, self.disks).inspect(|_| self.stacks.clear())
    }

    fn read_beside_position(
        &mut self,
        line: Sentence,
        position: &Range<usize>,
        out: &mut Vec<Found>,
    ) {
        // "1 | 3 | 2" may as well be a move, so the list gets both readings.
        let may_be_move = self.disks == 3 && line.count(|kind| matches!(kind, Kind::Value(_))) == 3;
        let rest = [&line.tokens[..position.start], &line.tokens[position.end..]].concat();
        let mut beside = Vec::new();
        self.read_moves(
            if may_be_move { line } else { Sentence { tokens: &rest, ..line } },
            false,
            &mut beside,
        );
        let first = out.len();
        out.extend(beside.into_iter().filter(|found| match &found.item {
            Item::Move(saying) => {
                may_be_move
                    || saying.form == Form::Worded
                    || line.text[found.start..].starts_with(['(', '['])
            }
            other => matches!(other, Item::Flaw(Flaw::Garbled | Flaw::Unfinished)),
        }));
        if out.len() == first {
            out.extend(scrap(&rest).map(|scrap| Found::over(&rest, scrap)));
        }
    }

    /// Words come first, then brackets, then bare values.
    fn read_moves(&mut self, line: Sentence, in_list: bool, out: &mut Vec<Found>) {
        let first = out.len();
        if line.has(|kind| {
            !matches!(
                kind,
                Kind::Value(Symbol::Number(_)) | Kind::Open | Kind::Close | Kind::Punct(_)
            )
        }) {
            phrase::read(line, self.disks, &mut self.strange, out);
        }
        let worded = first..out.len();
        let is_plain = |found: &Found| matches!(&found.item, Item::Move(saying) if saying.form == Form::Worded && saying.is_stated());
        let is_no_move =
            |found: &Found| matches!(found.item, Item::Outline { .. } | Item::Flaw(Flaw::Garbled));
        if out[first..].iter().any(is_plain) {
            // In "[1, 0, 2]: move disk 1 from 0 to 2" the words only explain the group before them.
            let group = tuple::groups(line.tokens).next().filter(|group| {
                group.start == 0
                    && (5..=7).contains(&group.len())
                    && line.kind(2) != Kind::Arrow
                    && line.kind(group.end) != Kind::Arrow
            });
            match group {
                Some(group) => tuple::bracketed(&line.tokens[group], in_list, out),
                // An array may come with fields that restate the puzzle.
                None if tuple::groups(line.tokens).count() > 2 * worded.len()
                    && worded.len() == 1
                    && line.has(|kind| kind == Kind::Moves) =>
                {
                    tuple::bracketed(line.tokens, in_list, out);
                }
                None => doubt_spare_arrows(line, first, out),
            }
        } else if positions::resembles_one(line.tokens, self.peg_count)
            && count_moves(&out[first..]) == 0
        {
            out.push(Found::over(line.tokens, Item::Flaw(Flaw::OddGroup)));
        } else if !out[first..].iter().any(is_no_move) {
            tuple::bracketed(line.tokens, in_list, out);
            if out.len() == worded.end && count_moves(&out[first..]) == 0 {
                tuple::bare(line, self.peg_count, out);
            }
        }
        if count_moves(&out[worded.end..]) > 0 {
            out.drain(worded);
        }
    }
}

/// In a row of short moves, an arrow that is part of none is a move that could not be read.
fn doubt_spare_arrows(line: Sentence, first: usize, out: &mut Vec<Found>) {
    let moves = count_moves(&out[first..]);
    let is_terse = || line.tokens.iter().filter(|token| Token::is_filler(token)).count() < moves;
    let arrows = || {
        line.count(|kind| kind == Kind::Arrow).max(line.count(|kind| kind == Kind::Cue(Cue::To)))
    };
    if moves > 1 && arrows() > moves && arrows() < 2 * moves && is_terse() {
        out.insert(first, Found::over(line.tokens, Item::Flaw(Flaw::Garbled)));
    }
}
