//! Verdicts, one at a time or on every core.

use std::sync::Mutex;

use hanoi_lab::MemoryLimit;
use hanoi_lab::check::{Checker, Diagnosis, Verdict};
use hanoi_lab::notation::Format;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use rustc_hash::FxHashMap;

use crate::convert::{self, Object, int, value_error};
use crate::interrupt::Interrupt;
use crate::puzzle::Puzzle;

pub fn one<'py>(
    puzzle: &Puzzle,
    text: &Object<'py>,
    format: Option<&str>,
) -> PyResult<Object<'py>> {
    let (py, text, format) = (text.py(), convert::text(text)?, parse(format)?);
    let verdict = Interrupt::detach(py, |interrupt| {
        checker(puzzle, format, interrupt, &Mutex::new(())).map(|checker| checker.check(text))
    })??;
    record(py, &verdict)
}

/// Judges each (puzzle, text) on all cores, and returns the verdicts in order.
#[pyfunction]
#[pyo3(signature = (pairs, *, format = None))]
pub fn check_many<'py>(pairs: &Object<'py>, format: Option<&str>) -> PyResult<Vec<Object<'py>>> {
    let list = pairs.try_iter()?.map(|pair| pair?.extract()).collect::<PyResult<Vec<_>>>()?;
    many(pairs.py(), &list, format)
}

pub fn many<'py>(
    py: Python<'py>,
    pairs: &[(Bound<'py, Puzzle>, Object<'py>)],
    format: Option<&str>,
) -> PyResult<Vec<Object<'py>>> {
    let jobs = pairs.iter().map(|(puzzle, text)| Ok((puzzle.get(), convert::text(text)?)));
    let (jobs, format) = (jobs.collect::<PyResult<Vec<_>>>()?, parse(format)?);
    let verdicts = Interrupt::detach(py, |interrupt| {
        // Equal puzzles share a checker, and so a search.
        let (searching, mut checkers) = (Mutex::new(()), FxHashMap::default());
        for &(puzzle, _) in &jobs {
            if !checkers.contains_key(puzzle) {
                checkers.insert(puzzle, checker(puzzle, format.clone(), interrupt, &searching)?);
            }
        }
        PyResult::Ok(interrupt.map(&jobs, |(puzzle, text)| checkers[puzzle].check(text)))
    })??;
    verdicts.iter().map(|verdict| record(py, verdict)).collect()
}

fn parse(format: Option<&str>) -> PyResult<Option<Format>> {
    format.map(str::parse).transpose().map_err(value_error)
}

/// Long searches take turns by `searching`, so that many cores need no more memory than one.
fn checker<'a>(
    puzzle: &'a Puzzle,
    format: Option<Format>,
    interrupt: &'a Interrupt,
    searching: &'a Mutex<()>,
) -> PyResult<Checker<'a>> {
    let checker = Checker::new(&puzzle.core).searching_with(|_| {
        let _turn = searching.lock();
        puzzle.solution(MemoryLimit::DEFAULT, interrupt).ok().cloned()
    });
    match format {
        Some(format) => checker.strict(format).map_err(value_error),
        None => Ok(checker),
    }
}

fn record<'py>(py: Python<'py>, verdict: &Verdict) -> PyResult<Object<'py>> {
    static VERDICT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static DIAGNOSIS: PyOnceLock<Py<PyType>> = PyOnceLock::new();

    let count = |count: &Option<_>| count.as_ref().map(|count| int(py, count)).transpose();
    let diagnosis = verdict.diagnosis.as_ref().map(|Diagnosis { kind, message }| {
        DIAGNOSIS.import(py, "hanoi_lab", "Diagnosis")?.call1((kind.name(), message))
    });
    VERDICT.import(py, "hanoi_lab", "Verdict")?.call1((
        verdict.verdict.name(),
        verdict.moves,
        count(&verdict.shortest)?,
        verdict.proved,
        verdict.first_illegal,
        verdict.first_detour,
        count(&verdict.remaining)?,
        verdict.line,
        &verdict.reason,
        &verdict.read_as,
        diagnosis.transpose()?,
        verdict.summary(),
    ))
}
