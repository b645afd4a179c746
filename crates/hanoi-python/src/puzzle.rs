use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::OnceLock;

use hanoi_lab::{Disk, MemoryLimit, SolveError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};

use crate::check;
use crate::convert::{self, Object, pegs_argument, position_text, type_error, value_error};
use crate::interrupt::Interrupt;
use crate::position::Position;
use crate::solution::Solution;

/// A number of disks, some pegs, a start and a goal.
///
/// pegs is a count (3 by default) or a list of names. start and goal are each a peg, for a whole
/// tower, or a position such as [[3, 2], [1], []]. By default a tower goes from the first peg to
/// the last.
#[pyclass(frozen, eq, hash, module = "hanoi_lab")]
pub struct Puzzle {
    pub core: hanoi_lab::Puzzle,
    /// A search can take seconds, so its result is kept.
    pub solved: OnceLock<hanoi_lab::Solution>,
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (disks, pegs = None, start = None, goal = None))]
    fn new(
        disks: &Object,
        pegs: Option<&Object>,
        start: Option<&Object>,
        goal: Option<&Object>,
    ) -> PyResult<Self> {
        let (disks, pegs) = (convert::disks(disks)?, convert::pegs(pegs)?);
        let (start, goal) =
            (start.map(position_text).transpose()?, goal.map(position_text).transpose()?);
        let core = hanoi_lab::Puzzle::parse(disks, pegs, start.as_deref(), goal.as_deref());
        Ok(core.map_err(value_error)?.into())
    }

    /// A puzzle between two random positions. A seed always gives the same puzzle.
    #[staticmethod]
    #[pyo3(signature = (disks, pegs = None, *, seed = None))]
    fn random(disks: &Object, pegs: Option<&Object>, seed: Option<&Object>) -> PyResult<Self> {
        let seed = match seed.map(convert::word).transpose()? {
            Some(seed) => {
                seed.parse().map_err(|_| value_error("give a seed from 0 to 2**64 - 1"))?
            }
            None => RandomState::new().hash_one(std::process::id()),
        };
        let core = hanoi_lab::Puzzle::random(convert::disks(disks)?, convert::pegs(pegs)?, seed);
        Ok(core.map_err(value_error)?.into())
    }

    /// How many disks there are.
    #[getter]
    fn disks(&self) -> Disk {
        self.core.disks()
    }

    /// The names of the pegs, from left to right.
    #[getter]
    fn pegs(&self) -> &[String] {
        self.core.pegs().names()
    }

    /// Where the disks begin.
    #[getter]
    fn start(&self) -> Position {
        self.position(self.core.start().clone())
    }

    /// Where the disks must end.
    #[getter]
    fn goal(&self) -> Position {
        self.position(self.core.goal().clone())
    }

    /// The shortest solution.
    ///
    /// Scattered disks on four or more pegs take a search, which may fill memory: a number of
    /// bytes or a size such as "8GiB", by default 2 GiB. Beyond that it raises ValueError.
    #[pyo3(signature = (*, memory = None))]
    fn solve<'py>(
        this: &Bound<'py, Self>,
        memory: Option<&Object>,
    ) -> PyResult<Bound<'py, Solution>> {
        let limit = memory.map(|size| convert::word(size)?.parse().map_err(value_error));
        let (puzzle, limit) = (this.get(), limit.transpose()?.unwrap_or(MemoryLimit::DEFAULT));
        Interrupt::detach(this.py(), |interrupt| puzzle.solution(limit, interrupt))?.map_err(
            |error| {
                value_error(format!(
                    "{error}; allow more with solve(memory=...), or use fewer disks"
                ))
            },
        )?;
        Solution::of(this)
    }

    /// Judges the moves in a text, in whatever wording.
    ///
    /// With a format ("json", "csv" or a template such as "{from} -> {to}"), every line must match.
    #[pyo3(signature = (text, *, format = None))]
    fn check<'py>(&self, text: &Object<'py>, format: Option<&str>) -> PyResult<Object<'py>> {
        check::one(self, text, format)
    }

    /// Judges many texts on all cores, and returns the verdicts in order.
    #[pyo3(signature = (texts, *, format = None))]
    fn check_many<'py>(
        this: &Bound<'py, Self>,
        texts: &Object<'py>,
        format: Option<&str>,
    ) -> PyResult<Vec<Object<'py>>> {
        if texts.is_instance_of::<PyString>() || texts.is_instance_of::<PyBytes>() {
            return Err(type_error("a list of texts", texts));
        }
        let pairs = texts.try_iter()?.map(|text| Ok((this.clone(), text?)));
        check::many(this.py(), &pairs.collect::<PyResult<Vec<_>>>()?, format)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (start, goal) = (self.describe(self.core.start()), self.describe(self.core.goal()));
        (self.disks(), pegs_argument(py, self.core.pegs())?, start, goal).into_pyobject(py)
    }

    pub fn __repr__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let template = PyString::new(py, "Puzzle({}, pegs={!r}, start={!r}, goal={!r})");
        template.call_method1("format", self.__getnewargs__(py)?)
    }
}

impl Puzzle {
    pub fn solution(
        &self,
        limit: MemoryLimit,
        interrupt: &Interrupt,
    ) -> Result<&hanoi_lab::Solution, SolveError> {
        if let Some(solution) = self.solved.get() {
            return Ok(solution);
        }
        let solution = self.core.solve_within(limit, interrupt.watch())?;
        Ok(self.solved.get_or_init(|| solution))
    }

    pub fn position(&self, core: hanoi_lab::Position) -> Position {
        Position { core, pegs: self.core.pegs().clone() }
    }

    /// A tower by its peg, and any other position in full.
    fn describe(&self, position: &hanoi_lab::Position) -> String {
        match position.tower_peg(position.disks()) {
            Some(peg) => self.core.pegs().name(peg).into(),
            None => position.to_string(),
        }
    }
}

impl From<hanoi_lab::Puzzle> for Puzzle {
    fn from(core: hanoi_lab::Puzzle) -> Self {
        Self { core, solved: OnceLock::new() }
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.core.hash(hasher);
    }
}
