//! One file for each command.

mod completions;
mod count;
mod draw;
mod random;
mod show;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    BadInput = 2,
}

/// Solve, show, check and play the Tower of Hanoi
#[derive(Parser)]
#[command(name = "hanoi", bin_name = "hanoi", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Show(show::Show),
    Draw(draw::Draw),
    Random(random::Random),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Random(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
