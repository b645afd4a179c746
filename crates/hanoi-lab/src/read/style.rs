//! A list's own habits, learned from its first moves: how they are put, how pegs are named, and
//! what its other numbers mean. Lines that do not share the habits are prose, or grounds for doubt.

use super::lexer::Symbol;
use super::naming::Naming;
use super::saying::{Family, Form, Saying, Tone};
use super::{Claim, NO_SUCH_PEG};
use crate::{Disk, Puzzle};

/// What a list makes of a saying.
pub enum Ruling {
    Move(Claim),
    /// It may be a move, and cannot be read as one.
    Doubt,
    /// It is prose around the list, but a doubt between two of its moves.
    Aside,
    Noise,
}

pub struct Style {
    pub form: Form,
    family: Family,
    has_disks: bool,
    /// The wordy shapes that this list's moves take, as in a language that we do not know.
    shapes: Vec<u32>,
    /// Which of a saying's other numbers is its disk.
    disk_slot: Option<usize>,
    /// Whether rows of bare numbers come so often that they must be pictures of the towers.
    has_pictures: bool,
    pub naming: Option<Naming>,
    /// The names in use, with how often each occurs.
    pub used: Vec<(Symbol, usize)>,
    pub moves: usize,
}

impl Style {
    /// `None` where the sayings are only prose.
    pub fn learn<'a>(
        puzzle: &Puzzle,
        sayings: impl Iterator<Item = &'a Saying> + Clone,
    ) -> Option<Self> {
        let is_mention = |saying: &&Saying| saying.tone == Tone::Mentioned;
        let plain = sayings
            .clone()
            .filter(|saying| !is_mention(saying) && !matches!(saying.form, Form::Values(_)))
            .count();
        let mut shapes = tally(sayings.clone().filter(is_mention).map(|saying| saying.shape));
        shapes.retain(|&(_, count)| count > 1 || puzzle.disks() == 1);
        let is_wordy = shapes.iter().map(|(_, count)| count).sum::<usize>() > 4 * plain;
        let shapes: Vec<u32> =
            shapes.into_iter().filter(|_| is_wordy).map(|(shape, _)| shape).collect();

        let stated = sayings.filter(|saying| !is_mention(saying) || shapes.contains(&saying.shape));
        let habit = |saying: &Saying| (saying.form, saying.family(), saying.disk.is_some());
        let habits = tally(stated.clone().map(habit));
        // Words outweigh bare values, which may as well be a picture or a total.
        let weight = |&&((form, ..), count): &&((Form, Family, bool), usize)| {
            if matches!(form, Form::Values(_)) { count } else { 8 * count - 6 }
        };
        let &((form, family, has_disks), moves) = habits.iter().rev().max_by_key(weight)?;
        let typical = stated.filter(|saying| (saying.form, saying.family()) == (form, family));
        let bare: usize = habits
            .iter()
            .filter(|((form, ..), _)| matches!(form, Form::Values(_)))
            .map(|(_, count)| count)
            .sum();

        let used = tally(typical.clone().flat_map(Saying::pegs));
        let undisked = typical.filter(|saying| saying.disk.is_none());
        let disk_slot = (0..2).rfind(|&slot| {
            let numbers = undisked
                .clone()
                .filter(|saying| slot > 0 || !saying.numbered)
                .filter_map(|saying| saying.numbers[slot]);
            are_disks(&numbers.collect::<Vec<_>>(), moves, puzzle.disks())
        });
        let naming = Naming::choose(puzzle, &used);
        Some(Self {
            form,
            family,
            has_disks,
            shapes,
            disk_slot,
            has_pictures: 3 * bare > moves,
            naming,
            used,
            moves,
        })
    }

    #[inline]
    pub fn rule(&self, saying: &Saying) -> Ruling {
        let Some(naming) = &self.naming else { return Ruling::Doubt };
        let from = saying.from.map_or(Some(None), |from| naming.peg(from).map(Some));
        let claim = from.zip(naming.peg(saying.to)).map(|(from, to)| Claim {
            disk: saying.disk.or_else(|| saying.numbers[self.disk_slot?]),
            from,
            to,
        });
        match claim {
            Some(claim) if saying.form == self.form && saying.tone == Tone::Plain => {
                Ruling::Move(claim)
            }
            _ => self.rule_on_stray(saying, claim),
        }
    }

    fn rule_on_stray(&self, saying: &Saying, claim: Option<Claim>) -> Ruling {
        let is_stated = match saying.tone {
            Tone::Plain => true,
            Tone::Captioned => saying.form == self.form && saying.disk.is_some() == self.has_disks,
            Tone::Mentioned => self.shapes.contains(&saying.shape),
        };
        let is_bare = matches!(saying.form, Form::Values(_));
        let is_numbers = matches!(saying.to, Symbol::Number(_));
        let names_pegs =
            claim.is_some_and(|claim| claim.to != NO_SUCH_PEG && claim.from != Some(NO_SUCH_PEG));
        let among_bare = matches!(self.form, Form::Values(_));
        match claim {
            Some(claim)
                if is_stated && (saying.form == self.form || saying.form == Form::Worded) =>
            {
                Ruling::Move(claim)
            }
            // Numbers in prose or in a picture.
            _ if is_bare
                && is_numbers
                && !saying.explicit
                && !among_bare
                && (self.has_pictures || !is_stated) =>
            {
                Ruling::Noise
            }
            _ if is_bare && !is_stated && !saying.explicit && !names_pegs => Ruling::Noise,
            // "Move the largest disk from source to target" explains the method.
            _ if matches!(saying.to, Symbol::Role(_)) && saying.family() != self.family => {
                Ruling::Aside
            }
            _ if is_stated
                && (saying.explicit
                    || names_pegs
                    || !is_bare && !matches!(saying.from, Some(Symbol::Strange(_)))) =>
            {
                Ruling::Doubt
            }
            _ => Ruling::Aside,
        }
    }
}

/// Numbers that count up are steps, and numbers that are mostly too large are something else.
fn are_disks(numbers: &[u32], moves: usize, disks: Disk) -> bool {
    let rises = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    let too_large = numbers.iter().filter(|&&number| number > disks).count();
    let counts_up = rises + 1 == numbers.len() && numbers[0] <= 1
        || 4 * rises >= 3 * numbers.len() && too_large > 0;
    2 * numbers.len() > moves && !counts_up && 2 * too_large <= numbers.len()
}

/// Each different value with its count, in order of first appearance.
fn tally<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    const MAX_KINDS: usize = 256;
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter().position(|(known, _)| *known == value) {
            Some(place) => counts[place].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((value, 1)),
            None => {}
        }
    }
    counts
}
