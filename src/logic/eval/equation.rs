//! `=`: unification, after evaluating the sides of an equation that is about permutations, groups or puzzles.

use crate::error::Error;
use crate::logic::inference::{About, BOTH_SIDES, HAS_UNKNOWN, Typing};
use crate::logic::program::database::Meaning;
use crate::logic::records::Type;
use crate::logic::{Engine, Fault, Res, Term, View, Written, arithmetic, traverse};
use crate::perm::Perm;
use crate::symbol::names;

/// One side of an equation.
#[derive(Clone, Copy)]
struct Side<'a> {
    term: &'a Term,
    typing: Typing,
    is_marked: bool,
    is_computation: bool,
}

impl Side<'_> {
    /// Whether it is, or gives, something that no compound term of data could match.
    fn is_value(&self) -> bool {
        let gives = self.typing.gives;
        self.is_computation
            || gives.admits(Type::NUMBER | Type::PERM | Type::GROUP | Type::MAP | Type::TEXT | Type::SET)
            || gives.items().admits(Type::NUMBER | Type::PERM | Type::GROUP | Type::LIST)
    }
}

impl Engine {
    pub(crate) fn equate(&mut self, left: &Term, right: &Term, written: Written) -> Res<bool> {
        let sides = [left.dereference(), right.dereference()];
        let [left, right] = &sides;
        // Nothing has the name of a transient atom, so only a computation could make it equal to something else.
        let is_name = |side: &Term| side.is_variable() || side.atom_text().is_some();
        if sides.iter().any(Term::is_transient) && sides.iter().all(is_name) {
            return self.unify(left, right);
        }
        let evaluated = if self.may_evaluate(&sides, written) {
            self.evaluated_sides(&sides, written)?
        } else {
            [false; 2]
        };
        if evaluated != [false; 2] {
            return self.equate_values(&sides, evaluated, written.has(BOTH_SIDES));
        }
        if written.has(BOTH_SIDES)
            && let Some(holds) = self.compare_written(&sides, written)?
        {
            return Ok(holds);
        }
        // A bare "no" to `Z4 = C4` would be read as "not isomorphic".
        let names_groups = written.has(BOTH_SIDES) && sides.iter().all(|side| side.as_group().is_some());
        if !self.machine.scope.is_library
            && !sides.iter().any(Term::is_variable)
            && let Some(holds) = self.match_in_group(left, right, names_groups || written.has(HAS_UNKNOWN))?
        {
            return Ok(holds);
        }
        let holds =
            if left.is_algebra() { self.unify_value(right, left)? } else { self.unify_value(left, right)? };
        if !holds && written.has(BOTH_SIDES) {
            self.note_unevaluated(&sides, written)?;
        }
        Ok(holds)
    }

    /// For two written sides of which neither is an expression: a value opposite another way to write one, or a
    /// test opposite `true` or `false`.
    fn compare_written(&mut self, sides: &[Term; 2], written: Written) -> Res<Option<bool>> {
        for [side, other] in [[&sides[0], &sides[1]], [&sides[1], &sides[0]]] {
            let is_list = other.is_list_cell()
                && !other.is_nil()
                && (side.is_algebra() || self.is_identity(side))
                && self.is_ground(other)?;
            if side.is_algebra() && (is_list || written.has(HAS_UNKNOWN)) && self.is_ground(other)? {
                return self.match_result(other, side, Type::default(), true).map(Some);
            }
            if is_list
                && self.is_identity(side)
                && self.names().type_of(other, &self.control)?.is_about_algebra()
            {
                return Ok(Some(self.perm(other)?.is_identity()));
            }
            if self.is_truth_of_test(side, other) {
                let fails = self.solve_once(Term::apply(names::NOT, [side.clone()]))?;
                return Ok(Some(fails == other.is_atom("false")));
            }
        }
        Ok(None)
    }

    fn is_truth_of_test(&self, side: &Term, other: &Term) -> bool {
        (other.is_atom("true") || other.is_atom("false"))
            && self.names().goal_record(side).is_some_and(|record| record.is_algebra && side.is_compound())
    }

    /// Whether a variable stands among the operands of some arithmetic, which makes it a pattern like `Key-Value`.
    fn has_open_operand(&self, term: &Term) -> Res<bool> {
        let mut is_open = false;
        traverse::each_subterm(term, &self.control, |part| {
            is_open |= part.is_variable();
            part.functor().is_some_and(|(name, args)| arithmetic::is_function(name.as_str(), args.len()))
        })?;
        Ok(is_open)
    }

