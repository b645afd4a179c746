//! `check`, `score` and `test`, run as users run them.

mod support;

use serde_json::{Value, json};
use support::sh;

#[test]
fn the_exit_status_is_the_verdict() {
    let long = r"printf 'A B\nB C\n' | hanoi check 1";
    sh(long).exits(0).says("1 more than the 1 needed");
    sh(&format!("{long} --shortest")).exits(1);
    sh("hanoi solve 3 --take 5 | hanoi check 3").exits(1).says("with 2 to go");
    sh("echo hello | hanoi check 3").exits(2).says("no moves were found");
    sh("hanoi check 3 missing.txt").exits(2).says("cannot read missing.txt");
    sh("set -o pipefail; (sleep 0.2; echo A A) | hanoi check 3 | true").exits(1);
}

#[test]
fn windows_files_read_like_clean_ones() {
    let clean = sh("hanoi solve 3 --format csv | hanoi check 3 --json").exits(0).stdout;
    for encoding in ["utf-16", "utf-8-sig"] {
        let save = format!(
            r#"python3 -c "import sys; open('f','w',encoding='{encoding}',newline='\r\n').write(sys.stdin.read())""#
        );
        assert_eq!(
            sh(&format!("hanoi solve 3 --format csv | {save}; hanoi check 3 f --json")).stdout,
            clean
        );
    }
}

#[test]
fn the_report_quotes_a_late_line_and_keeps_it_text() {
    let ran =
        sh(r"hanoi solve 19 >f; printf 'Move disk 2 from C to A \e[2J\n' >>f; hanoi check 19 f");
    assert!(!ran.exits(1).says("524288 | Move disk 2 from C to A").stdout.contains('\x1b'));
}

#[test]
fn score_keeps_order_and_fields_and_goes_on_after_a_bad_row() {
    let rows = [
        r#"{"id":123456789012345678901234567890,"text":"0 2 \ud83d","disks":1.0,"pegs":[0,1,2],"to":2,"result":"old"}"#,
        "not json",
        "",
        r#"{"id":3,"text":"A B","disks":1,"To":"B"}"#,
        r#"{"text":"B A","disks":2,"pegs":4,"from":[[2],[1],[],[]],"to":"A"}"#,
    ];
    let ran = sh(&format!("hanoi score <<'END'\n{}\nEND", rows.join("\n")))
        .exits(2)
        .says("2 rows could not be scored");
    let out: Vec<Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(ran.stdout.starts_with(r#"{"id":123456789012345678901234567890,"disks":1.0,"#));
    assert_eq!(
        (&out[0]["result"]["verdict"], &out[0]["input_result"]),
        (&json!("optimal"), &json!("old"))
    );
    assert!(out[1]["error"].as_str().unwrap().starts_with("line 2: expected one JSON object"));
    assert_eq!(
        out[2],
        json!({"id": 3, "disks": 1, "To": "B", "error": r#"line 4: the field "To" must be written "to""#})
    );
    assert_eq!((out.len(), &out[3]["result"]["verdict"]), (4, &json!("optimal")));
}

#[test]
fn every_example_passes() {
    for (tool, line) in [
        ("python3", "hanoi test --shortest -- python3 $EXAMPLES/hanoi.py {n}"),
        ("node", "hanoi test --shortest -- node $EXAMPLES/hanoi.js {n}"),
        ("cc", "cc $EXAMPLES/hanoi.c && hanoi test --shortest -- ./a.out {n}"),
        ("c++", "c++ $EXAMPLES/hanoi.cpp && hanoi test --shortest -- ./a.out {n}"),
        ("javac", "javac -d . $EXAMPLES/Hanoi.java && hanoi test --shortest -- java Hanoi {n}"),
        ("rustc", "rustc -o mine $EXAMPLES/hanoi.rs && hanoi test --shortest -- ./mine {n}"),
    ] {
        if std::env::var_os("CI").is_none() && sh(&format!("command -v {tool}")).status != 0 {
            // Straight to stderr, because the test runner hides what passing tests print.
            std::io::Write::write_all(
                &mut std::io::stderr(),
                format!("skipped: {tool} is not installed\n").as_bytes(),
            )
            .unwrap();
            continue;
        }
        sh(line).exits(0).says("Passed 11 runs");
    }
}

fn test_edited_example(edit: &str) -> support::Ran {
    sh(&format!(
        "sed '{edit}' $EXAMPLES/hanoi.py >mine.py; hanoi test --disks 0..3 -- python3 mine.py {{n}}"
    ))
    .exits(1)
}

#[test]
fn a_learner_is_told_what_to_mend() {
    test_edited_example("s/1, spare, goal, source/1, spare, source, goal/")
        .says("failure is with 2 disks")
        .says("second recursive call passes (spare, source, goal)");
    test_edited_example(r#"s/disks == 0:/disks == 1:/; s/return$/return print("Move disk 1 from", source, "to", goal)/"#).says("failure is with 0 disks").says("A base case of `n == 1`");
    test_edited_example("s/return$/pass/").says("that the base case returns");
    sh("hanoi test --disks 0..3 -- python3 $EXAMPLES/starter.py {n}")
        .exits(1)
        .says("never calls itself");
}

#[test]
fn trouble_outside_the_recursion_is_named_too() {
    test_edited_example("s/int(sys.argv.1.)/3/").says("whatever the number of disks");
    test_edited_example("s/sys.argv.1./input()/").says("Leave `{n}` out");
    test_edited_example(r#"s/{goal}")/{goal}", file=sys.stderr)/"#).says("on standard error");
    test_edited_example("s/disks == 0/disks >= 0/").says("prints no moves");
}

#[test]
fn the_disks_go_to_stdin_where_there_is_no_blank() {
    let ran = sh("hanoi test --disks 2 --json -- xargs hanoi solve").exits(0);
    assert_eq!(
        serde_json::from_str::<Value>(&ran.stdout).unwrap()["runs"][0]["result"]["moves"],
        3
    );
    sh("hanoi test -- no-such-program").exits(2).says("cannot run 'no-such-program'");
}

#[test]
fn a_program_is_ended_with_its_children() {
    let runaway =
        "hanoi test --disks 1 --timeout 0.3 -- sh -c '(sleep 1; touch survived) & sleep 60'";
    sh(&format!("{runaway}; sleep 1.5; test ! -e survived")).exits(0).says("timed out");
    sh("hanoi test --disks 1 -- yes A C").exits(1).says("printed far more");
    sh("hanoi test --disks 1 -- sh -c 'sleep 60 & echo A C'").exits(0);
}
