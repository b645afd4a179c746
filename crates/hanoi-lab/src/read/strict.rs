//! Reads a text in one given format, as a judge does: nothing is inferred.

use serde::Deserialize;

use super::lines::LineReader;

use super::{Answer, Claim, Follower, Place, Run, Stop, StopKind};
use crate::notation::{Field, Format, Piece, Wording};
use crate::{Move, Peg, Puzzle};

pub struct StrictReader<'a, F> {
    puzzle: &'a Puzzle,
    format: &'a Format,
    wording: Wording,

    is_numbered: bool,
    follower: F,
    moves: u64,
    last_move: u64,
    stop: Option<Stop>,
}

/// The fields of a line, as far as it has been matched.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fields {
    disk: Option<u32>,
    from: Option<Peg>,
    to: Option<Peg>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    step: u64,
    disk: u32,
    from: String,
    to: String,
}

impl<'a, F: Follower> StrictReader<'a, F> {
    pub fn new(puzzle: &'a Puzzle, format: &'a Format, follower: F) -> Self {
        let wording = Wording::new(format, puzzle.pegs());
        let is_numbered = wording.step_fields() > 0;
        Self { puzzle, format, wording, is_numbered, follower, moves: 0, last_move: 0, stop: None }
    }

    fn parse(&self, text: &[u8]) -> Result<Claim, String> {
        let mut digits = itoa::Buffer::new();
        let mut readings = Readings {
            wording: &self.wording,
            step: digits.format(self.moves + 1).as_bytes(),
            first: None,
            is_ambiguous: false,
            budget: 10_000,
        };
        readings.search(self.wording.pieces(), text, Fields::default());
        match readings.first {
            _ if readings.is_ambiguous || readings.budget == 0 => {
                Err("this line fits the format in more than one way".into())
            }
            Some(Fields { disk, from, to: Some(to) }) => Ok(Claim { disk, from, to }),
            _ => self.record(text).ok_or_else(|| {
                format!(
                    "this line is not in the format; move {} would look like {}",
                    self.moves + 1,
                    self.example()
                )
            }),
        }
    }

    /// JSON and CSV allow other spacing and quoting than ours.
    fn record(&self, text: &[u8]) -> Option<Claim> {
        let record: Record = match self.format {
            Format::Json => serde_json::from_slice(text).ok()?,
            Format::Csv => csv_fields(text)?.deserialize(None).ok()?,
            Format::Template(_) => return None,
        };
        let peg = |name: &str| {
            self.puzzle
                .pegs()
                .names()
                .iter()
                .position(|known| known == name)
                .map(|place| Peg(place as u8))
        };
        let claim =
            Claim { disk: Some(record.disk), from: Some(peg(&record.from)?), to: peg(&record.to)? };
        (record.step == self.moves + 1).then_some(claim)
    }

    fn example(&self) -> String {
        let (mut line, step) = (Vec::new(), Move { disk: 1, from: Peg(0), to: Peg(1) });
        self.wording.write(&mut line, step, |out| out.extend((self.moves + 1).to_string().bytes()));
        crate::rules::quote(String::from_utf8_lossy(&line).trim_end())
    }

    fn is_header(&self, text: &[u8]) -> bool {
        let header = self.wording.header().filter(|_| self.moves == 0);
        header.is_some_and(|header| {
            csv_fields(text).is_some_and(|fields| fields.iter().eq(header.split(',')))
        })
    }
}

fn csv_fields(line: &[u8]) -> Option<csv::StringRecord> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .buffer_capacity(256)
        .from_reader(line)
        .into_records()
        .next()?
        .ok()
}

impl<F: Follower> LineReader for StrictReader<'_, F> {
    type Follower = F;

    #[inline]
    fn line(&mut self, text: &[u8], place: Place) -> Option<Claim> {
        if self.stop.is_some() || text.trim_ascii().is_empty() || self.is_header(text) {
            return None;
        }
        let stop = |reason| Stop { place: Some(place), reason, kind: StopKind::Doubt };
        let claim = self.parse(text).map_err(|reason| self.stop = Some(stop(reason))).ok()?;

        Run::of_one(claim, place, |run| self.run(run));
        (!self.is_numbered).then_some(claim)
    }

    fn epoch(&self) -> Option<u64> {
        self.stop.is_none().then_some(0)
    }

    fn run(&mut self, run: Run) {
        (self.moves, self.last_move) = (self.moves + run.moves.len() as u64, run.last_place().end);
        self.follower.follow(run);
    }

    fn piece(&mut self, text: &[u8], place: Place) -> usize {
        self.stop
            .get_or_insert_with(|| Stop::refusal(Some(place), "this line is over 16 KiB long"));
        text.len()
    }

    fn last_move(&self) -> u64 {
        self.last_move
    }

    fn finish(self) -> Answer<F> {
        let read_as = format!(
            "every line, in the given format; pegs {}",
            self.puzzle.pegs().names().join(", ")
        );
        Answer { follower: self.follower, read_as, peg_names: Vec::new(), stop: self.stop }
    }
}

/// Every way in which a line fits a template. Fields that touch, as in `{disk}{to}`, can fit twice.
struct Readings<'a> {
    wording: &'a Wording,
    step: &'a [u8],
    first: Option<Fields>,
    is_ambiguous: bool,
    /// Branches left to try, so that no template can take exponential time.
    budget: u32,
}

impl Readings<'_> {
    fn search(&mut self, mut pieces: &[Piece], mut text: &[u8], fields: Fields) {
        let field = loop {
            let Some((piece, later)) = pieces.split_first() else {
                if text.trim_ascii().is_empty() {
                    self.is_ambiguous |= *self.first.get_or_insert(fields) != fields;
                }
                return;
            };
            pieces = later;
            let fixed = match piece {
                Piece::Text(literal) if later.is_empty() => literal.trim_ascii_end().as_bytes(),
                Piece::Text(literal) => literal.as_bytes(),
                Piece::Field(Field::Step) => self.step,
                Piece::Field(field) => break *field,
            };
            let Some(rest) = text.strip_prefix(fixed) else { return };
            text = rest;
        };
        let Some(budget) = self.budget.checked_sub(1) else { return };
        self.budget = budget;
        if field == Field::Disk {
            let mut disk = 0;
            for (length, digit) in (1..8).zip(text).take_while(|(_, digit)| digit.is_ascii_digit())
            {
                disk = disk * 10 + u32::from(digit - b'0');
                if fields.disk.is_none_or(|known| known == disk) {
                    self.search(pieces, &text[length..], Fields { disk: Some(disk), ..fields });
                }
            }
            return;
        }
        for (peg, name) in (0..).map(Peg).zip(self.wording.names()) {
            let mut fields = fields;
            let slot = if field == Field::From { &mut fields.from } else { &mut fields.to };
            if let Some(rest) =
                text.strip_prefix(name.as_bytes()).filter(|_| *slot.get_or_insert(peg) == peg)
            {
                self.search(pieces, rest, fields);
            }
        }
    }
}
