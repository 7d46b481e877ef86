//! `permlog draw`.

use permlog::{Error, Group, Outcome, Picture, Result, SolveOptions, Value};

use crate::args::{Draw, Subject};
use crate::console::Status;
use crate::language::Conversation;
use crate::{files, puzzles};

fn value_of(expression: &str, talk: &mut Conversation) -> Result<Value> {
    let answer = talk.session.query(expression)?.next().transpose()?;
    answer
        .and_then(|answer| answer.last_value().cloned())
        .ok_or_else(|| Error::input("the expression has no value to draw"))
}

/// A puzzle or a list of permutations stands for its group.
fn group_of(expression: &str, talk: &mut Conversation) -> Result<Group> {
    let value = value_of(expression, talk)?;
    let group = value
        .as_group()
        .cloned()
        .or_else(|| value_of(&format!("group({value})"), talk).ok()?.as_group().cloned());
    group.ok_or_else(|| Error::input("expected a group, like D4 or `<(1 2), (3 4)>`"))
}

pub fn run(Draw { subject, output, dot }: Draw, talk: &mut Conversation) -> Result<Status> {
    let options = talk.options;
    let order = options.order.map(Into::into).unwrap_or_default();
    let picture = match subject {
        Subject::Perm { expression } => {
            let value = value_of(&expression, talk)?;
            Picture::of_cycles(
                value.as_perm().ok_or_else(|| Error::input("expected a permutation, like (1 2 3)(4 5)"))?,
            )?
        }
        Subject::Product { expression } => Picture::of_product(&talk.session.factors(&expression)?, order)?,
        Subject::State { puzzle, state } => {
            let puzzle = puzzles::choose(&puzzle, talk)?;
            Picture::of_state(
                &puzzles::given_state(&puzzle, &state)?.unwrap_or_else(|| puzzle.start()),
                None,
            )?
        }
        Subject::Solution { puzzle, state } => {
            let state = puzzles::required_state(&puzzles::choose(&puzzle, talk)?, &state)?;
            match state.solve(&SolveOptions::new().with_metric(options.metric), &options.control())? {
                Outcome::Solved(solution) => Picture::of_state(&state, Some(&solution))?,
                Outcome::Unsolvable(obstacle) => {
                    talk.console.aside(&format!("unsolvable: {obstacle}"));
                    return Ok(Status::No);
                }
            }
        }
        Subject::Cayley { group } => {
            Picture::of_cayley_graph(&group_of(&group, talk)?, order, &options.control())?
        }
        Subject::Lattice { group } => {
            Picture::of_subgroup_lattice(&group_of(&group, talk)?, &options.control())?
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
        None => talk.console.line(&text),
    }
    Ok(Status::Answered)
}
