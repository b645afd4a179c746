//! A verdict for people, laid out like a compiler's error.

use std::fmt::Write;
use std::io::{self, Read};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use hanoi_lab::Puzzle;
use hanoi_lab::check::{Outcome, Place, Verdict};
use hanoi_lab::rules::printable;

use crate::output;

/// How much text to look at on each side of a fault, and how many lines of that to show.
const CONTEXT_BYTES: u64 = 400;
const CONTEXT_LINES: usize = 2;

pub const BOLD: Style = Style::new().bold();

/// The lines around a fault.
pub struct Excerpt {
    name: String,
    first_line: usize,
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    /// Finds `place` in a second reading of the text.
    pub fn find(name: String, mut text: impl Read, place: Place) -> Option<Self> {
        let start = place.start.saturating_sub(CONTEXT_BYTES);
        io::copy(&mut text.by_ref().take(start), &mut io::sink()).ok()?;
        let mut lines = |length: u64| {
            let mut bytes = Vec::new();
            text.by_ref().take(length).read_to_end(&mut bytes).ok()?;
            let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
            Some(text.split(['\n', '\r']).map(printable).collect::<Vec<_>>())
        };
        let (before, marked) =
            (lines(place.start - start)?, lines(place.end - place.start)?.join(" "));
        let before = &before[before.len().saturating_sub(CONTEXT_LINES + 1)..];
        let after =
            lines(CONTEXT_BYTES)?.into_iter().take(CONTEXT_LINES).collect::<Vec<_>>().join("\n");
        let first_line = (place.line as usize + 1).saturating_sub(before.len());
        (!marked.is_empty()).then(|| Self {
            name,
            first_line,
            before: before.join("\n"),
            marked,
            after,
        })
    }
}

pub fn style(outcome: Outcome) -> Style {
    let colour = match outcome {
        Outcome::Optimal => AnsiColor::Green,
        Outcome::Solved | Outcome::Incomplete => AnsiColor::Yellow,
        Outcome::Illegal | Outcome::Unreadable => AnsiColor::Red,
    };
    colour.on_default().bold()
}

pub fn render(puzzle: &Puzzle, verdict: &Verdict, excerpt: Option<&Excerpt>) -> String {
    let (outcome, style) = (verdict.verdict, style(verdict.verdict));
    let mut report = format!(
        "{style}{}{style:#}{BOLD}: {}{BOLD:#}\n",
        outcome.name(),
        verdict.summary().trim_start_matches("solved in ")
    );
    let mut notes = Vec::new();
    let reason = verdict.reason.as_deref().unwrap_or_default();
    match (excerpt, verdict.line) {
        (Some(excerpt), _) if outcome == Outcome::Unreadable => {
            report += &snippet(excerpt, "");
            notes.push(("why", reason.into()));
        }
        (Some(excerpt), _) => report += &snippet(excerpt, reason),
        (None, Some(line)) => notes.push(("why", format!("on line {line}, {reason}"))),
        (None, None) if verdict.fault.is_some() => notes.push(("why", reason.into())),
        (None, None) => {}
    }
    if let Some(fault) = verdict.fault.as_ref().filter(|_| outcome != Outcome::Unreadable) {
        let step = verdict.first_illegal.or(verdict.first_detour.filter(|_| outcome.is_solved()));
        let moment = step.map_or("at the end".into(), |step| format!("before move {step}"));
        let (columns, rows) = output::screen_size();
        let towers = hanoi_draw::text::towers(&fault.position, puzzle.pegs(), columns, rows / 2);
        let _ = write!(report, "\nThe towers {moment}:\n\n{towers}\n");
        let label = if step.is_some() { "instead" } else { "next" };
        notes.extend(fault.best_move.map(|best| (label, puzzle.describe(best))));
    }
    if let Some(step) = verdict.first_detour.filter(|_| !outcome.is_solved()) {
        notes.push((
            "note",
            format!("move {step} was legal, but the first that led away from the goal"),
        ));
    }
    notes.extend(
        verdict.diagnosis.as_ref().map(|diagnosis| ("diagnosis", diagnosis.message.clone())),
    );
    notes.push(("read as", verdict.read_as.clone()));
    notes.iter().fold(report, |report, (label, text)| report + &note(label, text))
}

pub fn note(label: &str, text: &str) -> String {
    format!("{BOLD}{label}:{BOLD:#} {text}\n")
}

fn snippet(Excerpt { name, first_line, before, marked, after }: &Excerpt, reason: &str) -> String {
    let source = format!("{before}{marked}{after}");
    let line = first_line + before.matches('\n').count();
    let mark =
        AnnotationKind::Primary.span(before.len()..before.len() + marked.len()).label(reason);
    let snippet = Snippet::source(source.trim_end_matches('\n'))
        .line_start(*first_line)
        .fold(false)
        .annotation(mark);
    let group = Group::with_level(Level::ERROR).element(snippet);
    let lines = Renderer::styled().term_width(output::screen_size().0).render(&[group]);
    format!(" --> {name}:{line}\n{lines}\n")
}
