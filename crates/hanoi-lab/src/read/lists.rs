//! Sorts what the lines say into lists. The last list with the strongest mark is the answer.

use super::lexer::Mark;
use super::list::List;
use super::marking::Marking;
use super::saying::{Flaw, Form, Item, Saying};
use super::{Answer, Claim, Follower, Place, Run, Stop};
use crate::Puzzle;

pub struct Lists<'a, F> {
    puzzle: &'a Puzzle,
    blank: F,
    /// The list that moves go to now.
    open: List<'a, F>,
    /// The list outside any fence, brackets or tags, while one of those is open.
    outer: Option<List<'a, F>>,
    best: Option<List<'a, F>>,
    /// A list that is called the final answer, though `best` has a stronger mark.
    rival: Option<List<'a, F>>,
    /// Whether the text has spoken of a final answer, or added to `moves`, since `best`.
    is_final: bool,
    in_fence: bool,
    is_numbered: bool,
    depth: isize,
    /// The last step number, and whether the numbers so far have never gone down.
    step: Option<(u32, bool)>,
    /// Changes whenever another list opens.
    pub generation: u64,
}

impl<'a, F: Follower> Lists<'a, F> {
    pub fn new(puzzle: &'a Puzzle, blank: F, generation: u64) -> Self {
        let open = List::new(puzzle, Marking::None, blank.clone());
        Self {
            puzzle,
            blank,
            open,
            outer: None,
            best: None,
            rival: None,
            is_final: false,
            in_fence: false,
            is_numbered: false,
            depth: 0,
            step: None,
            generation,
        }
    }

    pub fn in_brackets(&self) -> bool {
        self.open.marking == Marking::Brackets
    }

    /// The move that a saying is in the open list, wherever in it the saying stands.
    #[inline]
    pub fn claim(&self, saying: &Saying) -> Option<Claim> {
        self.open.claim(saying)
    }

    /// Whether a known [`claim`](Self::claim) with this step number can go straight to
    /// [`play`](Self::play).
    #[inline]
    pub fn is_routine(&self, step: Option<u32>) -> bool {
        !self.open.flow.has_aside()
            && (step.is_none_or(|step| step > 1) || self.ignores_numbering())
    }

    /// Whether no number on a move can start a new list any more.
    pub fn ignores_numbering(&self) -> bool {
        self.step.is_some_and(|(_, rising)| !rising)
    }

    #[inline]
    pub fn play(&mut self, run: Run, step: Option<u32>) {
        if let Some(step) = step {
            self.count_step(step);
        }
        self.open.flow.play(run);
    }

    pub fn add(&mut self, item: Item, place: Place) {
        match item {
            Item::Move(saying) => self.add_move(saying, place),
            Item::Mark(mark) => self.mark(mark),
            Item::Depth(change) => self.depth += change,
            // Three steps may be the plan: aside, across, back.
            Item::Step(step) if step > 3 && self.is_next(step) => {
                self.open.add(Item::Flaw(Flaw::Garbled), place);
            }
            other => self.open.add(other, place),
        }
    }

    #[inline]
    pub fn add_move(&mut self, mut saying: Saying, place: Place) {
        // In a numbered list, a number on an unnumbered line is something else: "Phase 2: …".
        let is_stray = !saying.numbered && saying.filler != 0 && self.is_numbered;
        if let Some(step) = saying.step().filter(|_| !is_stray) {
            self.is_numbered = saying.numbered;
            saying.is_next = saying.numbered && self.is_next(step);
            self.watch_numbering(&saying, step);
        }
        if saying.in_array()
            && self.open.last_form == Some(Form::Worded)
            && self.open.marking.rank() < Marking::Brackets.rank()
        {
            self.replace_open(Marking::Array);
        }
        self.open.add_move(saying, place);
    }

    fn is_next(&self, step: u32) -> bool {
        self.step.is_some_and(|(last, rising)| rising && last.checked_add(1) == Some(step))
    }

    #[inline]
    fn count_step(&mut self, step: u32) {
        self.step = Some((step, self.step.is_none_or(|(last, rising)| rising && last <= step)));
    }

    /// A number may be a disk, which goes 1, 2, 1. It marks a new list only after it has counted up
    /// further than a disk would, or where the move names its disk apart.
    fn watch_numbering(&mut self, saying: &Saying, number: u32) {
        let is_step = |last| {
            last > self.puzzle.disks() || saying.numbered && (saying.disk.is_some() || last >= 3)
        };
        let ended = self
            .step
            .take_if(|&mut (last, rising)| rising && number <= 1 && number < last && is_step(last));
        if ended.is_some() && self.open.marking.rank() < Marking::Brackets.rank() {
            self.replace_open(Marking::Renumbered);
        }
        self.count_step(number);
    }

