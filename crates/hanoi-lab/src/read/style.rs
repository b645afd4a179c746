//! A list's own habits, learned from its first moves: how they are put, how pegs are named, and
//! what its other numbers mean. Lines that do not share the habits are prose, or grounds for doubt.

use super::flow::Ruling;
use super::lexer::Symbol;
use super::naming::Naming;
use super::saying::{Family, Form, Saying, Scrap, Tone};
use super::{Claim, NO_SUCH_PEG};
use crate::{Disk, Puzzle};

pub struct Style {
    pub form: Form,
    family: Family,
    has_disks: bool,
    /// The wordy wordings that this list's moves take, as in a language that we do not know.
    wordy: Vec<u64>,
    /// The words that every move has, and that some move has.
    always: u64,
    sometimes: u64,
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
    pub fn learn(puzzle: &Puzzle, mut sayings: Vec<&Saying>) -> Option<Self> {
        let wordy = repeated_wordings(&sayings, puzzle.disks());
        sayings.retain(|saying| saying.tone != Tone::Mentioned || wordy.contains(&saying.wording));
        let habits = tally(
            sayings.iter().map(|saying| (saying.form, saying.family(), saying.disk.is_some())),
        );
        // Words outweigh bare values, which may as well be a picture or a total.
        let weight = |form: Form, count: usize| if form.is_bare() { count } else { 8 * count - 6 };
        let &((form, family, has_disks), moves) =
            habits.iter().rev().max_by_key(|((form, ..), count)| weight(*form, *count))?;
        let bare: usize =
            habits.iter().filter(|((form, ..), _)| form.is_bare()).map(|(_, count)| count).sum();

        sayings.retain(|saying| (saying.form, saying.family()) == (form, family));
        let used = tally(sayings.iter().flat_map(|saying| saying.pegs()));
        let (always, sometimes) = sayings
            .iter()
            .fold((u64::MAX, 0), |(all, any), saying| (all & saying.wording, any | saying.wording));
        sayings.retain(|saying| saying.disk.is_none());
        let is_numbered = sayings.iter().any(|saying| saying.numbered);
        let disk_slot = (0..2).rfind(|&slot| {
            let numbers: Vec<_> =
                sayings.iter().filter_map(|saying| saying.numbers[slot]).collect();
            let looks_like_steps = slot == 0 && is_numbered && numbers.is_sorted();
            2 * numbers.len() > moves && !looks_like_steps && are_disks(&numbers, puzzle.disks())
        });
        let (naming, has_pictures) = (Naming::choose(puzzle, &used), 3 * bare > moves);
        Some(Self {
            form,
            family,
            has_disks,
            wordy,
            always,
            sometimes,
            disk_slot,
            has_pictures,
            naming,
            used,
            moves,
        })
    }

    #[inline]
    pub fn rule(&self, saying: &Saying) -> Ruling {
        let Some(naming) = &self.naming else { return Ruling::Doubt };
        let from = saying.from.map_or(Some(None), |from| naming.peg(from).map(Some));
        let disk = saying.disk.or_else(|| saying.numbers[self.disk_slot?]);
        match from.zip(naming.peg(saying.to)).map(|(from, to)| Claim { disk, from, to }) {
            Some(claim) if saying.form == self.form && saying.tone == Tone::Plain => {
                Ruling::Move(claim)
            }
            claim => self.rule_on_stray(saying, claim),
        }
    }

    fn rule_on_stray(&self, saying: &Saying, claim: Option<Claim>) -> Ruling {
        let names_pegs =
            claim.is_some_and(|claim| claim.to != NO_SUCH_PEG && claim.from != Some(NO_SUCH_PEG));
        let as_scrap =
            Scrap { wording: saying.wording, values: [saying.from, Some(saying.to), None, None] };
        let is_damaged = !matches!(self.rule_on_scrap(&as_scrap), Ruling::Noise);
        let is_stated = match saying.tone {
            Tone::Plain => true,
            Tone::Captioned => {
                saying.form == self.form
                    && saying.disk.is_some() == self.has_disks
                    && (names_pegs || saying.explicit)
            }
            Tone::Mentioned => self.wordy.contains(&saying.wording),
        };
        let is_slight = saying.form.is_bare() && !saying.explicit;
        let is_numbers = matches!(saying.to, Symbol::Number(_)) && !self.form.is_bare();
        match claim {
            Some(claim)
                if is_stated && (saying.form == self.form || saying.form == Form::Worded) =>
            {
                Ruling::Move(claim)
            }
            _ if is_damaged && self.always != 0 => Ruling::Doubt,
            _ if is_damaged && self.form.is_bare() && !is_stated => Ruling::Aside,
            // Values in prose, or in a picture.
            _ if is_slight
                && (is_numbers && (self.has_pictures || !is_stated)
                    || !is_stated && !names_pegs) =>
            {
                Ruling::Noise
            }
            // "Move the largest disk from source to target" explains the method.
            _ if matches!(saying.to, Symbol::Role(_)) && saying.family() != self.family => {
                Ruling::Aside
            }
            _ if is_stated && (names_pegs || !is_slight) => Ruling::Doubt,
            _ => Ruling::Aside,
        }
    }

    /// A line that is no move is a damaged one if it has the words of this list's moves, hardly any
    /// others, and one of its pegs.
    pub fn rule_on_scrap(&self, scrap: &Scrap) -> Ruling {
        let is_peg = |&symbol: &Symbol| {
            self.naming
                .as_ref()
                .and_then(|naming| naming.peg(symbol))
                .is_some_and(|peg| peg != NO_SUCH_PEG)
        };
        let extra_words = (scrap.wording & !self.sometimes).count_ones();
        if scrap.wording & self.always != self.always
            || extra_words > 1
            || !scrap.values.iter().flatten().any(is_peg)
        {
            Ruling::Noise
        } else if self.always == 0 {
            // With no words to go by, it may as well be a count or a title.
            Ruling::Aside
        } else if extra_words == 0 {
            Ruling::CutOff
        } else {
            Ruling::Doubt
        }
    }
}

/// Prose mentions a move now and then. Where the same words come again and again, they are the list.
fn repeated_wordings(sayings: &[&Saying], disks: Disk) -> Vec<u64> {
    let mentions = sayings.iter().filter(|saying| saying.tone == Tone::Mentioned);
    let mut wordings = tally(mentions.map(|saying| saying.wording));
    wordings.retain(|&(_, count)| count > 1 || disks == 1);
    let plain = || {
        sayings
            .iter()
            .filter(|saying| saying.tone != Tone::Mentioned && !saying.form.is_bare())
            .count()
    };
    let is_wordy = !wordings.is_empty()
        && wordings.iter().map(|(_, count)| count).sum::<usize>() > 4 * plain();
    wordings.into_iter().filter(|_| is_wordy).map(|(wording, _)| wording).collect()
}

/// Numbers that count up are steps, and numbers that are mostly too large are something else.
fn are_disks(numbers: &[u32], disks: Disk) -> bool {
    let rises = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1])).count();
    let too_large = numbers.iter().filter(|&&number| number > disks).count();
    let counts_up = rises + 1 == numbers.len() && numbers[0] <= 1
        || 4 * rises >= 3 * numbers.len() && too_large > 0;
    !counts_up && 2 * too_large <= numbers.len()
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
