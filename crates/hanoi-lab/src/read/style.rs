//! A list's own habits, learned from its first moves: how they are put, how pegs are named, and
//! what its other numbers mean. Lines that do not share the habits are prose, or grounds for doubt.

use super::flow::Ruling;
use super::lexer::Symbol;
use super::naming::Naming;
use super::saying::{Family, Form, HEADING, HEDGED, Saying, Scrap, Tone};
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
    /// The filler words that belong to this list's moves, and whether those moves are numbered.
    usual_filler: u64,
    is_numbered: bool,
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
        sayings.retain(|saying| saying.is_stated() || wordy.contains(&saying.wording));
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
        let used = count_names(&sayings);
        let (usual_filler, is_numbered) =
            (usual_filler(&sayings), sayings.iter().any(|saying| saying.numbered));
        let usual = sayings.iter().filter(|saying| saying.filler & !usual_filler == 0);
        let (always, sometimes) = usual
            .fold((u64::MAX, 0), |(all, any), saying| (all & saying.wording, any | saying.wording));
        sayings.retain(|saying| saying.disk.is_none());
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
            usual_filler,
            is_numbered,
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
            Some(claim)
                if saying.form == self.form
                    && saying.tone == Tone::Plain
                    && saying.filler & !self.usual_filler == 0 =>
            {
                Ruling::Move(claim)
            }
            claim => self.rule_on_stray(saying, claim),
        }
    }

    fn rule_on_stray(&self, saying: &Saying, claim: Option<Claim>) -> Ruling {
        let names_pegs =
            claim.is_some_and(|claim| claim.to != NO_SUCH_PEG && claim.from != Some(NO_SUCH_PEG));
        let as_scrap = Scrap {
            wording: saying.wording,
            values: [saying.from, Some(saying.to), None, None],
            is_command: false,
        };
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
        if saying.filler & !self.usual_filler & HEDGED != 0 {
            return Ruling::Aside;
        }
        if self.is_banner(saying) {
            return self.rule_on_banner(saying, claim.filter(|_| names_pegs), is_stated);
        }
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

    /// A banner may still be a move, if it has all that the list's moves have.
    fn rule_on_banner(&self, saying: &Saying, claim: Option<Claim>, is_stated: bool) -> Ruling {
        let foreign = saying.filler & !self.usual_filler;
        let is_first = !self.is_numbered || saying.numbers[0] == Some(1) && foreign & HEADING == 0;
        let names_disk = is_stated && saying.disk.is_some() && foreign & HEADING == 0;
        match claim.filter(|_| saying.wording & self.always == self.always) {
            Some(claim) if saying.tone == Tone::Captioned && is_stated && is_first => {
                Ruling::Opening(claim)
            }
            Some(_) if !self.is_numbered && (foreign.is_power_of_two() || names_disk) => {
                Ruling::Doubt
            }
            _ => Ruling::Aside,
        }
    }

    /// Words that the list's moves do not have make a line a banner or a heading: "Successfully moved
    /// from A to C". One such word does not, on a move that is whole: "Again move disk 1…".
    fn is_banner(&self, saying: &Saying) -> bool {
        let foreign = saying.filler & !self.usual_filler;
        let is_whole = saying.numbered
            || !self.is_numbered && saying.disk.is_some() && foreign.is_power_of_two();
        foreign & HEADING != 0 || foreign != 0 && !is_whole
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

fn count_names(sayings: &[&Saying]) -> Vec<(Symbol, usize)> {
    let mut counts = Vec::with_capacity(8);
    for saying in sayings {
        if let Some(from) = saying.from {
            count(&mut counts, from);
        }
        count(&mut counts, saying.to);
    }
    counts
}

/// The filler words that come in at least a third of the moves, and more than once.
fn usual_filler(sayings: &[&Saying]) -> u64 {
    let all = sayings.iter().fold(0, |all, saying| all | saying.filler);
    let is_usual = |bit: &u64| {
        let count = sayings.iter().filter(|saying| saying.filler & bit != 0).count();
        3 * count >= sayings.len() && (count > 1 || sayings.len() == 1)
    };
    (all.trailing_zeros()..u64::BITS)
        .map(|place| all & 1 << place)
        .filter(|bit| *bit != 0)
        .filter(is_usual)
        .sum()
}

/// Prose mentions a move now and then. Where the same words come again and again, they are the list.
fn repeated_wordings(sayings: &[&Saying], disks: Disk) -> Vec<u64> {
    let mentions = sayings.iter().filter(|saying| !saying.is_stated());
    let mut wordings = tally(mentions.map(|saying| saying.wording));
    // One disk takes one move, so there a single line must do.
    let may_be_single = disks == 1 && sayings.iter().all(|saying| saying.filler & HEDGED == 0);
    wordings.retain(|&(_, count)| count > 1 || may_be_single);
    // Bare numbers may be pictures beside the moves, but only if those moves have other pegs.
    let all_in_numbers =
        !wordings.is_empty() && sayings.iter().all(|saying| matches!(saying.to, Symbol::Number(_)));
    let plain = || {
        sayings
            .iter()
            .filter(|saying| saying.is_stated() && (!saying.form.is_bare() || all_in_numbers))
            .count()
    };
    let is_wordy = !wordings.is_empty()
        && wordings.iter().map(|(_, count)| count).sum::<usize>() > 2 * plain();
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
    let mut counts = Vec::new();
    for value in values {
        count(&mut counts, value);
    }
    counts
}

#[inline]
fn count<T: PartialEq>(counts: &mut Vec<(T, usize)>, value: T) {
    const MAX_KINDS: usize = 256;
    if let Some((_, count)) = counts.iter_mut().find(|(known, _)| *known == value) {
        *count += 1;
    } else if counts.len() < MAX_KINDS {
        counts.push((value, 1));
    }
}
