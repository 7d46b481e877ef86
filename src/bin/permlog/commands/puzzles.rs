//! The puzzle commands. The longer ones have files of their own.

use permlog::{Error, Host, Result};
use serde_json::json;

use super::puzzle_args::{choose, given_state, required_state, text_or_file};
use super::reply::{draw_state, print_state, unsolvable_json};
use super::{solve, surveys};
use crate::args::PuzzleCommand;
use crate::interpreter::Interpreter;
use crate::output::Status;

pub fn run(command: PuzzleCommand, interpreter: &mut Interpreter) -> Result<Status> {
    let (console, options) = (interpreter.console, interpreter.options);
    match command {
        PuzzleCommand::Solve(request) => return solve::run(&request, interpreter),
        PuzzleCommand::Check { puzzle, state } => {
            match required_state(&choose(&puzzle, interpreter)?, &state)?.obstacle(&options.control())? {
                None => console.answer("solvable", json!({ "solvable": true })),
                Some(obstacle) => {
                    console.answer(&format!("unsolvable: {obstacle}"), unsolvable_json(&obstacle));
                    obstacle.note().iter().for_each(|note| console.note(note));
                    return Ok(Status::No);
                }
            }
        }
        PuzzleCommand::Apply { puzzle, sequence, state } => {
            let puzzle = choose(&puzzle, interpreter)?;
            let after = given_state(&puzzle, &state)?.unwrap_or_else(|| puzzle.start()).after(&sequence)?;
            after.notes().iter().for_each(|note| console.note(note));
            draw_state(&after, None, console, options);
            console.answer(
                &after.to_string(),
                json!({ "state": after.to_string(), "solved": after.is_solved() }),
            );
        }
        PuzzleCommand::Scramble { puzzle, length, count } => {
            for scramble in choose(&puzzle, interpreter)?
                .scrambles(length, options.metric, &options.control())
                .take(count)
            {
                let scramble = scramble?;
                // A batch skips blank lines, so a random state that happens to be solved must not print as one.
                console.answer(
                    if scramble.is_empty() && length.is_none() { "()" } else { &scramble },
                    json!({ "moves": scramble }),
                );
            }
        }
        PuzzleCommand::Distances { puzzle, deepest: true, .. } => {
            surveys::deepest(&choose(&puzzle, interpreter)?, console, options)?
        }
        PuzzleCommand::Distances { puzzle, max_depth, .. } => {
            surveys::distances(&choose(&puzzle, interpreter)?, max_depth, console, options)?;
        }
        PuzzleCommand::Algorithms { puzzle, pieces, max_depth } => {
            if puzzle.goal.is_some() || puzzle.goal_file.is_some() || puzzle.free.is_some() {
                return Err(Error::input(
                    "an algorithm disturbs the same pieces whatever the goal, so leave out `--goal` and `--free`",
                ));
            }
            return surveys::algorithms(&choose(&puzzle, interpreter)?, pieces, max_depth, console, options);
        }
        PuzzleCommand::Cases { puzzle, after } => {
            let puzzle = choose(&puzzle, interpreter)?;
            let cases = puzzle.cases(&text_or_file(&after)?, &options.control())?;
            cases.iter().take(options.most_answers()).for_each(|case| print_state(case, console));
        }
    }
    Ok(Status::Answered)
}
