//! What the puzzle commands print about one state.

use permlog::{Error, Obstacle, Solution, State};
use serde_json::json;

use crate::args::Options;
use crate::output::{Console, layout};

/// The outcome of solving one state.
pub struct Reply {
    /// The text for standard output, or why the state cannot be solved.
    pub lines: Result<String, Obstacle>,
    /// The lines for standard error.
    pub notes: Vec<String>,
    /// Whether the lines are several solutions.
    pub is_list: bool,
    /// What stopped the list before its end.
    pub stop: Option<Error>,
}

impl Default for Reply {
    fn default() -> Reply {
        Reply { lines: Ok(String::new()), notes: Vec::new(), is_list: false, stop: None }
    }
}

pub fn unsolvable_json(obstacle: &Obstacle) -> serde_json::Value {
    json!({ "solvable": false, "cause": obstacle.kind(), "reason": obstacle.to_string() })
}

pub fn print_state(state: &State, console: &Console) {
    console.answer(&state.to_string(), json!({ "state": state.to_string() }));
}

/// In a terminal, draws the state if it fits on the screen.
pub fn draw_state(state: &State, presses: Option<&Solution>, console: &Console, options: &Options) {
    const LONGEST_STATE: usize = 4000;
    if console.is_terminal && !options.json && state.to_string().len() < LONGEST_STATE {
        let picture = state.terminal_picture(presses, console.paints_answers());
        if layout::fits(&picture) {
            console.line(&picture);
        }
    }
}
