//! Ctrl-C during work that has let go of the interpreter.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use hanoi_lab::solve::SearchProgress;
use pyo3::prelude::*;

/// Asking more often would slow the work when other Python threads are busy.
const PATIENCE: Duration = Duration::from_millis(50);

/// Holds what a signal handler raised. Only Python's main thread runs the handlers.
#[derive(Default)]
pub struct Interrupt(OnceLock<PyErr>);

impl Interrupt {
    /// Does `work` while other Python threads run.
    pub fn detach<T: Send>(py: Python, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        let interrupt = Self::default();
        let result = py.detach(|| work(&interrupt));
        interrupt.0.into_inner().map_or(Ok(result), Err)
    }

    /// A watcher for a search.
    pub fn watch(&self) -> impl FnMut(SearchProgress) -> ControlFlow<()> {
        let mut asked = Instant::now();
        move |_| {
            if asked.elapsed() > PATIENCE {
                self.ask();
                asked = Instant::now();
            }
            if self.has_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    /// Maps `jobs` on every core, while this thread listens for signals. After a signal the result
    /// is incomplete.
    ///
    /// The threads last only for the call: a lasting pool would hang in a forked process.
    pub fn map<J: Sync, T: Send + Sync>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> T + Sync,
    ) -> Vec<T> {
        let results: Vec<OnceLock<T>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let take_job = || {
            let place = next.fetch_add(1, Ordering::Relaxed);
            jobs.get(place).zip(results.get(place)).filter(|_| !self.has_come())
        };
        let (working, idle) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            for working in std::iter::repeat_n(working, cores.min(jobs.len())) {
                scope.spawn(|| {
                    while let Some((job, result)) = take_job() {
                        result.get_or_init(|| work(job));
                    }
                    drop(working);
                });
            }
            while idle.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                self.ask();
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    #[allow(
        clippy::redundant_closure_for_method_calls,
        reason = "the method is not general enough"
    )]
    fn ask(&self) {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            self.0.get_or_init(|| error);
        }
    }

    fn has_come(&self) -> bool {
        self.0.get().is_some()
    }
}
