//! One list of moves. Its first entries wait until its style is known, and the rest stream through.

use super::lexer::Symbol;
use super::naming::spell;
use super::saying::{Flaw, Form, Item, Saying, Tone};
use super::style::{Ruling, Style};
use super::{Answer, Claim, Follower, Place, Stop};
use crate::notation::plural;
use crate::{Peg, Puzzle};

/// How many entries a list's style is learned from.
const SAMPLE: usize = 1024;

#[derive(Clone, Copy)]
enum Entry {
    Move(Saying),
    Flaw(Flaw),
    Outline {
        heading: bool,
    },
    /// The move between two positions, or `None` where they are not one move apart.
    Change(Option<Claim>),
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
    follower: F,
    shown: Shown,
    has_code: bool,
    moves: u64,
    first_line: u64,
    last_line: u64,
    last_saying_line: u64,
    /// The first aside since the last move.
    aside: Option<Place>,
    passed_over: (u64, u64),
    stop: Option<Stop>,
}

/// The positions that a list has shown.
#[derive(Default)]
struct Shown {
    count: u64,
    last: Vec<Peg>,
    beside_move: bool,
    rises: bool,
    falls: bool,
}

impl<'a, F: Follower> List<'a, F> {
    pub fn new(puzzle: &'a Puzzle, mark: &'static str, follower: F) -> Self {
        Self {
            puzzle,
            mark,
            follower,
            waiting: Vec::new(),
            source: Source::Undecided,
            shown: Shown::default(),
            has_code: false,
            moves: 0,
            first_line: 0,
            last_line: 0,
            last_saying_line: 0,
            aside: None,
            passed_over: (0, 0),
            stop: None,
        }
    }

    #[inline]
    pub fn add_move(&mut self, saying: &Saying, place: Place) {
        self.last_saying_line = place.line;
        match &self.source {
            Source::Sayings(style) => self.obey(style.rule(saying), place),
            _ => self.push(Entry::Move(*saying), place),
        }
    }

    pub fn add(&mut self, item: Item, place: Place) {
        let entry = match item {
            Item::Move(saying) => return self.add_move(&saying, place),
            Item::Flaw(flaw) => Entry::Flaw(flaw),
            Item::Outline { heading } => Entry::Outline { heading },
            Item::Gap => Entry::Gap,
            Item::Position { pegs, rises, falls } => {
                return self.add_position(pegs, rises, falls, place);
            }
            Item::Code => return self.has_code = true,
            Item::Mark(_) | Item::Depth(_) => return,
        };
        self.push(entry, place);
    }

    fn add_position(&mut self, pegs: Vec<Peg>, rises: bool, falls: bool, place: Place) {
        let shown = &mut self.shown;
        let before = if shown.count == 0 { self.puzzle.start().placements() } else { &shown.last };
        let mut moved = (1..).zip(before.iter().zip(&pegs)).filter(|(_, (from, to))| from != to);
        let (first, second) = (moved.next(), moved.next());
        let claim =
            first.map(|(disk, (&from, &to))| Claim { disk: Some(disk), from: Some(from), to });
        let (beside_move, is_jump) = (self.last_saying_line == place.line, second.is_some());
        let is_echo = claim.is_none() && beside_move && shown.beside_move;
        *shown = Shown {
            count: shown.count + 1,
            last: pegs,
            beside_move,
            rises: shown.rises || rises,
            falls: shown.falls || falls,
        };
        let is_jumbled = shown.rises && shown.falls;
        if is_echo {
            // The doubt goes before the move that it is about.
            let later = self.waiting.partition_point(|(_, earlier)| earlier.line < place.line);
            self.waiting.insert(later, (Entry::Echo, place));
        } else if claim.is_some() {
            self.push(Entry::Change(claim.filter(|_| !is_jump)), place);
        }
        if is_jumbled {
            self.push(Entry::Change(None), place);
        }
    }

    fn push(&mut self, entry: Entry, place: Place) {
        self.waiting.push((entry, place));
        if self.waiting.len() >= SAMPLE || !matches!(self.source, Source::Undecided) {
            self.settle();
        }
    }

