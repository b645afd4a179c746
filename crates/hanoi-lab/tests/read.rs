//! The rules of reading, each on small texts in many wordings.

use hanoi_lab::check::{Checker, Outcome, Verdict};
use hanoi_lab::{Move, Puzzle};

const LETTERS: [&str; 3] = ["A", "B", "C"];
const NUMBERS: [&str; 3] = ["1", "2", "3"];

fn check(disks: u32, text: &str) -> Verdict {
    Puzzle::classic(disks).unwrap().check(text)
}

fn solution(disks: u32) -> Vec<Move> {
    Puzzle::classic(disks).unwrap().solve().unwrap().moves().collect()
}

/// `$s`, `$d`, `$f` and `$t` stand for the step, the disk and the two pegs.
fn lines(template: &str, names: [&str; 3], moves: &[Move]) -> Vec<String> {
    let line = |(index, step): (usize, &Move)| {
        let numbered =
            template.replace("$s", &(index + 1).to_string()).replace("$d", &step.disk.to_string());
        numbered.replace("$f", names[step.from.index()]).replace("$t", names[step.to.index()])
    };
    moves.iter().enumerate().map(line).collect()
}

fn sentences(disks: u32) -> String {
    lines("Move disk $d from $f to $t\n", LETTERS, &solution(disks)).concat()
}

const WORDINGS: &[&str] = &[
    "Move disk $d from $f to $t",
    "Move disk$d from Peg$f to Peg$t",
    "**Step $s:** move ring **$d** to rod $t from rod $f.",
    "Move disk $d from source $f to destination $t",
    "Move $d from $f to $t",
    "Move 1 disk from $f to $t",
    "$s. Move disk $d from peg $f to peg $t (now peg $t has disk $d on top)",
    "12:00:01 \x1b[32mINFO\x1b[0m Moving disk $d from $f to $t...",
    "I shall now very carefully lift and carry disk number $d from tower $f over to tower $t",
    "$f --> $t",
    "$t <- $f",
    "$s: $f => $t",
    "$d: $f → $t",
    "$f -> $t (disk $d)",
    "$f $t",
    "$s;$d;$f;$t",
    "($f, $t)",
    "move($d, '$f', '$t').",
    r#"{"to": "$t", "from": "$f", "disk": $d}"#,
    "- disk: $d\n  source: $f\n  target: $t",
    "[\n  $d,\n  \"$f\",\n  \"$t\"\n],",
    "Mover disco $d de la torre $f a la torre $t",
    "Bewege Scheibe $d von $f nach $t",
    "Переместить диск $d со стержня $f на стержень $t",
    "$d. diski $f çubuğundan $t çubuğuna taşı",
    "第$s步：把$d号盘从$f移到$t",
];

#[test]
fn every_wording_is_read_and_no_slip_in_it_passes() {
    for (template, names) in
        WORDINGS.iter().flat_map(|template| [(template, LETTERS), (template, NUMBERS)])
    {
        let verdict =
            |disks, moves: &[Move]| check(disks, &lines(template, names, moves).join("\n"));
        for disks in [1, 2, 3, 4, 11] {
            assert_eq!(
                verdict(disks, &solution(disks)).verdict,
                Outcome::Optimal,
                "{template} {disks}"
            );
        }
        let right = solution(4);
        for at in 0..right.len() {
            let dropped = [&right[..at], &right[at + 1..]].concat();
            let doubled = [&right[..=at], &right[at..]].concat();
            assert!(!verdict(4, &dropped).verdict.is_solved(), "{template} without {at}");
            assert_eq!(verdict(4, &doubled).first_illegal, Some(at as u64 + 2), "{template} {at}");
        }
        let mut misnumbered = right;
        misnumbered[5].disk = 3;
        assert_eq!(
            verdict(4, &misnumbered).first_illegal,
            template.contains("$d").then_some(6),
            "{template}"
        );
    }
}

