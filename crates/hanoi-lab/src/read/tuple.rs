//! Moves whose parts are told apart by order alone: `[1, 0, 2]`, `1 3`, `AC`, or two pegs among
//! words of a language that we do not know.

use super::lexer::{Kind, Symbol, Token};
use super::saying::{Flaw, Form, Found, Item, Saying, Tone, wording};
use super::sentence::Sentence;
use super::vocabulary::Cue;

/// The innermost bracketed groups of a line, brackets included, as ranges of tokens.
pub fn groups(tokens: &[Token]) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
    let mut open = None;
    tokens.iter().enumerate().filter_map(move |(at, token)| {
        match token.kind {
            Kind::Open => open = Some(at),
            Kind::Close => return open.take().map(|start| start..at + 1),
            _ => {}
        }
        None
    })
}

/// Reads each group in brackets. `in_list` says that a bracket is open from an earlier line.
pub fn bracketed(tokens: &[Token], in_list: bool, out: &mut Vec<Found>) {
    let (first, mut read_to) = (out.len(), 0);
    for group in groups(tokens) {
        let inside = &tokens[group.start + 1..group.end - 1];
        // Values between groups are what is left of a group that lost a bracket.
        let between = &tokens[std::mem::replace(&mut read_to, group.end)..group.start];
        if between.windows(3).any(is_comma_pair) && !between.iter().any(Token::is_filler) {
            out.push(Found::over(between, Item::Flaw(Flaw::OddGroup)));
        }
        let is_plain = inside.iter().all(|token| {
            matches!(
                token.kind,
                Kind::Value(_)
                    | Kind::PegNoun
                    | Kind::Verb
                    | Kind::Cue(Cue::Disk | Cue::From | Cue::To)
                    | Kind::Punct(b',' | b';' | b'\t')
            )
        });
        let is_in_array = between.last().is_some_and(|token| token.kind == Kind::Open)
            || out.len() > first
            || tokens.get(group.end).is_some_and(|token| token.kind == Kind::Punct(b','));
        let item = match in_order(inside, true).filter(|_| is_plain) {
            Some(saying) => Item::Move(Saying {
                wording: wording(&tokens[group.clone()]),
                explicit: is_in_array,
                ..saying
            }),
            None if inside.iter().any(|token| token.kind == Kind::Gap) => continue,
            None if in_list && !inside.is_empty()
                || inside.iter().filter(|token| token.value().is_some()).count() > 1 =>
            {
                Item::Flaw(Flaw::OddGroup)
            }
            None if inside.iter().any(|token| token.value().is_some())
                && (between.last().is_some_and(|token| token.kind == Kind::Punct(b','))
                    && out.len() > first
                    || inside.iter().any(|token| token.kind == Kind::Punct(b','))) =>
            {
                Item::Flaw(Flaw::OddGroup)
            }
            None => continue,
        };
        out.push(Found::over(&tokens[group], item));
    }
    let rest = &tokens[read_to..];
    if (out.len() > first || in_list)
        && rest.windows(3).any(is_comma_pair)
        && rest.iter().any(|token| token.kind == Kind::Close)
        && !rest.iter().any(Token::is_filler)
    {
        out.push(Found::over(rest, Item::Flaw(Flaw::OddGroup)));
    }
    // A lone group after words may be a call, or any list of numbers.
    if let [Found { item: Item::Move(saying), start, .. }] = &mut out[first..] {
        let lead = &tokens[..tokens.iter().position(|token| token.start == *start).unwrap_or(0)];
        if lead.iter().any(Token::is_filler) && !lead.iter().any(|token| token.kind == Kind::Open) {
            let captioned = lead.last().is_some_and(|token| token.kind == Kind::Punct(b':'));
            saying.tone = if captioned { Tone::Captioned } else { Tone::Mentioned };
            saying.wording |= wording(lead);
        }
    }
}

fn is_comma_pair(tokens: &[Token]) -> bool {
    tokens[0].value().is_some()
        && tokens[1].kind == Kind::Punct(b',')
        && tokens[2].value().is_some()
}

/// Two pegs, and up to two numbers: the disk, the step, or both. Where pegs are numbers too, they
/// are the ones called pegs, or else the last two.
fn in_order<'a>(tokens: impl IntoIterator<Item = &'a Token>, bracketed: bool) -> Option<Saying> {
    let (mut values, mut count, mut before) = ([(Symbol::Number(0), Kind::Word); 4], 0, Kind::Word);
    for token in tokens {
        match token.kind {
            Kind::Value(symbol) => {
                *values.get_mut(count)? = (symbol, std::mem::replace(&mut before, token.kind));
                count += 1;
            }
            Kind::BadNumber => return None,
            Kind::Punct(_) | Kind::Open | Kind::Glue => {}
            kind => before = kind,
        }
    }
    let values = &values[..count];
    let is_number = |at: usize| matches!(values[at].0, Symbol::Number(_));
    let pick = |test: &dyn Fn(usize) -> bool| {
        let mut picked = (0..count).filter(|&at| test(at));
        (picked.next(), picked.next(), picked.next())
    };
    let (from, to) = match (pick(&|at| !is_number(at)), pick(&|at| values[at].1 == Kind::PegNoun)) {
        ((Some(from), Some(to), None), _) | ((None, ..), (Some(from), Some(to), None)) => {
            (from, to)
        }
        ((None, ..), (None, ..)) if count < 4 || !bracketed => (count.checked_sub(2)?, count - 1),
        _ => return None,
    };
    let backwards = values[to].1 == Kind::Cue(Cue::From) || values[from].1 == Kind::Cue(Cue::To);
    let (from, to) = if backwards { (to, from) } else { (from, to) };
    let mut saying = Saying::new(Some(values[from].0), values[to].0, Form::Values(count as u8));
    let mut slots = saying.numbers.iter_mut();
    for (at, &(symbol, cue)) in values.iter().enumerate() {
        match symbol {
            _ if at == from || at == to => {}
            Symbol::Number(disk) if cue == Kind::Cue(Cue::Disk) || bracketed && count == 3 => {
                saying.disk = Some(disk);
            }
            Symbol::Number(number) => *slots.next()? = Some(number),
            _ => {}
        }
    }
    Some(saying)
}

