//! Cuts a line into tokens. Spaces, quotes and emphasis mean nothing, and leave no token.

use super::vocabulary::{Cue, Size, meaning};
use crate::Pegs;

/// Something that may name a peg or, as a number, a disk or a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Number(u32),
    /// In upper case.
    Letter(u8),
    /// Left, middle or right.
    Side(u8),
    Ordinal(u8),
    /// Source, spare or target.
    Role(u8),
    /// One of the user's own peg names.
    Named(u8),
    /// A word in a peg's place that no convention covers, by its number among such words.
    Strange(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Value(Symbol),
    /// A negative or fractional number.
    BadNumber,
    Cue(Cue),
    Size(Size),
    Verb,
    /// The word "moves".
    Moves,
    PegNoun,
    /// A word too slight to count as filler.
    Glue,
    /// A word for more than one disk.
    Several,
    /// A word that turns a move into talk about a move.
    Hedge,
    /// A word of a prompt or a label that may stand before the first move.
    Prompt,
    /// A word found in programs.
    Code,
    Word,
    Arrow,
    BackArrow,
    Open,
    Close,
    Punct(u8),
    Gap,
    Mark(Mark),
}

/// Something that sets a list apart from the text around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    AnswerStart,
    AnswerEnd,
    ThinkingEnd,
    MovesStart,
    Fence,
    /// `moves += [` and its like.
    MovesAdded,
    /// The words "final answer".
    FinalAnswer,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
    /// Of its spelling, in any letter case.
    pub hash: u32,
}

impl Token {
    pub fn value(&self) -> Option<Symbol> {
        if let Kind::Value(symbol) = self.kind { Some(symbol) } else { None }
    }

    pub fn number(&self) -> Option<u32> {
        if let Kind::Value(Symbol::Number(number)) = self.kind { Some(number) } else { None }
    }

    pub fn is_filler(&self) -> bool {
        matches!(
            self.kind,
            Kind::Word | Kind::Prompt | Kind::Hedge | Kind::Code | Kind::Several | Kind::Moves
        )
    }
}

/// The symbol that a peg's name is in the text, where it is a plain number or letter.
pub fn plain_symbol(name: &str) -> Option<Symbol> {
    match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(Symbol::Letter(letter.to_ascii_uppercase()))
        }
        [b'0'] | [b'1'..=b'9', ..] => name.parse().ok().map(Symbol::Number),
        _ => None,
    }
}

