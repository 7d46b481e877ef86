//! The lengths of solutions of large puzzles, from twsearch's bare definitions.

use crate::race::{output_of, permlog, time};
use crate::solutions::{Scrambles, length};
use crate::twsearch::definition;

const PUZZLES: [&str; 12] = [
    "kilominx",
    "megaminx",
    "gigaminx",
    "FTO",
    "helicopter",
    "pentultimate",
    "maltese",
    "topspin",
    "4x4x4",
    "5x5x5",
    "7x7x7",
    "13x13x13",
];

/// The solver is given the state and not its scramble, so that it cannot undo that.
fn row(name: &str, path: &str) -> String {
    let scramble = output_of(&permlog(&["scramble", path, "--seed", "1", "--length", "5000"]));
    let state = output_of(&permlog(&["apply", path, scramble.trim()]));
    let scrambles = Scrambles::new(path, scramble);
    let solve = |flags: &[&str]| {
        let job = permlog(&[&["solve", path, "--state-file", "-", "--no-cache"], flags].concat());
        job.reading(&state).run(&|output| scrambles.replay(&[output])).expect("permlog failed")
    };
    let (usual, timed) = (solve(&[]), solve(&["--timeout", "10"]));
    let (moves, memory) = (length(&usual.output), usual.megabytes);
    format!("| {name} | {moves} | {}, {memory:.0} MB | {} |", time(usual.seconds), length(&timed.output))
}

pub fn run() {
    println!("| puzzle | moves | time | moves with `--timeout 10` |\n|---|---|---|---|");
    for name in PUZZLES {
        match definition(&format!("{name}.tws")) {
            Some(path) => println!("{}", row(name, &path)),
            None => println!("| {name} | `{name}.tws` is missing | | |"),
        }
    }
}
