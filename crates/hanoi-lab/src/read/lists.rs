//! Sorts what the lines say into lists. The last list with the strongest mark is the answer.

use super::lexer::Mark;
use super::list::List;
use super::saying::{Item, Saying};
use super::{Answer, Follower, Place};
use crate::Puzzle;

pub const IN_BRACKETS: &str = " in `moves = [`";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// Outside any mark. All such moves form one list.
    Unmarked,
    /// In a fence, or numbered anew.
    Weak,
    Brackets,
    Tags,
}

pub struct Lists<'a, F> {
    puzzle: &'a Puzzle,
    blank: F,
    /// The list that moves go to now.
    open: List<'a, F>,
    strength: Strength,
    /// The list outside any fence, brackets or tags, while one of those is open.
    outer: Option<(List<'a, F>, Strength)>,
    best: Option<(List<'a, F>, Strength)>,
    /// Whether `best` is from the model's reasoning, which any later list replaces.
    best_is_draft: bool,
    in_fence: bool,
    depth: isize,
    /// The last step number, and whether the numbers so far count up one by one.
    step: Option<(u32, bool)>,
}

impl<'a, F: Follower> Lists<'a, F> {
    pub fn new(puzzle: &'a Puzzle, blank: F) -> Self {
        let open = List::new(puzzle, "", blank.clone());
        Self {
            puzzle,
            blank,
            open,
            strength: Strength::Unmarked,
            outer: None,
            best: None,
            best_is_draft: false,
            in_fence: false,
            depth: 0,
            step: None,
        }
    }

    pub fn in_brackets(&self) -> bool {
        self.strength == Strength::Brackets
    }

    #[inline]
    pub fn add_move(&mut self, saying: &Saying, place: Place) {
        if let Some(number) = saying.numbers[0] {
            self.count_step(number, saying.numbered || saying.disk.is_some());
        }
        self.open.add_move(saying, place);
    }

    /// A bare number may be a disk, so it marks a new list only if it had counted past the disks.
    #[inline]
    fn count_step(&mut self, number: u32, is_step: bool) {
        let (last, counts_up) = self.step.unwrap_or((number.wrapping_sub(1), true));
        let starts_again = self.step.is_some()
            && number <= 1
            && number < last
            && (is_step || counts_up && last > self.puzzle.disks());
        self.step = Some((number, starts_again || counts_up && number == last.wrapping_add(1)));
        if starts_again && self.strength <= Strength::Weak {
            self.replace_open(", where the numbering starts again", Strength::Weak);
        }
    }

    pub fn add(&mut self, item: Item, place: Place) {
        match item {
            Item::Move(saying) => self.add_move(&saying, place),
            Item::Mark(mark) => self.mark(mark),
            Item::Depth(change) => self.depth += change,
            other => self.open.add(other, place),
        }
    }

    /// Brackets close at the end of a line, so that a stray `]` cannot hide the moves after it.
    pub fn end_line(&mut self) {
        if self.in_brackets() && self.depth <= 0 {
            self.leave();
        }
    }

    fn mark(&mut self, mark: Mark) {
        let in_tags = self.strength == Strength::Tags;
        match mark {
            Mark::AnswerStart => self.enter(" in answer tags", Strength::Tags),
            Mark::AnswerEnd if in_tags => {
                // An answer without moves withdraws the drafts before it.
                if !self.open.has_moves() {
                    self.best = None;
                    self.outer = Some((self.list(" in the last answer tags"), Strength::Unmarked));
                }
                self.leave();
            }
            Mark::ThinkingEnd => {
                self.in_fence = false;
                self.leave();
                self.replace_open("", Strength::Unmarked);
                self.best_is_draft = true;
            }
            Mark::MovesStart if !in_tags => {
                self.enter(IN_BRACKETS, Strength::Brackets);
                self.depth = 0;
            }
            Mark::Fence if !in_tags => {
                self.in_fence = !self.in_fence;
                self.leave();
            }
            _ => {}
        }
    }

    fn enter(&mut self, mark: &'static str, strength: Strength) {
        if self.outer.is_some() {
            return self.replace_open(mark, strength);
        }
        let list = self.list(mark);
        self.outer = Some((
            std::mem::replace(&mut self.open, list),
            std::mem::replace(&mut self.strength, strength),
        ));
    }

    /// Ends the marked list, if one is open, and goes back to what surrounds it.
    fn leave(&mut self) {
        if self.in_fence {
            return self.enter(" in a fenced block", Strength::Weak);
        }
        if let Some((outer, strength)) = self.outer.take() {
            let closed = (
                std::mem::replace(&mut self.open, outer),
                std::mem::replace(&mut self.strength, strength),
            );
            // The list around a marked one began earlier, so it must be offered first.
            let (mut list, strength) = closed;
            if list.has_moves() || strength > Strength::Weak && list.has_flaws() {
                self.replace_open("", Strength::Unmarked);
                self.offer(list, strength);
            }
        }
    }

    fn replace_open(&mut self, mark: &'static str, strength: Strength) {
        let list = self.list(mark);
        let (mut closed, was) = (
            std::mem::replace(&mut self.open, list),
            std::mem::replace(&mut self.strength, strength),
        );
        if closed.has_moves() || was > Strength::Weak && closed.has_flaws() {
            if self.outer.is_some() {
                self.outer = Some((self.list(""), Strength::Unmarked));
            }
            self.offer(closed, was);
        }
    }

    fn offer(&mut self, list: List<'a, F>, strength: Strength) {
        if std::mem::take(&mut self.best_is_draft)
            || self.best.as_ref().is_none_or(|(_, best)| strength >= *best)
        {
            self.best = Some((list, strength));
        }
    }

    fn list(&self, mark: &'static str) -> List<'a, F> {
        List::new(self.puzzle, mark, self.blank.clone())
    }

    pub fn finish(mut self, strange: &[String]) -> Answer<F> {
        self.in_fence = false;
        self.leave();
        let outranks =
            self.best_is_draft || self.best.as_ref().is_none_or(|(_, best)| self.strength >= *best);
        let answer = match self.best {
            Some((best, _)) if !(outranks && self.open.has_moves()) => best,
            _ => self.open,
        };
        answer.finish(strange)
    }
}
