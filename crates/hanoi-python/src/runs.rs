use hanoi_lab::solve::Moves;
use hanoi_lab::{Disk, Pegs, Transfer};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rustc_hash::FxHashMap;

use crate::convert::named_move;

const MOST_RUN_DISKS: Disk = 8;
const MOST_KNOWN_RUNS: usize = 10_000;

/// The moves as tuples, one for each small transfer. The same few transfers come again and again,
/// so most tuples are reused, and Python steps through them without calling back.
#[pyclass]
pub struct Runs {
    pegs: Pegs,
    moves: Moves,
    left: u64,
    known: FxHashMap<Transfer, Py<PyTuple>>,
}

#[pymethods]
impl Runs {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        py.check_signals()?;
        let fits = |run: Transfer| {
            run.disks() <= MOST_RUN_DISKS
                && run.short_length().is_some_and(|moves| moves <= self.left)
        };
        let Some(run) = self.moves.next_transfer(fits).filter(|_| self.left > 0) else {
            return Ok(None);
        };
        if self.known.len() > MOST_KNOWN_RUNS {
            self.known.clear();
        }
        let moves = self.tuple(py, run)?;
        self.left -= moves.len() as u64;
        Ok(Some(moves))
    }
}

impl Runs {
    /// The first `count` of `moves`.
    pub fn new(moves: Moves, count: u64, pegs: Pegs) -> Self {
        Self { pegs, moves, left: count, known: FxHashMap::default() }
    }

    fn tuple<'py>(&mut self, py: Python<'py>, run: Transfer) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(known) = self.known.get(&run) {
            return Ok(known.bind(py).clone());
        }
        let mut moves = Vec::new();
        if run.disks() == 1 {
            moves.push(named_move(py, run.largest_move(), &self.pegs)?);
        } else {
            for part in run.split().into_iter().filter(|part| part.disks() > 0) {
                moves.extend(self.tuple(py, part)?);
            }
        }
        let moves = PyTuple::new(py, moves)?;
        self.known.insert(run, moves.clone().unbind());
        Ok(moves)
    }
}
