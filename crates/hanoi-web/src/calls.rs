//! The calls beside the towers: as a stack, as code and as a tree.

use hanoi_draw::capitalised;
use hanoi_draw::code::Listing;
use hanoi_lab::notation::parse_step;
use hanoi_lab::recursion::{RowKind, name_disks};
use hanoi_lab::solve::{Frame, Phase};
use hanoi_lab::{Pegs, Transfer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Lab;

/// Enough for the whole tree of four disks.
const TREE_ROWS: usize = 22;

/// Each call with its three parts. A call with no frame has not begun.
pub(crate) fn stack(calls: &[Transfer], frames: &[Frame], pegs: &Pegs) -> Vec<Value> {
    let describe = |(depth, call): (usize, &Transfer)| {
        let parts = call.split().into_iter().zip(["aside to", "across to", "on top, on"]);
        let parts = parts.map(|(part, way)| {
            let goal = pegs.name(part.goal());
            (part.disks() > 0).then(|| [name_disks(part.range()), format!("{way} {goal}")])
        });
        json!({
            "call": capitalised(&call.describe(pegs)),
            "parts": parts.collect::<Vec<_>>(),
            "phase": frames.get(depth).map(|frame| frame.phase as u8),
        })
    };
    calls.iter().enumerate().map(describe).collect()
}

/// A call's arguments, by the names that the listings use.
pub(crate) fn variables(call: Transfer, pegs: &Pegs) -> Value {
    let (source, goal) = (call.origin(), call.goal());
    let spare = (pegs.count() == 3).then(|| pegs.name(source.third(goal)));
    json!({"disks": call.disks(), "source": pegs.name(source), "goal": pegs.name(goal), "spare": spare})
}

/// The recursion in each language, and for more pegs, with the line of each phase.
#[wasm_bindgen]
pub fn listings() -> String {
    let describe = |listing: Listing| {
        let phases = [Phase::Aside, Phase::Across, Phase::Back].map(|phase| listing.line_of(phase));
        json!({"id": listing.id, "name": listing.name, "lines": listing.lines(), "phases": phases})
    };
    json!({"threePegs": Listing::ALL.map(describe), "manyPegs": describe(Listing::MANY_PEGS)})
        .to_string()
}

#[wasm_bindgen]
impl Lab {
    /// The rows of the call tree, open on the way to `step`.
    pub fn tree(&self, step: &str) -> Result<String, JsError> {
        let rows = self.solution.tree(Some(&parse_step(step)?), TREE_ROWS)?;
        let rows = rows.iter().map(|row| {
            json!({
                "call": capitalised(&row.span.call.describe(self.puzzle.pegs())),
                "steps": row.span.steps(),
                "first": row.span.first.to_string(),
                "depth": row.depth,
                "kind": match row.kind {
                    RowKind::Open => "open",
                    RowKind::Folded => "folded",
                    RowKind::Move => "move",
                },
                "current": row.on_path,
            })
        });
        Ok(json!(rows.collect::<Vec<_>>()).to_string())
    }
}
