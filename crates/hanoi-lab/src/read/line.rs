//! Takes a line apart: its marks, its comment and its gaps, and the statements between them.

use super::lexer::{Kind, Lexer, Token};
use super::saying::{Found, Item, count_moves};
use super::sentence::Sentence;
use super::statement::Statements;
use super::vocabulary::Cue;
use crate::Puzzle;

pub struct LineParser<'a> {
    lexer: Lexer<'a>,
    tokens: Vec<Token>,
    pub statements: Statements,
}

impl<'a> LineParser<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            lexer: Lexer::new(puzzle.pegs()),
            tokens: Vec::with_capacity(16),
            statements: Statements::new(puzzle),
        }
    }

    /// Cuts a line into tokens, for [`Self::parse`].
    pub fn lex(&mut self, text: &str) -> &[Token] {
        self.tokens.clear();
        self.lexer.tokens(text, &mut self.tokens);
        &self.tokens
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// Appends what the line says, in order. `in_list` says that it lies inside `moves = [`.
    pub fn parse(&mut self, text: &str, mut in_list: bool, out: &mut Vec<Found>) {
        for part in self.tokens.split_inclusive(|token| matches!(token.kind, Kind::Mark(_))) {
            let (tokens, mark) = match part {
                [tokens @ .., last @ Token { kind: Kind::Mark(mark), .. }] => {
                    (tokens, Some(Found::over(&[*last], Item::Mark(*mark))))
                }
                tokens => (tokens, None),
            };
            let (part, first) = (Sentence { text, tokens }, out.len());
            let code = Sentence { text, tokens: &tokens[..comment_start(part)] };
            self.statements.read(code, in_list, out);
            // A comment may repeat the move before it. With no move there, it may be one itself.
            if code.tokens.len() < tokens.len() && !in_list && count_moves(&out[first..]) == 0 {
                out.truncate(first);
                self.statements.read(part, false, out);
            }
            add_signs(part, first, out);
            in_list &= mark.is_none();
            out.extend(mark);
        }
    }
}

/// `#3` is a number, `,#N/A` is a spreadsheet's cell and `# disk 1` names the move's disk. Any other `#` starts a comment.
fn comment_start(part: Sentence) -> usize {
    let is_number = |at: usize| {
        part.number(at + 1).is_some() && part.tokens[at + 1].start == part.tokens[at].end
    };
    let is_cell = |at: usize| {
        at > 0
            && part.tokens[at - 1].end == part.tokens[at].start
            && part.tokens.get(at + 1).is_some_and(|next| next.start == part.tokens[at].end)
    };
    let is_disk =
        |at: usize| part.kind(at + 1) == Kind::Cue(Cue::Disk) && at + 3 == part.tokens.len();
    let start = (0..part.tokens.len()).find(|&at| {
        part.kind(at) == Kind::Punct(b'#') && !is_cell(at) && !is_number(at) && !is_disk(at)
    });
    start.unwrap_or(part.tokens.len())
}

/// Adds the part's first gap, whether it is program text, and the brackets that it leaves open.
fn add_signs(part: Sentence, first: usize, out: &mut Vec<Found>) {
    let is_stated = |found: &&Found| matches!(&found.item, Item::Move(saying) if saying.is_stated() || !saying.form.is_bare());
    let moves = out[first..].iter().filter(is_stated).count();
    let (mut depth, mut has_gap) = (0, false);
    for (at, token) in part.tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Code => out.push(Found::over(&[*token], Item::Code)),
            Kind::Gap if !has_gap => {
                // Dots in or after a lone move are decoration, and so is a word like "repeat".
                let is_dots = !part.spelling(at).starts_with(char::is_alphabetic);
                let is_set_off = matches!(part.kind_before(at), Kind::Punct(b',' | b';' | b'#'))
                    || part.spelling(at) == "*";
                has_gap = moves == 0 || is_dots && (moves > 1 || is_set_off);
                if has_gap {
                    let earlier =
                        out[first..].iter().take_while(|found| found.end <= token.start).count();
                    out.insert(first + earlier, Found::over(&[*token], Item::Gap));
                }
            }
            _ => {}
        }
    }
    if depth != 0 {
        out.push(Found { item: Item::Depth(depth), start: part.text.len(), end: part.text.len() });
    }
}
