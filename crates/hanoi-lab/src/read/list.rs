//! One list of moves. Its first entries wait until its style is known, and the rest stream through.

use super::flow::{Flow, Ruling, UNREADABLE};
use super::lexer::Symbol;
use super::naming;
use super::positions::Shown;
use super::saying::{Flaw, Form, Item, Saying, Scrap, Tone};
use super::style::Style;
use super::{Answer, Claim, Follower, Place, Stop, StopKind};
use crate::Puzzle;

/// How many entries a list's style is learned from.
const SAMPLE: usize = 1024;

pub const IN_BRACKETS: &str = " in `moves = [`";

#[derive(Clone, Copy)]
pub enum Entry {
    Move(Saying),
    Flaw(Flaw),
    Scrap(Scrap),
    Outline {
        heading: bool,
    },
    /// The move from one position to the next.
    Change(Claim),
    /// A position that is not one move on from the one before.
    Jump,
    /// The same position again.
    Repeat,
    /// A move beside the same position as the move before it.
    Echo,
    Gap,
}

/// What a list's moves are read from.
enum Source {
    Undecided,
    Sayings(Style),
    Positions,
}

pub struct List<'a, F> {
    puzzle: &'a Puzzle,
    /// How the text marks it, for a sentence.
    mark: &'static str,
    waiting: Vec<(Entry, Place)>,
    source: Source,
    pub flow: Flow<F>,
    shown: Shown,
    has_code: bool,
    last_saying_line: u64,
}

impl<'a, F: Follower> List<'a, F> {
    pub fn new(puzzle: &'a Puzzle, mark: &'static str, follower: F) -> Self {
        Self {
            puzzle,
            mark,
            waiting: Vec::new(),
            source: Source::Undecided,
            flow: Flow::new(follower),
            shown: Shown::default(),
            has_code: false,
            last_saying_line: 0,
        }
    }

    /// The move that a saying is, once the list's style is known.
    pub fn claim(&self, saying: &Saying) -> Option<Claim> {
        let Source::Sayings(style) = &self.source else { return None };
        if let Ruling::Move(claim) = style.rule(saying) { Some(claim) } else { None }
    }

    pub fn add(&mut self, item: Item, place: Place) {
        let entry = match item {
            Item::Move(saying) => {
                self.last_saying_line = place.line;
                Entry::Move(saying)
            }
            Item::Flaw(flaw) => Entry::Flaw(flaw),
            Item::Scrap(scrap) => Entry::Scrap(scrap),
            Item::Outline { heading } => Entry::Outline { heading },
            Item::Gap => Entry::Gap,
            Item::Position(position) => {
                let beside_move = self.last_saying_line == place.line;
                let (entry, is_jumbled) =
                    self.shown.next(self.puzzle.start(), position, beside_move);
                if matches!(entry, Entry::Echo) {
                    // The doubt goes before the move that it is about.
                    let earlier =
                        self.waiting.partition_point(|(_, other)| other.line < place.line);
                    self.waiting.insert(earlier, (entry, place));
                }
                self.push(entry, place);
                if is_jumbled { Entry::Jump } else { return }
            }
            Item::Code => return self.has_code = true,
            Item::Mark(_) | Item::Depth(_) => return,
        };
        self.push(entry, place);
    }

    fn push(&mut self, entry: Entry, place: Place) {
        if matches!(self.source, Source::Undecided) {
            self.waiting.push((entry, place));
            if self.waiting.len() >= SAMPLE {
                self.settle();
            }
        } else {
            self.read(&entry, place);
        }
    }

    /// Decides the style if it can, and reads the entries that were waiting for that.
    fn settle(&mut self) {
        self.has_moves();
        for (entry, place) in &std::mem::take(&mut self.waiting) {
            self.read(entry, *place);
        }
    }

    /// Whether this is a list of moves at all, readable or not.
    pub fn has_moves(&mut self) -> bool {
        if matches!(self.source, Source::Undecided) && !self.waiting.is_empty() {
            self.drop_plan();
            self.source = self.choose_source();
        }
        !matches!(self.source, Source::Undecided)
    }

    /// The first thing that tries to be a move and is not.
    pub fn first_flaw(&self) -> Option<Place> {
        let is_flaw =
            |entry: &Entry| matches!(entry, Entry::Flaw(Flaw::Garbled | Flaw::Unfinished));
        self.waiting.iter().find(|(entry, _)| is_flaw(entry)).map(|(_, place)| *place)
    }

