//! Which peg each of a list's names stands for.

use std::mem::discriminant;

use super::NO_SUCH_PEG;
use super::lexer::{Symbol, plain_symbol};
use crate::rules::MAX_PEGS;
use crate::{Peg, Puzzle};

/// Three letters that spell left, middle and right.
const SIDE_INITIALS: [&[u8; 3]; 4] = [b"XYZ", b"PQR", b"LMR", b"LCR"];
/// Three letters that spell source, spare and target.
const ROLE_INITIALS: [&[u8; 3]; 9] =
    [b"SAD", b"SAT", b"SHD", b"SHT", b"STD", b"SID", b"SMD", b"SME", b"OAD"];

pub struct Naming {
    /// The symbol for each peg, from left to right.
    symbols: Vec<Symbol>,
}

impl Naming {
    /// The user's names, or else the convention that covers the most of `used`.
    pub fn choose(puzzle: &Puzzle, used: &[(Symbol, usize)]) -> Option<Self> {
        let covered = |naming: &Self| -> usize {
            used.iter()
                .filter(|(symbol, _)| naming.symbols.contains(symbol))
                .map(|(_, count)| count)
                .sum()
        };
        let is_usual = used.iter().all(|(symbol, _)| matches!(symbol, Symbol::Letter(b'A'..=b'C')));
        let best = candidates(puzzle, used.first()?.0, is_usual)
            .into_iter()
            .map(|symbols| Self { symbols })
            .rev()
            .max_by_key(covered)?;
        // A stray name is a slip. Many are a naming that we do not know.
        let total: usize = used.iter().map(|(_, count)| count).sum();
        let strays = used.iter().filter(|(symbol, _)| !best.symbols.contains(symbol)).count();
        (2 * covered(&best) >= total
            && (strays == 0
                || puzzle.pegs().are_named()
                || used.len() > puzzle.pegs().count()
                || best.is_next(used)))
        .then_some(best)
    }

    /// Whether each stray name only goes one past the last peg: a D among A, B and C.
    fn is_next(&self, used: &[(Symbol, usize)]) -> bool {
        let next = match self.symbols.last() {
            Some(Symbol::Letter(last)) => Symbol::Letter(last + 1),
            Some(Symbol::Number(last)) => Symbol::Number(last + 1),
            _ => return false,
        };
        let has_first = used.iter().any(|(symbol, _)| *symbol == self.symbols[0]);
        has_first && used.iter().all(|(symbol, _)| *symbol == next || self.symbols.contains(symbol))
    }

    /// The peg for a symbol. A name of the right kind may be no peg; another kind is no name.
    #[inline]
    pub fn peg(&self, symbol: Symbol) -> Option<Peg> {
        // Most namings count up from their first peg.
        if let (Symbol::Number(first), Symbol::Number(number)) = (self.symbols[0], symbol)
            && self.symbols.get(number.wrapping_sub(first) as usize) == Some(&symbol)
        {
            return Some(Peg((number - first) as u8));
        }
        match self.symbols.iter().position(|&known| known == symbol) {
            Some(place) => Some(Peg(place as u8)),
            None => {
                (discriminant(&symbol) == discriminant(&self.symbols[0])).then_some(NO_SUCH_PEG)
            }
        }
    }

    /// The names from left to right, or none where they are the puzzle's own.
    pub fn spellings(&self, puzzle: &Puzzle) -> Vec<String> {
        let is_own = puzzle.pegs().are_named() || self.symbols[0] == Symbol::Letter(b'A');
        self.symbols.iter().filter(|_| !is_own).map(|&symbol| spell(symbol, &[])).collect()
    }
}

/// What to tell a user whose peg names are not known.
pub fn advice(puzzle: &Puzzle, used: &[(Symbol, usize)], strange: &[String]) -> String {
    let pegs = puzzle.pegs();
    let name = |&(symbol, _): &(Symbol, usize)| match symbol {
        Symbol::Named(peg) => pegs.name(Peg(peg)).into(),
        _ => spell(symbol, strange).chars().take(30).collect(),
    };
    let mut names: Vec<String> = used.iter().take(MAX_PEGS).map(name).collect();
    // With an odd number of disks, the first move goes to the last peg.
    if names.len() == 3 && puzzle.disks() % 2 == 1 {
        names.swap(1, 2);
    }
    let used = names.join(", ");
    if names.len() == 2 {
        names.insert(1, "other".into());
    }
    let fault = if pegs.are_named() {
        "are not the puzzle's".into()
    } else {
        format!("follow no known convention for {} pegs", pegs.count())
    };
    format!(
        "the moves use the pegs {used}, which {fault}; \
         pass --pegs with the names from left to right, such as --pegs {}",
        names.join(","),
    )
}

fn spell(symbol: Symbol, strange: &[String]) -> String {
    match symbol {
        Symbol::Number(number) => number.to_string(),
        Symbol::Letter(letter) => char::from(letter).into(),
        Symbol::Side(side) => ["left", "middle", "right"][side as usize].into(),
        Symbol::Ordinal(place) => ["first", "second", "third", "fourth"][place as usize].into(),
        Symbol::Role(role) => ["source", "spare", "target"][role as usize].into(),
        Symbol::Named(place) | Symbol::Strange(place) => {
            strange.get(place as usize).cloned().unwrap_or_default()
        }
    }
}

/// The namings that use symbols like this one, the most usual first.
fn candidates(puzzle: &Puzzle, like: Symbol, is_usual: bool) -> Vec<Vec<Symbol>> {
    let pegs = puzzle.pegs();
    let each =
        |symbol: &dyn Fn(u8) -> Symbol| pegs.all().map(|peg| symbol(peg.0)).collect::<Vec<_>>();
    if pegs.are_named() {
        return vec![each(&|peg| plain_symbol(pegs.name(Peg(peg))).unwrap_or(Symbol::Named(peg)))];
    }
    // Roles follow the puzzle: with `--to B`, the target is B.
    let (source, target) = puzzle.as_classic().unwrap_or((Peg(0), Peg(2)));
    let role = |peg| if peg == source.0 { 0 } else { 1 + u8::from(peg == target.0) };
    match (like, pegs.count()) {
        (Symbol::Number(_), _) => {
            [1, 0].map(|first| each(&|peg| Symbol::Number(u32::from(peg) + first))).into()
        }
        // The usual letters first, so that the usual text does not pay for the others.
        (Symbol::Letter(b'A'..=b'C'), _) if is_usual => {
            vec![each(&|peg| Symbol::Letter(b'A' + peg))]
        }
        (Symbol::Letter(_), 3) => {
            let sides =
                SIDE_INITIALS.map(|letters| each(&|peg| Symbol::Letter(letters[peg as usize])));
            let roles = ROLE_INITIALS
                .map(|letters| each(&|peg| Symbol::Letter(letters[role(peg) as usize])));
            [each(&|peg| Symbol::Letter(b'A' + peg))]
                .into_iter()
                .chain(sides)
                .chain(roles)
                .collect()
        }
        (Symbol::Letter(_), _) => vec![each(&|peg| Symbol::Letter(b'A' + peg))],
        (Symbol::Side(_), 3) => vec![each(&Symbol::Side)],
        (Symbol::Ordinal(_), 3 | 4) => vec![each(&Symbol::Ordinal)],
        (Symbol::Role(_), 3) => vec![each(&|peg| Symbol::Role(role(peg)))],
        _ => Vec::new(),
    }
}
