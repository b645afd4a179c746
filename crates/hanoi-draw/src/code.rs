//! The recursion as code to show beside the towers. The programs are those of `examples/`.

use hanoi_lab::solve::Phase;

const PSEUDOCODE: &str = "\
hanoi(disks, source, goal, spare):
  if disks = 0: return
  hanoi(disks - 1, source, spare, goal)
  move one disk from source to goal
  hanoi(disks - 1, spare, goal, source)";

const FRAME_STEWART: &str = "\
hanoi(disks, source, goal):
  if one disk: move it and return
  hanoi(disks - k, source, spare)
  hanoi(the k largest, source, goal)
  hanoi(disks - k, spare, goal)";

/// Only the recursive calls hold this, and the move lies between them.
const RECURSIVE_CALL: &str = "hanoi(disks - ";

/// The recursion in one language.
///
/// ```
/// use hanoi_draw::code::Listing;
/// use hanoi_lab::solve::Phase;
///
/// let python = Listing::find("python").unwrap();
/// let lit = python.lines()[python.line_of(Phase::Back)];
/// assert_eq!(lit, "    hanoi(disks - 1, spare, goal, source)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The language, as a reader would name it: `C++`.
    pub name: &'static str,
    /// The language, as one would type it: `cpp`.
    pub id: &'static str,
    /// The whole program.
    pub source: &'static str,
}

macro_rules! example {
    ($name:literal, $id:literal, $file:literal) => {
        Listing { name: $name, id: $id, source: include_str!(concat!("../../../examples/", $file)) }
    };
}

impl Listing {
    /// The recursion on four or more pegs, where `k` is chosen to make the fewest moves.
    pub const MANY_PEGS: Self =
        Self { name: "Frame-Stewart", id: "frame-stewart", source: FRAME_STEWART };

    /// Every listing for three pegs, pseudocode first.
    pub const ALL: [Self; 7] = [
        Self { name: "Pseudocode", id: "pseudocode", source: PSEUDOCODE },
        example!("Python", "python", "hanoi.py"),
        example!("JavaScript", "javascript", "hanoi.js"),
        example!("C", "c", "hanoi.c"),
        example!("C++", "cpp", "hanoi.cpp"),
        example!("Java", "java", "Hanoi.java"),
        example!("Rust", "rust", "hanoi.rs"),
    ];

    /// The listing with this id.
    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|listing| listing.id == id)
    }

    /// The recursive function alone, without its indent.
    pub fn lines(self) -> Vec<&'static str> {
        let lines: Vec<_> = self.source.lines().collect();
        let mut paragraphs = lines.split(|line| line.is_empty());
        let function = paragraphs
            .find(|paragraph| paragraph.iter().any(|line| line.contains(RECURSIVE_CALL)))
            .expect("every example recurses");
        let indent = function[0].len() - function[0].trim_start().len();
        function.iter().map(|line| &line[indent..]).collect()
    }

    /// The index, in [`lines`](Self::lines), of the line that a call in this phase is running.
    pub fn line_of(self, phase: Phase) -> usize {
        let aside = self.lines().iter().position(|line| line.contains(RECURSIVE_CALL));
        aside.expect("every example recurses") + phase as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listing_lights_the_line_of_each_phase() {
        for listing in Listing::ALL {
            let lit = |phase| listing.lines()[listing.line_of(phase)];
            assert!(listing.lines()[0].contains("hanoi("), "{}", listing.name);
            assert!(lit(Phase::Aside).contains("source, spare, goal"), "{}", listing.name);
            assert!(lit(Phase::Across).contains("disk "), "{}", listing.name);
            assert!(lit(Phase::Back).contains("spare, goal, source"), "{}", listing.name);
        }
    }
}
