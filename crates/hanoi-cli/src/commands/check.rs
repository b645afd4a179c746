use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use hanoi_lab::check::{Checker, Outcome, Place, Verdict};

use super::Status;
use crate::puzzle_args::PuzzleArgs;
use crate::report::{self, Excerpt};
use crate::{input, output};

/// A pipe cannot be read twice, so this much of it is kept for the report to quote from.
const KEPT_BYTES: usize = 4 << 20;

/// Check a list of moves, in any wording, and say what went wrong
#[derive(Args)]
#[command(after_help = "Examples:
  python3 my_hanoi.py | hanoi check 3
  hanoi check 8 answer.txt --pegs 4 --json
  hanoi check 3 moves.txt --pegs 1,2,3 --format '{from} {to}' --shortest")]
pub struct Check {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The text to check [default: standard input]
    file: Option<PathBuf>,
    /// Infer nothing: every line must be json, csv, or this template
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    format: Option<String>,
    /// Pass only a shortest solution
    #[arg(long)]
    shortest: bool,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let puzzle = self.puzzle.puzzle()?;
        let mut checker =
            Checker::new(&puzzle).searching_with(|puzzle| self.puzzle.search(puzzle).ok());
        if let Some(format) = &self.format {
            checker = checker.strict(format.parse()?)?;
        }
        let path = self.file.as_deref();
        if path.is_none() && io::stdin().is_terminal() {
            output::note("type or paste the moves, then press Ctrl-D");
        }
        let mut source = Keeping { source: input::open(path)?, kept: Vec::new() };
        let verdict = checker
            .check_reader(&mut source)
            .with_context(|| format!("cannot read {}", input::name(path)))?;
        let printed = if self.json {
            output::print_json(&verdict)
        } else {
            let place = verdict.fault.as_ref().and_then(|fault| fault.place);
            let excerpt = place.and_then(|place| self.excerpt(&source.kept, place));
            output::print(report::render(&puzzle, &verdict, excerpt.as_ref()))
        };
        let status = Status::judged(passes(&verdict, self.shortest), printed)?;
        Ok(if verdict.verdict == Outcome::Unreadable { Status::BadInput } else { status })
    }

    fn excerpt(&self, kept: &[u8], place: Place) -> Option<Excerpt> {
        let name = input::name(self.file.as_deref());
        if place.end <= kept.len() as u64 {
            return Excerpt::find(name, kept, place);
        }
        let file = self.file.as_deref().filter(|file| file.is_file())?;
        Excerpt::find(name, input::open(Some(file)).ok()?, place)
    }
}

pub fn passes(verdict: &Verdict, shortest: bool) -> bool {
    if shortest { verdict.verdict == Outcome::Optimal } else { verdict.verdict.is_solved() }
}

struct Keeping<R> {
    source: R,
    kept: Vec<u8>,
}

impl<R: Read> Read for Keeping<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.kept.extend(&buffer[..count.min(KEPT_BYTES - self.kept.len())]);
        Ok(count)
    }
}