    /// Decides the style if it can, and reads the entries that were waiting for that.
    fn settle(&mut self) {
        if matches!(self.source, Source::Undecided) {
            self.drop_plan();
            self.source = self.choose_source();
        }
        let mut waiting = std::mem::take(&mut self.waiting);
        for (entry, place) in waiting.drain(..) {
            self.read(&entry, place);
        }
        self.waiting = waiting;
    }

    /// "Move the smaller disks aside, move disk 4 across, move them back" is a plan, not a start.
    fn drop_plan(&mut self) {
        let first = self.waiting.iter().position(
            |(entry, _)| matches!(entry, Entry::Move(saying) if saying.tone != Tone::Mentioned),
        );
        if let Some(first @ 1..) = first
            && let Some(
                [(Entry::Outline { .. }, _), (Entry::Move(saying), _), (Entry::Outline { .. }, _)],
            ) = self.waiting.get(first - 1..first + 2)
            && saying.disk.is_some_and(|disk| disk > 1)
        {
            self.waiting[first].0 = Entry::Outline { heading: true };
        }
    }

    fn choose_source(&self) -> Source {
        let sayings = self.waiting.iter().filter_map(|(entry, _)| {
            if let Entry::Move(saying) = entry { Some(saying) } else { None }
        });
        // In a program, "source" and "target" are variables.
        let sayings = sayings.filter(|saying| {
            !(self.has_code && matches!(saying.to, Symbol::Role(_) | Symbol::Strange(_)))
        });
        let changes = self
            .waiting
            .iter()
            .filter(|(entry, _)| matches!(entry, Entry::Change(Some(_))))
            .count();
        match Style::learn(self.puzzle, sayings) {
            Some(style) if 2 * style.moves >= changes => Source::Sayings(style),
            _ if changes > 0 && self.shown.count > 1 => Source::Positions,
            _ => Source::Undecided,
        }
    }

    fn read(&mut self, entry: &Entry, place: Place) {
        let is_bare = match &self.source {
            Source::Undecided => return,
            Source::Sayings(style) => matches!(style.form, Form::Values(_)),
            Source::Positions => true,
        };
        let ruling = match (entry, &self.source) {
            (Entry::Move(saying), Source::Sayings(style)) => style.rule(saying),
            (Entry::Move(saying), _) if saying.form == Form::Worded && saying.tone == Tone::Plain => Ruling::Doubt,
            (Entry::Change(Some(claim)), Source::Positions) => Ruling::Move(*claim),
            (Entry::Change(None), Source::Positions) => return self.halt(place, "this position is not one move on from the one before", false),
            (Entry::Echo, _) => return self.halt(place, "this line shows a move but the same position again, so it may only repeat the last", false),
            (Entry::Gap, _) if self.moves > 0 => {
                let is_first = self.stop.is_none();
                self.halt(place, "the list breaks off at a gap", true);
                return self.stop.iter_mut().for_each(|stop| stop.leaves_moves &= !is_first);
            }
            (Entry::Flaw(Flaw::Unfinished), _) => return self.break_off(place),
            (Entry::Flaw(Flaw::Unclosed), _) if is_bare => return self.break_off(place),
            (Entry::Flaw(Flaw::Garbled), _) => Ruling::Doubt,
            (Entry::Flaw(Flaw::OddGroup), _) if is_bare && self.last_line == place.line => Ruling::Doubt,
            (Entry::Flaw(Flaw::OddGroup), _) if is_bare => if self.mark == super::lists::IN_BRACKETS { Ruling::Doubt } else { Ruling::Aside },
            (Entry::Flaw(Flaw::Vague) | Entry::Outline { heading: false }, _) => Ruling::Aside,
            (Entry::Outline { .. }, _) if self.moves > 0 => return self.pass_over(place),
            _ => Ruling::Noise,
        };
        self.obey(ruling, place);
    }

    #[inline]
    fn obey(&mut self, ruling: Ruling, place: Place) {
        match ruling {
            Ruling::Move(claim) if self.aside.is_none() && self.stop.is_none() => {
                if self.moves == 0 {
                    self.first_line = place.line;
                }
                (self.moves, self.last_line) = (self.moves + 1, place.line);
                self.follower.follow(claim, place);
            }
            Ruling::Noise => {}
            other => self.obey_exception(&other, place),
        }
    }

