//! Solving and tabulating, against twsearch in its best configuration.

use crate::measure::{data, definition, header, permlog, row, scratch_file, twsearch};

pub fn run() {
    header();
    let path = data("cube2-scrambles.txt");
    let ours = permlog(&["solve", "cube2", "--optimal", "--no-cache", "--threads", "1", "--batch", &path]);
    let theirs = twsearch(&["-t", "1", "-s"], "2x2x2-reduced.tws", &std::fs::read_to_string(&path).unwrap());
    row("1,000 optimal 2x2x2 solves", &ours, "twsearch", theirs.as_ref());
    let ours = permlog(&["distances", "cube2", "--no-cache", "--threads", "1"]);
    row(
        "2x2x2 distance table",
        &ours,
        "twsearch",
        twsearch(&["-t", "1", "-g"], "2x2x2-reduced.tws", "").as_ref(),
    );
    let ours = permlog(&["distances", "cube3", "--moves", "R,U", "--no-cache", "--threads", "1"]);
    row(
        "3x3x3 distance table with R and U",
        &ours,
        "twsearch",
        twsearch(&["-t", "1", "-g"], "3x3x3-RU-reduced.tws", "").as_ref(),
    );
    let built_in = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/skewb.plg");
    let theirs = twsearch(&["-t", "1", "-g", "--moves", "DFR,UBR,UFL,DBL"], "skewb.tws", "");
    row(
        "skewb distance table",
        &permlog(&["distances", built_in, "--no-cache", "--threads", "1"]),
        "twsearch",
        theirs.as_ref(),
    );
}

/// Minutes of work, so it is a section of its own.
pub fn run_deep() {
    header();
    let table = std::fs::read_to_string(data("cube3-depth14.tsv")).unwrap();
    let scrambles: String =
        table.lines().filter_map(|line| Some(format!("{}\n", line.split('\t').next()?))).collect();
    let ((_file, path), puzzle) =
        (scratch_file(&scrambles, ""), definition("3x3x3.tws").unwrap_or_else(|| "cube3".to_owned()));
    let ours = permlog(&[
        "solve",
        &puzzle,
        "--optimal",
        "--no-cache",
        "--threads",
        "1",
        "--memory",
        "1024",
        "--batch",
        &path,
    ]);
    let theirs = twsearch(&["-t", "1", "-M", "1024", "-s"], "3x3x3-rotations.tws", &scrambles);
    row("ten optimal 3x3x3 solves of 14 moves", &ours, "twsearch", theirs.as_ref());
}