    /// Brackets close at the end of a line, so that a stray `]` cannot hide the moves after it.
    pub fn end_line(&mut self) {
        if self.in_brackets() && self.depth <= 0 {
            // A program starts with an empty list, and prose may quote the format in words.
            if self.in_fence || self.open.has_odd_group() {
                self.leave();
            } else {
                self.leave_answer();
            }
        }
    }

    fn mark(&mut self, mark: Mark) {
        let in_tags = self.open.marking == Marking::Tags;
        match mark {
            Mark::AnswerStart => self.enter(Marking::Tags),
            Mark::AnswerEnd if in_tags => self.leave_answer(),
            Mark::ThinkingEnd => {
                *self = Self::new(self.puzzle, self.blank.clone(), self.generation + 1);
                self.open.marking = Marking::AfterThinking;
            }
            Mark::MovesStart if !in_tags => {
                self.enter(Marking::Brackets);
                self.depth = 0;
            }
            Mark::Fence if !in_tags => {
                self.in_fence = !self.in_fence;
                self.leave();
            }
            Mark::MovesAdded => self.is_final = self.best.is_some(),
            Mark::FinalAnswer if self.outer.is_none() => {
                self.replace_open(Marking::Final);
                self.is_final = self.best.is_some();
            }
            _ => {}
        }
    }

    fn enter(&mut self, marking: Marking) {
        if self.outer.is_some() {
            self.replace_open(marking);
        } else {
            self.outer = Some(self.swap_open(marking));
        }
    }

    /// Ends the marked list, if one is open, and goes back to what surrounds it.
    fn leave(&mut self) {
        if self.in_fence {
            return self.enter(Marking::Fence);
        }
        if self.outer.is_some() {
            self.replace_open(Marking::None);
            self.open = self.outer.take().expect("checked above");
        }
    }

    /// An answer without moves withdraws the drafts before it, unless they have a stronger mark.
    fn leave_answer(&mut self) {
        let rank = self.open.marking.rank();
        if !self.open.has_moves() {
            self.best.take_if(|best| best.marking.rank() <= rank);
            self.outer = Some(List::new(self.puzzle, Marking::Withdrawn, self.blank.clone()));
        }
        self.leave();
    }

    fn swap_open(&mut self, marking: Marking) -> List<'a, F> {
        self.generation += 1;
        std::mem::replace(&mut self.open, List::new(self.puzzle, marking, self.blank.clone()))
    }

    fn replace_open(&mut self, marking: Marking) {
        let mut closed = self.swap_open(marking);
        let is_damaged_answer =
            closed.marking.rank() >= Marking::Brackets.rank() && closed.first_flaw().is_some();
        if closed.has_moves() || is_damaged_answer {
            // Moves outside the marks, before this list and after it, are not one list.
            if closed.rank() > 0
                && let Some(outer) = &mut self.outer
            {
                *outer = List::new(self.puzzle, Marking::None, self.blank.clone());
            }
            self.offer(closed);
        }
    }

    fn offer(&mut self, list: List<'a, F>) {
        if self.best.as_ref().is_none_or(|best| list.rank() >= best.rank()) {
            (self.best, self.rival, self.is_final) = (Some(list), None, false);
        } else if self.is_final
            && list.rank() > 0
            && self.best.as_ref().is_some_and(|best| best.marking != Marking::Tags)
        {
            self.rival = Some(list);
        }
    }

    pub fn finish(mut self, strange: &[String]) -> Answer<F> {
        // A text that is cut off inside its last mark has not given that answer.
        let is_cut_off = match self.open.marking {
            Marking::Tags => self.best.as_ref().is_none_or(|best| best.marking != Marking::Tags),
            Marking::Brackets => true,
            _ => self.in_fence && self.open.first_flaw().is_some(),
        };
        self.in_fence = false;
        if is_cut_off {
            self.leave_answer();
        } else {
            self.leave();
        }
        if self.open.has_moves() || self.best.is_none() {
            let last = self.swap_open(Marking::None);
            self.offer(last);
        }
        let mut answer = self.best.expect("the last list was offered").finish(strange);
        if self
            .rival
            .is_some_and(|rival| !rival.finish(strange).follower.has_same_moves(&answer.follower))
        {
            let reason = "the text marks one list and then gives other moves as its answer; put the answer in <answer> tags";
            answer.stop = Some(Stop::refusal(None, reason));
        }
        answer
    }
}