pub struct Lexer<'a> {
    /// The user's names that must be matched as they are spelled, longest first.
    names: Vec<(&'a str, u8)>,
    has_names: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(pegs: &'a Pegs) -> Self {
        let names = pegs.names().iter().map(String::as_str).zip(0..);
        let mut names: Vec<_> = names.filter(|(name, _)| plain_symbol(name).is_none()).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { names, has_names: pegs.are_named() }
    }

    pub fn tokens(&self, line: &str, out: &mut Vec<Token>) {
        let mut start = 0;
        while let Some(&byte) = line.as_bytes().get(start) {
            // Most of a long list is these few signs, so they take no detour.
            let simple = match byte {
                b'[' => Some(Kind::Open),
                b']' => Some(Kind::Close),
                b',' => Some(Kind::Punct(b',')),
                _ => None,
            };
            if byte == b' ' || simple.is_some() && self.names.is_empty() {
                out.extend(simple.map(|kind| Token { kind, start, end: start + 1, hash: 0 }));
                start += 1;
                continue;
            }
            let (before, rest) = line.split_at(start);
            let (kind, length) = self.name(rest).unwrap_or_else(|| match byte {
                b'0'..=b'9' => number(before, rest),
                b'a'..=b'z' | b'A'..=b'Z' => self.word(before, rest),
                0x80.. if rest.starts_with(char::is_alphabetic) => self.word(before, rest),
                _ => sign(before, rest),
            });
            let hash = rest
                .bytes()
                .take(length)
                .fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add((byte | 0x20).into()));
            out.extend(kind.map(|kind| Token { kind, start, end: start + length, hash }));
            start += length;
        }
    }

    fn name(&self, rest: &str) -> Option<(Option<Kind>, usize)> {
        self.names.iter().find_map(|&(name, index)| {
            let (text, after) = rest.split_at_checked(name.len())?;
            let same = text.eq_ignore_ascii_case(name)
                || !name.is_ascii() && text.to_lowercase() == name.to_lowercase();
            let runs_on =
                |class: fn(char) -> bool| name.ends_with(class) && after.starts_with(class);
            let whole = !runs_on(|c| c.is_ascii_digit()) && !runs_on(has_case);
            (same && whole).then_some((Some(Kind::Value(Symbol::Named(index))), name.len()))
        })
    }

    fn word(&self, before: &str, rest: &str) -> (Option<Kind>, usize) {
        let (word, after) = rest.split_at(word_length(rest));
        let mut lower = [0; 16];
        let kind = match word.as_bytes() {
            [_] if before.ends_with(['\'', '’'])
                && before.chars().nth_back(1).is_some_and(has_case) =>
            {
                Kind::Glue
            }
            [b'd' | b'D'] if is_prefix(before, after) => Kind::Cue(Cue::Disk),
            [b'p' | b'P' | b't' | b'T'] if is_prefix(before, after) => Kind::PegNoun,
            [letter] => Kind::Value(Symbol::Letter(letter.to_ascii_uppercase())),
            _ if word.len() > lower.len() => Kind::Word,
            bytes if bytes[0].is_ascii_lowercase() => meaning(word),
            _ if !word.is_ascii() => meaning(&word.to_lowercase()),
            bytes => {
                lower.iter_mut().zip(bytes).for_each(|(low, byte)| *low = byte | 0x20);
                meaning(str::from_utf8(&lower[..bytes.len()]).unwrap_or_default())
            }
        };
        let opens_list = || {
            after
                .trim_start()
                .strip_prefix('=')
                .is_some_and(|list| list.trim_start().starts_with('['))
        };
        let kind = match kind {
            Kind::Moves if opens_list() => Kind::Mark(Mark::MovesStart),
            Kind::Word
                if word.eq_ignore_ascii_case("final") && starts_with_words(after, " answer") =>
            {
                return (Some(Kind::Mark(Mark::FinalAnswer)), word.len() + " answer".len());
            }
            Kind::Word if word == "so" && starts_with_words(after, " on") => Kind::Gap,
            // Adding to `moves` later makes that list no longer the whole answer.
            Kind::Moves
                if [" += [", ".append(", ".extend("].iter().any(|adds| after.starts_with(adds)) =>
            {
                Kind::Mark(Mark::MovesAdded)
            }
            // "aux1" and "aux2" are two names.
            Kind::Value(Symbol::Role(1)) if after.starts_with(|c: char| c.is_ascii_digit()) => {
                return (Some(Kind::Word), word.len() + 1);
            }
            // The user's names replace the conventions. Roles stay, as in "source: A".
            Kind::Value(Symbol::Side(_) | Symbol::Ordinal(_)) if self.has_names => Kind::Word,
            kind => kind,
        };
        (Some(kind), word.len())
    }
}

fn starts_with_words(text: &str, words: &str) -> bool {
    text.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
}