#[test]
fn a_damaged_move_is_never_skipped() {
    let right = solution(3);
    for template in WORDINGS {
        for junk in ["?", "Q", "9", "-1"] {
            let mut text = lines(template, LETTERS, &right);
            text.insert(3, lines(template, ["B", "", junk], &right).remove(0));
            assert!(!check(3, &text.join("\n")).verdict.is_solved(), "{}", text[3]);
        }
    }
    for extra in [
        "Move disk 1 from C to",
        "Move disks 1 and 2 from C to A",
        "C -> A -> B",
        "Move disk None from C to A",
        "Afterwards we move disk 1 from C to A",
        "3 -> 1",
    ] {
        assert_eq!(
            check(3, &format!("{}{extra}", sentences(3))).verdict,
            Outcome::Unreadable,
            "{extra}"
        );
    }
    for odd in ["[1, 0]", "[1, 0, 2, 1]", "[1, 0, x]", "[1, -1, 2]", "[2]", "1, 0, 2]"] {
        let text = format!("moves = [[1, 0, 1], [2, 0, 2], {odd}, [1, 1, 2]]");
        assert!(!check(2, &text).verdict.is_solved(), "{odd}");
    }
}

#[test]
fn whole_lists_come_in_many_shapes() {
    for text in [
        "3\n1 2\n1 3\n2 3\n",
        "AB AC BC",
        "(move d1 peg1 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 peg3)",
        "   disk from to\n0     1    A  B\n1     2    A  C\n2     1    B  C",
        "1-2 1-3 2-3",
        "0 1, 0 2, 1 2",
        "[(\"a\",\"b\"),(\"a\",\"c\"),(\"b\",\"c\")]",
        "Move disc 1 from src to aux Move disc 2 from src to dst Move disc 1 from aux to dst",
        "left to centre\rleft to right\rcentre to right\r",
        "X>Y X>Z Y>Z",
        "\u{feff}My moves\r\n\r\nTo;From;Disk\r\nB;A;1\r\nC;A;2\r\n;;\r\nC;B;1\r\n",
        "| Move | From | To |\n|---|---|---|\n| 1 | 1 | 2 |\n| 2 | 1 | 3 |\n| 3 | 2 | 3 |",
        "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]",
        "2/1/\n/1/2\n//2,1",
        "A: 2 1\nB:\nC:\n\nA: 2\nB: 1\nC:\n\nA:\nB: 1\nC: 2\n\nA:\nB:\nC: 2 1",
        "Move disk 1 to B\nMove disk 2 to C\nMove disk 1 to C",
        "Move disk 0 to B\nMove disk 1 to C\nMove disk 0 to C",
        "Number of disks: A -> B\nA -> C\nB -> C\nTotal: 3 moves, all disks went from A to C",
        "A -> B\nPeg 1: [2]\nPeg 2: [1]\nPeg 3: []\nA -> C\nB -> C",
        "1. Move the top 1 disks from A to B\n2. Move disk 2 from A to C\n3. Move the disks from B to C\nA->B A->C B->C",
    ] {
        let verdict = check(2, text);
        assert_eq!((verdict.verdict, verdict.moves), (Outcome::Optimal, 3), "{text}: {verdict:?}");
    }
}

#[test]
fn the_last_list_with_the_strongest_mark_is_the_answer_whether_or_not_it_is_right() {
    let marks = ["<answer>\n@</answer>\n", "moves = [\n@]\n", "```\n@```\n", "@"];
    let (right, wrong) = ("(0, 1),\n(0, 2),\n(1, 2),\n", "(0, 2),\n(0, 2),\n");
    for (first_rank, first) in marks.iter().enumerate() {
        for (second_rank, second) in marks[..3].iter().enumerate() {
            let second_wins = second_rank <= first_rank;
            for (a, b) in [(right, wrong), (wrong, right)] {
                let text = format!(
                    "{}On second thought:\n{}",
                    first.replace('@', a),
                    second.replace('@', b)
                );
                let expected = if second_wins { b } else { a } == right;
                assert_eq!(check(2, &text).verdict.is_solved(), expected, "{text}");
            }
        }
    }
}

