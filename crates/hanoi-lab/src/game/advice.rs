//! Hints, and finishing the game. Neither makes a long search.

use std::iter;

use num_bigint::BigUint;
use thiserror::Error;

use super::{Game, reason};
use crate::solve::Distances;
use crate::{Move, Solution};

/// The most moves that the game makes for the player: enough for 16 disks.
pub const MAX_FINISH_MOVES: usize = 100_000;

/// A goal that is too far away to play out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the goal is more than {MAX_FINISH_MOVES} moves away, too far to finish for you")]
pub struct TooFarToFinish;

/// The move to make next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The move.
    pub step: Move,
    /// Why: `disk 4 must reach C, so disks 1-3 must first go to B`.
    pub reason: String,
}

/// How the game knows the way from here to the goal.
enum Route {
    /// On three pegs, any position solves at once.
    Fresh(Solution),
    /// The player has followed the game's own solution for this many moves.
    OnCourse(BigUint),
    /// Every position nearby has a known distance.
    Downhill,
    /// These moves lead back to the game's own solution, at this index.
    Retrace(Vec<Move>, BigUint),
}

impl Game {
    /// The next move and its reason, or `None` at the goal. Following hints always ends there.
    pub fn hint(&self) -> Option<Hint> {
        let route = self.route();
        let step = self.moves_along(&route).next()?;
        let pegs = self.puzzle.pegs();
        let reason = match &route {
            Route::Fresh(rest) => reason::on_three_pegs(&self.position, &self.puzzle, rest),
            Route::OnCourse(index) => reason::from_calls(&self.solution.stack(index), pegs),
            Route::Downhill => None,
            Route::Retrace(..) => Some(reason::RETRACE.into()),
        };
        let reason = reason.unwrap_or_else(|| reason::nearer(self.remaining_along(&route)));
        Some(Hint { step, reason })
    }

    /// The fewest moves from here to the goal, or `None` if that would take a long search.
    pub fn remaining(&self) -> Option<BigUint> {
        self.remaining_along(&self.route())
    }

    /// Lines up the rest of the game for [`redo`](Self::redo) to play, one move at a time, and
    /// says how many moves that is.
    pub fn queue_finish(&mut self) -> Result<usize, TooFarToFinish> {
        let route = self.route();
        let mut position = self.position.clone();
        // Retracing passes the goal if the player did.
        let until_goal = self.moves_along(&route).take_while(|step| {
            let unsolved = position != *self.puzzle.goal();
            position.place(step.disk, step.to);
            unsolved
        });
        let mut rest: Vec<_> = until_goal.take(MAX_FINISH_MOVES + 1).collect();
        if rest.len() > MAX_FINISH_MOVES {
            return Err(TooFarToFinish);
        }
        rest.reverse();
        (self.undone, self.held) = (rest, None);
        Ok(self.undone.len())
    }

    fn route(&self) -> Route {
        if self.position.peg_count() == 3 || self.is_solved() {
            let rest = self.puzzle.starting_at(self.position.clone()).expect("the same puzzle");
            return Route::Fresh(rest.solve().expect("this needs no search"));
        }
        let trail = self.trail();
        let shared = iter::zip(&trail, self.solution.moves()).take_while(|(a, b)| *a == b).count();
        if shared == trail.len() {
            Route::OnCourse(shared.into())
        } else if self.distances().best_move(&self.position).is_some() {
            Route::Downhill
        } else {
            let back = trail[shared..].iter().rev().map(|step| step.reversed());
            Route::Retrace(back.collect(), shared.into())
        }
    }

    fn moves_along<'a>(&'a self, route: &'a Route) -> Box<dyn Iterator<Item = Move> + 'a> {
        match route {
            Route::Fresh(rest) => Box::new(rest.moves()),
            Route::OnCourse(index) => Box::new(self.solution.moves_from(index)),
            Route::Retrace(back, index) => {
                Box::new(back.iter().copied().chain(self.solution.moves_from(index)))
            }
            Route::Downhill => {
                let mut position = self.position.clone();
                Box::new(iter::from_fn(move || {
                    let step = self.distances().best_move(&position)?;
                    position.place(step.disk, step.to);
                    Some(step)
                }))
            }
        }
    }

    fn remaining_along(&self, route: &Route) -> Option<BigUint> {
        match route {
            Route::Fresh(rest) => Some(rest.length().clone()),
            Route::OnCourse(index) => Some(self.solution.length() - index),
            Route::Downhill => self.distances().from(&self.position),
            Route::Retrace(..) => None,
        }
    }

    /// The moves so far, less each one that was simply played backwards again.
    fn trail(&self) -> Vec<Move> {
        let mut trail = Vec::new();
        for &step in &self.played {
            if trail.pop_if(|last: &mut Move| last.reversed() == step).is_none() {
                trail.push(step);
            }
        }
        trail
    }

    fn distances(&self) -> &Distances {
        self.distances.get_or_init(|| Distances::to(self.puzzle.goal()))
    }
}
