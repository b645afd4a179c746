//! The lesson: going through the solution.

use hanoi_draw::{capitalised, palette};
use hanoi_lab::notation::{parse_step, plural};
use hanoi_lab::recursion::{RowKind, Span};
use hanoi_lab::solve::Frame;
use hanoi_lab::{BigUint, Transfer};
use num_traits::ToPrimitive;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Lab, Shot, calls};

/// Enough rows of the call tree for the 63 moves of six disks.
const RULER_ROWS: usize = 94;

/// What there is to say about one moment.
struct Telling {
    headline: String,
    detail: String,
    /// The calls in progress, and how far those have got that have begun.
    calls: Vec<Transfer>,
    frames: Vec<Frame>,
    moved: Option<Transfer>,
}

impl Telling {
    fn new(headline: String, detail: String, frames: Vec<Frame>) -> Self {
        let calls = frames.iter().map(|frame| frame.call).collect();
        Self { headline, detail, calls, frames, moved: None }
    }
}

#[wasm_bindgen]
impl Lab {
    /// Goes to `step` from `previous`, and then on by `beat` calls and returns. If one call lies
    /// between the steps, its disks fly as a block. `chosen` is the depth of the call whose roles
    /// and variables show; by default the innermost.
    pub fn learn(
        &mut self,
        step: &str,
        previous: &str,
        beat: usize,
        chosen: Option<usize>,
    ) -> Result<String, JsError> {
        let (step, previous) = (parse_step(step)?, parse_step(previous)?);
        let (low, high) = ((&step).min(&previous), (&step).max(&previous));
        let between = self.call_between(low, high);
        self.shot = match &between {
            Some(span) => Shot::flying(self.solution.position(low)?, span.call, step > previous),
            None => Shot::still(self.solution.position(&step)?),
        };
        let block = between.filter(|span| span.last == step && span.call.disks() > 1);
        let Telling { headline, detail, frames, calls, moved } =
            match block.or_else(|| self.move_at(&step)) {
                _ if beat > 0 => self.between_moves(&step, beat),
                Some(done) => self.after(&done),
                None => self.opening(),
            };

        let pegs = self.puzzle.pegs();
        let chosen = chosen.unwrap_or(usize::MAX).min(calls.len().saturating_sub(1));
        let roles = calls.get(chosen).copied().or(moved);
        let view = json!({
            "headline": headline,
            "detail": detail,
            "stack": calls::stack(&calls, &frames, pegs),
            "chosen": chosen,
            "variables": roles.map(|call| calls::variables(call, pegs)),
            "binary": self.puzzle.as_classic().map(|_| self.binary(&step)),
        });
        (self.shot.calls, self.shot.moved, self.shot.roles) = (calls, moved, roles);
        Ok(view.to_string())
    }

    /// How many calls and returns lie between `step` and the next move.
    pub fn beats(&self, step: &str) -> Result<usize, JsError> {
        Ok(self.solution.interlude(&parse_step(step)?).last_beat())
    }

    /// The step that lies one whole call ahead or behind.
    pub fn over(&self, step: &str, forwards: bool) -> Result<String, JsError> {
        let step = parse_step(step)?;
        let next = if forwards {
            self.solution.call_after(&step).map(|span| span.last)
        } else {
            self.solution.call_before(&step).map(|span| span.before())
        };
        Ok(next.unwrap_or(step).to_string())
    }

    /// Marks for the slider: when the largest disks move.
    pub fn ruler(&self) -> Result<String, JsError> {
        let mut rows = self.solution.tree(None, RULER_ROWS)?;
        rows.retain(|row| row.kind == RowKind::Move);
        let number = |steps: &BigUint| steps.to_f64().unwrap_or_default();
        let marks = rows.iter().map(|row| {
            let disk = row.span.call.largest();
            let at = number(&row.span.first) / number(self.solution.length());
            json!({"at": at, "disk": disk, "colour": palette::hex(palette::disk_colour(disk))})
        });
        Ok(json!(marks.collect::<Vec<_>>()).to_string())
    }

    fn move_at(&self, step: &BigUint) -> Option<Span> {
        let before = (*step > BigUint::ZERO).then(|| step - 1_u8)?;
        Some(Span::after(&before, Transfer::from(self.solution.get(&before)?)))
    }

    fn call_between(&self, low: &BigUint, high: &BigUint) -> Option<Span> {
        let spans =
            [self.move_at(high), self.solution.call_after(low), self.solution.call_before(high)];
        spans.into_iter().flatten().find(|span| span.before() == *low && span.last == *high)
    }

    /// The first call is about to begin.
    fn opening(&self) -> Telling {
        let best = if self.solution.is_proved() { "shortest" } else { "shortest known" };
        let detail = format!("The {best} way takes {}", plural(self.solution.length(), "move"));
        let calls = self.solution.plan().iter().take(1).copied().collect();
        Telling { calls, ..Telling::new(self.task(), detail, Vec::new()) }
    }

    /// A move, or a call that was stepped over, is done.
    fn after(&self, done: &Span) -> Telling {
        let mut frames = self.solution.stack(&done.before());
        frames.retain(|frame| done.call.disks() == 1 || frame.call.disks() > done.call.disks());
        let length = self.solution.length();
        let end = if done.last == *length { " · solved" } else { "" };
        let detail = format!("{} of {length}{end}", capitalised(&done.steps()));
        let headline = capitalised(&done.call.describe(self.puzzle.pegs()));
        Telling { moved: Some(done.call), ..Telling::new(headline, detail, frames) }
    }

    fn between_moves(&self, step: &BigUint, beat: usize) -> Telling {
        let interlude = self.solution.interlude(step);
        let headline = interlude.describe(beat, self.puzzle.pegs()).unwrap_or_default();
        let detail = format!("{step} of {} made", plural(self.solution.length(), "move"));
        Telling::new(headline, detail, interlude.stack(beat).to_vec())
    }

    fn binary(&self, step: &BigUint) -> serde_json::Value {
        let bits = format!("{step:0width$b}", width = self.puzzle.disks() as usize);
        json!({"bits": bits, "disk": self.move_at(step).map(|span| span.call.largest())})
    }
}
