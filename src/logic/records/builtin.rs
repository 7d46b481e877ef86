//! How a built-in that is written in Rust is declared.

use std::cmp::Ordering;

use super::retry::Retry;
use super::traits::Traits;
use super::{Constraint, Marking, Primitive, Relabelling};
use crate::logic::{Engine, Res, Term};

type Answers = Box<dyn Retry>;

/// A query, and the lines that it prints.
pub(crate) type Example = [&'static str; 2];

pub(crate) struct Builtin {
    pub(super) signature: &'static str,
    pub(super) summary: &'static str,
    pub(super) example: Example,
    pub(super) body: Body,
    pub(super) traits: Traits,
}

/// Gives the worked steps of a call, from the values of its arguments and whether it succeeded.
pub(crate) type Working = fn(&mut Engine, &[Term], bool) -> Res<Vec<String>>;

#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// Succeeds at most once.
    Test(fn(&mut Engine, &[Term]) -> Res<bool>),
    /// Computes its last argument from the others.
    Function(fn(&mut Engine, &[Term]) -> Res<Term>),
    /// May succeed many times.
    Search(fn(&mut Engine, &[Term]) -> Res<Answers>),
    /// Compiled in place; it cannot be redefined.
    Inline(Construct),
}

/// The control constructs and operators that the compiler turns into steps of their own.
#[derive(Clone, Copy)]
pub(crate) enum Construct {
    True,
    Fail,
    Cut,
    And,
    Or,
    IfThen,
    /// `*->`
    SoftIfThen,
    Not,
    Call,
    Unify,
    NotUnify,
    Is,
    /// It holds if the two values are in an order that passes this test.
    Compare(fn(Ordering) -> bool),
    /// The three steps that `catch/3` and `count/2` are written with.
    Catch,
    EndCatch,
    Tally,
}

impl Builtin {
    /// A pure built-in. The signature gives each parameter's mode and type, as in `sign(+Perm:perm, -Sign:integer)`.
    pub const fn new(
        signature: &'static str,
        summary: &'static str,
        example: Example,
        body: Body,
    ) -> Builtin {
        Builtin { signature, summary, example, body, traits: Traits::PLAIN }
    }

    /// One that the reference leaves out. Its name starts with `$`, or with `foreign:` if other systems' calls use it.
    pub const fn internal(signature: &'static str, body: Body) -> Builtin {
        Builtin::new(signature, "", ["", ""], body)
    }

    /// It has an effect, is random, or depends on something besides its arguments.
    pub const fn impure(mut self) -> Builtin {
        self.traits.is_pure = false;
        self.traits.has_lasting_effect = true;
        self
    }

    /// It is impure, but leaves nothing behind for later statements to see.
    pub const fn transient(mut self) -> Builtin {
        self.traits.is_pure = false;
        self.traits.has_lasting_effect = false;
        self
    }

    /// It is never a function, so that a program's own `flag(a, b)` stays data.
    pub const fn only_goal(mut self) -> Builtin {
        self.traits.is_only_goal = true;
        self
    }

    /// A goal that is called for its effect: it is impure, and never a function.
    pub const fn action(self) -> Builtin {
        self.impure().only_goal()
    }

    pub const fn test_when_ground(mut self) -> Builtin {
        self.traits.is_test_when_ground = true;
        self
    }

    pub const fn constraining(mut self, constraint: Constraint) -> Builtin {
        self.traits.constraint = Some(constraint);
        self
    }

    pub const fn relabelling(mut self, relabelling: Relabelling) -> Builtin {
        self.traits.relabelling = relabelling;
        self
    }

    pub const fn equivariant(self) -> Builtin {
        self.relabelling(Relabelling::Equivariant)
    }

    pub const fn explained(mut self, working: Working) -> Builtin {
        self.traits.working = Some(working);
        self
    }

    /// It has no working of its own, for this reason.
    pub const fn unexplained(mut self, reason: &'static str) -> Builtin {
        self.traits.unexplained = Some(reason);
        self
    }

    pub const fn marked(mut self, marking: Marking) -> Builtin {
        self.traits.marking = marking;
        self
    }

    pub const fn primitive(mut self, primitive: Primitive) -> Builtin {
        self.traits.primitive = Some(primitive);
        self
    }

    pub const fn on_sets(mut self, name: &'static str) -> Builtin {
        self.traits.on_sets = Some(name);
        self
    }

    pub const fn also_spelt(mut self, names: &'static [&'static str]) -> Builtin {
        self.traits.also_spelt = names;
        self
    }

    pub const fn joining_groups(mut self) -> Builtin {
        self.traits.joins_groups = true;
        self
    }

    pub const fn about_points(mut self) -> Builtin {
        self.traits.is_about_points = true;
        self
    }

    pub const fn yielding(mut self) -> Builtin {
        self.traits.yields = true;
        self
    }

    pub const fn sought_as(mut self, names: &'static [&'static str]) -> Builtin {
        self.traits.sought_as = names;
        self
    }
}
