//! One list of moves. Its first entries wait until its style is known, and the rest stream through.

use super::flow::{Flow, Ruling, UNREADABLE};
use super::lexer::Symbol;
use super::marking::Marking;
use super::naming;
use super::positions::Shown;
use super::saying::{Flaw, Form, Item, Saying, Scrap, Tone};
use super::style::Style;
use super::{Answer, Claim, Follower, Place, Run, Stated, Stop, StopKind};
use crate::Puzzle;

/// How many entries a list's style is learned from.
const SAMPLE: usize = 1024;

const JUMP: &str = "this position is not one move on from the one before";
const ECHO: &str = "this line has a move but the same position again, so it may be a repeat";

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
    pub marking: Marking,
    /// The form of the last move that it stated.
    pub last_form: Option<Form>,
    /// Whether it has so many steps about several disks that it must trace the recursion.
    is_trace: bool,
    waiting: Vec<(Entry, Place)>,
    source: Source,
    pub flow: Flow<F>,
    shown: Shown,
    has_code: bool,
    last_saying_line: u64,
}

impl<'a, F: Follower> List<'a, F> {
    pub fn new(puzzle: &'a Puzzle, marking: Marking, follower: F) -> Self {
        Self {
            puzzle,
            marking,
            last_form: None,
            is_trace: false,
            waiting: Vec::new(),
            source: Source::Undecided,
            flow: Flow::new(follower),
            shown: Shown::default(),
            has_code: false,
            last_saying_line: 0,
        }
    }

    /// The move that a saying is, once the list's style is known.
    #[inline]
    pub fn claim(&self, saying: &Saying) -> Option<Claim> {
        let Source::Sayings(style) = &self.source else { return None };
        style.rule(saying).claim()
    }

    /// Positions only illustrate where the text has moves, unless tags make them the answer.
    pub fn rank(&self) -> u8 {
        let illustrates = matches!(self.source, Source::Positions) && self.marking != Marking::Tags;
        if illustrates { 0 } else { self.marking.rank() }
    }

    #[inline]
    pub fn add_move(&mut self, saying: Saying, place: Place) {
        self.last_saying_line = place.line;
        if saying.is_stated() {
            self.last_form = Some(saying.form);
        }
        self.push(Entry::Move(saying), place);
    }

    pub fn add(&mut self, item: Item, place: Place) {
        let entry = match item {
            Item::Move(saying) => return self.add_move(saying, place),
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
            Item::Mark(_) | Item::Depth(_) | Item::Step(_) => return,
        };
        self.push(entry, place);
    }

