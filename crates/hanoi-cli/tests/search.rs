//! Random positions and the search's limit, through the command.

use std::process::Command;

/// The exit status, and what it printed on stdout and stderr.
fn hanoi(line: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_hanoi")).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn only_a_seed_repeats_a_position() {
    assert_eq!(hanoi("random 40 --seed 5"), hanoi("random 40 --pegs x,y,z --seed 5"));
    assert_ne!(hanoi("random 40"), hanoi("random 40"));
    let (status, _, error) = hanoi("random 3 --seed -1");
    assert!(status == 2 && error.contains("from 0 to 2^64 - 1"), "{error}");
}

#[test]
fn a_search_leads_from_one_random_position_to_another() {
    let [from, to] = [1, 2].map(|seed| hanoi(&format!("random 11 --pegs 4 --seed {seed}")).1);
    let puzzle = format!("11 --pegs 4 --from {from} --to {to}");
    let (_, count, notes) = hanoi(&format!("count {puzzle}"));
    assert_eq!(notes, "");
    assert_eq!(hanoi(&format!("solve {puzzle}")).1.lines().count().to_string(), count);
    assert_eq!(
        hanoi(&format!("show {puzzle} --step {count}")),
        hanoi(&format!("show 11 --pegs 4 --from {to}"))
    );
}

#[test]
fn a_refusal_names_the_limit_and_the_way_to_raise_it() {
    for (disks, option, limit) in [(40, "", "2 GiB"), (18, " --memory 2MiB", "2 MiB")] {
        let from = hanoi(&format!("random {disks} --pegs 4 --seed 1")).1;
        let (status, moves, error) =
            hanoi(&format!("solve {disks} --pegs 4 --from {from}{option}"));
        assert_eq!((status, moves.as_str()), (2, ""));
        assert!(error.contains(limit) && error.contains("--memory"), "{error}");
    }
}
