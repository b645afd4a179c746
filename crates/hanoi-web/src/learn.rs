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

#[wasm_bindgen]
impl Lab {
    /// Goes to `step` from `previous`. If one call lies between them, its disks fly as a block.
    /// `chosen` is the depth of the call whose roles and variables show; by default the innermost.
    pub fn learn(
        &mut self,
        step: &str,
        previous: &str,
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
        let done = block.or_else(|| self.move_at(&step));
        let frames = done.as_ref().map(|done| self.callers(done)).unwrap_or_default();
        self.shot.moved = done.as_ref().map(|done| done.call);
        self.shot.calls = match (&done, self.solution.plan()) {
            (None, plan) => plan.iter().take(1).copied().collect(),
            _ => frames.iter().map(|frame| frame.call).collect(),
        };
        let chosen = chosen.unwrap_or(usize::MAX).min(self.shot.calls.len().saturating_sub(1));
        self.shot.roles = self.shot.calls.get(chosen).copied().or(self.shot.moved);

        let (pegs, (headline, detail)) = (self.puzzle.pegs(), self.captions(done.as_ref()));
        Ok(json!({
            "headline": headline,
            "detail": detail,
            "stack": calls::stack(&self.shot.calls, &frames, pegs),
            "chosen": chosen,
            "variables": self.shot.roles.map(|call| calls::variables(call, pegs)),
            "binary": self.puzzle.as_classic().map(|_| self.binary(&step)),
        })
        .to_string())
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

    /// The calls in progress around a move, or around a call that was stepped over.
    fn callers(&self, done: &Span) -> Vec<Frame> {
        let mut frames = self.solution.stack(&done.before());
        frames.retain(|frame| done.call.disks() == 1 || frame.call.disks() > done.call.disks());
        frames
    }

    fn captions(&self, done: Option<&Span>) -> (String, String) {
        let length = self.solution.length();
        let Some(done) = done else {
            let best = if self.solution.is_proved() { "shortest" } else { "shortest known" };
            return (self.task(), format!("The {best} way takes {}", plural(length, "move")));
        };
        let end = if done.last == *length { " · solved" } else { "" };
        let detail = format!("{} of {length}{end}", capitalised(&done.steps()));
        (capitalised(&done.call.describe(self.puzzle.pegs())), detail)
    }

    fn binary(&self, step: &BigUint) -> serde_json::Value {
        let bits = format!("{step:0width$b}", width = self.puzzle.disks() as usize);
        json!({"bits": bits, "disk": self.move_at(step).map(|span| span.call.largest())})
    }
}
