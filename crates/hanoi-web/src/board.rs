//! What the board shows, in pixels.

use hanoi_draw::Scene;
use hanoi_draw::svg::{self, Room, Stage};
use hanoi_lab::{Position, Transfer};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Lab;

/// The board after one action, and the motion that leads there.
pub(crate) struct Shot {
    /// The position, or with a flight, the one that the flight starts from.
    pub position: Position,
    /// The disks in flight, and the stretch of their way that they cover, from 0 to 1 or back.
    pub flight: Option<(Transfer, [f64; 2])>,
    /// The grey arrows.
    pub calls: Vec<Transfer>,
    /// The strong arrow.
    pub moved: Option<Transfer>,
    /// The call whose roles the pegs show.
    pub roles: Option<Transfer>,
}

impl Shot {
    pub fn still(position: Position) -> Self {
        Self { position, flight: None, calls: Vec::new(), moved: None, roles: None }
    }

    /// Disks that go all the way from `before`, or all the way back to it.
    pub fn flying(before: Position, disks: Transfer, forwards: bool) -> Self {
        let stretch = if forwards { [0.0, 1.0] } else { [1.0, 0.0] };
        Self { flight: Some((disks, stretch)), ..Self::still(before) }
    }
}

#[wasm_bindgen]
impl Lab {
    /// Lays the board out, with or without room for the calls, and returns it as SVG.
    pub fn stage(&mut self, width: f64, height: f64, calls: bool) -> Result<String, JsError> {
        let arrows = if calls { self.deepest() + 1 } else { 1 };
        // Too many arrows for labels leave more of the height to the disks.
        let share = if arrows > 12 { 0.3 } else { 0.45 };
        let arrows_height = (22.0 * (arrows + 1) as f64).min(height * share);
        let room =
            Room { width, towers: height - arrows_height, arrows, arrows_height, roles: calls };
        let stage = self.stage.insert(Stage::new(self.puzzle.pegs(), self.puzzle.disks(), room)?);
        Ok(stage.puppets(&Scene::still(self.puzzle.start())).to_string())
    }

    /// The centre of each disk, smallest first, as x and y in turn, when `time` runs from 0 to 1.
    pub fn places(&self, time: f64) -> Vec<f64> {
        let Shot { position, flight, .. } = &self.shot;
        let scene = match *flight {
            Some((disks, [start, end])) => {
                Scene::moving(position, disks, start + (end - start) * time)
            }
            None => Scene::still(position),
        };
        scene
            .disks
            .iter()
            .flat_map(|shape| <[f64; 2]>::from(self.laid_out().place(shape)))
            .collect()
    }

    /// The same for the labels "origin", "spare" and "goal", with NaN for one that does not show.
    pub fn roles(&self) -> Vec<f64> {
        let places = self.shot.roles.map_or([None; 3], |call| self.laid_out().role_places(call));
        places.into_iter().flat_map(|place| place.map_or([f64::NAN; 2], Into::into)).collect()
    }

    /// The arrows, as SVG.
    pub fn arrows(&self) -> String {
        self.laid_out().arrows(&self.shot.calls, self.shot.moved).to_string()
    }

    /// The peg under a point of the board.
    #[wasm_bindgen(js_name = pegAt)]
    pub fn peg_at(&self, x: f64) -> u8 {
        self.laid_out().peg_at(x).0
    }

    /// The goal, as SVG.
    #[wasm_bindgen(js_name = goalPicture)]
    pub fn goal_picture(&self) -> Result<String, JsError> {
        Ok(svg::thumbnail(self.puzzle.goal(), self.puzzle.pegs())?.to_string())
    }

    pub(crate) fn deepest(&self) -> usize {
        self.solution.plan().iter().copied().map(depth).max().unwrap_or(0)
    }

    fn laid_out(&self) -> &Stage {
        self.stage.as_ref().expect("the page lays out the board before it draws")
    }
}

/// The most calls that are in progress at once during this one.
fn depth(call: Transfer) -> usize {
    let [aside, across, _] = call.split();
    if call.disks() > 1 { 1 + depth(aside).max(depth(across)) } else { 1 }
}
