//! `permlog solve`.

use std::ops::ControlFlow;

use permlog::{Error, Note, Obstacle, Outcome, ReadAs, Result, Solution, SolveOptions, State};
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
        true => {
            let mut fields = json!({
                "moves": solution.to_string(),
                "method": solution.method(),
                "lower_bound": solution.lower_bound(),
                "length": solution.len(),
                "optimal": solution.is_optimal(),
            });
            let free = ["setup", "finish"].into_iter().zip(solution.free_moves());
            free.filter(|(_, moves)| !moves.is_empty())
                .for_each(|(name, moves)| fields[name] = json!(moves.to_string()));
            fields.to_string()
        }
        false if options.explain => options.format.line(&solution.to_string()),
        false => solution.to_string(),
    };
    with_steps(steps, line, options)
}

fn report(note: &Note) -> String {
    flags::note_report(note, false)
}

/// Solves one state, and calls `draw` with the solution if there is one.
fn solve_state(
    state: &State,
    how: &SolveOptions,
    options: &Options,
    draw: impl FnOnce(&Solution),
) -> Result<Reply> {
    let mut notes: Vec<String> = state.notes().iter().map(report).collect();
    let lines = match state.solve(how, &options.control())? {
        Outcome::Unsolvable(obstacle) => {
            notes.extend(obstacle.note().as_ref().map(report));
            Err(obstacle)
        }
        Outcome::Solved(solution) => {
            notes.extend(solution.note().as_ref().map(report));
            draw(&solution);
            Ok(solution_lines(state, &solution, options))
        }
    };
    Ok(Reply { lines, notes, ..Reply::default() })
}

/// Gives `print` the lines of each solution as it is found, up to `--limit`.
fn list_state(
    state: &State,
    how: &SolveOptions,
    options: &Options,
    mut print: impl FnMut(String),
) -> Result<Option<Obstacle>> {
    let mut left = options.most_answers();
    state.solve_all(how, &options.control(), |solution| {
        print(solution_lines(state, &solution, options));
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// The same as one reply of a batch. If a limit stops the list, what was found is kept.
fn list_in_batch(state: &State, how: &SolveOptions, options: &Options) -> Result<Reply> {
    let (mut lines, mut notes) = (Vec::new(), state.notes().iter().map(report).collect::<Vec<_>>());
    let stop = match list_state(state, how, options, |line| lines.push(line)) {
        Ok(Some(obstacle)) => return Ok(Reply { lines: Err(obstacle), notes, ..Reply::default() }),
        Err(error) if lines.is_empty() => return Err(error),
        outcome => outcome.err(),
    };
    notes.push(format!("note: {} solution{}", lines.len(), if lines.len() == 1 { "" } else { "s" }));
    Ok(Reply { lines: Ok(lines.join("\n")), notes, is_list: true, stop })
}

pub fn run(request: &Solve, interpreter: &mut Interpreter) -> Result<Status> {
    let puzzle = choose(&request.puzzle, interpreter)?;
    let (console, options) = (interpreter.console, interpreter.options);
    // From a least length on, a limit on their number is what ends the solutions.
    let slack =
        request.slack.or(request.min_depth.and(options.limit).filter(|_| !request.all).map(|_| usize::MAX));
    let wants_list = |state: &State| request.all || slack.or(state.slack()).is_some();
    let how = SolveOptions::new()
        .with_slack(slack)
        .with_min_depth(request.min_depth.unwrap_or(0))
        .with_metric(options.metric)
        .with_optimal(request.optimal)
        .with_max_depth(request.max_depth)
        .with_all_the_time();
    // `--all` is a flag too, so it overrides the slack of a scramble file.
    let for_list =
        |state: &State| how.clone().with_slack(slack.or(state.slack().filter(|_| request.all).map(|_| 0)));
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
        Ok(Reply { lines, ..Reply::default() })
    };
    let read = |line: &str| puzzle.state(line, request.state.read_as(ReadAs::Either));
    let state = || required_state(&puzzle, &request.state);
    let Reply { lines, notes, .. } = match (&request.batch, request.method) {
        (Some(path), Some(method)) => {
            return batch::run_serially(path, console, options, |line| by_method(method, &read(line)?));
        }
        (Some(path), None) => {
            return batch::run_in_parallel(path, console, options, |line| {
                let state = read(line)?;
                if wants_list(&state) {
                    list_in_batch(&state, &for_list(&state), options)
                } else {
                    solve_state(&state, &how, options, |_| {})
                }
            });
        }
        (None, Some(method)) => by_method(method, &state()?)?,
        (None, None) => 'one: {
            let state = state()?;
            if wants_list(&state) {
                state.notes().iter().for_each(|note| console.aside(&report(note)));
                let print = |lines: String| {
                    console.line(&lines);
                    console.flush();
                };
                let Some(obstacle) = list_state(&state, &for_list(&state), options, print)? else {
                    return Ok(Status::Answered);
                };
                break 'one Reply {
                    notes: obstacle.note().iter().map(report).collect(),
                    lines: Err(obstacle),
                    ..Reply::default()
                };
            }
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
        Err(obstacle) => {
            // A board of more colours also gives the verdict as its answer, as the manual promises.
            if request.puzzle.colours.is_some_and(|colours| colours > 2) {
                console.line("unsolvable");
            }
            console.aside(&format!("unsolvable: {obstacle}"));
        }
    }
    Ok(if lines.is_ok() { Status::Answered } else { Status::No })
}
