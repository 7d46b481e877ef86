//! `permlog draw`.

use permlog::{Error, Group, Outcome, Picture, Result, SolveOptions, Value};

use super::puzzle_args;
use crate::args::{Draw, Subject};
use crate::files;
use crate::interpreter::Interpreter;
use crate::output::Status;

fn value_of(expression: &str, interpreter: &mut Interpreter) -> Result<Value> {
    let answer = interpreter.session.query(expression)?.next().transpose()?;
    answer
        .and_then(|answer| answer.last_value().cloned())
        .ok_or_else(|| Error::input("the expression has no value to draw"))
}

/// A puzzle or a list of permutations stands for its group.
fn group_of(expression: &str, interpreter: &mut Interpreter) -> Result<Group> {
    let value = value_of(expression, interpreter)?;
    let group = match value.as_group() {
        Some(_) => Ok(value),
        None => interpreter.session.evaluate(&Value::compound("group", [value])),
    };
    group
        .ok()
        .and_then(|group| group.as_group().cloned())
        .ok_or_else(|| Error::input("expected a group, like D4 or `<(1 2), (3 4)>`"))
}

pub fn run(Draw { subject, output, dot }: Draw, interpreter: &mut Interpreter) -> Result<Status> {
    let options = interpreter.options;
    let order = options.order.map(Into::into).unwrap_or_default();
    let picture = match subject {
        Subject::Perm { expression } => {
            let value = value_of(&expression, interpreter)?;
            Picture::of_cycles(
                value.as_perm().ok_or_else(|| Error::input("expected a permutation, like (1 2 3)(4 5)"))?,
            )?
        }
        Subject::Product { expression } => {
            Picture::of_product(&interpreter.session.factors(&expression)?, order)?
        }
        Subject::State { puzzle, state } => {
            let puzzle = puzzle_args::choose(&puzzle, interpreter)?;
            Picture::of_state(
                &puzzle_args::given_state(&puzzle, &state)?.unwrap_or_else(|| puzzle.start()),
                None,
            )?
        }
        Subject::Solution { puzzle, state } => {
            let state = puzzle_args::required_state(&puzzle_args::choose(&puzzle, interpreter)?, &state)?;
            match state.solve(&SolveOptions::new().with_metric(options.metric), &options.control())? {
                Outcome::Solved(solution) => Picture::of_state(&state, Some(&solution))?,
                Outcome::Unsolvable(obstacle) => {
                    interpreter.console.aside(&format!("unsolvable: {obstacle}"));
                    return Ok(Status::No);
                }
            }
        }
        Subject::Cayley { group } => {
            Picture::of_cayley_graph(&group_of(&group, interpreter)?, order, &options.control())?
        }
        Subject::Lattice { group } => {
            Picture::of_subgroup_lattice(&group_of(&group, interpreter)?, &options.control())?
        }
        Subject::Table { group, cosets } => {
            let group = group_of(&group, interpreter)?;
            let subgroup = cosets.map(|subgroup| group_of(&subgroup, interpreter)).transpose()?;
            Picture::of_cayley_table(&group, subgroup.as_ref(), order, &options.control())?
        }
        Subject::Classes { group } => {
            Picture::of_classes(&group_of(&group, interpreter)?, &options.control())?
        }
    };
    let text = match output.as_ref().and_then(|path| path.extension()?.to_str()) {
        Some(kind @ ("png" | "jpg" | "jpeg" | "gif" | "pdf")) => {
            return Err(Error::input(format!("pictures are SVG or DOT, not {kind}"))
                .with_help("write a .svg file; a browser or `rsvg-convert` converts it"));
        }
        kind if dot || matches!(kind, Some("dot" | "gv")) => picture.to_dot()?,
        _ => picture.to_svg()?,
    };
    match output {
        Some(path) => files::write(&path, &(text + "\n"))?,
        None => interpreter.console.text(&text),
    }
    Ok(Status::Answered)
}
