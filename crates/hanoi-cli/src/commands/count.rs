use anyhow::Result;
use clap::Args;

use super::Status;
use crate::output;
use crate::puzzle_args::PuzzleArgs;

/// Print the number of moves in the shortest solution
#[derive(Args)]
#[command(after_help = "Examples:\n  hanoi count 64\n  hanoi count 15 --pegs 4")]
pub struct Count {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Count {
    pub fn run(self) -> Result<Status> {
        let (_, solution) = self.puzzle.solve()?;
        output::print(format_args!("{}\n", solution.length()))?;
        Ok(Status::Success)
    }
}
