//! The working for a puzzle: the state after each move, the chase down a board of lights, or why there is no solution.

use super::prelude::*;
use crate::logic::eval::puzzle_arguments;
use crate::notation::Format;
use crate::puzzle::{Board, Solution, State};
use crate::search::Turn;
use crate::text::excerpt;

/// Longer explanations keep this many steps at each end.
const SHOWN_AT_EACH_END: usize = 15;

fn is_shown(step: usize, steps: usize) -> bool {
    step < SHOWN_AT_EACH_END || step + SHOWN_AT_EACH_END >= steps
}

pub(crate) fn solve(engine: &mut Engine, args: &[Term], is_solved: bool) -> Lines {
    if !is_solved {
        return solvable(engine, args, false);
    }
    let state = puzzle_arguments::state(engine, args)?;
    let word = engine.puzzle(&args[0])?.read_moves(&engine.text(&args[2])?, &mut Vec::new())?;
    Ok(state.steps_along(&word))
}

pub(crate) fn solvable(engine: &mut Engine, args: &[Term], is_solvable: bool) -> Lines {
    if is_solvable && engine.puzzle(&args[0])?.needs_group().is_err() {
        return one("some sequence of possible moves takes the state to the goal");
    }
    if is_solvable {
        return one("the group that the moves generate has an element that takes the state to the goal");
    }
    let obstacle = puzzle_arguments::state(engine, args)?.obstacle(&engine.control)?;
    Ok(obstacle.iter().map(|obstacle| format!("unsolvable: {obstacle}")).collect())
}

impl State {
    /// How `solution` takes this state to the goal: the chase down a board row by row, or else the state
    /// after each move. The middle of a long one is left out.
    pub fn explain(&self, solution: &Solution, format: Format) -> Vec<String> {
        let (start, word) = solution.replay_from(self);
        start.steps_along(word).iter().map(|line| format.line(line)).collect()
    }

    pub(crate) fn steps_along(&self, word: &[Turn]) -> Vec<String> {
        let mut lines = vec![format!("start: {}", excerpt(&self.to_string()))];
        let mut state = self.clone();
        let steps: Vec<(usize, Vec<Turn>)> = match self.puzzle().board() {
            Some(board) => rows_in_chase_order(self, board, word),
            None => word.iter().map(|&turn| vec![turn]).enumerate().collect(),
        };
        for (step, (row, turns)) in steps.iter().enumerate() {
            let chase = self
                .puzzle()
                .board()
                .filter(|_| is_shown(step, steps.len()))
                .map(|board| chase_step(&state, board, *row, turns));
            state.apply(turns);
            match chase {
                Some(line) => lines.push(line),
                None if is_shown(step, steps.len()) => {
                    lines.push(format!("{}: {}", self.puzzle().spell(turns), excerpt(&state.to_string())))
                }
                None if step == SHOWN_AT_EACH_END => {
                    lines.push(format!("... {} more steps ...", steps.len() - 2 * SHOWN_AT_EACH_END))
                }
                None => {}
            }
        }
        if self.puzzle().board().is_some() {
            lines.push(format!("end: {}", excerpt(&state.to_string())));
        }
        lines
    }
}

/// Each row's presses, in the order of the chase. On a torus the last row's presses reach the first row, so
/// both rows are chosen before the chase starts.
fn rows_in_chase_order(state: &State, board: Board, word: &[Turn]) -> Vec<(usize, Vec<Turn>)> {
    let mut rows: Vec<(usize, Vec<Turn>)> = (0..board.rows).map(|row| (row, Vec::new())).collect();
    word.iter().for_each(|&turn| rows[turn.index as usize / board.columns].1.push(turn));
    if board.rows > 2 && state.puzzle().press_flips((board.rows - 1) * board.columns, 0) {
        rows[1..].rotate_right(1);
    }
    rows
}

/// The line for one row's presses, given the state before them.
fn chase_step(state: &State, board: Board, row: usize, turns: &[Turn]) -> String {
    let pressed = turns.iter().map(|turn| turn.index as usize % board.columns).collect_vec();
    let presses = if turns.is_empty() { "nothing".to_owned() } else { excerpt(&state.puzzle().spell(turns)) };
    let cells_above = || (row - 1) * board.columns..row * board.columns;
    let under = |cell: usize| vec![cell % board.columns; state.presses_needed(cell).unwrap_or(0)];
    if row == 0 || !cells_above().flat_map(under).eq(pressed) {
        return format!("row {}: press {presses}, chosen so that the chase leaves nothing over", row + 1);
    }
    let above = excerpt(state.to_string().split('/').nth(row - 1).unwrap_or_default());
    format!("row {}: row {row} shows {above}, so press {presses}, under its wrong cells", row + 1)
}
