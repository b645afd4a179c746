use hanoi_draw::svg;
use hanoi_lab::notation::parse_step;
use hanoi_lab::{Disk, Move, Peg};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{self, Object, value_error};
use crate::moves::Moves;
use crate::position::Position;
use crate::puzzle::Puzzle;

/// The moves that solve a puzzle. It holds a short plan, never a list, so its size is no matter.
#[pyclass(frozen, extends = Moves, module = "hanoi_lab")]
pub struct Solution;

type PlainMove = (Disk, u8, u8);

#[pymethods]
impl Solution {
    /// The puzzle that this solves.
    #[getter]
    fn puzzle(this: &Bound<Self>) -> Py<Puzzle> {
        this.as_super().get().puzzle.clone_ref(this.py())
    }

    /// False where the length is only Frame-Stewart's count, for a tower on five or more pegs.
    #[getter]
    fn proved(this: &Bound<Self>) -> bool {
        this.as_super().get().solution().is_proved()
    }

    /// The position after step moves, from 0 to length.
    fn position(this: &Bound<Self>, step: &Object) -> PyResult<Position> {
        let moves = this.as_super().get();
        let step =
            step.extract().or_else(|_| parse_step(&convert::word(step)?).map_err(value_error))?;
        Ok(moves.puzzle.get().position(moves.solution().position(&step).map_err(value_error)?))
    }

    fn __eq__(this: &Bound<Self>, other: &Bound<Self>) -> bool {
        Self::puzzle(this).get() == Self::puzzle(other).get()
    }

    fn __hash__(this: &Bound<Self>) -> PyResult<isize> {
        Self::puzzle(this).bind(this.py()).hash()
    }

    /// What a search found is pickled, to spare the reader the search. Plans are made again.
    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (moves, puzzle) = (this.as_super().get(), Self::puzzle(this));
        let searched = puzzle.get().core.pegs().count() > 3 && moves.solution().plan().len() > 1;
        let plain = |step: Move| (step.disk, step.from.0, step.to.0);
        let found: Option<Vec<PlainMove>> =
            searched.then(|| moves.solution().moves().map(plain).collect());
        (this.get_type().getattr("_unpickle")?, (puzzle, found)).into_pyobject(this.py())
    }

    #[staticmethod]
    #[pyo3(name = "_unpickle")]
    fn unpickle<'py>(
        puzzle: &Bound<'py, Puzzle>,
        found: Option<Vec<PlainMove>>,
    ) -> PyResult<Object<'py>> {
        if let Some(found) = found {
            let moves = found.into_iter().map(|(disk, from, to)| Move {
                disk,
                from: Peg(from),
                to: Peg(to),
            });
            let solution = puzzle.get().core.recall_solution(moves.collect());
            let solution =
                solution.ok_or_else(|| value_error("the moves do not solve the puzzle"))?;
            puzzle.get().solved.get_or_init(|| solution);
        }
        puzzle.call_method0("solve")
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let (py, moves) = (this.py(), this.as_super().get());
        Ok(format!("<Solution in {} of {}>", moves.count(py)?, moves.puzzle.bind(py).repr()?))
    }

    /// The storyboard for a notebook, or None if there are too many disks.
    fn _repr_svg_(this: &Bound<Self>) -> Option<String> {
        let moves = this.as_super().get();
        svg::steps(&moves.puzzle.get().core, moves.solution())
            .ok()
            .map(|picture| picture.to_string())
    }
}

impl Solution {
    /// The solution of a puzzle that has been solved.
    pub fn of<'py>(puzzle: &Bound<'py, Puzzle>) -> PyResult<Bound<'py, Self>> {
        Bound::new(puzzle.py(), PyClassInitializer::from(Moves::all(puzzle)?).add_subclass(Self))
    }
}
