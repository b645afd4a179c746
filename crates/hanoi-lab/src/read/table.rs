//! Tables: a header says which column is which.

use super::clause::strange_symbol;
use super::lexer::{Kind, Symbol, Token};
use super::saying::{Flaw, Form, Item, Saying};
use super::sentence::Sentence;
use super::vocabulary::Cue;

pub struct Table {
    /// `None` where only spaces part the columns.
    separator: Option<u8>,
    columns: Vec<Option<Cue>>,
}

impl Table {
    /// The table that this line heads, if it names a column for each end of a move.
    pub fn headed_by(line: Sentence) -> Option<Self> {
        let Sentence { text, tokens } = line;
        // In a move, "to" has its peg right after it.
        let heads_goal = |at: usize| {
            heading(&tokens[at..=at]) == Some(Cue::To)
                && line
                    .value_after(at)
                    .is_none_or(|peg| line.kind_before(peg) == Kind::Punct(b'\t'))
        };
        if !(0..tokens.len()).any(heads_goal)
            || line.has(|kind| matches!(kind, Kind::Arrow | Kind::Punct(b':' | b'=')))
        {
            return None;
        }
        let separator = [b'|', b'\t', b';', b',']
            .into_iter()
            .find(|&sign| tokens.iter().any(|token| token.kind == Kind::Punct(sign)));
        if separator.is_none()
            && tokens.iter().any(|token| {
                token.is_filler()
                    || token.value().is_some_and(|value| !matches!(value, Symbol::Role(_)))
            })
        {
            return None;
        }
        let cells = cells(text, tokens, separator);
        let columns: Vec<_> = cells.iter().map(|cell| heading(cell)).collect();
        let count = |cue| columns.iter().filter(|&&column| column == Some(cue)).count();
        // "source target" alone is a move between pegs of those names.
        let all_values =
            !line.has(|kind| matches!(kind, Kind::Cue(_) | Kind::Word | Kind::PegNoun));
        let is_short = cells.iter().all(|cell| cell.len() <= 4);
        (count(Cue::From) == 1
            && count(Cue::To) == 1
            && count(Cue::Via) == 0
            && is_short
            && !all_values)
            .then_some(Self { separator, columns })
    }

    /// Reads a line as a row, if it has a row's cells.
    pub fn row(
        &self,
        Sentence { text, tokens }: Sentence,
        strange: &mut Vec<String>,
    ) -> Option<Item> {
        let cells = cells(text, tokens, self.separator);
        // A printed data frame has an index that its header does not name.
        let cells = &cells
            [usize::from(self.separator.is_none() && cells.len() == self.columns.len() + 1)..];
        let cell =
            |cue| cells.get(self.columns.iter().position(|&column| column == Some(cue))?).copied();
        let mut peg = |cell: &[Token]| match cell {
            [word] if word.kind == Kind::Word => {
                Some(strange_symbol(strange, &text[word.start..word.end]))
            }
            _ => only_value(cell),
        };
        let (from, to) = (cell(Cue::From)?, cell(Cue::To)?);
        if self.separator.is_none() && cells.len() < self.columns.len() {
            return None;
        }
        let number = |cue| {
            cell(cue).and_then(only_value).and_then(|value| {
                if let Symbol::Number(number) = value { Some(number) } else { None }
            })
        };
        let (disk, step) = (number(Cue::Disk), number(Cue::Step));
        let has_odd_disk = disk.is_none() && cell(Cue::Disk).is_some_and(|cell| !cell.is_empty());
        match (peg(from), peg(to)) {
            (Some(from), Some(to)) if !has_odd_disk => Some(Item::Move(Saying {
                disk,
                numbers: [step, None],
                numbered: step.is_some() && disk.is_some(),
                explicit: disk.is_some(),
                ..Saying::new(Some(from), to, Form::Worded)
            })),
            (None, None) if step.is_some() && disk.is_some() => Some(Item::Flaw(Flaw::Garbled)),
            (None, None) => None,
            _ => Some(Item::Flaw(if to.is_empty() {
                Flaw::Unfinished
            } else if disk.or(step).is_some() || cells.len() == self.columns.len() {
                Flaw::Garbled
            } else {
                Flaw::Vague
            })),
        }
    }
}

fn only_value(cell: &[Token]) -> Option<Symbol> {
    let mut values =
        cell.iter().filter(|token| matches!(token.kind, Kind::Value(_) | Kind::BadNumber));
    values.next().filter(|_| values.next().is_none())?.value()
}

fn heading(cell: &[Token]) -> Option<Cue> {
    let mut cues = cell.iter().filter_map(|token| match token.kind {
        Kind::Cue(cue) => Some(cue),
        Kind::Value(Symbol::Role(role)) => Some(Cue::of_role(role)),
        _ => None,
    });
    let is_counter = cell.iter().any(|token| matches!(token.kind, Kind::Verb | Kind::Punct(b'#')));
    cues.next().or(is_counter.then_some(Cue::Step))
}

/// Splits at the separator, except inside brackets or double quotes.
fn cells<'a>(text: &str, tokens: &'a [Token], separator: Option<u8>) -> Vec<&'a [Token]> {
    let Some(separator) = separator else {
        let is_cell =
            |token: &&Token| !matches!(token.kind, Kind::Glue | Kind::PegNoun | Kind::Punct(_));
        return tokens.iter().filter(is_cell).map(std::slice::from_ref).collect();
    };
    let (mut depth, mut quoted, mut read_to) = (0, false, 0);
    let splits = |token: &Token| {
        let skipped =
            text.get(std::mem::replace(&mut read_to, token.end)..token.start).unwrap_or_default();
        quoted ^= skipped.matches('"').count() % 2 == 1;
        depth += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
        token.kind == Kind::Punct(separator) && depth <= 0 && !quoted
    };
    tokens.split(splits).collect()
}
