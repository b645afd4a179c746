//! The moves of a list on their way to its follower, until something stops them.

use super::{Claim, Follower, Place, Run, Stop, StopKind};
use crate::notation::plural;

pub const UNREADABLE: &str = "this looks like a move, but it cannot be read as one of this list";

/// What a list makes of something in it.
pub enum Ruling {
    Move(Claim),
    /// A move behind a caption. That may be a prompt, but only before the first move.
    Opening(Claim),
    /// It may be a move, and cannot be read as one.
    Doubt,
    /// It is prose around the list, but a doubt between two of its moves.
    Aside,
    /// It speaks of moves, and is not one.
    Remark,
    /// It is the start of a move. If nothing follows, the text was cut off.
    CutOff,
    /// A gap that `omits_moves` leaves the list unfinished, wherever it has got to.
    Gap {
        omits_moves: bool,
    },
    Noise,
}

impl Ruling {
    #[inline]
    pub fn claim(self) -> Option<Claim> {
        if let Self::Move(claim) = self { Some(claim) } else { None }
    }
}

pub struct Flow<F> {
    pub follower: F,
    pub moves: u64,
    pub stop: Option<Stop>,
    first_line: u64,
    pub last_line: u64,
    /// The first aside since the last move.
    aside: Option<Place>,
    /// How many remarks have come in a row, and after how many moves.
    trailing: (u64, u64),
    /// The line of the first remark, and how many there are.
    remarks: Option<(u64, u64)>,
}

impl<F: Follower> Flow<F> {
    pub fn new(follower: F) -> Self {
        Self {
            follower,
            moves: 0,
            stop: None,
            first_line: 0,
            last_line: 0,
            aside: None,
            trailing: (0, 0),
            remarks: None,
        }
    }

    #[inline]
    pub fn has_aside(&self) -> bool {
        self.aside.is_some()
    }

    /// Numbering that goes on unbroken shows that the asides before it were no moves.
    pub fn forgive_asides(&mut self) {
        self.aside = None;
    }

    #[inline]
    pub fn play(&mut self, run: Run) {
        if self.aside.is_some() || self.stop.is_some() {
            return self.meet_move_after_doubt();
        }
        if self.moves == 0 {
            self.first_line = run.place(0).line;
        }
        (self.moves, self.last_line) = (self.moves + run.moves.len() as u64, run.last_place().line);
        self.follower.follow(run);
    }

    #[cold]
    fn meet_move_after_doubt(&mut self) {
        if let Some(aside) = self.aside.take() {
            self.halt(aside, UNREADABLE, StopKind::Doubt);
        }
        if let Some(stop) = &mut self.stop {
            stop.kind = match stop.kind {
                StopKind::Gap => StopKind::GapWithTail,
                StopKind::CutOff => StopKind::Doubt,
                kind => kind,
            };
        }
    }

    pub fn obey(&mut self, ruling: &Ruling, place: Place) {
        let has_begun = self.moves > 0;
        match *ruling {
            Ruling::Opening(_) if has_begun => self.halt(place, UNREADABLE, StopKind::Doubt),
            Ruling::Move(claim) | Ruling::Opening(claim) => {
                Run::of_one(claim, place, |run| self.play(run));
            }
            Ruling::Doubt => self.halt(place, UNREADABLE, StopKind::Doubt),
            Ruling::CutOff => self.halt(
                place,
                UNFINISHED,
                if has_begun { StopKind::CutOff } else { StopKind::Doubt },
            ),
            Ruling::Gap { omits_moves } if has_begun => {
                self.halt(
                    place,
                    GAP,
                    if omits_moves { StopKind::GapWithTail } else { StopKind::Gap },
                );
            }
            Ruling::Aside | Ruling::Remark => {
                self.remarks.get_or_insert((place.line, 0)).1 += 1;
                if has_begun && matches!(ruling, Ruling::Aside) {
                    self.aside.get_or_insert(place);
                }
                let (count, after) = self.trailing;
                self.trailing = (if after == self.moves { count + 1 } else { 1 }, self.moves);
            }
            Ruling::Gap { .. } | Ruling::Noise => {}
        }
    }

    pub fn halt(&mut self, place: Place, reason: &str, kind: StopKind) {
        self.stop.get_or_insert_with(|| Stop { place: Some(place), reason: reason.into(), kind });
    }

    /// A short list followed by as much that looks like moves may be only a part of the answer.
    pub fn doubt_if_outnumbered(&mut self) {
        let (count, after) = self.trailing;
        let is_gap = self
            .stop
            .as_ref()
            .is_some_and(|stop| matches!(stop.kind, StopKind::Gap | StopKind::GapWithTail));
        if !is_gap && after == self.moves && after > 0 && count >= after.max(3) {
            let reason =
                format!("after this list, {count} more lines speak of moves in other words");
            self.stop = Some(Stop::refusal(self.aside, reason));
        }
    }

    /// Which lines were read. `mark` says how the text sets them apart.
    pub fn describe(&self, mark: &str) -> String {
        let lines = match (self.moves, self.first_line, self.last_line) {
            (0, ..) => format!("no moves{mark}"),
            (_, first, last) if first == last => format!("line {first}{mark}"),
            (_, first, last) => format!("lines {first} to {last}{mark}"),
        };
        match self.remarks {
            Some((first, count)) => {
                format!("{lines}, without {} from line {first} on", plural(count, "remark"))
            }
            None => lines,
        }
    }
}

const GAP: &str = "the list breaks off at a gap";
const UNFINISHED: &str = "this move is not written out in full";
