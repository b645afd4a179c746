use hanoi_draw::svg;
use hanoi_lab::{Disk, Move, Pegs};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{self, Object, named_move, pegs_argument, position_text, value_error};

/// Where every disk is. It never changes: play returns a new position.
///
/// stacks lists each peg from bottom to top, as in [[3, 2], [1], []]. pegs may name the pegs.
#[pyclass(frozen, eq, hash, module = "hanoi_lab")]
#[derive(PartialEq, Eq, Hash)]
pub struct Position {
    pub core: hanoi_lab::Position,
    pub pegs: Pegs,
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (stacks, pegs = None))]
    fn new(stacks: &Object, pegs: Option<&Object>) -> PyResult<Self> {
        let lists: Vec<Vec<Object>> = stacks.extract()?;
        let pegs = match pegs {
            Some(_) => convert::pegs(pegs)?,
            None => Pegs::lettered(lists.len()).map_err(value_error)?,
        };
        let disks = lists.iter().map(Vec::len).sum::<usize>() as Disk;
        let core = hanoi_lab::Position::parse(&position_text(stacks)?, disks, &pegs);
        Ok(Self { core: core.map_err(value_error)?, pegs })
    }

    /// How many disks there are.
    #[getter]
    fn disks(&self) -> Disk {
        self.core.disks()
    }

    /// The names of the pegs, from left to right.
    #[getter]
    fn pegs(&self) -> &[String] {
        self.pegs.names()
    }

    /// Each peg's disks, from bottom to top.
    #[getter]
    fn stacks(&self) -> Vec<Vec<Disk>> {
        self.core.stacks()
    }

    /// Every move that the rules allow.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.core.legal_moves().into_iter().map(|step| named_move(py, step, &self.pegs)).collect()
    }

    /// The position after a Move or a pair (source, target). An illegal one raises ValueError.
    #[pyo3(signature = (step, /))]
    fn play(&self, step: Vec<Object>) -> PyResult<Self> {
        let peg = |name| self.pegs.find(&convert::word(name)?).map_err(value_error);
        let step = match &step[..] {
            [from, to] => self.core.move_between(peg(from)?, peg(to)?),
            [disk, from, to] => {
                Ok(Move { disk: convert::disks(disk)?, from: peg(from)?, to: peg(to)? })
            }
            _ => {
                return Err(value_error(
                    "give a move as (disk, source, target) or (source, target)",
                ));
            }
        };
        let mut core = self.core.clone();
        step.and_then(|step| core.play(step))
            .map_err(|rule| value_error(rule.explain(&self.pegs)))?;
        Ok(Self { core, pegs: self.pegs.clone() })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.stacks(), pegs_argument(py, &self.pegs)?).into_pyobject(py)
    }

    fn __str__(&self) -> String {
        self.core.to_string()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(if self.pegs.are_named() {
            format!("Position({:?}, pegs={})", self.stacks(), pegs_argument(py, &self.pegs)?)
        } else {
            format!("Position({:?})", self.stacks())
        })
    }

    /// The picture for a notebook, or None if there are too many disks.
    fn _repr_svg_(&self) -> Option<String> {
        svg::thumbnail(&self.core, &self.pegs).ok().map(|picture| picture.to_string())
    }
}
