//! Terms. They are counted references, so garbage is freed as it is made.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use smallvec::SmallVec;

use crate::group::Group;
use crate::perm::{Perm, Point};
use crate::puzzle::Puzzle;
use crate::symbol::{Symbol, names};
use crate::syntax::Number;

#[derive(Clone)]
pub(crate) enum Term {
    Atom(Symbol),
    Int(i64),
    Float(f64),
    Var(Rc<Var>),
    Compound(Rc<Compound>),
    /// Never one that fits `Int`.
    Big(Rc<BigInt>),
    Text(Rc<String>),
    Perm(Rc<Perm>),
    Group(Rc<Group>),
    Puzzle(Puzzle),
    Store(Rc<RefCell<Store>>),
}

/// What `findall` and `count` gather; it survives backtracking.
#[derive(Default)]
pub(crate) struct Store {
    pub items: Vec<Term>,
    pub count: BigUint,
}

pub(crate) struct Var {
    /// Older variables have smaller numbers.
    pub id: u64,
    pub(super) value: RefCell<Option<Term>>,
    /// Whether a pending constraint must be looked at when it is bound.
    pub(super) is_watched: Cell<bool>,
}

pub(crate) type Arguments = SmallVec<[Term; 2]>;

pub(crate) struct Compound {
    pub name: Symbol,
    pub args: Arguments,
    /// Whether it holds no variable, bound or not, so that copies can share it.
    pub is_plain: bool,
}

thread_local!(static NEXT_VAR: Cell<u64> = const { Cell::new(0) });

/// The number that the next new variable will have.
#[inline]
pub(super) fn next_var_id() -> u64 {
    NEXT_VAR.get()
}

impl Term {
    #[inline]
    pub fn var() -> Term {
        let id = NEXT_VAR.replace(NEXT_VAR.get() + 1);
        Term::Var(Rc::new(Var { id, value: RefCell::new(None), is_watched: Cell::new(false) }))
    }

    pub fn atom(name: &str) -> Term {
        Term::Atom(Symbol::new(name))
    }

    pub fn text(text: impl Into<String>) -> Term {
        Term::Text(Rc::new(text.into()))
    }

    pub fn nil() -> Term {
        Term::Atom(names::NIL)
    }

    /// A compound term, or an atom if there are no arguments.
    #[inline]
    pub fn apply(name: Symbol, args: impl IntoIterator<Item = Term>) -> Term {
        Term::of_arguments(name, args.into_iter().collect())
    }

    #[inline]
    pub fn of_arguments(name: Symbol, args: Arguments) -> Term {
        if args.is_empty() {
            return Term::Atom(name);
        }
        let is_plain = args.iter().all(Term::is_plain);
        Term::Compound(Rc::new(Compound { name, args, is_plain }))
    }

    pub fn compound(name: &str, args: impl IntoIterator<Item = Term>) -> Term {
        Term::apply(Symbol::new(name), args)
    }

    pub fn list<T: Into<Term>>(items: impl IntoIterator<Item = T>) -> Term {
        Term::list_onto(items.into_iter().map(Into::into).collect(), Term::nil())
    }

    pub fn list_onto(items: Vec<Term>, tail: Term) -> Term {
        items.into_iter().rev().fold(tail, |tail, head| Term::of_arguments(names::CONS, [head, tail].into()))
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        match self {
            Term::Var(_) => false,
            Term::Compound(compound) => compound.is_plain,
            _ => true,
        }
    }

    /// The term itself, or what the variable is bound to.
    #[inline]
    pub fn walk(&self) -> Term {
        let Term::Var(var) = self else { return self.clone() };
        match &*var.value.borrow() {
            None => self.clone(),
            Some(Term::Var(next)) => Term::walk_far(Rc::clone(next)),
            Some(value) => value.clone(),
        }
    }

    fn walk_far(mut var: Rc<Var>) -> Term {
        loop {
            let value = var.value.borrow().clone();
            match value {
                Some(Term::Var(next)) => var = next,
                Some(value) => return value,
                None => return Term::Var(var),
            }
        }
    }

