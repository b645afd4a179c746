use std::io::{self, Read};
use std::sync::OnceLock;

use num_bigint::BigUint;
use thiserror::Error;

use super::board::Board;
use super::replay::{Ending, Replay};
use super::{Fault, Outcome, Place, Verdict, diagnosis};
use crate::notation::{Field, Format, Piece};
use crate::read::{Answer, FreeReader, StopKind, StrictReader, read_all, read_stream};
use crate::solve::Distances;
use crate::{Move, Position, Puzzle, Solution};

/// A longer list is judged like any other, but not diagnosed.
const MAX_DIAGNOSED_MOVES: usize = 1 << 19;

/// A template that does not say enough to replay a move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("to check moves, the format needs {{to}}, and {{from}} or {{disk}}")]
pub struct UncheckableFormat;

type Search<'a> = Box<dyn Fn(&Puzzle) -> Option<Solution> + Send + Sync + 'a>;

/// Judges texts against one puzzle, which it solves at most once.
pub struct Checker<'a> {
    puzzle: &'a Puzzle,
    format: Option<Format>,
    search: Search<'a>,
    distances: Distances,
    quick_solution: OnceLock<Option<Solution>>,
    full_solution: OnceLock<Option<Solution>>,
}

impl<'a> Checker<'a> {
    /// A checker that works out each text's wording.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let distances = Distances::to(puzzle.goal());
        Self {
            puzzle,
            format: None,
            search: Box::new(|puzzle| puzzle.solve().ok()),
            distances,
            quick_solution: OnceLock::new(),
            full_solution: OnceLock::new(),
        }
    }

    /// Replaces [`Puzzle::solve`] as the long search. That runs only to tell whether a list which
    /// reaches the goal is shortest, and only where [`Puzzle::solve_quickly`] gives up.
    pub fn searching_with(
        self,
        search: impl Fn(&Puzzle) -> Option<Solution> + Send + Sync + 'a,
    ) -> Self {
        Self { search: Box::new(search), ..self }
    }

    /// Infers nothing, and takes any line that is not in this format as an error.
    pub fn strict(self, format: Format) -> Result<Self, UncheckableFormat> {
        if let Format::Template(pieces) = &format {
            let has = |field| pieces.contains(&Piece::Field(field));
            if !has(Field::To) || !has(Field::From) && !has(Field::Disk) {
                return Err(UncheckableFormat);
            }
        }
        Ok(Self { format: Some(format), ..self })
    }

    /// Judges a text.
    pub fn check(&self, text: impl AsRef<[u8]>) -> Verdict {
        self.judge(&mut self.read(text.as_ref(), self.kept_moves()))
    }

    /// Judges a stream of UTF-8, of any length, in constant memory.
    pub fn check_reader(&self, source: impl Read) -> io::Result<Verdict> {
        let replay = Replay::new(self.puzzle, &self.distances, self.kept_moves());
        let mut answer = match &self.format {
            Some(format) => read_stream(StrictReader::new(self.puzzle, format, replay), source)?,
            None => read_stream(FreeReader::new(self.puzzle, replay), source)?,
        };
        Ok(self.judge(&mut answer))
    }

    /// Judges a text, and gives its moves up to the first that is illegal or cannot be read.
    pub fn replay(&self, text: impl AsRef<[u8]>) -> (Verdict, Vec<Move>) {
        let mut answer = self.read(text.as_ref(), usize::MAX);
        let verdict = self.judge(&mut answer);
        let legal = verdict.first_illegal.map_or(usize::MAX, |step| step as usize - 1);
        let mut board = Board::new(self.puzzle.start());
        let play = |&claim| {
            board.interpret(claim, answer.follower.shift).inspect(|&step| board.play(step))
        };
        let moves = answer.follower.claims.iter().take(legal).map_while(play).collect();
        (verdict, moves)
    }

    /// With many disks, the puzzle itself needs the memory, and no whole recursion would fit.
    fn kept_moves(&self) -> usize {
        if self.puzzle.disks() <= diagnosis::MAX_DISKS { MAX_DIAGNOSED_MOVES } else { 1 << 12 }
    }

    fn read(&self, text: &[u8], max_claims: usize) -> Answer<Replay<'_>> {
        let replay = Replay::new(self.puzzle, &self.distances, max_claims);
        match &self.format {
            Some(format) => read_all(StrictReader::new(self.puzzle, format, replay), text),
            None => read_all(FreeReader::new(self.puzzle, replay), text),
        }
    }

    /// Only a list that reaches the goal is worth a long search, to tell optimal from solved.
    fn solution(&self, reached: bool) -> Option<&Solution> {
        let quick = self.quick_solution.get_or_init(|| self.puzzle.solve_quickly().ok()).as_ref();
        quick.or_else(|| {
            reached
                .then(|| self.full_solution.get_or_init(|| (self.search)(self.puzzle)).as_ref())?
        })
    }

    fn judge<'r>(&'r self, answer: &mut Answer<Replay<'r>>) -> Verdict {
        if answer.stop.as_ref().is_some_and(|stop| stop.kind == StopKind::Refusal) {
            answer.follower = Replay::new(self.puzzle, &self.distances, 0);
        }
        let ending = answer.follower.ending();
        let at_goal = ending.position == *self.puzzle.goal();
        let outcome = outcome(answer, &ending, at_goal);
        let solution = self.solution(outcome == Outcome::Solved);
        let moves = answer.follower.moves;
        let is_shortest =
            solution.is_some_and(|solution| BigUint::from(moves) <= *solution.length());
        let numbering = if answer.follower.has_disks {
            ending.numbering.describe()
        } else {
            "disks not numbered"
        };
        let mut verdict = Verdict {
            verdict: if outcome == Outcome::Solved && is_shortest {
                Outcome::Optimal
            } else {
                outcome
            },
            moves,
            shortest: solution.map(|solution| solution.length().clone()),
            proved: solution.is_some_and(Solution::is_proved),
            first_illegal: ending.illegal.as_ref().map(|(misstep, _)| misstep.step),
            first_detour: None,
            remaining: if at_goal {
                Some(BigUint::ZERO)
            } else {
                self.distances.from(&ending.position)
            },
            line: None,
            reason: None,
            read_as: if moves == 0 {
                answer.read_as.clone()
            } else {
                format!("{}; {numbering}", answer.read_as)
            },
            diagnosis: None,
            fault: None,
        };
        if verdict.verdict != Outcome::Optimal {
            self.explain(&mut verdict, answer, ending);
        }
        verdict
    }

    /// Fills in where and why the list went wrong.
    fn explain(&self, verdict: &mut Verdict, answer: &mut Answer<Replay<'_>>, ending: Ending) {
        let detour = answer.follower.detour_before(verdict.first_illegal.unwrap_or(u64::MAX));
        verdict.first_detour = detour.as_ref().map(|detour| detour.step);
        if answer.stop.is_none() && answer.follower.claims.len() as u64 == verdict.moves {
            verdict.diagnosis =
                diagnosis::diagnose(self.puzzle, &answer.follower.claims, &answer.peg_names);
        }
        let (place, position, reason) = match (ending.illegal, &answer.stop, detour) {
            (Some((misstep, rule)), ..) => {
                (Some(misstep.place), misstep.before, rule.explain(self.puzzle.pegs()))
            }
            (_, Some(stop), _) if !verdict.verdict.is_solved() => {
                (stop.place, ending.position, stop.reason.clone())
            }
            _ if verdict.verdict == Outcome::Unreadable => (
                None,
                ending.position,
                "no moves were found; write one like 'Move disk 1 from A to C' or 'A -> C'".into(),
            ),
            (.., Some(detour)) if verdict.verdict.is_solved() => (
                Some(detour.place),
                detour.before,
                format!("move {} is the first that does not bring the goal nearer", detour.step),
            ),
            _ if verdict.verdict.is_solved() => return verdict.reason = Some(verdict.summary()),
            _ => (
                Some(answer.follower.last_place),
                ending.position.clone(),
                self.unfinished(&ending.position),
            ),
        };
        verdict.line = place.map(|place: Place| place.line);
        verdict.reason = Some(reason);
        let best_move = (verdict.verdict != Outcome::Unreadable)
            .then(|| self.distances.best_move(&position))
            .flatten();
        verdict.fault = Some(Fault { place, position, best_move });
    }

    fn unfinished(&self, position: &Position) -> String {
        let (pegs, disks) = (self.puzzle.pegs(), position.disks());
        match (position.tower_peg(disks), self.puzzle.goal().tower_peg(disks)) {
            (Some(peg), Some(goal)) => format!(
                "the tower ends on peg {}, but the goal is peg {}",
                pegs.name(peg),
                pegs.name(goal)
            ),
            _ => "the moves are legal, but they end before the goal".into(),
        }
    }
}

/// The verdict, short of telling optimal from solved.
fn outcome(answer: &Answer<Replay<'_>>, ending: &Ending, at_goal: bool) -> Outcome {
    match answer.stop.as_ref().map(|stop| stop.kind) {
        _ if ending.illegal.is_some() => Outcome::Illegal,
        Some(StopKind::Doubt | StopKind::Refusal) => Outcome::Unreadable,
        // Whatever was left unread could undo a solution.
        Some(StopKind::CutOff | StopKind::GapWithTail) if at_goal => Outcome::Unreadable,
        _ if at_goal => Outcome::Solved,
        _ if answer.follower.moves == 0 => Outcome::Unreadable,
        _ => Outcome::Incomplete,
    }
}
