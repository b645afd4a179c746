//! Runs shell lines as a user would, with the built `hanoi` on the path.
#![allow(dead_code, reason = "each test file uses a part")]

use std::path::{Path, PathBuf};
use std::process::Command;

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs a line in a new, empty folder. `$EXAMPLES` is the project's folder of examples.
pub fn sh(line: &str) -> Ran {
    sh_in(tempfile::tempdir().unwrap().path(), line)
}

pub fn sh_in(folder: &Path, line: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(HANOI).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("bash");
    shell.args(["-c", line]).current_dir(folder).env("PATH", path).env("NO_COLOR", "1");
    let output = shell.env("EXAMPLES", root().join("examples")).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Looks in both streams.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in {}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