#[test]
fn only_a_mark_starts_a_new_list() {
    let numbered = lines("$s. Move disk $d from $f to $t\n", LETTERS, &solution(3)).concat();
    let again = check(3, &format!("{numbered}Again:\n{numbered}"));
    assert!(
        again.read_as.starts_with("lines 9 to 15, where the numbering starts again"),
        "{again:?}"
    );
    assert_eq!(check(3, &sentences(3).repeat(2)).first_illegal, Some(8));
    assert_eq!(check(3, &format!("<answer>{numbered}{numbered}</answer>")).first_illegal, Some(8));
    assert_eq!(check(3, &format!("<think>moves = [[1,0,1]]</think>{}", sentences(3))).moves, 7);
    assert_eq!(
        check(3, &format!("{numbered}<answer>I give up</answer>")).verdict,
        Outcome::Unreadable
    );
    let code = "```python\ndef f(n, source, target):\n    print(f'Move disk 1 from {source} to {target}')\n```";
    assert_eq!(check(3, &format!("{numbered}{code}")).verdict, Outcome::Optimal);
}

#[test]
fn banners_and_headings_are_no_moves() {
    let (plain, right) = (sentences(3), solution(3));
    let numbered = lines("$s. Move disk $d from $f to $t\n", LETTERS, &right);
    let short = lines("Move disk $d from $f to $t\n", LETTERS, &right[..6]).concat();
    for banner in [
        "The goal is to move the tower from A to C.",
        "Start peg: A, goal peg: C",
        "Goal: A -> C",
        "Successfully moved from A to C!",
        "Disk 3 moves only once, from A to C.",
        "Each move looks like \"Move disk 1 from A to C\".",
    ] {
        assert_eq!(
            check(3, &format!("{banner}\n{plain}\n{banner}")).verdict,
            Outcome::Optimal,
            "{banner}"
        );
        assert!(!check(3, &format!("{short}{banner}")).verdict.is_solved(), "{banner}");
    }
    for heading in
        ["### Phase 2: Move disk 3 from A to C", "Now the largest disk is free to move to C."]
    {
        let text = format!("{}{heading}\n{}", numbered[..3].concat(), numbered[3..].concat());
        assert_eq!(check(3, &text).verdict, Outcome::Optimal, "{heading}");
    }
    for prompt in ["Enter n (1-10): 1 2\n1 3\n2 3", "Anzahl der Scheiben: A -> B\nA -> C\nB -> C"] {
        assert_eq!(check(2, prompt).verdict, Outcome::Optimal, "{prompt}");
    }
}

#[test]
fn a_right_draft_does_not_stand_in_for_the_answer() {
    for text in [
        "A -> C\nsolution = [[1,0,1]]",
        "```\nA -> C\n```\nFinal answer:\nA -> B",
        "moves = [[1,0,2]]\nFinal answer: A -> B",
        "moves = [[1,0,2]]\nmoves.append([1,2,0])",
        "A -> C\nmoves = [[1,",
        "A -> C\nmoves = [...]",
        "A -> C\n<answer>",
        "<think>A -> C</think>I give up.",
        "A -> B\n```\n[1] [] []\n[] [] [1]\n```",
        "moves = [[1,0,2], ...]",
        "moves = [[1,0,2]] * 2",
        "<answer>A -> C\nmove it back</answer>",
        "A -> C\nMove 2 disks from C to A",
        "Move disk two from A to C",
        "Move disk 1 from A to C, then to B",
        "Move disk 1 from A to C twice",
        "~~Move disk 1 from A to C~~",
    ] {
        assert!(!check(1, text).verdict.is_solved(), "{text}");
    }
    let numbered = lines("$s. $f -> $t\n", LETTERS, &solution(3)).concat();
    assert_eq!(check(3, &format!("{numbered}8. Undo the last move")).verdict, Outcome::Unreadable);
    assert_eq!(check(1, "moves = [[1,0,2]]\nFinal answer: A -> C").verdict, Outcome::Optimal);
}

#[test]
fn earlier_texts_leave_no_trace() {
    let texts = [
        "# A -> C",
        "moves = [\n# A -> C\n]",
        "To,From\nA,C",
        "A,C",
        "oak -> elm",
        "ash -> fir\noak -> elm",
    ];
    let alone = texts.map(|text| std::thread::spawn(move || check(1, text)).join().unwrap());
    for _ in 0..2 {
        assert_eq!(texts.map(|text| check(1, text)), alone);
    }
}