    /// A quick test that lets the equations of plain Prolog through.
    #[inline]
    fn may_evaluate(&self, sides: &[Term; 2], written: Written) -> bool {
        let names = self.names();
        let may_have_value = |at: usize| match sides[at].view() {
            View::Compound(..) => written.has(at) || names.is_computation(&sides[at]),
            View::Atom(name) => {
                written.has(at)
                    && !sides[1 - at].is_variable()
                    && (name == names::BRACES || names.definition(name).is_some() || written.has(BOTH_SIDES))
            }
            _ => false,
        };
        !self.machine.scope.is_library && (may_have_value(0) || may_have_value(1))
    }

    /// Which sides stand for their values.
    fn evaluated_sides(&mut self, terms: &[Term; 2], written: Written) -> Res<[bool; 2]> {
        let side = |at: usize| -> Res<Side> {
            let (term, typing) = (&terms[at], self.names().type_of(&terms[at], &self.control)?);
            Ok(Side {
                term,
                typing,
                is_marked: written.has(at),
                is_computation: self.names().is_computation(term),
            })
        };
        let (left, right) = (side(0)?, side(1)?);
        let about = self.subject(left, right, written.has(BOTH_SIDES))?;
        let is_evaluated = |side, other| self.is_evaluated(side, other, about, written.has(BOTH_SIDES));
        let evaluated = [is_evaluated(left, right)?, is_evaluated(right, left)?];
        for side in [left, right].into_iter().zip(evaluated).filter(|(_, is_evaluated)| *is_evaluated) {
            self.note_if_data(side.0.term, about);
        }
        Ok(evaluated)
    }

    /// How sure it is that the equation is about algebra.
    fn subject(&self, left: Side, right: Side, are_both_written: bool) -> Res<About> {
        let about = left.typing.about.max(right.typing.about);
        if about == About::Nothing
            && (self.names().is_data_call(left.term, &self.control)?
                || self.names().is_data_call(right.term, &self.control)?)
        {
            return Ok(about);
        }
        // Prolog has no use for an equation like `order(g) = 6`, which as terms could never hold.
        let is_test = |call: Side, other: Side| {
            let is_ours = self.names().function_record(call.term).is_some_and(|record| record.is_algebra);
            are_both_written
                && is_ours
                && call.is_computation
                && (other.is_value() || !other.term.is_compound())
                && !other.is_computation
        };
        let is_relation = |side: Side, other: Side| {
            are_both_written && self.is_identity(other.term) && self.names().operation(side.term).is_some()
        };
        let is_of_names = about == About::Name && are_both_written;
        // Two calls are compared by value only where unifying them could not succeed.
        let are_unequal_calls = (about == About::Constructor || are_both_written)
            && [left, right].iter().all(|side| {
                self.names().function_record(side.term).is_some_and(|record| record.is_algebra)
                    || (side.is_computation && about == About::Constructor)
            })
            && self.is_ground(left.term)?
            && self.is_ground(right.term)?
            && traverse::compare(left.term, right.term, &self.control)?.is_ne();
        let is_sure = is_test(left, right)
            || is_test(right, left)
            || is_relation(left, right)
            || is_relation(right, left)
            || is_of_names
            || are_unequal_calls;
        Ok(if is_sure && about < About::CommaCycle { About::Value } else { about })
    }

