//! Sorts what the lines say into lists. The last list with the strongest mark is the answer.

use super::lexer::Mark;
use super::list::{IN_BRACKETS, List};

use super::saying::{Item, Saying};
use super::{Answer, Claim, Follower, Place, Run};
use crate::Puzzle;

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
    /// The last step number, and whether the numbers so far have never gone down.
    step: Option<(u32, bool)>,
    /// Changes whenever another list opens.
    pub generation: u64,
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
            generation: 0,
        }
    }

    pub fn in_brackets(&self) -> bool {
        self.strength == Strength::Brackets
    }

    /// The move that a saying is in the open list, once that list's style is known.
    pub fn claim(&self, saying: &Saying) -> Option<Claim> {
        self.open.claim(saying)
    }

    /// A shortcut for a saying whose [`claim`](Self::claim) is known, and whose number, if it has
    /// one, cannot start the numbering again.
    #[inline]
    pub fn play(&mut self, claim: Claim, step: Option<u32>, place: Place) {
        if let Some(step) = step {
            self.count_step(step);
        }
        Run::of_one(claim, place, |run| self.open.flow.play(run));
    }

    /// The same shortcut for many lines, whose numbers do not matter.
    pub fn play_run(&mut self, run: Run) {
        self.open.flow.play(run);
    }

    #[inline]
    fn count_step(&mut self, step: u32) {
        self.step = Some((step, self.step.is_none_or(|(last, rising)| rising && last <= step)));
    }

    /// A number may be a disk, which goes 1, 2, 1. It marks a new list only after it has counted up
    /// further than a disk would, or where the move names its disk apart.
    fn watch_numbering(&mut self, saying: &Saying) {
        let Some(number) = saying.numbers[0] else { return };
        let is_step = |last| {
            last > self.puzzle.disks() || saying.numbered && (saying.disk.is_some() || last >= 3)
        };
        let ended = self
            .step
            .take_if(|&mut (last, rising)| rising && number <= 1 && number < last && is_step(last));
        if ended.is_some() && self.strength <= Strength::Weak {
            self.replace_open(", where the numbering starts again", Strength::Weak);
        }
        self.count_step(number);
    }

    /// Whether no number on a move can start a new list any more.
    pub fn ignores_numbering(&self) -> bool {
        self.step.is_some_and(|(_, rising)| !rising)
    }

    pub fn add(&mut self, item: Item, place: Place) {
        match item {
            Item::Move(saying) => {
                self.watch_numbering(&saying);
                self.open.add(item, place);
            }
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
        self.generation += 1;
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
        self.generation += 1;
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
            if list.has_moves() || strength > Strength::Weak && list.first_flaw().is_some() {
                self.replace_open("", Strength::Unmarked);
                self.offer(list, strength);
            }
        }
    }

    fn replace_open(&mut self, mark: &'static str, strength: Strength) {
        self.generation += 1;
        let list = self.list(mark);
        let (mut closed, was) = (
            std::mem::replace(&mut self.open, list),
            std::mem::replace(&mut self.strength, strength),
        );
        if closed.has_moves() || was > Strength::Weak && closed.first_flaw().is_some() {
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
