//! `permlog distances` and `permlog algorithms`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use permlog::{BigUint, Puzzle, Result};
use serde_json::json;

use super::reply::print_state;
use crate::args::Options;
use crate::output::{Console, Status, layout};

pub fn deepest(puzzle: &Puzzle, console: &Console, options: &Options) -> Result<()> {
    let mut left = options.most_answers();
    puzzle.each_deepest_state(options.metric, &options.control(), |state| {
        print_state(&state, console);
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

pub fn distances(
    puzzle: &Puzzle,
    max_depth: Option<usize>,
    console: &Console,
    options: &Options,
) -> Result<()> {
    /// Bars need the greatest count, so a terminal is kept waiting for so long in the hope of them.
    const PATIENCE: Duration = Duration::from_secs(1);
    let (start, wants_bars) = (Instant::now(), console.is_terminal && !options.json);
    let (mut counts, mut printed) = (Vec::<BigUint>::new(), 0);
    let print_new = |counts: &[BigUint], printed: &mut usize| {
        for (depth, count) in counts.iter().enumerate().skip(std::mem::replace(printed, counts.len())) {
            let exact = u64::try_from(count).ok().filter(|&count| count <= 1 << 53);
            let number = exact.map_or_else(|| json!(count.to_string()), |count| json!(count));
            console.answer(&format!("{depth} {count}"), json!({ "depth": depth, "count": number }));
        }
        console.flush();
    };
    let outcome = puzzle.each_distance(options.metric, max_depth, &options.control(), |count| {
        counts.push(count);
        if !wants_bars || start.elapsed() > PATIENCE {
            print_new(&counts, &mut printed);
        }
    });
    match printed {
        0 => layout::bars(&counts).iter().for_each(|line| console.line(line)),
        _ => print_new(&counts, &mut printed),
    }
    let (states, last) = (counts.iter().sum::<BigUint>(), counts.len().saturating_sub(1));
    match outcome {
        Err(_) if !counts.is_empty() => {
            console.aside(&format!("note: the table is exact as far as it goes, to distance {last}"))
        }
        Ok(()) if wants_bars && max_depth == Some(last) => {
            console.aside(&format!("{states} states lie within {last} moves"))
        }
        Ok(()) if wants_bars => console.aside(&format!("{states} states, and the diameter is {last}")),
        _ => {}
    }
    outcome
}

pub fn algorithms(
    puzzle: &Puzzle,
    pieces: usize,
    max_depth: Option<usize>,
    console: &Console,
    options: &Options,
) -> Result<Status> {
    const SCREENFUL: usize = 20;
    let found = puzzle.algorithms(pieces, max_depth, options.metric, &options.control())?;
    let (count, is_paged) = (found.len(), console.is_terminal && !options.json && options.limit.is_none());
    for algorithm in found.take(if is_paged { SCREENFUL } else { options.most_answers() }) {
        let json = json!({
            "moves": algorithm.moves().to_string(),
            "length": algorithm.moves().len(),
            "form": algorithm.form(),
            "effect": algorithm.effect(),
            "pieces": algorithm.pieces(),
        });
        console.line(&if options.json { json.to_string() } else { algorithm.to_string() });
    }
    match count {
        0 => console.aside("no sequence so short disturbs so few pieces"),
        _ if is_paged && count > SCREENFUL => {
            console.aside(&format!("{count} were found; `--limit N` shows more"))
        }
        _ => {}
    }
    Ok(if count == 0 { Status::No } else { Status::Answered })
}
