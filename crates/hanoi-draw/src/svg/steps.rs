//! A storyboard: one small stage for each step.

use hanoi_lab::notation::{abridge, plural};
use hanoi_lab::{BigUint, Puzzle, Solution, Transfer};

use super::canvas::{Canvas, Picture, Tone};
use super::{DrawError, Moment, Part, Room, Stage};
use crate::Scene;

/// A longer solution is told in big steps.
const EVERY_MOVE_UP_TO: u8 = 15;
const MAX_MOVES: usize = 63;
const GAP: f64 = 16.0;
const CAPTION: f64 = 58.0;

struct Panel {
    scene: Scene,
    headline: String,
    detail: String,
    /// The disks that have just moved, if they went as one.
    moved: Option<Transfer>,
}

/// The solution from the start to the goal: every move if it is short, or else the big steps.
pub fn steps(puzzle: &Puzzle, solution: &Solution) -> Result<Picture, DrawError> {
    if *solution.length() <= EVERY_MOVE_UP_TO.into() {
        return steps_of(puzzle, solution, &Part::default());
    }
    Stage::check(puzzle.disks())?;
    storyboard(puzzle, &big_steps(puzzle, solution)?)
}

/// Every move of a part of the solution.
pub fn steps_of(puzzle: &Puzzle, solution: &Solution, part: &Part) -> Result<Picture, DrawError> {
    Stage::check(puzzle.disks())?;
    let panel = |moment| panel(puzzle, solution, moment);
    storyboard(puzzle, &part.moments(solution, MAX_MOVES)?.iter().map(panel).collect::<Vec<_>>())
}

fn panel(puzzle: &Puzzle, solution: &Solution, moment: &Moment) -> Panel {
    Panel {
        scene: Scene::still(&moment.position),
        headline: moment.headline(puzzle),
        detail: moment.progress(solution),
        moved: moment.last_move().map(Transfer::from),
    }
}

/// Cuts the solution wherever the largest disk that moves does so.
fn big_steps(puzzle: &Puzzle, solution: &Solution) -> Result<Vec<Panel>, DrawError> {
    let parts = match solution.plan() {
        [whole] => whole.split().to_vec(),
        plan => plan.to_vec(),
    };
    let largest = parts.iter().map(|part| part.largest()).max().unwrap_or(0);
    let mut step = BigUint::ZERO;
    let mut panels = vec![panel(puzzle, solution, &Moment::at(solution, &step)?)];
    for run in parts.chunk_by(|one, next| one.largest().max(next.largest()) < largest) {
        let first = &step + 1_u8;
        step += run.iter().map(|part| part.length()).sum::<BigUint>();
        let moved = (run.len() == 1).then(|| run[0]);
        panels.push(Panel {
            scene: Scene::still(&solution.position(&step)?),
            headline: moved.map_or("Rearrange the smaller disks".into(), |all| words(puzzle, all)),
            detail: if first == step {
                format!("Move {}", abridge(&step))
            } else {
                format!("Moves {} to {}", abridge(&first), abridge(&step))
            },
            moved,
        });
    }
    Ok(panels)
}

fn words(puzzle: &Puzzle, transfer: Transfer) -> String {
    if transfer.disks() == 1 {
        return puzzle.describe(transfer.largest_move());
    }
    let [from, to] = [transfer.origin(), transfer.goal()].map(|peg| puzzle.pegs().name(peg));
    format!("Move disks {}–{} from {from} to {to}", transfer.range().start(), transfer.largest())
}

fn storyboard(puzzle: &Puzzle, panels: &[Panel]) -> Result<Picture, DrawError> {
    let (few, pegs) = (panels.len() <= 6, puzzle.pegs().count());
    let width = if few { 450.0_f64 } else { 288.0 }.max(72.0 * pegs as f64);
    let columns = ((1200.0 / width) as usize).clamp(1, panels.len());
    let towers = (11.0 * f64::from(puzzle.disks() + 2)).clamp(160.0, 400.0);
    let room = Room { width, towers, arrows: 0, arrows_height: 0.0, roles: false };
    let stage = Stage::new(puzzle.pegs(), puzzle.disks(), room)?;
    let card = (width + GAP, CAPTION + stage.height() + GAP / 2.0);
    let corner = |column: usize, row: usize| {
        (GAP + column as f64 * (card.0 + GAP), GAP + row as f64 * (card.1 + GAP))
    };
    let size = corner(columns, panels.len().div_ceil(columns));
    let title = format!("Moving {}, step by step", plural(puzzle.disks(), "disk"));
    Ok(Picture::new(size, &title, |canvas| {
        for (place, panel) in panels.iter().enumerate() {
            canvas.at(corner(place % columns, place / columns), |canvas| {
                let border =
                    format!(r#"fill="none" stroke-width="1.5" {}"#, Tone::Faint.paint("stroke"));
                canvas.pill((card.0 / 2.0, card.1 / 2.0), card, 12.0, &border);
                canvas.at((GAP / 2.0, CAPTION), |canvas| panel.draw(canvas, &stage));
            });
        }
    }))
}

impl Panel {
    fn draw(&self, canvas: &mut Canvas, stage: &Stage) {
        let width = stage.room.width;
        canvas.label((width / 2.0, -36.0), 17.0, width, Tone::Ink, &self.headline);
        canvas.label((width / 2.0, -15.0), 13.0, width, Tone::Quiet, &self.detail);
        stage.draw(canvas, &self.scene);
        if let Some(moved) = self.moved {
            stage.draw_bare_arrow(canvas, moved);
        }
    }
}
