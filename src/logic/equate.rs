//! `=`: unification, after evaluating the sides that are permutation algebra.

use super::database::Meaning;
use super::evaluate::is_product_or_power;
use super::{Engine, Res, Term, walk};
use crate::error::Error;
use crate::symbol::names;

fn is_algebra(value: &Term) -> bool {
    matches!(value, Term::Perm(_) | Term::Group(_) | Term::Puzzle(_))
}

impl Engine {
    /// Whether the term is a product, a power or a call of a built-in function.
    #[inline]
    pub(super) fn is_computation(&self, term: &Term) -> bool {
        let Term::Compound(compound) = term else { return false };
        let (name, arity) = (compound.name, compound.args.len());
        name != names::CONS
            && (is_product_or_power(name, arity) || matches!(self.function(name, arity), Meaning::Builtin(_)))
    }

    fn is_comma_cycle(&self, term: &Term) -> bool {
        let points = walk::chain(term, names::COMMA, &self.control).unwrap_or_default();
        points.len() > 1 && points.iter().all(|point| point.point().is_some())
    }

    /// Whether a permutation, group or puzzle is written, named or bound in the term.
    pub(super) fn holds_algebra(&self, term: &Term) -> Res<bool> {
        let mut found = false;
        walk::each_subterm(term, &self.control, |part| {
            found |= match part.functor() {
                Some((name, [])) => {
                    self.definition(name).map_or_else(|| self.named_builtin(name).is_some(), is_algebra)
                }
                Some((name, args)) if is_product_or_power(name, args.len()) => {
                    args.iter().any(|arg| self.is_comma_cycle(arg))
                }
                Some((name, args)) => {
                    matches!(self.function(name, args.len()), Meaning::Builtin(entry) if entry.is_written_algebra(args, |arg| self.is_comma_cycle(arg)))
                }
                None => is_algebra(part),
            };
            !found
        })?;
        Ok(found)
    }

    pub(crate) fn equate(&mut self, left: &Term, right: &Term) -> Res<bool> {
        let (mut left, mut right) = (left.walk(), right.walk());
        let computed = [self.is_computation(&left), self.is_computation(&right)];
        if computed != [false; 2]
            && !self.scope.is_library
            && (self.holds_algebra(&left)? || self.holds_algebra(&right)?)
        {
            for (side, is_computed) in [&mut left, &mut right].into_iter().zip(computed) {
                if is_computed {
                    *side = self.evaluate(side).map_err(|fault| self.explain_unknowns(side, fault))?;
                }
            }
            let (value, other) = if computed[0] { (&left, &right) } else { (&right, &left) };
            let is_named = matches!(other, Term::Atom(name) if self.definition(*name).is_some() && value.functor().is_none());
            if is_named || (matches!(value, Term::Perm(_)) && other.is_list_cell() && other.is_plain()) {
                let other = if is_named { self.evaluate(other)? } else { Term::Perm(self.perm(other)?) };
                return self.unify(&other, value);
            }
        }
        if is_algebra(&left) { self.unify_value(&right, &left) } else { self.unify_value(&left, &right) }
    }

    fn explain_unknowns(&self, side: &Term, fault: super::Fault) -> super::Fault {
        let is_open = walk::variables(side, &self.control).is_ok_and(|unknowns| !unknowns.is_empty());
        let explain = |error: Error| match is_open && error.remark().help.is_none() {
            true => error.with_help("give each unknown a group first, as in `X in S4, X^2 = (1 2 3)`"),
            false => error,
        };
        fault.map_error(explain)
    }

    /// Unifies with a computed value. Opposite a permutation, group or puzzle, a comma cycle, a name or a
    /// product stands for its own value.
    pub(crate) fn unify_value(&mut self, term: &Term, value: &Term) -> Res<bool> {
        if !is_algebra(value) {
            return self.unify(term, value);
        }
        let term = term.walk();
        let has_value = match &term {
            Term::Atom(name) => self.definition(*name).is_some() || self.named_builtin(*name).is_some(),
            _ => self.is_computation(&term) || (matches!(value, Term::Perm(_)) && self.is_comma_cycle(&term)),
        };
        let term = if has_value { self.evaluate(&term)? } else { term };
        self.unify(&term, value)
    }
}
