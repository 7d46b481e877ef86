//! `permlog solve`.

use std::ops::ControlFlow;

use permlog::{Error, Outcome, ReadAs, Result, Solution, SolveOptions, State};
use serde_json::json;

use super::puzzle_args::{choose, required_state};
use super::reply::{Reply, draw_state, unsolvable_json};
use super::{batch, cube_methods};
use crate::args::{Options, Solve};
use crate::interpreter::{Interpreter, with_steps};
use crate::output::{Console, Status, flags, layout, terminal};

/// The states along a solution, each under the move that made it, a row at a time.
fn draw_steps(start: &State, solution: &Solution, console: &Console) {
    let moved =
        start.along(solution).zip(1..).map(|((name, state), number)| (format!("{number}. {name}"), state));
    let frames = [("start".to_owned(), start.clone())].into_iter().chain(moved);
    let pictures = frames.map(|(caption, state)| {
        format!(" {caption}\n{}", state.terminal_picture(None, console.paints_answers()))
    });
    layout::in_rows(pictures, if console.is_terminal { terminal::width() } else { 100 }, |row| {
        console.line(&format!("{row}\n"))
    });
}

fn solution_lines(state: &State, solution: &Solution, options: &Options) -> String {
    let steps = if options.explain { state.explain(solution, options.format) } else { Vec::new() };
    let line = match options.json {
        true => json!({
            "moves": solution.to_string(),
            "method": solution.method(),
            "lower_bound": solution.lower_bound(),
            "length": solution.len(),
            "optimal": solution.is_optimal(),
        })
        .to_string(),
        false if options.explain => options.format.line(&solution.to_string()),
        false => solution.to_string(),
    };
    with_steps(steps, line, options)
}

/// Solves one state, and calls `draw` with the solution if there is one.
fn solve_state(
    state: &State,
    how: &SolveOptions,
    options: &Options,
    draw: impl FnOnce(&Solution),
) -> Result<Reply> {
    let mut notes: Vec<String> = state.notes().iter().map(|note| flags::note_report(note, false)).collect();
    let lines = match state.solve(how, &options.control())? {
        Outcome::Unsolvable(obstacle) => Err(obstacle),
        Outcome::Solved(solution) => {
            notes.extend(solution.note().map(|note| flags::note_report(&note, false)));
            draw(&solution);
            Ok(solution_lines(state, &solution, options))
        }
    };
    Ok(Reply { lines, notes })
}

pub fn run(request: &Solve, interpreter: &mut Interpreter) -> Result<Status> {
    let puzzle = choose(&request.puzzle, interpreter)?;
    let (console, options) = (interpreter.console, interpreter.options);
    let how = SolveOptions::new()
        .with_metric(options.metric)
        .with_optimal(request.optimal)
        .with_max_depth(request.max_depth)
        .with_all_the_time();
    if request.method.is_some()
        && (puzzle.to_string() != "cube2"
            || options.metric.is_some_and(|metric| metric != permlog::Metric::HalfTurn))
    {
        return Err(Error::input("`--method` goes with cube2, in the half-turn metric"));
    }
    let mut by_method = |method, state: &State| {
        let lines = match state.obstacle(&options.control())? {
            Some(obstacle) => Err(obstacle),
            None => Ok(cube_methods::solve(method, state, interpreter)?),
        };
        Ok(Reply { lines, notes: Vec::new() })
    };
    let read = |line: &str| puzzle.state(line, request.state.read_as(ReadAs::Either));
    let state = || required_state(&puzzle, &request.state);
    let Reply { lines, notes } = match (&request.batch, request.method) {
        (Some(path), Some(method)) => {
            return batch::run_serially(path, console, options, |line| by_method(method, &read(line)?));
        }
        (Some(path), None) => {
            return batch::run_in_parallel(path, console, options, |line| {
                solve_state(&read(line)?, &how, options, |_| {})
            });
        }
        (None, Some(method)) => by_method(method, &state()?)?,
        (None, None) if request.all => {
            let (state, mut left) = (state()?, options.most_answers());
            let print = |solution: Solution| {
                console.line(&solution_lines(&state, &solution, options));
                left -= 1;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let Some(obstacle) = state.solve_all(&how, &options.control(), print)? else {
                return Ok(Status::Answered);
            };
            Reply { lines: Err(obstacle), notes: Vec::new() }
        }
        (None, None) => {
            let state = state()?;
            let draw = |solution: &Solution| match request.steps && !options.json {
                true => draw_steps(&state, solution, console),
                false => draw_state(&state, Some(solution), console, options),
            };
            solve_state(&state, &how, options, draw)?
        }
    };
    notes.iter().for_each(|note| console.aside(note));
    match &lines {
        Ok(lines) => console.line(lines),
        Err(obstacle) if options.json => console.line(&unsolvable_json(obstacle).to_string()),
        Err(obstacle) => console.aside(&format!("unsolvable: {obstacle}")),
    }
    Ok(if lines.is_ok() { Status::Answered } else { Status::No })
}
