//! Positions: `[3, 2] [] [1]`, `3 2 | | 1`, or one peg to a line. What tells a position from a few
//! moves is that it holds every disk exactly once.

use std::ops::Range;

use super::Claim;
use super::lexer::{Kind, Symbol, Token};
use super::list::Entry;
use super::saying::Item;
use super::sentence::Sentence;
use super::tuple::groups;
use crate::{Disk, Peg, Position};

pub type Stack = Vec<Disk>;

/// A position as a text shows it, which may be bottom first, top first, or against the rules.
#[derive(Clone, Debug, Default)]
pub struct Stacks {
    peg_of: Vec<Peg>,
    rises: bool,
    falls: bool,
}

/// The positions that a list has shown.
#[derive(Default)]
pub struct Shown {
    pub count: u64,
    last: Stacks,
    beside_move: bool,
}

impl Shown {
    /// What it took to get to the next position, and whether the stacks now run both ways.
    pub fn next(&mut self, start: &Position, mut next: Stacks, beside_move: bool) -> (Entry, bool) {
        let before = if self.count == 0 { start.placements() } else { &self.last.peg_of };
        let mut moved =
            (1..).zip(before.iter().zip(&next.peg_of)).filter(|(_, (from, to))| from != to);
        let entry = match (moved.next(), moved.next()) {
            (None, _) if beside_move && self.beside_move => Entry::Echo,
            (None, _) => Entry::Repeat,
            (Some((disk, (&from, &to))), None) => {
                Entry::Change(Claim { disk: Some(disk), from: Some(from), to })
            }
            _ => Entry::Jump,
        };
        next.rises |= self.last.rises;
        next.falls |= self.last.falls;
        *self = Self { count: self.count + 1, last: next, beside_move };
        (entry, self.last.rises && self.last.falls)
    }
}

/// The position that these stacks make, with disks numbered from 1 or from 0.
pub fn position(stacks: &[Stack], disks: Disk) -> Option<Item> {
    if stacks.iter().map(Vec::len).sum::<usize>() != disks as usize {
        return None;
    }
    let smallest = *stacks.iter().flatten().min().filter(|&&smallest| smallest <= 1)?;
    let mut pegs = vec![None; disks as usize];
    for (peg, stack) in Peg::all(stacks.len()).zip(stacks) {
        for disk in stack {
            *pegs.get_mut((disk - smallest) as usize)? = Some(peg);
        }
    }
    let pairs = || stacks.iter().flat_map(|stack| stack.windows(2));
    Some(Item::Position(Stacks {
        peg_of: pegs.into_iter().collect::<Option<_>>()?,
        rises: pairs().any(|pair| pair[0] < pair[1]),
        falls: pairs().any(|pair| pair[0] > pair[1]),
    }))
}

/// The first position on a line, and the tokens that it takes up.
pub fn on_line(line: Sentence, peg_count: usize, disks: Disk) -> Option<(Item, Range<usize>)> {
    let tokens = line.tokens;
    let find = |cells: Vec<Range<usize>>| {
        // A position shares its line with a move or a few columns, but not with a whole list.
        let cells = if cells.len() <= 2 * peg_count + 4 { &cells[..] } else { &[] };
        cells.windows(peg_count).find_map(|cells| {
            let stacks: Option<Vec<_>> =
                cells.iter().map(|cell| stack(&tokens[cell.clone()])).collect();
            Some((position(&stacks?, disks)?, cells[0].start..cells[peg_count - 1].end))
        })
    };
    let is_divider = |token: &Token| matches!(token.kind, Kind::Punct(b'|' | b'/'));
    if line.count(|kind| kind == Kind::Open) >= peg_count {
        return find(groups(tokens).collect());
    }
    if tokens.iter().filter(|token| is_divider(token)).count() + 1 < peg_count {
        return None;
    }
    let mut start = 0;
    let cell = |cell: &[Token]| {
        let caption = cell
            .iter()
            .rposition(|token| token.kind == Kind::Punct(b':'))
            .map_or(0, |colon| colon + 1);
        start += cell.len() + 1;
        start - 1 - cell.len() + caption..start - 1
    };
    find(tokens.split(is_divider).map(cell).collect())
}

/// Whether a line shows a position, even a faulty one: one group for each peg, of unlike sizes.
pub fn resembles_one(tokens: &[Token], peg_count: usize) -> bool {
    let sizes =
        || groups(tokens).map(|group| tokens[group].iter().filter_map(Token::number).count());
    groups(tokens).count() == peg_count
        && sizes().any(|size| size < 2)
        && sizes().any(|size| size > 0)
        && groups(tokens).all(|group| stack(&tokens[group]).is_some())
}

/// The disks of one peg, from a line such as `A: [3, 2]` or `Peg 1 | 3 2`.
pub fn peg_line(tokens: &[Token]) -> Option<Stack> {
    let name = tokens.iter().position(|token| token.value().is_some())?;
    let is_called_peg = name > 0 && tokens[name - 1].kind == Kind::PegNoun;
    let is_name = is_called_peg || !matches!(tokens[name].kind, Kind::Value(Symbol::Number(_)));
    let has_lead =
        tokens[..name].iter().any(|token| !matches!(token.kind, Kind::PegNoun | Kind::Punct(_)));
    let rest = &tokens[name + 1..];
    let rest = &rest[rest.iter().take_while(|token| token.kind == Kind::PegNoun).count()..];
    let is_introduced = matches!(rest.first()?.kind, Kind::Punct(b':' | b'|' | b'=') | Kind::Open)
        || rest[0].kind == Kind::Arrow && rest.get(1).is_some_and(|next| next.kind == Kind::Open);
    if is_name && is_introduced && !has_lead { stack(&rest[1..]) } else { None }
}

fn stack(tokens: &[Token]) -> Option<Stack> {
    let is_stack = tokens.iter().all(|token| match token.kind {
        Kind::Open | Kind::Close | Kind::Punct(b',' | b'-' | b'\t' | b';') => true,
        // The `>` that closes an object as Python prints it.
        Kind::Arrow => token.end - token.start == 1,
        _ => token.number().is_some(),
    });
    is_stack.then(|| tokens.iter().filter_map(Token::number).collect())
}