    fn is_evaluated(&self, side: Side, other: Side, about: About, are_both_written: bool) -> Res<bool> {
        let is_algebra = about >= About::CommaCycle;
        let Some((name, args)) = side.term.functor().filter(|_| side.is_marked && !side.is_computation)
        else {
            return Ok(side.is_computation && is_algebra);
        };
        let is_opposite_pattern =
            other.term.functor().is_some_and(|(other, others)| (other, others.len()) == (name, args.len()))
                && match arithmetic::is_function(name.as_str(), args.len()) {
                    _ if !are_both_written => true,
                    true => self.has_open_operand(other.term)? || self.has_open_operand(side.term)?,
                    false => !self.is_ground(other.term)? || !self.is_ground(side.term)?,
                };
        Ok(match self.names().function(name, args.len()) {
            _ if is_opposite_pattern => false,
            _ if name == names::BRACES => {
                let is_opposite_set = other.typing.gives.admits(Type::ANY_LIST | Type::GROUP)
                    || (other.is_computation && is_algebra);
                let is_plainly_set =
                    is_algebra || (other.term.is_list_cell() && (are_both_written || side.typing.is_numeric));
                is_opposite_set && is_plainly_set
            }
            // Opposite a computation, the value says whether a name is a point.
            _ if args.is_empty() => {
                let is_opposite_name = are_both_written
                    && (other.typing.about > About::Nothing
                        || (side.typing.is_about_algebra() && other.term.as_atom().is_some()));
                side.typing.about > About::Nothing
                    && !other.is_computation
                    && other.term.as_atom() != Some(name)
                    && ((other.is_value() && other.term.as_atom().is_none()) || is_opposite_name)
            }
            _ if !is_algebra => false,
            _ if arithmetic::is_function(name.as_str(), args.len()) => {
                let is_typed = side.typing.gives != Type::TERM
                    && !(self.has_open_operand(side.term)? && other.term.is_variable());
                let is_opposite_tuple =
                    side.typing.may_have_naming && other.term.operands::<2>(names::COMMA).is_some();
                (is_typed || are_both_written)
                    && (other.term.is_variable() || other.is_value() || other.is_marked || is_opposite_tuple)
            }
            Meaning::Unknown if self.names().is_application(name, args.len()) => {
                !other.term.is_compound() || other.is_value() || other.is_marked
            }
            Meaning::Clauses => {
                other.is_value() || (are_both_written && (other.is_marked || other.term.is_nil()))
            }
            // Evaluating an unknown function is an error, with near names.
            _ if self.is_truth_of_test(side.term, other.term) => false,
            _ => {
                let is_word =
                    ["even", "odd", "true", "false", "[]"].iter().any(|word| other.term.is_atom(word));
                let is_opposite_word = are_both_written && (is_word || self.is_identity(other.term));
                (side.typing.is_about_algebra() && (other.is_value() || is_opposite_word))
                    || (are_both_written && other.is_computation)
            }
        })
    }

    fn equate_values(
        &mut self,
        sides: &[Term; 2],
        evaluated: [bool; 2],
        are_both_written: bool,
    ) -> Res<bool> {
        let mut values = sides.clone();
        let is_open = |at: usize| {
            evaluated[at]
                && !sides[at].is_known_ground()
                && !self.is_set(&sides[at])
                && self.is_ground(&sides[at]).is_ok_and(|is| !is)
        };
        if (is_open(0) || is_open(1))
            && let Some(holds) = self.solve_equation(&sides[0], &sides[1])?
        {
            return Ok(holds);
        }
        let mut first_fault = None;
        for at in (0..2).filter(|&at| evaluated[at]) {
            let is_opposite_perm = sides[1 - at].is_perm() || self.is_identity(&sides[1 - at]);
            values[at] = match is_opposite_perm && self.is_product_of_identities(&sides[at]) {
                true => Perm::identity().into(),
                false => match self.evaluate(&sides[at]) {
                    Err(fault) if fault.is_of_input() => {
                        first_fault.get_or_insert(self.explain_unknowns(&sides[at], fault));
                        continue;
                    }
                    value => value?,
                },
            };
        }
        let named = values.clone().map(|value| self.names().named_value(&value).cloned().unwrap_or(value));
        if let Some(naming) = self.naming_among(&named)?.filter(|_| !values.iter().any(Term::is_variable)) {
            let [left, right] = [0, 1].map(|at| match named[at].naming().as_ref() == Some(&naming) {
                true => named[at].clone(),
                false => self.as_written(&naming, &sides[at], &values[at]),
            });
            return Ok(self.match_in_group(&left, &right, true)? == Some(true));
        }
        first_fault.map_or(Ok(()), Err)?;

        // The side that the other is matched against: a permutation or group before anything else, and a set last.
        let rank = |at: usize| (evaluated[at], values[at].is_algebra(), !self.is_in_braces(&sides[at]));
        let at = usize::from(rank(1) > rank(0));
        let (value, other) = (&values[at], &values[1 - at]);
        let gives = self.names().function_record(&sides[at]).map(|record| record.result());
        match other.as_atom().filter(|_| !evaluated[1 - at]) {
            Some(name)
                if gives.is_some_and(|gives| gives.admits(Type::POINT))
                    && self.is_point_in(name, &sides[at..=at])? =>
            {
                self.unify(other, value)
            }
            _ => self.match_result(other, value, gives.unwrap_or_default(), are_both_written),
        }
    }

    fn explain_unknowns(&self, side: &Term, fault: Fault) -> Fault {
        let is_open = self.is_ground(side).is_ok_and(|is_ground| !is_ground);
        let explain = |error: Error| match is_open && error.remark().help.is_none() {
            true => error.with_help("give each unknown a group first, as in `X in S4, X^2 = (1 2 3)`"),
            false => error,
        };
        fault.map_error(explain)
    }
}
