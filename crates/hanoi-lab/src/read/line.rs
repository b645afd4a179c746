//! Finds what one line says, trying each notation in turn.

use super::lexer::{Kind, Lexer, Token};
use super::phrase::Phrases;
use super::positions::{self, Stack};
use super::saying::{Flaw, Form, Found, Item, Tone, step_number};
use super::table::Table;
use super::tuple;
use crate::{Disk, Puzzle};

pub struct LineParser<'a> {
    lexer: Lexer<'a>,
    disks: Disk,
    peg_count: usize,
    tokens: Vec<Token>,
    table: Option<Table>,
    /// The pegs so far of a position that takes a line for each.
    stacks: Vec<Stack>,
    /// Words that stood where pegs should.
    pub strange: Vec<String>,
    /// Set when a line changes how later ones are read, so that what we remember no longer holds.
    pub changed: bool,
    /// Whether the last line bears on the next, so that it must be parsed each time it occurs.
    pub has_effect: bool,
}

impl<'a> LineParser<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            lexer: Lexer::new(puzzle.pegs()),
            disks: puzzle.disks(),
            peg_count: puzzle.pegs().count(),
            tokens: Vec::with_capacity(16),
            table: None,
            stacks: Vec::new(),
            strange: Vec::new(),
            changed: false,
            has_effect: false,
        }
    }

    /// Cuts a line into tokens, for [`Self::parse`].
    pub fn lex(&mut self, text: &str) -> &[Token] {
        self.tokens.clear();
        self.lexer.tokens(text, &mut self.tokens);
        &self.tokens
    }

    /// Appends what the line says, in order. `in_list` says that it lies inside `moves = [`.
    pub fn parse(&mut self, text: &str, mut in_list: bool, out: &mut Vec<Found>) {
        let tokens = std::mem::take(&mut self.tokens);
        self.has_effect = false;
        for part in tokens.split_inclusive(|token| matches!(token.kind, Kind::Mark(_))) {
            let (part, mark) = match part {
                [part @ .., last @ Token { kind: Kind::Mark(mark), .. }] => {
                    (part, Some(Found::over(&[*last], Item::Mark(*mark))))
                }
                part => (part, None),
            };
            self.part(text, part, in_list, out);
            let depth = part
                .iter()
                .map(|token| {
                    isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close)
                })
                .sum();
            if depth != 0 {
                out.push(Found { item: Item::Depth(depth), start: text.len(), end: text.len() });
            }
            in_list &= mark.is_none();
            out.extend(mark);
        }
        self.tokens = tokens;
    }

    /// The text between marks. A comment counts only where there is no move before it.
    fn part(&mut self, text: &str, tokens: &[Token], in_list: bool, out: &mut Vec<Found>) {
        let first = out.len();
        let opens_comment = |pair: &[Token]| {
            pair[0].kind == Kind::Punct(b'#')
                && (pair[1].number().is_none() || pair[1].start > pair[0].end)
        };
        let comment = tokens.windows(2).position(opens_comment).unwrap_or(tokens.len());
        if comment < tokens.len() {
            self.statement(text, &tokens[..comment], in_list, out);
        }
        if !has_move(&out[first..]) {
            out.truncate(first);
            self.statement(text, tokens, in_list && comment == tokens.len(), out);
            if in_list && comment < tokens.len() {
                out.truncate(first);
            }
        }
        let moves = out[first..].iter().filter(|found| matches!(found.item, Item::Move(_))).count();
        for (at, token) in tokens.iter().enumerate() {
            // Dots inside a lone move, or just after it, are decoration. So is a word like "repeat".
            let is_dots = !text[token.start..].starts_with(char::is_alphabetic);
            let stands_alone = moves == 0
                || is_dots
                    && (moves > 1
                        || at > 0
                            && matches!(tokens[at - 1].kind, Kind::Punct(b',' | b';' | b'#')));
            match token.kind {
                Kind::Gap if stands_alone => {
                    let later = out[first..].partition_point(|found| found.end <= token.start);
                    out.insert(first + later, Found::over(&[*token], Item::Gap));
                    break;
                }
                Kind::Code if moves == 0 || at == 0 => out.push(Found::over(&[*token], Item::Code)),
                _ => {}
            }
        }
    }

    fn statement(&mut self, text: &str, tokens: &[Token], in_list: bool, out: &mut Vec<Found>) {
        if tokens.is_empty() {
            return;
        }
        let has_number = tokens.iter().any(|token| token.number().is_some());
        if let Some(item) = self
            .table
            .as_ref()
            .filter(|_| has_number || Table::headed_by(text, tokens).is_none())
            .and_then(|table| table.row(text, tokens, &mut self.strange))
        {
            return out.push(Found::over(tokens, item));
        }
        if matches!(tokens, [first, ..] if first.kind != Kind::Verb || !has_number || tokens.iter().any(|token| matches!(token.kind, Kind::Punct(_))))
            && let Some(table) = Table::headed_by(text, tokens)
        {
            (self.table, self.changed, self.has_effect) = (Some(table), true, true);
            return;
        }
        let (step, tokens) = step_number(tokens);
        let first = out.len();
        if let Some((position, range)) = positions::on_line(tokens, self.peg_count, self.disks) {
            // In "1 | 3 | 2" the values may as well be a move, so the list gets both readings.
            let may_be_move =
                tokens.iter().all(|token| matches!(token.kind, Kind::Value(_) | Kind::Punct(b'|')));
            let rest = if may_be_move {
                tokens.to_vec()
            } else {
                [&tokens[..range.start], &tokens[range.end..]].concat()
            };
            self.moves(text, &rest, false, out);
            let mut beside = out.split_off(first);
            beside.retain(|found| matches!(&found.item, Item::Move(saying) if may_be_move || saying.form == Form::Worded || text[found.start..].starts_with(['(', '['])));
            out.extend(beside);
            out.push(Found::over(&tokens[range], position));
        } else if let Some(stack) = positions::peg_line(tokens).filter(|_| !in_list) {
            self.has_effect = true;
            self.stacks.push(stack);
            let whole = self
                .stacks
                .len()
                .checked_sub(self.peg_count)
                .map(|old| self.stacks.drain(..old).count());
            if let Some(position) =
                whole.and_then(|_| positions::position(&self.stacks, self.disks))
            {
                self.stacks.clear();
                out.push(Found::over(tokens, position));
            }
        } else {
            self.moves(text, tokens, in_list, out);
        }
        if let (Some(step), Some(Found { item: Item::Move(saying), .. })) =
            (step, out.get_mut(first))
        {
            (saying.numbers, saying.numbered) =
                ([Some(step), saying.numbers[1].or(saying.numbers[0])], true);
        }
    }

    fn moves(&mut self, text: &str, tokens: &[Token], in_list: bool, out: &mut Vec<Found>) {
        let first = out.len();
        Phrases::read(text, tokens, self.disks, &mut self.strange, out);
        let worded = out.len();
        if positions::resembles_one(tokens, self.peg_count) {
            if !has_move(&out[first..]) {
                out.push(Found::over(tokens, Item::Flaw(Flaw::OddGroup)));
            }
            return;
        }
        let is_plain = |found: &Found| matches!(&found.item, Item::Move(saying) if saying.form == Form::Worded && saying.tone != Tone::Mentioned);
        if out[first..].iter().any(is_plain) {
            // In "[1, 0, 2]: move disk 1 from 0 to 2" the words only explain the group before them.
            let lead = tokens.partition_point(|token| {
                !matches!(token.kind, Kind::Cue(_) | Kind::Verb | Kind::Arrow)
                    && !token.is_filler()
                    && token.start < out[first].end
            });
            if lead >= 5 && tokens[0].kind == Kind::Open {
                self.prefer(first, worded, out, |out| {
                    tuple::bracketed(&tokens[..lead], in_list, out)
                });
            }
            return;
        }
        let is_outline = out[first..]
            .iter()
            .any(|found| matches!(found.item, Item::Outline { .. } | Item::Flaw(Flaw::Garbled)));
        if !is_outline
            && self.prefer(first, worded, out, |out| tuple::bracketed(tokens, in_list, out))
        {
            return;
        }
        let has_odd_group = out.len() > worded;
        if !is_outline && !has_odd_group && !has_move(&out[first..]) {
            self.prefer(first, worded, out, |out| tuple::bare(text, tokens, self.peg_count, out));
        }
    }

    /// Tries another notation. If it finds a move, it replaces what the words gave.
    #[allow(clippy::unused_self)]
    fn prefer(
        &self,
        first: usize,
        worded: usize,
        out: &mut Vec<Found>,
        read: impl FnOnce(&mut Vec<Found>),
    ) -> bool {
        read(out);
        let found = has_move(&out[worded..]);
        if found {
            out.drain(first..worded);
        }
        found
    }
}

fn has_move(found: &[Found]) -> bool {
    found.iter().any(|found| matches!(found.item, Item::Move(_)))
}