    pub fn is_unbound(&self) -> bool {
        matches!(self.walk(), Term::Var(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Term::Int(_) | Term::Big(_) | Term::Float(_))
    }

    pub fn is_nil(&self) -> bool {
        matches!(self, Term::Atom(name) if *name == names::NIL)
    }

    pub fn is_list_cell(&self) -> bool {
        self.is_nil() || self.operands::<2>(names::CONS).is_some()
    }

    /// The name and arguments of an atom or compound term.
    #[inline]
    pub fn functor(&self) -> Option<(Symbol, &[Term])> {
        match self {
            Term::Atom(name) => Some((*name, &[])),
            Term::Compound(compound) => Some((compound.name, &compound.args)),
            _ => None,
        }
    }

    /// Its arguments, if it has this name and `N` of them.
    #[inline]
    pub fn operands<const N: usize>(&self, name: Symbol) -> Option<&[Term; N]> {
        self.functor().filter(|(found, _)| *found == name)?.1.try_into().ok()
    }

    pub fn integer(&self) -> Option<BigInt> {
        match self {
            Term::Int(small) => Some((*small).into()),
            Term::Big(big) => Some((**big).clone()),
            _ => None,
        }
    }

    pub fn point(&self) -> Option<Point> {
        match self {
            Term::Int(number @ 0..) => Some(Point::from(*number as u64)),
            Term::Atom(name) if *name != names::NIL => Some(Point::of_symbol(*name)),
            _ => None,
        }
    }

    #[inline]
    fn is_last_owner(&self) -> bool {
        match self {
            Term::Var(var) => Rc::strong_count(var) == 1,
            Term::Compound(compound) => Rc::strong_count(compound) == 1,
            _ => false,
        }
    }
}

/// Frees `term` with a loop, since recursion would overflow the stack on a long list.
fn dismantle(mut term: Term) {
    let mut later = Vec::new();
    loop {
        let mut next = None;
        match term {
            Term::Var(var) => next = Rc::into_inner(var).and_then(|mut var| var.value.get_mut().take()),
            Term::Compound(mut compound) => {
                while let Some(arg) = Rc::get_mut(&mut compound).and_then(|compound| compound.args.pop()) {
                    if arg.is_last_owner() {
                        later.extend(next.replace(arg));
                    }
                }
            }
            _ => {}
        }
        match next.or_else(|| later.pop()) {
            Some(next) => term = next,
            None => return,
        }
    }
}

impl Drop for Compound {
    #[inline]
    fn drop(&mut self) {
        while let Some(arg) = self.args.pop() {
            if arg.is_last_owner() {
                dismantle(arg);
            }
        }
    }
}

impl Drop for Var {
    #[inline]
    fn drop(&mut self) {
        if let Some(value) = self.value.get_mut().take().filter(Term::is_last_owner) {
            dismantle(value);
        }
    }
}

impl From<BigInt> for Term {
    fn from(value: BigInt) -> Term {
        value.to_i64().map_or_else(|| Term::Big(Rc::new(value)), Term::Int)
    }
}

impl From<BigUint> for Term {
    fn from(value: BigUint) -> Term {
        BigInt::from(value).into()
    }
}

impl From<usize> for Term {
    fn from(value: usize) -> Term {
        i64::try_from(value).map_or_else(|_| BigInt::from(value).into(), Term::Int)
    }
}

impl From<Number> for Term {
    fn from(number: Number) -> Term {
        match number {
            Number::Small(small) => Term::Int(small),
            Number::Large(large) => (*large).into(),
            Number::Float(float) => Term::Float(float),
        }
    }
}

impl From<Point> for Term {
    fn from(point: Point) -> Term {
        point.symbol().map_or_else(|| BigInt::from(point.number().unwrap_or(0)).into(), Term::Atom)
    }
}

impl From<Perm> for Term {
    fn from(perm: Perm) -> Term {
        Term::Perm(Rc::new(perm))
    }
}

impl From<Group> for Term {
    fn from(group: Group) -> Term {
        Term::Group(Rc::new(group))
    }
}

impl<T: Into<Term>> From<Vec<T>> for Term {
    fn from(items: Vec<T>) -> Term {
        Term::list(items)
    }
}
