//! The verdict on a text, and the replay of its moves.

use hanoi_draw::capitalised;
use hanoi_lab::check::{Checker, Place, Verdict};
use hanoi_lab::notation::plural;
use hanoi_lab::rules::printable;
use hanoi_lab::{Move, Position, Transfer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Lab, Shot};

/// How many lines show on each side of the offending one.
const CONTEXT_LINES: usize = 2;
/// How many characters of a line show on each side of the offending text, and of that text.
const CONTEXT_CHARS: usize = 60;

/// The last text checked.
pub(crate) struct Review {
    verdict: Verdict,
    moves: Vec<Move>,
    /// How many of the moves come before the fault, if there is one.
    stop: usize,
    /// How many are made in `position`. A replay mostly moves on from where it is.
    made: usize,
    position: Position,
}

impl Review {
    fn position_after(&mut self, step: usize) -> Position {
        let forwards = self.moves.iter().take(step).skip(self.made).copied();
        let backwards =
            self.moves[step.min(self.made)..self.made].iter().rev().map(|made| made.reversed());
        for next in forwards.chain(backwards) {
            self.position.play(next).expect("only legal moves are replayed");
        }
        self.made = step;
        self.position.clone()
    }
}

#[wasm_bindgen]
impl Lab {
    /// Judges a text as `hanoi check` does.
    pub fn check(&mut self, text: &str) -> String {
        let (verdict, moves) = Checker::new(&self.puzzle).replay(text);
        let detour = verdict.first_detour.filter(|_| verdict.verdict.is_solved());
        let stop = detour.map_or(moves.len(), |step| step as usize - 1);
        let place = verdict.fault.as_ref().and_then(|fault| fault.place);
        let sentence = |words: &str| format!("{}.", capitalised(words).trim_end_matches('.'));
        let view = json!({
            "verdict": verdict.verdict.name(),
            "summary": capitalised(&verdict.summary()),
            "reason": verdict.fault.as_ref().and(verdict.reason.as_deref()).map(sentence),
            "diagnosis": verdict.diagnosis.as_ref().map(|diagnosis| sentence(&diagnosis.message)),
            "readAs": (verdict.moves > 0).then(|| format!("Read as: {}.", verdict.read_as)),
            "excerpt": place.map(|place| excerpt(text, place)).unwrap_or_default(),
            "legal": moves.len(),
            "stop": stop,
        });
        let position = self.puzzle.start().clone();
        self.review = Some(Review { verdict, moves, stop, made: 0, position });
        view.to_string()
    }

    /// Goes to `step` of that text's moves, from `previous`.
    pub fn replay(&mut self, step: usize, previous: usize) -> String {
        let review = self.review.as_mut().expect("the page checks a text before it replays it");
        let low = step.min(previous);
        self.shot = if step.abs_diff(previous) == 1 {
            Shot::flying(review.position_after(low), review.moves[low].into(), step > previous)
        } else {
            Shot::still(review.position_after(step))
        };
        let Review { verdict, moves, stop, .. } = &self.review.as_ref().expect("checked above");
        let last = step.checked_sub(1).map(|index| moves[index]);
        let progress = format!("Move {step} of {}", verdict.moves);
        let (headline, detail, tone, arrow) = match (&verdict.fault, &verdict.reason) {
            _ if verdict.moves == 0 => {
                (self.task(), "Your moves will replay here".into(), "", None)
            }
            (Some(fault), Some(reason)) if step == *stop => {
                let best = fault.best_move.map(|best| {
                    format!(", it is best to {}", Transfer::from(best).describe(self.puzzle.pegs()))
                });
                let detail = format!("After {}{}", plural(step, "move"), best.unwrap_or_default());
                (capitalised(reason), detail, "wrong", fault.best_move)
            }
            _ if step == moves.len() && verdict.verdict.is_solved() => {
                ("Solved!".into(), progress, "right", last)
            }
            _ => (
                last.map_or_else(|| self.task(), |made| self.puzzle.describe(made)),
                progress,
                "",
                last,
            ),
        };
        self.shot.moved = arrow.map(Into::into);
        json!({"headline": headline, "detail": detail, "tone": tone}).to_string()
    }
}

/// The lines around a place. Each is the text before the place, in it and after it.
fn excerpt(text: &str, place: Place) -> Vec<Value> {
    let (before, rest) = text.as_bytes().split_at((place.start as usize).min(text.len()));
    let (marked, after) = rest.split_at(((place.end - place.start) as usize).min(rest.len()));
    let [before, marked, after] = [before, marked, after].map(String::from_utf8_lossy);
    let (mut above, mut below) = (before.rsplit('\n'), after.split('\n'));
    let (left, right) = (above.next().unwrap_or_default(), below.next().unwrap_or_default());
    let line = |number: u64, parts: [String; 3]| json!({"number": number, "parts": parts});
    let plain = |(number, text)| line(number, [head(text), String::new(), String::new()]);

    let mut lines: Vec<_> =
        (1..place.line).rev().zip(above).take(CONTEXT_LINES).map(plain).collect();
    lines.reverse();
    lines.push(line(place.line, [tail(left), head(&marked), head(right)]));
    let below = (place.line + marked.matches('\n').count() as u64 + 1..).zip(below);
    lines.extend(below.take(CONTEXT_LINES).filter(|(_, text)| !text.trim().is_empty()).map(plain));
    lines
}

fn head(text: &str) -> String {
    let text = text.trim_end_matches('\r');
    let cut = text.char_indices().nth(CONTEXT_CHARS).map(|(at, _)| format!("{}…", &text[..at]));
    printable(&cut.as_deref().unwrap_or(text).replace(['\r', '\n'], " "))
}

fn tail(text: &str) -> String {
    let cut =
        text.char_indices().nth_back(CONTEXT_CHARS).map(|(at, _)| format!("…{}", &text[at..]));
    printable(cut.as_deref().unwrap_or(text))
}
