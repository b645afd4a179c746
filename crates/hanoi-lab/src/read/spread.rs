//! One move spread over several lines, as pretty-printed JSON, YAML and wrapped text have it.

use super::Place;
use super::lexer::{Kind, Symbol, Token};
use super::saying::{Flaw, Found, Item, Tone};
use super::vocabulary::Cue;

const MAX_BYTES: usize = 4 << 10;

/// Lines held back until the move that they begin is whole.
#[derive(Default)]
pub struct Spread {
    text: String,
    place: Place,
    /// The keys so far of `key: value` lines. Empty for a group in brackets.
    keys: Vec<Cue>,
}

impl Spread {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether this line belongs with those held back.
    pub fn continues(&self, tokens: &[Token], text: &str) -> bool {
        let fits = if self.keys.is_empty() {
            let before_close = tokens.iter().take_while(|token| token.kind != Kind::Close);
            let closes = before_close.clone().count() < tokens.len();
            let values = before_close.clone().filter(|token| token.value().is_some()).count();
            before_close.clone().all(is_element) && (closes || values == 1)
        } else {
            key(tokens)
                .map_or_else(|| is_other_field(tokens, text), |key| !self.keys.contains(&key))
        };
        fits && self.text.len() < MAX_BYTES + super::lines::PIECE_BYTES
    }

    /// Holds a line back if the move that it has begun may go on.
    pub fn takes(&mut self, tokens: &[Token], text: &str, place: Place) -> bool {
        if let Some(key) = key(tokens) {
            self.keys.push(key);
        } else if !self.keys.is_empty() {
            return true;
        } else {
            let elements = tokens.iter().rev().take_while(|token| is_element(token)).count();
            let is_open = match tokens.len().checked_sub(elements + 1) {
                Some(bracket) => {
                    tokens[bracket].kind == Kind::Open
                        && !text[tokens[bracket].start..].starts_with('{')
                }
                None => !self.is_empty(),
            };
            if !is_open || self.text.len() > MAX_BYTES {
                return false;
            }
        }
        self.append(text, place);
        true
    }

    pub fn append(&mut self, text: &str, place: Place) {
        if self.is_empty() {
            self.place = place;
        }
        self.text += text;
        self.text += if self.keys.is_empty() { " " } else { " , " };
    }

    /// The lines as one, where they begin, and whether they were `key: value` lines.
    pub fn take(&mut self) -> (String, Place, bool) {
        let is_fields = !self.keys.is_empty();
        self.keys.clear();
        (std::mem::take(&mut self.text), self.place, is_fields)
    }
}

/// Corrects what joined lines seem to say.
pub fn adjust(found: &mut Vec<Found>, text: &str, is_fields: bool) {
    if is_fields {
        // "Source: A" and "Target: C" may only restate the puzzle.
        found.retain(|found| !matches!(found.item, Item::Flaw(Flaw::OddGroup)));
        for found in found {
            if let Item::Move(saying) = &mut found.item {
                saying.tone = Tone::Captioned;
            }
        }
    } else if let Some(open) = text.rfind(['[', '(']).filter(|&open| {
        !text[open..].contains([']', ')']) && text[open..].contains(char::is_alphanumeric)
    }) {
        found.retain(|found| found.start < open || matches!(found.item, Item::Depth(_)));
        found.push(Found { item: Item::Flaw(Flaw::Unclosed), start: open, end: text.len() });
    }
}

fn is_element(token: &Token) -> bool {
    matches!(token.kind, Kind::Value(_) | Kind::Punct(b',' | b'\t'))
}

/// What a line of one key and one value gives: `"from_peg": 1,`.
fn key(tokens: &[Token]) -> Option<Cue> {
    let is_padding = |token: &&Token| {
        matches!(
            token.kind,
            Kind::Open | Kind::Glue | Kind::PegNoun | Kind::Punct(b'-' | b',' | b'\t')
        )
    };
    let mut solid = tokens.iter().filter(|token| !is_padding(token));
    let key = match solid.next()?.kind {
        Kind::Cue(cue) => cue,
        Kind::Value(Symbol::Role(role)) => Cue::of_role(role),
        _ => return None,
    };
    let is_field = matches!(solid.next()?.kind, Kind::Punct(b':' | b'='))
        && matches!(solid.next()?.kind, Kind::Value(_) | Kind::Word | Kind::BadNumber)
        && solid.next().is_none();
    is_field.then_some(key)
}

/// Another field of the same JSON object, such as a comment on the move.
fn is_other_field(tokens: &[Token], text: &str) -> bool {
    text.trim_start().starts_with('"')
        && text.contains("\":")
        && !tokens.iter().any(|token| {
            matches!(
                token.kind,
                Kind::Open | Kind::Close | Kind::Mark(_) | Kind::Arrow | Kind::Cue(Cue::From)
            )
        })
}