    #[cold]
    fn obey_exception(&mut self, ruling: &Ruling, place: Place) {
        match (ruling, &mut self.stop) {
            (Ruling::Move(_), Some(stop)) => {
                // A move after a gap is the list's tail. After a broken line, nothing broke off.
                stop.breaks_off &= stop.reason.ends_with("gap");
                stop.leaves_moves = true;
            }
            (Ruling::Move(_), None) => self.halt(self.aside.unwrap_or(place), UNREADABLE, false),
            (Ruling::Doubt, _) => self.halt(place, UNREADABLE, false),
            _ => {
                self.aside = self.aside.or((self.moves > 0).then_some(place));
                self.pass_over(place);
            }
        }
    }

    fn pass_over(&mut self, place: Place) {
        let (count, first) = self.passed_over;
        self.passed_over = (count + 1, if count == 0 { place.line } else { first });
    }

    fn break_off(&mut self, place: Place) {
        self.halt(place, "this move is not written out in full", self.moves > 0);
    }

    fn halt(&mut self, place: Place, reason: &str, breaks_off: bool) {
        self.stop.get_or_insert_with(|| Stop { breaks_off, ..Stop::refusal(Some(place), reason) });
    }

    /// Whether this is a list of moves at all, readable or not.
    pub fn has_moves(&mut self) -> bool {
        if matches!(self.source, Source::Undecided) {
            self.drop_plan();
            self.source = self.choose_source();
        }
        !matches!(self.source, Source::Undecided)
    }

    /// Whether it holds something that tries to be a move.
    pub fn has_flaws(&self) -> bool {
        self.waiting
            .iter()
            .any(|(entry, _)| matches!(entry, Entry::Flaw(Flaw::Garbled | Flaw::Unfinished)))
    }

    pub fn finish(mut self, strange: &[String]) -> Answer<F> {
        let flaw = self
            .waiting
            .iter()
            .find(|(entry, _)| matches!(entry, Entry::Flaw(Flaw::Garbled | Flaw::Unfinished)))
            .map(|(_, place)| *place);
        self.settle();
        let how = match &self.source {
            Source::Sayings(Style { naming: Some(naming), .. }) => {
                format!("pegs {}", naming.describe(self.puzzle))
            }
            Source::Sayings(style) => {
                let reason = unknown_names(self.puzzle, &style.used, strange);
                self.stop = Some(Stop::refusal(self.stop.and_then(|stop| stop.place), reason));
                "pegs unknown".into()
            }
            Source::Positions => "a list of positions".into(),
            Source::Undecided => {
                let stop = flaw.map(|place| Stop::refusal(Some(place), UNREADABLE));
                return Answer {
                    follower: self.follower,
                    read_as: format!("no moves{}", self.mark),
                    stop,
                };
            }
        };
        let lines = match (self.moves, self.first_line, self.last_line) {
            (0, ..) => "no moves".into(),
            (_, first, last) if first == last => format!("line {first}"),
            (_, first, last) => format!("lines {first} to {last}"),
        };
        let passed_over = match self.passed_over {
            (0, _) => String::new(),
            (count, first) => {
                format!("; {} taken as prose, from line {first}", plural(count, "remark"))
            }
        };
        Answer {
            follower: self.follower,
            read_as: format!("{lines}{}{passed_over}; {how}", self.mark),
            stop: self.stop,
        }
    }
}

const UNREADABLE: &str = "this looks like a move, but it cannot be read as one of this list";

fn unknown_names(puzzle: &Puzzle, used: &[(Symbol, usize)], strange: &[String]) -> String {
    let name = |&(symbol, _): &(Symbol, usize)| match symbol {
        Symbol::Named(peg) => puzzle.pegs().name(Peg(peg)).into(),
        _ => spell(symbol, strange).chars().take(30).collect(),
    };
    let mut names: Vec<String> = used.iter().take(crate::rules::MAX_PEGS).map(name).collect();
    // With an odd number of disks, the first move goes to the last peg.
    if names.len() == 3 && puzzle.disks() % 2 == 1 {
        names.swap(1, 2);
    }
    format!(
        "the moves use the pegs {}, which {}; pass --pegs with the names from left to right, such as --pegs {}",
        names.join(", "),
        if puzzle.pegs().are_named() {
            "are not the puzzle's".into()
        } else {
            format!("follow no known convention for {} pegs", puzzle.pegs().count())
        },
        names.join(","),
    )
}
