//! How the time for Lights Out grows with the side of the board.

use crate::measure::{permlog, race, time};

pub fn run() {
    println!("| board, all lit | time | memory | exponent of growth from 200 |\n|---|---|---|---|");
    let mut first = None;
    for side in [200, 500, 1000, 2000] {
        let run = race(&permlog(&["solve", &format!("lights{side}x{side}")]), None).0;
        let growth = first.map_or(String::new(), |first: f64| {
            format!("{:.2}", (run.seconds / first).ln() / (f64::from(side) / 200.0).ln())
        });
        first.get_or_insert(run.seconds);
        println!("| {side} x {side} | {} | {:.0} MB | {growth} |", time(run.seconds), run.megabytes);
    }
}
