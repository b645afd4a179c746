//! A solution as a sequence. Python's own `range` does the indexing and slicing, at any size.

use hanoi_lab::BigUint;
use hanoi_lab::notation::{abridge, plural};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::{PyRange, PySlice, PyTuple};

use crate::convert::{Object, named_move, type_error};
use crate::puzzle::Puzzle;
use crate::runs::Runs;

/// Some of a solution's moves, each worked out when it is asked for. Like a range, it can be
/// indexed, sliced and iterated at any size.
#[pyclass(frozen, subclass, sequence, module = "hanoi_lab")]
pub struct Moves {
    /// A puzzle that has been solved.
    pub puzzle: Py<Puzzle>,
    /// The range of indices in its solution.
    pub indices: Py<PyAny>,
}

#[pymethods]
impl Moves {
    /// The number of moves. Unlike len(), it has no upper limit.
    #[getter]
    fn length(&self, py: Python) -> PyResult<BigUint> {
        let indices = self.indices.bind(py);
        if !indices.is_truthy()? {
            return Ok(BigUint::ZERO);
        }
        indices.call_method1("index", (indices.get_item(-1)?,))?.add(1)?.extract()
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        let too_long = |_| PyOverflowError::new_err("too many moves for len(); use .length");
        self.indices.bind(py).len().map_err(too_long)
    }

    fn __bool__(&self, py: Python) -> PyResult<bool> {
        self.indices.is_truthy(py)
    }

    fn __getitem__<'py>(&self, index: &Object<'py>) -> PyResult<Object<'py>> {
        let py = index.py();
        match self.indices.bind(py).get_item(index) {
            Ok(indices) if index.is_instance_of::<PySlice>() => {
                Self { puzzle: self.puzzle.clone_ref(py), indices: indices.unbind() }
                    .into_bound_py_any(py)
            }
            Ok(index) => {
                let step = self.solution().get(&index.extract()?).expect("the range is in bounds");
                named_move(py, step, self.puzzle.get().core.pegs())
            }
            Err(error) if error.is_instance_of::<PyIndexError>(py) => Err(PyIndexError::new_err(
                format!("no move has that index, among {}", self.count(py)?),
            )),
            Err(error) if index.is_instance_of::<PySlice>() => Err(error),
            Err(_) => Err(type_error("an integer or a slice", index)),
        }
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let (py, moves) = (this.py(), this.get());
        let indices = moves.indices.bind(py);
        if !indices.getattr("step")?.eq(1)? {
            let whole = Self::all(moves.puzzle.bind(py))?.into_bound_py_any(py)?;
            let map = py.import("builtins")?.getattr("map")?;
            return map.call1((whole.getattr("__getitem__")?, indices));
        }
        let from_start = moves.solution().moves_from(&indices.getattr("start")?.extract()?);
        let count = moves.length(py)?.try_into().unwrap_or(u64::MAX);
        let runs = Runs::new(from_start, count, moves.puzzle.get().core.pegs().clone());
        py.import("itertools")?.getattr("chain")?.call_method1("from_iterable", (runs,))
    }

    fn __reversed__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let backwards = this.py().get_type::<PySlice>().call1((None::<u8>, None::<u8>, -1))?;
        Ok(this.get_item(backwards)?.try_iter()?.into_any())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let solution = self.puzzle.bind(py).call_method0("solve")?;
        let indices = self.indices.bind(py);
        let (start, stop) = (indices.getattr("start")?, indices.getattr("stop")?);
        // A range that runs down past 0 has negative ends, which a slice would count backwards.
        let stop = if start.lt(0)? { Some(start.clone()) } else { stop.ge(0)?.then_some(stop) };
        let slice = py.get_type::<PySlice>().call1((start, stop, indices.getattr("step")?))?;
        (py.import("operator")?.getattr("getitem")?, (solution, slice)).into_pyobject(py)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        const SHOWN: usize = 5;
        let shown = this.try_iter()?.take(SHOWN + 1).enumerate().map(|(place, step)| {
            Ok(if place < SHOWN { step?.repr()?.to_string() } else { "...".into() })
        });
        let shown = shown.collect::<PyResult<Vec<String>>>()?.join(", ");
        Ok(format!("<{}: [{shown}]>", this.get().count(this.py())?))
    }
}

impl Moves {
    /// Every move of a puzzle that has been solved.
    pub fn all(puzzle: &Bound<Puzzle>) -> PyResult<Self> {
        let length = puzzle.get().solved.get().expect("the puzzle is solved").length();
        let indices = puzzle.py().get_type::<PyRange>().call1((length,))?;
        Ok(Self { puzzle: puzzle.clone().unbind(), indices: indices.unbind() })
    }

    pub fn solution(&self) -> &hanoi_lab::Solution {
        self.puzzle.get().solved.get().expect("the puzzle is solved")
    }

    /// The length in words.
    pub fn count(&self, py: Python) -> PyResult<String> {
        Ok(plural(abridge(&self.length(py)?), "move"))
    }
}