/// Reads a line with no brackets and no cues. Commas or semicolons may part several moves.
pub fn bare(Sentence { text, tokens }: Sentence, peg_count: usize, out: &mut Vec<Found>) {
    let caption = tokens
        .iter()
        .rposition(Token::is_filler)
        .filter(|&word| tokens.get(word + 1).is_some_and(|next| next.kind == Kind::Punct(b':')));
    let after_caption = &tokens[caption.map_or(0, |word| word + 2)..];
    if letter_pairs(text, after_caption, peg_count, out) {
        return;
    }
    if several(after_caption, out) {
        return;
    }
    // Beside capital pegs, a small letter is a word: "disco 1 A a C". So it is beside numbers.
    let is_small = |token: &Token| {
        matches!(token.kind, Kind::Value(Symbol::Letter(_)))
            && text.as_bytes().get(token.start).is_some_and(u8::is_ascii_lowercase)
    };
    let has_words = tokens.iter().any(Token::is_filler);
    let without_small = || in_order(tokens.iter().filter(|token| !is_small(token)), false);
    let is_sum = after_caption
        .iter()
        .any(|token| matches!(token.kind, Kind::Punct(b'^' | b'+') | Kind::Several));
    match in_order(tokens, false)
        .or_else(|| without_small().filter(|_| has_words))
        .filter(|_| !is_sum)
    {
        Some(mut saying) => {
            saying.explicit =
                tokens.iter().any(|token| matches!(token.kind, Kind::Verb | Kind::Cue(Cue::Disk)));
            saying.wording = wording(tokens);
            if has_words {
                let captioned = caption.is_some() && in_order(after_caption, false).is_some();
                saying.tone = if captioned { Tone::Captioned } else { Tone::Mentioned };
            }
            out.push(Found::over(tokens, Item::Move(saying)));
        }
        None if !has_words
            && tokens
                .iter()
                .any(|token| matches!(token.kind, Kind::Value(_) | Kind::BadNumber)) =>
        {
            out.push(Found::over(tokens, Item::Flaw(Flaw::OddGroup)));
        }
        None => {}
    }
}

/// `1 3, 1 2`, `1,3; 1,2` or `1-3 1-2`. Says whether the line is of this kind.
fn several(tokens: &[Token], out: &mut Vec<Found>) -> bool {
    let stay_together: [fn(&Token, &Token) -> bool; 3] = [
        |left, _| left.kind != Kind::Punct(b';'),
        |left, right| left.end == right.start,
        |left, _| left.kind != Kind::Punct(b','),
    ];
    let values = |part: &[Token]| part.iter().filter(|token| token.value().is_some()).count();
    let words = tokens.iter().filter(|token| token.is_filler()).count();
    let split = stay_together
        .into_iter()
        .map(|together| tokens.chunk_by(together).filter(|part| values(part) > 0))
        .find(|parts| {
            let pairs = parts.clone().filter(|part| values(part) > 1).count();
            pairs > 1 && 2 * pairs > parts.clone().count() && 2 * words < pairs
        });
    let item = |part: &[Token]| {
        in_order(part, false)
            .filter(|_| !part.iter().any(Token::is_filler))
            .map_or(Item::Flaw(Flaw::Garbled), Item::Move)
    };
    split.map(|parts| out.extend(parts.map(|part| Found::over(part, item(part))))).is_some()
}

/// `AB AC BC`. Says whether the line is of this kind.
fn letter_pairs(text: &str, tokens: &[Token], peg_count: usize, out: &mut Vec<Found>) -> bool {
    let pair = |token: &Token| {
        let &[from, to] = text.as_bytes().get(token.start..token.end)? else { return None };
        let is_peg =
            |letter: u8| usize::from(letter.to_ascii_uppercase().wrapping_sub(b'A')) < peg_count;
        let fits = is_peg(from) && is_peg(to)
            || (is_peg(from) || is_peg(to)) && from.is_ascii_uppercase() && to.is_ascii_uppercase();
        let [from, to] = [from, to].map(|letter| Symbol::Letter(letter.to_ascii_uppercase()));
        fits.then(|| Saying::new(Some(from), to, Form::Values(2)))
    };
    let words = tokens.iter().filter(|token| {
        !matches!(token.kind, Kind::Punct(_) | Kind::Open | Kind::Close | Kind::Gap | Kind::Verb)
    });
    let (numbers, pairs) =
        (words.clone().filter_map(Token::number), words.clone().filter_map(pair).count());
    let words = words.filter(|token| token.number().is_none());
    if 2 * pairs <= words.clone().count() {
        return false;
    }
    let mut numbers = numbers.filter(|_| pairs == 1);
    let numbers = [numbers.next(), numbers.next()];
    for token in words {
        let item = pair(token)
            .map_or(Item::Flaw(Flaw::Garbled), |saying| Item::Move(Saying { numbers, ..saying }));
        out.push(Found::over(&[*token], item));
    }
    true
}