fn has_case(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

/// A word ends where the script changes, and before a capital: `fromPeg`, `towerA`, `从A到C`.
fn word_length(text: &str) -> usize {
    let plain = 1 + text.bytes().skip(1).take_while(u8::is_ascii_lowercase).count();
    if text.as_bytes()[0].is_ascii() && text.as_bytes().get(plain).is_none_or(|&next| next < b'A') {
        return plain;
    }
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let mut ends = pairs.filter(|&(last, (_, next))| {
        !next.is_alphabetic()
            || has_case(last) != has_case(next)
            || last.is_lowercase() && next.is_uppercase()
    });
    ends.next().map_or(text.len(), |(_, (end, _))| end)
}

/// Whether a letter introduces a number, as in `D1` or `P2`.
fn is_prefix(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < after.len()
        && !rest.starts_with(has_case)
        && !before.ends_with(|c: char| c.is_ascii_digit())
}

#[inline]
fn number(before: &str, rest: &str) -> (Option<Kind>, usize) {
    if let [digit, b',' | b']' | b' ', ..] | [digit] = rest.as_bytes()
        && before.ends_with(['[', ',', ' '])
    {
        return (Some(Kind::Value(Symbol::Number((digit - b'0').into()))), 1);
    }
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(rest);
    let fraction = rest[whole..].strip_prefix('.').map_or("", |tail| &tail[..digits(tail)]);
    let negative = before.strip_suffix(['-', '−']).is_some_and(|lead| {
        // "1 -3" and a bullet's "-1" are not negative, but "disk -1" and "[1, -1" are.
        lead.ends_with(['[', '(', ','])
            || lead
                .strip_suffix(' ')
                .is_some_and(|lead| lead.ends_with(|c: char| c == ',' || c == ':' || has_case(c)))
    });
    let length = whole + fraction.len() + usize::from(!fraction.is_empty());
    if negative || fraction.bytes().any(|digit| digit != b'0') {
        return (Some(Kind::BadNumber), length);
    }
    (Some(Kind::Value(Symbol::Number(rest[..whole].parse().unwrap_or(u32::MAX)))), length)
}

fn sign(before: &str, rest: &str) -> (Option<Kind>, usize) {
    let run = |text: &str, signs: &[char]| text.len() - text.trim_start_matches(signs).len();
    let shaft = |text| run(text, &['-', '=', '~', '─', '—', '–']);
    let first = rest.chars().next().unwrap_or_default();
    let kind = match first {
        '[' | '(' | '{' | '（' => Kind::Open,
        ']' | ')' | '}' | '）' => Kind::Close,
        ',' | '，' | '、' => Kind::Punct(b','),
        ':' | '：' => Kind::Punct(b':'),
        '`' | '~' if run(rest, &[first]) >= 3 && !rest[shaft(rest)..].starts_with('>') => {
            return (Some(Kind::Mark(Mark::Fence)), run(rest, &[first]));
        }
        // `[…] * 2` stands for more moves than it shows.
        '*' if before.trim_end().ends_with(']')
            && rest[1..].trim_start().starts_with(|c: char| c.is_ascii_digit()) =>
        {
            Kind::Gap
        }
        // Markdown strikes text out.
        '~' if run(rest, &['~']) == 2 && rest[2..].starts_with(char::is_alphanumeric) => {
            return (Some(Kind::Hedge), 2);
        }
        '=' if run(rest, &['=']) == 2 && rest[2..].starts_with(' ') => {
            return (Some(Kind::Code), 2);
        }
        '.' | '…' | '⋮' | '⋯'
            if first != '.' || rest.starts_with("...") || rest.starts_with(". . .") =>
        {
            // Dots that trail a word are only a tone of voice.
            let kind =
                if before.ends_with(char::is_alphanumeric) { Kind::Punct(b'.') } else { Kind::Gap };
            return (Some(kind), run(rest, &['.', '…', '⋮', '⋯', ' ']));
        }
        '-' | '=' | '~' | '─' | '—' | '–' | '>' | '&'
            if shaft(rest) > 0 || first == '>' || rest.starts_with("&gt;") =>
        {
            let head = &rest[shaft(rest)..];
            return match if head.starts_with("&gt;") { 4 } else { run(head, &['>']) } {
                0 => (Some(Kind::Punct(if first == '=' { b'=' } else { b'-' })), shaft(rest)),
                tip => (Some(Kind::Arrow), shaft(rest) + tip),
            };
        }
        '<' if shaft(&rest[1..]) > 0 => return (Some(Kind::BackArrow), 1 + shaft(&rest[1..])),
        // A terminal's colour code.
        '\x1b' => {
            return (None, rest.find(|c: char| c.is_ascii_alphabetic()).map_or(1, |end| end + 1));
        }
        '<' => return tag(rest).unwrap_or((None, 1)),
        '→' | '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' | '⇨' | '↦' | '⮕' | '▶' | '►' => {
            Kind::Arrow
        }
        '←' | '⇐' | '⟵' | '⬅' => Kind::BackArrow,
        '\\' if rest.starts_with("\\n") => return (Some(Kind::Punct(b';')), 2),
        '/' if rest.starts_with("//")
            && !before.ends_with(|c: char| c.is_ascii_digit())
            && rest[2..].starts_with(' ') =>
        {
            return (Some(Kind::Punct(b'#')), 2);
        }
        '.' | ';' | '|' | '/' | '\t' | '#' | '^' | '+' | '!' => Kind::Punct(first as u8),
        _ => return (None, first.len_utf8()),
    };
    (Some(kind), first.len_utf8())
}

/// `<answer>` and its like are marks. Any other tag, such as `<br>`, only separates.
fn tag(rest: &str) -> Option<(Option<Kind>, usize)> {
    let length = rest.bytes().take(24).position(|byte| byte == b'>')?;
    let kind = match rest[1..length].trim().to_ascii_lowercase().as_str() {
        "answer" | "final_answer" | "solution" => Kind::Mark(Mark::AnswerStart),
        "/answer" | "/final_answer" | "/solution" => Kind::Mark(Mark::AnswerEnd),
        "/think" | "/thinking" | "/reasoning" => Kind::Mark(Mark::ThinkingEnd),
        "br" | "br/" | "br /" | "li" | "/li" | "p" | "/p" => Kind::Punct(b';'),
        _ => return None,
    };
    Some((Some(kind), length + 1))
}
