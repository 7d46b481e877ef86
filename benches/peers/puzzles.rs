//! Solving and tabulating, against twsearch in its best configuration.

use crate::measure::{data, header, permlog, row, twsearch};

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
}