    /// "Move the smaller disks aside, move disk 4 across, move them back" is a plan, not a start.
    fn drop_plan(&mut self) {
        let is_stated =
            |entry: &Entry| matches!(entry, Entry::Move(saying) if saying.tone != Tone::Mentioned);
        if let Some(first @ 1..) = self.waiting.iter().position(|(entry, _)| is_stated(entry))
            && let Some(
                [(Entry::Outline { .. }, _), (Entry::Move(saying), _), (Entry::Outline { .. }, _)],
            ) = self.waiting.get(first - 1..first + 2)
            && saying.disk.is_some_and(|disk| disk > 1)
        {
            self.waiting[first].0 = Entry::Outline { heading: true };
        }
    }

    fn choose_source(&self) -> Source {
        let (mut sayings, mut changes) = (Vec::with_capacity(self.waiting.len()), 0);
        for (entry, _) in &self.waiting {
            match entry {
                // In a program, "source" and "target" are variables.
                Entry::Move(Saying { to: Symbol::Role(_) | Symbol::Strange(_), .. })
                    if self.has_code => {}
                Entry::Move(saying) => sayings.push(saying),
                Entry::Change(_) => changes += 1,
                _ => {}
            }
        }
        match Style::learn(self.puzzle, sayings) {
            Some(style) if 2 * style.moves >= changes => Source::Sayings(style),
            _ if changes > 0 && self.shown.count > 1 => Source::Positions,
            _ => Source::Undecided,
        }
    }

    fn read(&mut self, entry: &Entry, place: Place) {
        let (style, is_bare) = match &self.source {
            Source::Undecided => return,
            Source::Sayings(style) => (Some(style), matches!(style.form, Form::Values(_))),
            Source::Positions => (None, true),
        };
        let is_among_moves = self.mark == IN_BRACKETS || self.flow.last_line == place.line;
        let ruling = match (entry, style) {
            (Entry::Move(saying), Some(style)) => style.rule(saying),
            (Entry::Scrap(scrap), Some(style)) => style.rule_on_scrap(scrap),
            (Entry::Move(saying), None) if saying.form == Form::Worded && saying.tone == Tone::Plain => Ruling::Doubt,
            (Entry::Change(claim), None) => Ruling::Move(*claim),
            (Entry::Jump, None) => return self.flow.halt(place, "this position is not one move on from the one before", StopKind::Doubt),
            (Entry::Echo, _) => return self.flow.halt(place, "this line shows a move but the same position again, so it may only repeat the last", StopKind::Doubt),
            (Entry::Gap, _) => Ruling::Gap,
            (Entry::Flaw(Flaw::Unfinished), _) => Ruling::CutOff,
            (Entry::Flaw(Flaw::Unclosed), _) if is_bare => Ruling::CutOff,
            (Entry::Flaw(Flaw::Garbled), _) => Ruling::Doubt,
            (Entry::Flaw(Flaw::OddGroup), _) if is_bare && is_among_moves => Ruling::Doubt,
            (Entry::Flaw(Flaw::OddGroup), _) | (Entry::Repeat, None) if is_bare && self.flow.moves > 0 => Ruling::Aside,
            (Entry::Flaw(Flaw::Vague) | Entry::Outline { heading: false }, _) => Ruling::Aside,
            (Entry::Outline { .. }, _) if self.flow.moves > 0 => Ruling::Remark,
            _ => Ruling::Noise,
        };
        self.flow.obey(&ruling, place);
    }

    pub fn finish(mut self, strange: &[String]) -> Answer<F> {
        let flaw = self.first_flaw();
        self.settle();
        self.flow.doubt_if_outnumbered();
        let (lines, mut stop) = (self.flow.describe(self.mark), self.flow.stop);
        let read_as = match &self.source {
            Source::Sayings(Style { naming: Some(naming), .. }) => {
                format!("{lines}; pegs {}", naming.describe(self.puzzle))
            }
            Source::Sayings(style) => {
                stop = Some(Stop::refusal(
                    stop.and_then(|stop| stop.place),
                    naming::advice(self.puzzle, &style.used, strange),
                ));
                lines
            }
            Source::Positions => format!("{lines}; a list of positions"),
            Source::Undecided => {
                stop = flaw.map(|place| Stop::refusal(Some(place), UNREADABLE));
                lines
            }
        };
        Answer { follower: self.flow.follower, read_as, stop }
    }
}
