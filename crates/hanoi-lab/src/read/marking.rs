//! The marks that set a list apart, and how strong each is.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marking {
    None,
    AfterThinking,
    /// After an answer that has no moves.
    Withdrawn,
    Renumbered,
    Final,
    Array,
    Fence,
    Brackets,
    Tags,
}

impl Marking {
    pub fn rank(self) -> u8 {
        match self {
            Self::None | Self::AfterThinking | Self::Withdrawn => 1,
            Self::Renumbered | Self::Final | Self::Array | Self::Fence => 2,
            Self::Brackets => 3,
            Self::Tags => 4,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::None => "",
            Self::AfterThinking => " after `</think>`",
            Self::Withdrawn => " in or after the last marked answer",
            Self::Renumbered => ", where the numbering starts again",
            Self::Final => " after \"final answer\"",
            Self::Array => ", as an array",
            Self::Fence => " in a fenced block",
            Self::Brackets => " in `moves = [`",
            Self::Tags => " in answer tags",
        }
    }
}
