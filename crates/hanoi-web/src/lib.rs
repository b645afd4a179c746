//! The core and the drawing layer, for the page.
//!
//! A [`Lab`] holds one puzzle. Each action sets what the board shows, and returns the words to go
//! with it as JSON, in the shapes of `page/src/views.ts`. Steps cross as decimal text, because they
//! outgrow JavaScript's numbers.

mod board;
mod calls;
mod check;
mod learn;
mod play;

use hanoi_draw::svg::Stage;
use hanoi_lab::game::Game;
use hanoi_lab::notation::{parse_disks, parse_step, plural};
use hanoi_lab::rules::quote;
use hanoi_lab::{Disk, Puzzle, Solution};
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use board::Shot;
use check::Review;

/// With more, the disks would be too thin to see.
const MAX_DISKS: Disk = 64;

/// One puzzle, with its solution, its game and the last answer checked.
#[wasm_bindgen]
pub struct Lab {
    puzzle: Puzzle,
    solution: Solution,
    game: Game,
    review: Option<Review>,
    stage: Option<Stage>,
    shot: Shot,
}

#[wasm_bindgen]
impl Lab {
    /// Takes the same arguments as the command. An empty `from` or `to` is the default.
    #[wasm_bindgen(constructor)]
    pub fn new(disks: &str, pegs: &str, from: &str, to: &str) -> Result<Self, JsError> {
        let Some(count) = parse_disks(disks).ok().filter(|&count| count <= MAX_DISKS) else {
            let advice = format!("give a whole number from 0 to {MAX_DISKS}");
            return Err(JsError::new(&format!(
                "the page cannot show {} disks; {advice}",
                quote(disks)
            )));
        };
        let [from, to] = [from, to].map(|text| Some(text).filter(|text| !text.trim().is_empty()));
        let puzzle = Puzzle::parse(count, pegs.parse()?, from, to)?;
        let solution = puzzle.solve_quickly().map_err(|_| {
            JsError::new(
                "this puzzle takes a longer search than the page allows; \
                 use fewer disks, or the hanoi command",
            )
        })?;
        Ok(Self {
            game: Game::with_solution(puzzle.clone(), solution.clone()),
            review: None,
            stage: None,
            shot: Shot::still(puzzle.start().clone()),
            puzzle,
            solution,
        })
    }

    /// What the puzzle is.
    pub fn about(&self) -> String {
        let (puzzle, pegs) = (&self.puzzle, self.puzzle.pegs());
        json!({
            "disks": puzzle.disks(),
            "pegs": pegs.names(),
            "start": puzzle.start().to_string(),
            "goal": puzzle.goal().to_string(),
            "deepest": self.deepest(),
            "task": self.task(),
            "length": self.solution.length().to_string(),
        })
        .to_string()
    }

    /// A random start for the same disks and pegs.
    pub fn shuffled(&self, seed: u32) -> Result<String, JsError> {
        let (disks, pegs) = (self.puzzle.disks(), self.puzzle.pegs().clone());
        Ok(Puzzle::random(disks, pegs, seed.into())?.start().to_string())
    }

    /// `Move 4 disks from A to C`, as far as the start and the goal are whole towers.
    fn task(&self) -> String {
        let (puzzle, disks) = (&self.puzzle, plural(self.puzzle.disks(), "disk"));
        let [from, to] = [puzzle.start(), puzzle.goal()]
            .map(|position| position.tower_peg(puzzle.disks()).map(|peg| puzzle.pegs().name(peg)));
        match (from, to) {
            _ if puzzle.start() == puzzle.goal() => "Nothing has to move".into(),
            (Some(from), Some(to)) => format!("Move {disks} from {from} to {to}"),
            (None, Some(to)) => format!("Gather {disks} on {to}"),
            (_, None) => format!("Arrange {disks} as {}", puzzle.goal()),
        }
    }
}

/// Reads a step as the command does, and returns its digits.
#[wasm_bindgen(js_name = readStep)]
pub fn read_step(text: &str) -> Result<String, JsError> {
    Ok(parse_step(text)?.to_string())
}
