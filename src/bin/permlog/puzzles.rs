//! `solve`, `check`, `apply`, `scramble` and `distances`.

use permlog::{Error, Host, Outcome, Puzzle, ReadAs, Result, SolveOptions, State};
use serde_json::json;

use crate::args::{PuzzleChoice, PuzzleCommand, Solve, StateChoice};
use crate::console::Status;
use crate::language::Conversation;
use crate::{batch, files};

pub fn run(command: PuzzleCommand, talk: &mut Conversation) -> Result<Status> {
    let (console, options) = (talk.console, talk.options);
    let print = |plain: &str, json: serde_json::Value| {
        console.line(&if options.json { json.to_string() } else { plain.to_owned() })
    };
    match command {
        PuzzleCommand::Solve(request) => return solve(&request, talk),
        PuzzleCommand::Check { puzzle, state } => {
            match required_state(&choose(&puzzle, talk)?, &state, talk)?.obstacle(&options.control())? {
                None => print("solvable", json!({ "solvable": true })),
                Some(obstacle) => {
                    print(&format!("unsolvable: {obstacle}"), unsolvable_json(&obstacle));
                    return Ok(Status::No);
                }
            }
        }
        PuzzleCommand::Apply { puzzle, sequence, state } => {
            let puzzle = choose(&puzzle, talk)?;
            let after = given_state(&puzzle, &state)?.unwrap_or_else(|| puzzle.start()).after(&sequence)?;
            after.notes().iter().for_each(|note| console.note(note));
            print(&after.to_string(), json!({ "state": after.to_string(), "solved": after.is_solved() }));
        }
        PuzzleCommand::Scramble { puzzle, length, count } => {
            for scramble in
                choose(&puzzle, talk)?.scrambles(length, options.metric, &options.control()).take(count)
            {
                let scramble = scramble?;
                // A batch skips blank lines, so a random state that happens to be solved must not print as one.
                print(
                    if scramble.is_empty() && length.is_none() { "()" } else { &scramble },
                    json!({ "moves": scramble }),
                );
            }
        }
        PuzzleCommand::Distances { puzzle } => {
            for (depth, count) in
                choose(&puzzle, talk)?.distances(options.metric, &options.control())?.iter().enumerate()
            {
                let number = u64::try_from(count)
                    .ok()
                    .filter(|&count| count <= 1 << 53)
                    .map_or(json!(count.to_string()), |count| json!(count));
                print(&format!("{depth} {count}"), json!({ "depth": depth, "count": number }));
            }
        }
    }
    Ok(Status::Answered)
}

fn choose(choice: &PuzzleChoice, talk: &mut Conversation) -> Result<Puzzle> {
    let name = match (choice.torus, choice.name.strip_prefix("lights")) {
        (false, _) => choice.name.clone(),
        (true, Some(size)) => format!("lights_torus{size}"),
        (true, None) => return Err(Error::input("`--torus` goes with a board, like lights5x5")),
    };
    let puzzle = talk.session.puzzle(&name)?;
    let puzzle = choice.moves.iter().try_fold(puzzle, |puzzle, moves| puzzle.restrict(moves))?;
    choice.goal.iter().try_fold(puzzle, |puzzle, goal| puzzle.with_goal(goal))
}

fn given_state(puzzle: &Puzzle, choice: &StateChoice) -> Result<Option<State>> {
    match (&choice.scramble, &choice.state, &choice.state_file) {
        (Some(moves), ..) => puzzle.state(moves, choice.read_as(ReadAs::Scramble)).map(Some),
        (_, Some(text), _) => puzzle.state(text, choice.read_as(ReadAs::State)).map(Some),
        (.., Some(path)) => puzzle.state(&files::read(path)?, choice.read_as(ReadAs::State)).map(Some),
        _ => Ok(None),
    }
}

/// The state that was given, or the puzzle's own start if that leaves something to do.
fn required_state(puzzle: &Puzzle, choice: &StateChoice, talk: &Conversation) -> Result<State> {
    let missing = || {
        Error::input("no state was given")
            .with_help("pass `--scramble MOVES`, `--state TEXT` or `--state-file FILE`")
    };
    let state = given_state(puzzle, choice)?
        .or_else(|| Some(puzzle.start()).filter(|start| !start.is_solved()))
        .ok_or_else(missing)?;
    state.notes().iter().for_each(|note| talk.console.note(note));
    Ok(state)
}

fn unsolvable_json(obstacle: &permlog::Obstacle) -> serde_json::Value {
    json!({ "solvable": false, "cause": obstacle.kind(), "reason": obstacle.to_string() })
}

/// The line that stands for an outcome.
pub fn outcome_line(outcome: &Outcome, as_json: bool) -> String {
    match (outcome, as_json) {
        (Outcome::Solved(solution), false) => solution.to_string(),
        (Outcome::Solved(solution), true) => {
            json!({ "moves": solution.to_string(), "length": solution.len(), "optimal": solution.is_optimal() }).to_string()
        }
        (Outcome::Unsolvable(obstacle), false) => format!("unsolvable: {obstacle}"),
        (Outcome::Unsolvable(obstacle), true) => unsolvable_json(obstacle).to_string(),
    }
}

fn solve(request: &Solve, talk: &mut Conversation) -> Result<Status> {
    let puzzle = choose(&request.puzzle, talk)?;
    let (console, options) = (talk.console, talk.options);
    let how = SolveOptions::new().with_metric(options.metric).with_optimal(request.optimal);
    if let Some(path) = &request.batch {
        let read_as = request.state.read_as(ReadAs::Either);
        return batch::run(path, console, options, |line| {
            let state = puzzle.state(line, read_as)?;
            Ok((state.solve(&how, &options.control())?, state.notes().to_vec()))
        });
    }
    let outcome = required_state(&puzzle, &request.state, talk)?.solve(&how, &options.control())?;
    let line = outcome_line(&outcome, options.json);
    match outcome {
        Outcome::Unsolvable(_) => {
            if options.json {
                console.line(&line)
            } else {
                console.aside(&line)
            }
            return Ok(Status::No);
        }
        Outcome::Solved(solution) if !solution.is_optimal() => {
            console.aside("note: this solution is short, but not proved to be the shortest")
        }
        Outcome::Solved(_) => {}
    }
    console.line(&line);
    Ok(Status::Answered)
}
