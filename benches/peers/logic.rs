//! The logic core and `find`, against SWI-Prolog.

use crate::measure::{Job, header, permlog, row};

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/clauses.pl");

pub fn run() {
    header();
    let swipl = |goal: &str| Job::new("swipl", &["-O", "-q", "-g", goal, "-t", "halt", PROGRAM]);
    row(
        "start-up: `eval '(1 2)(2 3)'`",
        &permlog(&["eval", "(1 2)(2 3)"]),
        "`swipl -g halt`",
        Some(&Job::new("swipl", &["-g", "halt"])),
    );
    for (work, goal) in [
        ("8 queens, all answers, 50 times", "all_queens(50)"),
        ("naive reverse of 30 items, 50,000 times", "reversals(50000)"),
    ] {
        row(work, &permlog(&["eval", "-l", PROGRAM, goal]), "SWI-Prolog", Some(&swipl(goal)));
    }
    let ours = permlog(&["eval", "findall(X, rotation(_, X, _), _Twists), find(_Twists, [], Pick, 7)"]);
    let outputs = row(
        "print the 11,648 corner-fixing picks of length 7",
        &ours,
        "SWI-Prolog",
        Some(&swipl("corner_fixing_picks(7)")),
    );
    assert!(outputs.iter().all(|output| output.lines().count() == 11_648));
}
