//! Where the animation is in a solution, and how it goes on from there.

use hanoi_draw::text::Flight;
use hanoi_lab::recursion::{Interlude, Span};
use hanoi_lab::solve::Frame;
use hanoi_lab::{BigUint, Pegs, Position, Solution, SolveError, Transfer};

const SPEEDS: [f64; 9] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];
const USUAL_SPEED: usize = 2;
const FLIGHT_SECONDS: f64 = 0.9;
/// A key's move is quick, so that the next key need not wait.
const KEYED_FLIGHT_SECONDS: f64 = 0.35;
const BEAT_SECONDS: f64 = 0.7;
/// However many calls begin between two moves, they take no longer than this.
const INTERLUDE_SECONDS: f64 = 4.0;

/// Disks on their way to the place that the player is already at.
struct Arrival {
    from: Position,
    flight: Flight,
}

pub struct Player {
    solution: Solution,
    /// How many moves have been made.
    done: BigUint,
    position: Position,
    /// The calls and returns between the last move and the next, and how many have happened.
    interlude: Interlude,
    beat: usize,
    /// The call that was just stepped over, and whether forwards.
    skipped: Option<(Span, bool)>,
    arrival: Option<Arrival>,
    playing: bool,
    speed: usize,
    /// Time spent on this beat.
    waited: f64,
}

impl Player {
    pub fn new(solution: Solution) -> Self {
        Self {
            position: solution.position(&BigUint::ZERO).expect("every solution has a start"),
            interlude: solution.interlude(&BigUint::ZERO),
            solution,
            done: BigUint::ZERO,
            beat: 0,
            skipped: None,
            arrival: None,
            playing: false,
            speed: USUAL_SPEED,
            waited: 0.0,
        }
    }

    pub fn done(&self) -> &BigUint {
        &self.done
    }

    pub fn length(&self) -> &BigUint {
        self.solution.length()
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn is_moving(&self) -> bool {
        self.playing || self.arrival.is_some()
    }

    /// Whether the last move is made and every call has returned.
    pub fn is_over(&self) -> bool {
        self.done == *self.length() && self.beat == self.interlude.last_beat()
    }

    pub fn towers(&self) -> (&Position, Option<Flight>) {
        self.arrival.as_ref().map_or((&self.position, None), |it| (&it.from, Some(it.flight)))
    }

    pub fn stack(&self) -> &[Frame] {
        self.interlude.stack(self.beat)
    }

    pub fn skipped(&self) -> Option<&(Span, bool)> {
        self.skipped.as_ref()
    }

    /// The call or return that has just happened, if it was not a move.
    pub fn event(&self, pegs: &Pegs) -> Option<String> {
        self.interlude.describe(self.beat, pegs)
    }

    /// Plays or pauses. At the end, it plays again from the start.
    pub fn toggle(&mut self) {
        if self.is_over() {
            self.go_to(BigUint::ZERO);
        }
        self.playing = !self.playing && !self.is_over();
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn jump(&mut self, done: BigUint) -> Result<(), SolveError> {
        self.solution.check_step(&done)?;
        self.go_to(done);
        Ok(())
    }

    pub fn next_move(&mut self) {
        match self.solution.get(&self.done) {
            Some(step) => self.fly(step.into(), &self.done + 1_u8),
            None => self.beat = self.interlude.last_beat(),
        }
    }

    pub fn previous_move(&mut self) {
        if self.done == BigUint::ZERO {
            return self.go_to(BigUint::ZERO);
        }
        let done = &self.done - 1_u8;
        let step = self.solution.get(&done).expect("this move has been made");
        self.fly(step.reversed().into(), done);
    }

    /// The next call, return or move.
    pub fn next_beat(&mut self) {
        if self.beat < self.interlude.last_beat() {
            (self.beat, self.skipped, self.waited) = (self.beat + 1, None, 0.0);
        } else {
            self.next_move();
        }
    }

    pub fn previous_beat(&mut self) {
        if self.beat > 0 {
            (self.beat, self.skipped) = (self.beat - 1, None);
        } else if self.done > BigUint::ZERO {
            self.previous_move();
            self.beat = self.interlude.last_beat();
        }
    }

    /// Runs the whole of the largest call that begins here, or takes back the one that ends here.
    pub fn step_over(&mut self, forwards: bool) {
        let find = if forwards { Solution::call_after } else { Solution::call_before };
        let Some(span) = find(&self.solution, &self.done) else { return };
        if forwards {
            self.fly(span.call, span.last.clone());
        } else {
            self.fly(span.call.reversed(), span.before());
        }
        if span.call.disks() > 1 {
            self.beat = self.interlude.beat_outside(span.call).unwrap_or(0);
            self.skipped = Some((span, forwards));
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let mut left = seconds * if self.playing { self.speed() } else { 1.0 };
        while left > 0.0 && self.is_moving() {
            left = self.spend(left);
            self.playing &= !self.is_over();
        }
    }

    /// Spends time on the flight or the beat under way, and returns what is left once it ends.
    fn spend(&mut self, seconds: f64) -> f64 {
        let left;
        if let Some(Arrival { flight, .. }) = &mut self.arrival {
            let whole = if self.playing { FLIGHT_SECONDS } else { KEYED_FLIGHT_SECONDS };
            flight.progress += seconds / whole;
            left = (flight.progress - 1.0) * whole;
            self.arrival.take_if(|_| left >= 0.0);
        } else {
            self.waited += seconds;
            left = self.waited
                - BEAT_SECONDS.min(INTERLUDE_SECONDS / self.interlude.last_beat() as f64);
            if left >= 0.0 {
                self.next_beat();
            }
        }
        left
    }

    fn fly(&mut self, disks: Transfer, done: BigUint) {
        let from = self.position.clone();
        self.go_to(done);
        self.arrival = Some(Arrival { from, flight: Flight { disks, progress: 0.0 } });
    }

    fn go_to(&mut self, done: BigUint) {
        self.position = self.solution.position(&done).expect("the player stays in the solution");
        self.interlude = self.solution.interlude(&done);
        (self.done, self.beat, self.waited) = (done, 0, 0.0);
        (self.arrival, self.skipped) = (None, None);
    }
}
