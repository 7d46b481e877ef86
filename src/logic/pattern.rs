//! Compiled terms: matched against arguments without being built, and built without being copied.

use super::arithmetic::SmallFunction;
use super::bindings::Bindings;
use super::term::Arguments;
use super::{Term, walk};
use crate::control::Control;
use crate::error::Result;
use crate::symbol::Symbol;

pub(super) enum Pattern {
    /// A term that is used as it is.
    Fixed(Term),
    /// The first appearance of the variable in this slot.
    First(usize),
    Slot(usize),
    Compound(Symbol, Box<[Pattern]>, Option<SmallFunction>),
    /// A term nested too deep to compile, with a pattern for each of its variables.
    Deep(Term, Box<[(u64, Pattern)]>),
}

impl Pattern {
    #[inline]
    pub fn build(&self, slots: &mut [Term], control: &Control) -> Result<Term> {
        match self {
            Pattern::Fixed(term) => Ok(term.clone()),
            Pattern::Slot(slot) => Ok(slots[*slot].clone()),
            Pattern::First(slot) => {
                slots[*slot] = Term::var();
                Ok(slots[*slot].clone())
            }
            _ => self.build_compound(slots, control),
        }
    }

    fn build_compound(&self, slots: &mut [Term], control: &Control) -> Result<Term> {
        match self {
            Pattern::Compound(name, args, _) => {
                let args: Arguments = match &args[..] {
                    [first, second] => {
                        Arguments::from_buf([first.build(slots, control)?, second.build(slots, control)?])
                    }
                    _ => args.iter().map(|arg| arg.build(slots, control)).collect::<Result<_>>()?,
                };
                Ok(Term::of_arguments(*name, args))
            }
            Pattern::Deep(term, variables) => {
                let renamed = variables.iter().map(|(id, pattern)| Ok((*id, pattern.build(slots, control)?)));
                walk::copy_with(term, &mut renamed.collect::<Result<_>>()?, control)
            }
            _ => self.build(slots, control),
        }
    }

    #[inline]
    pub fn unify(
        &self,
        term: &Term,
        slots: &mut [Term],
        bindings: &mut Bindings,
        control: &Control,
    ) -> Result<bool> {
        match self {
            Pattern::First(slot) => {
                slots[*slot] = term.walk();
                Ok(true)
            }
            _ => self.unify_further(term, slots, bindings, control),
        }
    }

    fn unify_further(
        &self,
        term: &Term,
        slots: &mut [Term],
        bindings: &mut Bindings,
        control: &Control,
    ) -> Result<bool> {
        let walked;
        let term = match term {
            Term::Var(_) => {
                walked = term.walk();
                &walked
            }
            _ => term,
        };
        match (self, term) {
            (Pattern::Compound(name, patterns, _), Term::Compound(compound)) => {
                if *name != compound.name || patterns.len() != compound.args.len() {
                    return Ok(false);
                }
                for (pattern, arg) in patterns.iter().zip(&compound.args) {
                    if !pattern.unify(arg, slots, bindings, control)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            (Pattern::Compound(..), Term::Var(var)) => {
                bindings.bind(var.clone(), self.build_compound(slots, control)?);
                Ok(true)
            }
            (Pattern::Compound(..), _) => Ok(false),
            (Pattern::Fixed(Term::Atom(a)), Term::Atom(b)) => Ok(a == b),
            (Pattern::Fixed(Term::Int(a)), Term::Int(b)) => Ok(a == b),
            _ => bindings.unify(&self.build(slots, control)?, term, control),
        }
    }

    /// The value of an expression that stays within machine integers.
    pub fn small_value(&self, slots: &[Term]) -> Option<i64> {
        let term = match self {
            Pattern::Fixed(term) => term,
            Pattern::Slot(slot) => &slots[*slot],
            Pattern::Compound(_, args, Some(function)) => {
                let first = args[0].small_value(slots)?;
                return function(first, args.get(1).map_or(Some(0), |second| second.small_value(slots))?);
            }
            _ => return None,
        };
        match term {
            Term::Int(value) => Some(*value),
            Term::Var(_) if let Term::Int(value) = term.walk() => Some(value),
            _ => None,
        }
    }
}
