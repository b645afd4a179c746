//! Names the mistake in a learner's recursion from its output alone: runs each known wrong
//! recursion, and speaks only if one prints exactly the same moves.

use serde::Serialize;

use crate::read::Claim;
use crate::{Disk, Peg, Puzzle};

/// Deeper recursions print more than is ever kept, unless a call is missing.
pub(super) const MAX_DISKS: Disk = 1000;

/// A kind of mistake in the recursion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
#[allow(missing_docs, reason = "each diagnosis carries its explanation")]
pub enum Mistake {
    TopCall,
    FirstCall,
    SecondCall,
    BothCalls,
    PrintedPegs,
    PrintOrder,
    MissingCall,
    BaseCase,
}

impl Mistake {
    /// The name for it, as in JSON.
    pub fn name(self) -> &'static str {
        [
            "top-call",
            "first-call",
            "second-call",
            "both-calls",
            "printed-pegs",
            "print-order",
            "missing-call",
            "base-case",
        ][self as usize]
    }
}

impl From<Mistake> for &str {
    fn from(mistake: Mistake) -> Self {
        mistake.name()
    }
}

/// A mistake, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    /// Which mistake it is.
    pub kind: Mistake,
    /// What the program does, and what it should do.
    pub message: String,
}

const SOURCE: usize = 0;
const GOAL: usize = 1;
const SPARE: usize = 2;
const ROLES: [&str; 3] = ["source", "goal", "spare"];

