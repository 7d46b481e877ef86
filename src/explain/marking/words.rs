//! Checks for the questions whose answers are move sequences.

use super::Verdict;
use crate::logic::eval::puzzle_arguments::{state, word};
use crate::logic::print::brief;
use crate::logic::{Engine, Res, Term};
use crate::puzzle::MoveSequence;

/// Marks the given moves by `fault_in`, and says if the truth has fewer.
fn check(
    engine: &mut Engine,
    [puzzle, truth, given]: [&Term; 3],
    fault_in: impl FnOnce(&mut Engine, &MoveSequence, &MoveSequence) -> Res<Option<String>>,
) -> Res<Verdict> {
    let puzzle = engine.puzzle(puzzle)?;
    let (ours, theirs) = (word(engine, &puzzle, truth)?, word(engine, &puzzle, given)?);
    let forbidden =
        theirs.forbidden_move().map(|by| format!("{by} is not one of the moves that are allowed"));
    if let Some(fault) = fault_in(engine, &ours, &theirs)?.or(forbidden) {
        return Ok(Verdict::Wrong(format!("{fault}; one that is right is {}", brief(truth))));
    }
    let (metric, control) = (engine.metric(), &engine.control);
    let (fewer, count) = (ours.length_in(metric, control)?, theirs.length_in(metric, control)?);
    let remark = format!("it is not the shortest: it has {count} moves, and {} has {fewer}", brief(truth));
    Ok(Verdict::Right((count > fewer).then_some(remark)))
}

pub(crate) fn solution(engine: &mut Engine, args: &[Term], truth: &Term, given: &Term) -> Res<Verdict> {
    check(engine, [&args[0], truth, given], |engine, _, moves| {
        let state = super::slips::muted(engine, |engine| state(engine, args))?;
        let solves =
            |moves: &MoveSequence| state.turned_if_possible(&moves.word).is_ok_and(|end| end.is_solved());
        Ok((!solves(moves)).then(|| match solves(&moves.inverse()) {
            true => "those moves make the state, and it is their inverse that solves it".to_owned(),
            false => "those moves do not solve it".to_owned(),
        }))
    })
}

/// Any moves that make the same permutation.
pub(crate) fn same_effect(engine: &mut Engine, args: &[Term], truth: &Term, given: &Term) -> Res<Verdict> {
    check(engine, [&args[0], truth, given], |_, ours, theirs| {
        Ok((ours.perm() != theirs.perm())
            .then(|| format!("those moves make {}", brief(&theirs.perm().into()))))
    })
}

/// Any moves that take some points where the truth does.
pub(crate) fn same_images(engine: &mut Engine, args: &[Term], truth: &Term, given: &Term) -> Res<Verdict> {
    check(engine, [&args[0], truth, given], |engine, ours, theirs| {
        let (ours, theirs) = (ours.perm(), theirs.perm());
        let astray =
            engine.points(&args[1])?.into_iter().find(|&point| ours.image(point) != theirs.image(point));
        Ok(astray.map(|point| format!("those moves take {point} to {}", theirs.image(point))))
    })
}
