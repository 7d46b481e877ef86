//! The puzzle and the state that a command's arguments name.

use permlog::{Error, Puzzle, ReadAs, Result, State};

use crate::args::{PuzzleChoice, StateChoice};
use crate::files;
use crate::interpreter::Interpreter;

pub fn choose(choice: &PuzzleChoice, interpreter: &mut Interpreter) -> Result<Puzzle> {
    let name = match (choice.torus, choice.name.strip_prefix("lights")) {
        (false, _) => choice.name.clone(),
        (true, Some(size)) => format!("lights_torus{size}"),
        (true, None) => return Err(Error::input("`--torus` goes with a board, like lights5x5")),
    };
    let name = match choice.colours {
        Some(_) if !name.starts_with("lights") => {
            return Err(Error::input("`--colours` goes with a board, like lights5x5"));
        }
        Some(colours) => format!("{name}x{colours}"),
        None => name,
    };
    let puzzle = interpreter.session.puzzle(&name)?;
    let puzzle = if choice.any_orientation { puzzle.in_any_orientation()? } else { puzzle };
    let puzzle = choice.moves.iter().try_fold(puzzle, |puzzle, moves| puzzle.restrict(moves))?;
    let puzzle = choice.free.iter().try_fold(puzzle, |puzzle, moves| puzzle.with_free(moves))?;
    match (&choice.goal, &choice.goal_file) {
        (Some(goal), _) => puzzle.with_goal(&text_or_file(goal)?),
        (_, Some(path)) => puzzle.with_goal(&files::read(path)?),
        _ => Ok(puzzle),
    }
}

/// The text, or if it names a KPattern file, what that holds.
pub fn text_or_file(text: &str) -> Result<String> {
    if text.ends_with(".json") { files::read(text.as_ref()) } else { Ok(text.to_owned()) }
}

pub fn given_state(puzzle: &Puzzle, choice: &StateChoice) -> Result<Option<State>> {
    match (&choice.scramble, &choice.state, &choice.state_file) {
        (Some(moves), ..) => puzzle.state(moves, choice.read_as(ReadAs::Scramble)).map(Some),
        (_, Some(text), _) => puzzle.state(&text_or_file(text)?, choice.read_as(ReadAs::State)).map(Some),
        (.., Some(path)) => puzzle.state(&files::read(path)?, choice.read_as(ReadAs::State)).map(Some),
        _ => Ok(None),
    }
}

/// The state that was given, or the puzzle's own start if that leaves something to do.
pub fn required_state(puzzle: &Puzzle, choice: &StateChoice) -> Result<State> {
    let missing = || {
        Error::input("no state was given")
            .with_help("pass `--scramble MOVES`, `--state TEXT` or `--state-file FILE`")
    };
    given_state(puzzle, choice)?
        .or_else(|| Some(puzzle.start()).filter(|start| !start.is_solved()))
        .ok_or_else(missing)
}
