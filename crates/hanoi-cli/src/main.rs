//! The `hanoi` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    hanoi_cli::run(std::env::args_os()).into()
}
