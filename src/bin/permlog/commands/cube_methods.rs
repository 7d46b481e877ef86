//! `solve --method`: the course's two methods for the 2x2x2, which the library defines as predicates.

use clap::ValueEnum;
use itertools::Itertools;
use permlog::{Error, Result, Session, State, Value};
use serde_json::json;

use crate::args::Method;
use crate::interpreter::{Interpreter, with_steps};

/// Solves a solvable state, and gives the lines to print.
pub fn solve(method: Method, state: &State, interpreter: &mut Interpreter) -> Result<String> {
    let (session, options) = (&mut *interpreter.session, interpreter.options);
    session.set_control(options.control());
    let moves = match method {
        _ if state.is_solved() => String::new(),
        Method::Conjugates => text(&ask("solve_cube_alg", state, session)?),
        Method::MeetInTheMiddle => text(&ask("semiopt_alg", state, session)?),
    };
    if !state.after(&moves)?.is_solved() {
        return Err(Error::input("the method's moves do not solve this state"));
    }
    let turns = moves.split_whitespace().collect_vec();
    let steps = match method {
        _ if !options.explain => Vec::new(),
        Method::Conjugates => {
            let steps = ask("solve_cube_steps", state, session)?.as_list().unwrap_or_default();
            steps.iter().filter_map(conjugate_lines).flatten().collect()
        }
        Method::MeetInTheMiddle if turns.is_empty() => Vec::new(),
        Method::MeetInTheMiddle => meeting_lines(state, &turns)?,
    };
    let line = match options.json {
        true => json!({
            "moves": moves,
            "method": method.to_possible_value().map(|value| value.get_name().to_owned()),
            "lower_bound": usize::from(!state.is_solved()),
            "length": turns.len(),
            "optimal": turns.is_empty(),
        })
        .to_string(),
        false => moves.clone(),
    };
    let steps =
        if options.json { steps } else { steps.iter().map(|step| options.format.line(step)).collect() };
    Ok(with_steps(steps, line, options))
}

/// What a method's predicate gives for the state.
fn ask(predicate: &str, state: &State, session: &mut Session) -> Result<Value> {
    session.evaluate(&Value::compound(predicate, [state.to_string().into()]))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// The lines for one `step(Purpose, Setup, Algorithm, Undo)`.
fn conjugate_lines(step: &Value) -> Option<Vec<String>> {
    let (_, parts) = step.as_compound()?;
    let (purpose, sequences) = parts.split_first()?;
    let (kind, corners) = purpose.as_compound()?;
    let [p, q] = corners.iter().map(text).collect_array()?;
    let heading = match kind {
        "swap" => format!("swap {p} and {q}"),
        _ => format!("twist {p} counterclockwise and {q} clockwise"),
    };
    let line = |(label, moves): (&str, String)| {
        format!("  {label:10} {}", if moves.is_empty() { "none" } else { &moves })
    };
    let labelled = ["setup:", "algorithm:", "undo:"].into_iter().zip(sequences.iter().map(text));
    Some([heading].into_iter().chain(labelled.map(line)).collect())
}

fn meeting_lines(state: &State, turns: &[&str]) -> Result<Vec<String>> {
    let (out, back) = turns.split_at(turns.len().div_ceil(2));
    let (out, back) = (out.join(" "), back.join(" "));
    Ok(vec![
        format!("{out} reaches {}", state.after(&out)?),
        format!("which is in the table of states near solved, by {back}"),
    ])
}
