use thiserror::Error;

use super::{Disk, MAX_DISKS, MAX_PEGS, MIN_PEGS, Peg, Pegs};

/// Why a puzzle cannot be set up. Text fields hold the input, already quoted.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error("{0} is not a number of disks; give a whole number from 0 to {MAX_DISKS}")]
    DiskCount(String),
    #[error(
        "a puzzle has {MIN_PEGS} to {MAX_PEGS} pegs, not {0}; \
         give a count such as 4, or names such as left,mid,right"
    )]
    PegCount(String),
    #[error("{0} cannot name a peg; use 1 to 100 visible characters")]
    PegName(String),
    #[error("two pegs are called {0}; give each peg its own name")]
    RepeatedPeg(String),
    #[error("there is no peg {name}; use one of {known}, or a position such as 3,2/1/")]
    UnknownPeg { name: String, known: String },
    #[error(
        "{0} is not a position; list each peg from bottom to top, as in 3,2/1/ or [[3,2],[1],[]]"
    )]
    PositionSyntax(String),
    #[error(
        "it lists {found} pegs, but the puzzle has {expected}; \
         list every peg, empty ones too, or set the number with --pegs"
    )]
    PositionPegs { found: usize, expected: usize },
    #[error("disk {disk} is missing; place each of the disks 1 to {disks}")]
    MissingDisk { disk: Disk, disks: Disk },
    #[error("disk {0} appears twice; place each disk once")]
    RepeatedDisk(Disk),
    #[error("there is no disk {disk}; a puzzle of {disks} disks numbers them from 1 to {disks}")]
    UnknownDisk { disk: Disk, disks: Disk },
    #[error("disk {upper} lies on the smaller disk {lower}; list each peg from bottom to top")]
    MisplacedDisk { upper: Disk, lower: Disk },
    #[error("in the position {text}, {cause}")]
    InPosition { text: String, cause: Box<Self> },
    #[error("the start and the goal must have the same disks and the same pegs")]
    Mismatch,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.explain(&Pegs::lettered(MAX_PEGS).unwrap_or_default()))]
#[allow(missing_docs, reason = "`explain` documents each variant")]
pub enum IllegalMove {
    NoSuchPeg,
    NoSuchDisk { disk: Disk },
    SamePeg { peg: Peg },
    EmptyPeg { peg: Peg },
    Elsewhere { disk: Disk, said: Peg, actual: Peg },
    Covered { disk: Disk, top: Disk },
    OntoSmaller { disk: Disk, smaller: Disk, peg: Peg },
}

impl IllegalMove {
    /// The broken rule in a sentence, with the puzzle's own peg names.
    pub fn explain(&self, pegs: &Pegs) -> String {
        match *self {
            Self::NoSuchPeg => "the puzzle has no such peg".into(),
            Self::NoSuchDisk { disk } => format!("the puzzle has no disk {disk}"),
            Self::SamePeg { peg } => {
                format!("a disk must go to another peg, not from {0} to {0}", pegs.name(peg))
            }
            Self::EmptyPeg { peg } => format!("peg {} has no disk to move", pegs.name(peg)),
            Self::Elsewhere { disk, said, actual } => {
                format!("disk {disk} is on peg {}, not on {}", pegs.name(actual), pegs.name(said))
            }
            Self::Covered { disk, top } => {
                format!("disk {disk} is under disk {top}, and only the top disk can move")
            }
            Self::OntoSmaller { disk, smaller, peg } => format!(
                "disk {disk} cannot go on the smaller disk {smaller} on peg {}",
                pegs.name(peg)
            ),
        }
    }
}

/// Characters that would steer a terminal or reorder the text around them.
pub(super) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A user's text with nothing in it that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(is_invisible, "\u{fffd}")
}

/// A user's text for a message: printable, short and in quotes.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("'{}…'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}
