//! The game.

use hanoi_draw::{Scene, capitalised};
use hanoi_lab::game::Touch;
use hanoi_lab::{Move, Peg, Position};
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Lab, Shot};

/// How far along its way a disk in the hand is.
const LIFTED: f64 = Scene::KEYFRAMES[1];

#[wasm_bindgen]
impl Lab {
    /// The game as it stands, with nothing in the hand.
    pub fn rest(&mut self) -> String {
        self.game.put_back();
        self.shot = Shot::still(self.game.position().clone());
        self.game_view(&self.task(), false)
    }

    /// Picks up a disk or puts it down. A dragged disk is at its peg already, so it only drops.
    pub fn touch(&mut self, peg: u8, dragged: bool) -> String {
        let (peg, before) = (Peg(peg), self.game.position().clone());
        let touched = self.game.touch(peg);
        self.shot = Shot::still(self.game.position().clone());
        let headline = match touched {
            Ok(Touch::Lifted(disk)) => {
                self.fly(before, Move { disk, from: peg, to: peg }, [0.0, LIFTED]);
                format!("Where does disk {disk} go?")
            }
            Ok(Touch::PutBack(disk)) => {
                format!("Disk {disk} stays on {}", self.puzzle.pegs().name(peg))
            }
            Ok(Touch::Moved(step)) => {
                self.fly(before, step, [if dragged { 1.0 } else { LIFTED }, 1.0]);
                self.puzzle.describe(step)
            }
            Err(illegal) => capitalised(&illegal.explain(self.puzzle.pegs())),
        };
        self.game_view(&headline, touched.is_err())
    }

    /// Takes back a move.
    pub fn undo(&mut self) -> String {
        let Some(step) = self.game.undo() else { return self.rest() };
        self.shot = Shot::flying(self.game.position().clone(), step.into(), false);
        self.game_view(&format!("Undone: {}", self.puzzle.describe(step)), false)
    }

    /// Makes the next undone move, or the next one that [`finish`](Self::finish) lined up.
    pub fn redo(&mut self) -> String {
        let before = self.game.position().clone();
        let Some(step) = self.game.redo() else { return self.rest() };
        self.shot = Shot::flying(before, step.into(), true);
        self.game_view(&self.puzzle.describe(step), false)
    }

    /// Goes back to the start.
    pub fn restart(&mut self) -> String {
        self.game.restart();
        self.rest()
    }

    /// Points at the best move, and returns it with its reason.
    pub fn hint(&mut self) -> Option<String> {
        let hint = self.game.hint()?;
        self.shot.moved = Some(hint.step.into());
        Some(format!("{}. {}.", self.puzzle.describe(hint.step), capitalised(&hint.reason)))
    }

    /// Lines up the rest of the game.
    pub fn finish(&mut self) -> Result<usize, JsError> {
        Ok(self.game.queue_finish()?)
    }

    /// The moves so far, as a plain list.
    pub fn save(&self) -> String {
        self.game.save()
    }

    /// Plays a saved list from the start.
    pub fn resume(&mut self, saved: &str) -> Result<(), JsError> {
        Ok(self.game.resume(saved)?)
    }

    fn fly(&mut self, before: Position, step: Move, stretch: [f64; 2]) {
        self.shot = Shot { flight: Some((step.into(), stretch)), ..Shot::still(before) };
    }

    fn game_view(&self, headline: &str, refused: bool) -> String {
        let game = &self.game;
        let won = game.is_solved() && game.held().is_none() && !game.moves().is_empty() && !refused;
        json!({
            "headline": if won { "Solved!" } else { headline },
            "detail": capitalised(&game.score()),
            "refused": refused,
            "solved": game.is_solved(),
            "held": game.held().map(|(disk, peg)| json!({"disk": disk, "peg": peg.0})),
            "stacks": game.position().stacks(),
            "made": game.moves().len(),
            "canRedo": game.can_redo(),
        })
        .to_string()
    }
}