/// The roles that a call passes on as the source, goal and spare of the next.
type Order = [usize; 3];
const ORDERS: [Order; 6] = [[0, 2, 1], [0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const SAME: Order = [SOURCE, GOAL, SPARE];
const ASIDE: Order = [SOURCE, SPARE, GOAL];
const BACK: Order = [SPARE, GOAL, SOURCE];

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Call(Order),
    Print(usize, usize),
    Nothing,
}

const PRINT: Line = Line::Print(SOURCE, GOAL);
const BODY: [Line; 3] = [Line::Call(ASIDE), PRINT, Line::Call(BACK)];
const ONE_MOVE: [Line; 3] = [PRINT, Line::Nothing, Line::Nothing];

/// A learner's program.
#[derive(Clone, Copy)]
struct Program {
    top: Order,
    body: [Line; 3],
    /// The number of disks at which it stops calling itself, and what it does instead.
    base: (Disk, [Line; 3]),
}

const RIGHT: Program = Program { top: SAME, body: BODY, base: (0, [Line::Nothing; 3]) };

impl Program {
    /// Whether it prints the next of `claims`, taking them as it goes.
    fn prints(
        &self,
        disks: Disk,
        pegs: [Peg; 3],
        claims: &mut std::slice::Iter<Claim>,
        offset: Disk,
    ) -> bool {
        let lines = if disks <= self.base.0 { self.base.1 } else { self.body };
        lines.iter().all(|line| match *line {
            Line::Call(order) => {
                self.prints(disks - 1, order.map(|role| pegs[role]), claims, offset)
            }
            Line::Print(from, to) => claims.next().is_some_and(|claim| {
                claim.to == pegs[to]
                    && claim.from.is_none_or(|peg| peg == pegs[from])
                    && claim.disk.is_none_or(|disk| disk.checked_add(offset) == Some(disks))
            }),
            Line::Nothing => true,
        })
    }
}

/// Every wrong recursion that we know, the likeliest first.
fn family() -> impl Iterator<Item = (Mistake, Program)> {
    let with_body = |body| Program { body, ..RIGHT };
    let with_base = |disks, lines| (Mistake::BaseCase, Program { base: (disks, lines), ..RIGHT });
    let tops = ORDERS
        .into_iter()
        .filter(|&top| top != SAME)
        .map(|top| (Mistake::TopCall, Program { top, ..RIGHT }));
    let calls = ORDERS
        .into_iter()
        .flat_map(|first| ORDERS.map(|second| (first, second)))
        .filter_map(move |(first, second)| {
            let kind = match (first == ASIDE, second == BACK) {
                (true, true) => return None,
                (false, true) => Mistake::FirstCall,
                (true, false) => Mistake::SecondCall,
                (false, false) => Mistake::BothCalls,
            };
            Some((kind, with_body([Line::Call(first), PRINT, Line::Call(second)])))
        });
    let wrong_prints =
        (0..9).map(|pair| Line::Print(pair / 3, pair % 3)).filter(|&print| print != PRINT);
    // A base case of one disk has a print of its own, so either may be the wrong one.
    let prints = wrong_prints.flat_map(move |print| {
        let body = [BODY[0], print, BODY[2]];
        let in_base = Program { base: (1, [print, Line::Nothing, Line::Nothing]), ..RIGHT };
        [with_body(body), Program { base: (1, ONE_MOVE), ..with_body(body) }, in_base]
            .map(|program| (Mistake::PrintedPegs, program))
    });
    let [first, _, second] = BODY;
    let others = [
        (Mistake::PrintOrder, with_body([PRINT, first, second])),
        (Mistake::PrintOrder, with_body([first, second, PRINT])),
        (Mistake::MissingCall, with_body([first, PRINT, Line::Nothing])),
        (Mistake::MissingCall, with_body([Line::Nothing, PRINT, second])),
        with_base(1, [Line::Nothing; 3]),
        (Mistake::MissingCall, with_body([Line::Nothing, PRINT, Line::Nothing])),
        with_base(0, ONE_MOVE),
        with_base(1, [PRINT, PRINT, Line::Nothing]),
    ];
    tops.chain(calls).chain(others).chain(prints)
}

/// `names` are the learner's own for the pegs, if they differ from the puzzle's.
pub(super) fn diagnose(puzzle: &Puzzle, claims: &[Claim], names: &[String]) -> Option<Diagnosis> {
    let (source, goal) =
        puzzle.as_classic().filter(|_| !claims.is_empty() && puzzle.disks() <= MAX_DISKS)?;
    let pegs = [source, goal, source.third(goal)];
    let (kind, program) = family().find(|(_, program)| {
        [0, 1].into_iter().any(|offset| {
            let mut claims = claims.iter();
            program.prints(puzzle.disks(), program.top.map(|role| pegs[role]), &mut claims, offset)
                && claims.len() == 0
        })
    })?;
    let names = if names.is_empty() { puzzle.pegs().names() } else { names };
    Some(Diagnosis { kind, message: message(kind, &program, |role| &names[pegs[role].index()]) })
}

fn message<'a>(kind: Mistake, program: &Program, name: impl Fn(usize) -> &'a str) -> String {
    const FIRST_JOB: &str = "move the smaller disks from the source peg to the spare";
    const SECOND_JOB: &str = "move the smaller disks from the spare peg to the goal";
    // Parameters come in any order, so the roles are also put in words.
    let call = |which, order: Order, job| {
        let [from, to, via] = order.map(|role| ROLES[role]);
        format!(
            "your {which} recursive call passes ({from}, {to}, {via}); it should {job}, but it moves them from the {from} to the {to}"
        )
    };
    let first = |order| call("first", order, FIRST_JOB);
    let second = |order| call("second", order, SECOND_JOB);
    let printed = |place, from: usize, to: usize| {
        format!(
            "{place} prints a move from the {} peg to the {}; it should print from the source to the goal",
            ROLES[from], ROLES[to]
        )
    };
    match (kind, program.body, program.base) {
        (Mistake::TopCall, ..) => {
            let [from, to, _] = program.top.map(&name);
            format!(
                "your recursion is right, but the call that starts it moves the tower from {from} to {to}; \
                 it should pass {} as the source, {} as the goal and {} as the spare",
                name(SOURCE), name(GOAL), name(SPARE)
            )
        }
        (Mistake::FirstCall, [Line::Call(order), ..], _) => first(order),
        (Mistake::SecondCall, [.., Line::Call(order)], _) => second(order),
        (Mistake::BothCalls, [Line::Call(one), _, Line::Call(two)], _) => format!("{}; and {}", first(one), second(two)),
        (Mistake::PrintedPegs, [_, PRINT, _], (_, [Line::Print(from, to), ..])) => printed("your base case", from, to),
        (Mistake::PrintedPegs, [_, Line::Print(from, to), _], _) => printed("your function", from, to),
        (Mistake::PrintOrder, [first, ..], _) => format!(
            "you print the move {} both recursive calls; it belongs between them, once the smaller disks are out of the way",
            if first == PRINT { "before" } else { "after" }
        ),
        (Mistake::MissingCall, [Line::Nothing, _, Line::Nothing], _) => format!("your function never calls itself; before the print it should {FIRST_JOB}, and after it {SECOND_JOB}"),
        (Mistake::MissingCall, [Line::Nothing, ..], _) => format!("the first recursive call is missing; before the print, {FIRST_JOB}"),
        (Mistake::MissingCall, ..) => format!("the second recursive call is missing; after the print, {SECOND_JOB}"),
        (_, _, (0, _)) => "your base case is off by one: it prints a move for 0 disks, as if the tower had one disk more; with 0 disks, return without printing".into(),
        (_, _, (_, [Line::Nothing, ..])) => "your base case is off by one: it returns at 1 disk without moving it, as if the tower had one disk fewer; return only at 0 disks".into(),
        _ => "your base case lacks its return: it prints the move of disk 1 and then goes on to print it again; return after the print".into(),
    }
}