    #[inline]
    fn push(&mut self, entry: Entry, place: Place) {
        if matches!(self.source, Source::Undecided) {
            self.waiting.reserve(if self.waiting.is_empty() { 128 } else { 0 });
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
        let waiting = std::mem::take(&mut self.waiting);
        let mut rest = &waiting[..];
        while let [(entry, place), later @ ..] = &rest[self.play_plain(rest)..] {
            self.read(entry, *place);
            rest = later;
        }
    }

    /// Plays the entries that are simply moves, up to the first that is not, and says how many.
    fn play_plain(&mut self, entries: &[(Entry, Place)]) -> usize {
        let (Source::Sayings(style), [(_, first), ..], false) =
            (&self.source, entries, self.flow.has_aside())
        else {
            return 0;
        };
        let plain = |(entry, place): &(Entry, Place)| match entry {
            Entry::Move(saying) => Stated::after(*first, style.rule(saying).claim()?, *place),
            _ => None,
        };
        let mut moves = Vec::with_capacity(entries.len());
        moves.extend(entries.iter().map_while(plain));
        if !moves.is_empty() {
            self.flow.play(Run::at(*first, &moves));
        }
        moves.len()
    }

    /// Whether this is a list of moves at all, readable or not.
    pub fn has_moves(&mut self) -> bool {
        if matches!(self.source, Source::Undecided) && !self.waiting.is_empty() {
            let outlines = self
                .waiting
                .iter()
                .filter(|(entry, _)| matches!(entry, Entry::Outline { .. }))
                .count();
            if outlines > 0 {
                self.drop_plans();
            }
            self.source = self.choose_source();
            self.is_trace =
                matches!(&self.source, Source::Sayings(style) if outlines >= style.moves.max(3));
        }
        !matches!(self.source, Source::Undecided)
    }

    /// Whether it holds brackets with something else than a move in them.
    pub fn has_odd_group(&self) -> bool {
        self.waiting.iter().any(|(entry, _)| matches!(entry, Entry::Flaw(Flaw::OddGroup)))
    }

    /// The first thing that tries to be a move and is not.
    pub fn first_flaw(&self) -> Option<Place> {
        let is_flaw =
            |entry: &Entry| matches!(entry, Entry::Flaw(Flaw::Garbled | Flaw::Unfinished));
        self.waiting.iter().find(|(entry, _)| is_flaw(entry)).map(|(_, place)| *place)
    }

    /// "Move the smaller disks aside, move disk 4 across, move them back" is a plan, where it comes
    /// before every other move or after them all.
    fn drop_plans(&mut self) {
        let is_stated = |(entry, _): &(Entry, Place)| matches!(entry, Entry::Move(saying) if saying.is_stated());
        let ends =
            [self.waiting.iter().position(is_stated), self.waiting.iter().rposition(is_stated)];
        for end in ends.into_iter().flatten() {
            if let Some(
                plan @ [
                    (Entry::Outline { .. }, _),
                    (Entry::Move(Saying { disk: Some(2..), .. }), _),
                    (Entry::Outline { .. }, _),
                ],
            ) = self.waiting.get_mut(end.wrapping_sub(1)..end + 2)
            {
                for (entry, _) in plan {
                    *entry = Entry::Outline { heading: true };
                }
            }
        }
    }

    fn choose_source(&self) -> Source {
        let is_program = self.has_code && self.marking == Marking::Fence;
        let (mut sayings, mut changes) = (Vec::with_capacity(self.waiting.len()), 0);
        for (entry, _) in &self.waiting {
            match entry {
                // In a program, "source" and "target" are variables.
                Entry::Move(Saying { to: Symbol::Role(_) | Symbol::Strange(_), .. })
                    if is_program => {}
                Entry::Move(saying) => sayings.push(saying),
                Entry::Change(_) => changes += 1,
                _ => {}
            }
        }
        // A program has a print or two of its own, which are no list.
        if is_program && sayings.len() <= 2 {
            sayings.clear();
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
        let is_among_moves = self.marking == Marking::Brackets || self.flow.last_line == place.line;
        let follows_move = self.flow.moves > 0 && self.flow.last_line + 1 == place.line;
        let is_enclosed = self.marking.rank() >= Marking::Brackets.rank();
        // Answer tags should hold moves alone.
        let aside = if self.marking == Marking::Tags && self.flow.moves > 0 {
            Ruling::Doubt
        } else {
            Ruling::Aside
        };
        let ruling = match (entry, style) {
            (Entry::Move(saying), Some(style)) => {
                if saying.is_next {
                    self.flow.forgive_asides();
                }
                match style.rule(saying) {
                    Ruling::Aside if saying.tone == Tone::Plain => aside,
                    ruling => ruling,
                }
            }
            (Entry::Scrap(scrap), Some(style)) => match style.rule_on_scrap(scrap) {
                Ruling::Noise if scrap.is_command => aside,
                ruling => ruling,
            },
            (Entry::Move(Saying { form: Form::Worded, tone: Tone::Plain, .. }), None)
            | (Entry::Flaw(Flaw::Garbled), _) => Ruling::Doubt,
            (Entry::Change(claim), None) => Ruling::Move(*claim),
            (Entry::Jump, None) => return self.flow.halt(place, JUMP, StopKind::Doubt),
            (Entry::Echo, _) => return self.flow.halt(place, ECHO, StopKind::Doubt),
            (Entry::Gap, _) => Ruling::Gap { omits_moves: is_enclosed },
            (Entry::Flaw(Flaw::Unfinished), _) => Ruling::CutOff,
            (Entry::Flaw(Flaw::Unclosed), _) if is_bare => Ruling::CutOff,
            (Entry::Flaw(Flaw::OddGroup), _) if is_bare && is_among_moves => Ruling::Doubt,
            (Entry::Flaw(Flaw::OddGroup), _) | (Entry::Repeat, None)
                if is_bare && self.flow.moves > 0 =>
            {
                Ruling::Aside
            }
            (Entry::Outline { .. }, _) if self.is_trace => Ruling::Noise,
            (Entry::Outline { heading: false }, _) if follows_move => Ruling::Doubt,
            (Entry::Flaw(Flaw::Vague) | Entry::Outline { heading: false }, _) => aside,
            (Entry::Outline { .. }, _) if self.flow.moves > 0 => Ruling::Remark,
            _ => Ruling::Noise,
        };
        self.flow.obey(&ruling, place);
    }

    pub fn finish(mut self, strange: &[String]) -> Answer<F> {
        let flaw = self.first_flaw();
        self.settle();
        self.flow.doubt_if_outnumbered();
        let (lines, mut stop) = (self.flow.describe(self.marking.describe()), self.flow.stop);
        let mut peg_names = Vec::new();
        let read_as = match &self.source {
            Source::Sayings(Style { naming: Some(naming), .. }) => {
                peg_names = naming.spellings(self.puzzle);
                let names =
                    if peg_names.is_empty() { self.puzzle.pegs().names() } else { &peg_names };
                format!("{lines}; pegs {}", names.join(", "))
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
        Answer { follower: self.flow.follower, read_as, peg_names, stop }
    }
}
