//! `assertion/1`, with which a script checks its own answers.

use crate::builtins::prelude::*;

use crate::explain::marking::{self, Question, Verdict};
use crate::logic::print::brief;
use crate::logic::records::Type;
use crate::logic::traverse;
use crate::symbol::names;

pub(in crate::builtins) static ALL: &[Builtin] = &[Builtin::new(
    "assertion(:Goal)",
    "The goal holds, or else it is an error. `Question = Answer` is marked by what the question asks, and the error names the likely slip.",
    ["assertion((1 2)(2 3) = (1 3 2))", "true"],
    Test(|engine, args| match engine.quietly(|engine| verdict(engine, &args[0]))? {
        Verdict::Right(_) => Ok(true),
        Verdict::Wrong(fault) => {
            let error = Error::input("this assertion is false").with_help_if(Some(fault).filter(|it| !it.is_empty()));
            Err(Fault::standard(Term::compound("assertion_failed", [args[0].clone()]), error))
        }
    }),
).transient()];

/// Whether a goal has an answer. It binds nothing.
fn holds(engine: &mut Engine, goal: &Term) -> Res<bool> {
    Ok(!engine.solve_once(Term::compound("\\+", [goal.clone()]))?)
}

fn verdict(engine: &mut Engine, goal: &Term) -> Res<Verdict> {
    let Some([question, answer]) =
        goal.operands(names::EQUALS).filter(|_| engine.is_ground(goal).unwrap_or(false))
    else {
        return Ok(if holds(engine, goal)? { Verdict::Right(None) } else { Verdict::Wrong(String::new()) });
    };
    let (question, answer) = (question.dereference(), answer.dereference());
    let record =
        engine.asked_call(&question, None).map(|(record, _)| record).filter(|record| record.is_algebra);
    // `=` would compare only the values of two sums, where the terms are what is asked for.
    let is_about_form = record.is_some_and(|record| record.result() == Type::TERM)
        && [names::PLUS, names::TIMES].iter().any(|&sign| answer.operands::<2>(sign).is_some());
    let as_equation = if is_about_form { Ok(false) } else { holds(engine, goal) };
    match as_equation {
        Ok(true) => return Ok(Verdict::Right(None)),
        // To `=`, a group opposite a name is a slip.
        Err(fault) if record.is_none() || !fault.is_of_input() => return Err(fault),
        _ => {}
    }
    if record.is_none() {
        // `=` leaves `2+2` as a term, but an answer key means its value.
        let (left, right) = (engine.evaluate_if_possible(&question)?, engine.evaluate_if_possible(&answer)?);
        if traverse::compare(&left, &right, &engine.control)?.is_eq() {
            return Ok(Verdict::Right(None));
        }
        // Prolog's own data is equal or not.
        if !left.is_algebra() && !left.innermost_item().is_some_and(|item| item.is_algebra()) {
            return Ok(Verdict::Wrong(format!("the left side is {}", brief(&left))));
        }
    }
    let (asked, written) = (Question::of_expression(engine, &question)?, engine.place());
    let reask = |engine: &mut Engine| {
        let again = written.clone().and_then(|place| read_again(engine, place));
        Question::of_expression(engine, again.as_ref().unwrap_or(&question))
    };
    marking::mark(engine, &asked, &answer, &reask)
}

/// The question of the assertion at a place. Cycles side by side were multiplied when it was first read.
fn read_again(engine: &mut Engine, place: crate::error::Place) -> Option<Term> {
    let call = engine.term_of(&crate::syntax::parse(place).ok()?).ok()?;
    let [goal] = call.operands(crate::symbol::Symbol::new("assertion"))?;
    let [question, _] = goal.operands(names::EQUALS)?;
    engine.is_ground(question).ok()?.then(|| question.clone())
}