#[test]
fn a_gap_or_a_cut_ends_the_list() {
    for text in [
        "A->B\n...\nB->C",
        "A->B, …, B->C",
        "moves = [[1,0,1],\n# ... more\n[1,1,2]]",
        "Move disk 1 from A to B\nMove disk 2 fr",
        "[[1,0,1],[2,0",
    ] {
        let verdict = check(2, text);
        assert_eq!((verdict.verdict, verdict.moves), (Outcome::Incomplete, 1), "{text}");
    }
    assert_eq!(check(1, "A->C\n...\nC->A").verdict, Outcome::Unreadable);
}

#[test]
fn unknown_peg_names_get_the_option_to_pass() {
    let text = "ash -> elm\nash -> yew\nelm -> yew";
    assert!(check(2, text).reason.unwrap().ends_with("--pegs ash,elm,yew"));
    let named = Puzzle::parse(2, "Ash,Elm,Yew".parse().unwrap(), None, None).unwrap();
    assert_eq!(named.check(text).verdict, Outcome::Optimal);
    assert_eq!(named.check("A -> B\nA -> C\nB -> C").verdict, Outcome::Unreadable);
}

#[test]
fn roles_follow_the_puzzle() {
    let puzzle = Puzzle::parse(2, "3".parse().unwrap(), Some("C"), Some("B")).unwrap();
    assert_eq!(
        puzzle.check("source to spare, source to target, spare to target").verdict,
        Outcome::Optimal
    );
}

#[test]
fn another_disk_numbering_must_hold_throughout() {
    for (renumber, words) in [
        ((|disk| disk - 1) as fn(u32) -> u32, "disk 0 is the smallest"),
        (|disk| 4 - disk, "disk 1 is the largest"),
    ] {
        let mut moves = solution(3);
        for step in &mut moves {
            step.disk = renumber(step.disk);
        }
        let verdict = |moves: &[Move]| {
            check(3, &lines("Move disk $d from $f to $t\n", LETTERS, moves).concat())
        };
        assert!(
            verdict(&moves).verdict == Outcome::Optimal && verdict(&moves).read_as.ends_with(words)
        );
        moves[6].disk = 1;
        assert_eq!(verdict(&moves).first_illegal, Some(1));
    }
    assert_eq!(check(3, "Move disk 3 from A to C").first_illegal, Some(1));
    assert_eq!(check(3, "Move the largest disk from A to C").first_illegal, Some(1));
}

#[test]
fn positions_must_be_one_legal_move_apart() {
    assert_eq!(check(2, "[2,1] [] []\n[] [1] [2]\n[] [] [2,1]").verdict, Outcome::Unreadable);
    assert_eq!(check(2, "[2,1] [] []\n[2] [] [1]\n[] [] [1,2]").first_illegal, Some(2));
    assert_eq!(
        check(2, "[2,1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [1,2]").verdict,
        Outcome::Unreadable
    );
}

#[test]
fn a_format_admits_nothing_else() {
    let puzzle = Puzzle::classic(1).unwrap();
    let strict = |format: &str, text: &str| {
        Checker::new(&puzzle).strict(format.parse().unwrap()).unwrap().check(text)
    };
    assert_eq!(strict("{step}: {from} {to}", "1: A C\r\n\r\n").verdict, Outcome::Optimal);
    assert_eq!(
        strict("json", r#"{"to": "C", "from": "A", "disk": 1, "step": 1}"#).verdict,
        Outcome::Optimal
    );
    for (text, line) in [("1: A C\ndone", 2), ("2: A C", 1), ("1: a c", 1), ("1\n1: A C", 1)] {
        let verdict = strict("{step}: {from} {to}", text);
        assert_eq!((verdict.verdict, verdict.line), (Outcome::Unreadable, Some(line)), "{text}");
    }
    assert!(Checker::new(&puzzle).strict("{disk}".parse().unwrap()).is_err());
}

#[test]
fn endless_noise_is_refused() {
    let puzzle = Puzzle::classic(3).unwrap();
    for byte in [0, b'[', b'\n', b'1', 0xff] {
        let verdict = Checker::new(&puzzle).check_reader(std::io::repeat(byte)).unwrap();
        assert_eq!(verdict.verdict, Outcome::Unreadable);
    }
    assert_eq!(check(3, "Sorry, 7 moves on 3 pegs are too many.").verdict, Outcome::Unreadable);
    assert_eq!(check(0, "").verdict, Outcome::Optimal);
}
