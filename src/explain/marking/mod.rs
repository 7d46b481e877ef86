//! Marking an answer by what its question asks, for `assertion` and for a student alike.
//!
//! The record of the built-in that a question calls says how its answers are marked. Where one answer is right, the
//! two are compared by value. Where many are, the given one is checked.

pub(crate) mod chain;
pub(crate) mod checks;
mod compare;
pub(crate) mod group_names;
mod question;
mod slips;
pub(crate) mod sums;
mod text;
pub(crate) mod words;

pub(crate) use question::Question;
use question::Truth;
pub(crate) use slips::Reask;

use crate::logic::print::brief;
pub(crate) use crate::logic::records::Verdict;
use crate::logic::records::{Marking, Type};
use crate::logic::{Engine, Res, Term};

impl Verdict {
    const RIGHT: Verdict = Verdict::Right(None);

    /// Right, unless there is a fault.
    fn unless(fault: Option<String>) -> Verdict {
        fault.map_or(Verdict::RIGHT, Verdict::Wrong)
    }

    fn by_value(is_right: bool, truth: &Term) -> Verdict {
        Verdict::unless((!is_right).then(|| format!("the answer is {}", brief(truth))))
    }

    pub fn is_right(&self) -> bool {
        matches!(self, Verdict::Right(_))
    }
}

/// Marks an answer, and names the likely slip in a wrong one.
pub(crate) fn mark(engine: &mut Engine, question: &Question, given: &Term, reask: Reask) -> Res<Verdict> {
    match judge(engine, question, given)? {
        Verdict::Wrong(fault) => {
            let slip = slips::likely(engine, question, given, reask)?;
            Ok(Verdict::Wrong(slip.map_or(fault.clone(), |slip| format!("{slip}; {fault}"))))
        }
        right => Ok(right),
    }
}

fn judge(engine: &mut Engine, question: &Question, given: &Term) -> Res<Verdict> {
    let is_no = given.is_atom("false") || given.is_nil() || given.is_atom("{}");
    match &question.truth {
        Truth::Answers(all) if all.is_empty() => Ok(Verdict::by_value(is_no, &Term::atom("false"))),
        // A goal with variables may have been meant as a question of existence.
        _ if given.is_atom("true") && !question.variables.is_empty() => {
            Ok(Verdict::Right(Some("it only says that an answer exists, and gives none".to_owned())))
        }
        Truth::Answers(all) => compare::answers(engine, all, question.variables.len(), given),
        Truth::Example { goal, example } => question::check_example(engine, question, goal, example, given),
        Truth::Value(value) if given.is_atom("false") => Ok(Verdict::by_value(value.is_atom("false"), value)),
        Truth::Value(value) => match question.marking() {
            Marking::Checked(check) | Marking::AsWritten(check) => {
                check(engine, question.args(), value, given)
            }
            Marking::AsFactorisation => checks::factorisation(engine, value, given),
            _ if let Some(other) = group_names::opposite_quotient(engine, value, given)? => {
                group_names::isomorphic(engine, &[], value, &other)
            }
            marking => {
                let gives = question.gives();
                let is_sequence = gives.admits(Type::LIST) && gives.items() != Type::default();
                compare::values(engine, value, given, marking, is_sequence)
            }
        },
    }
}
