//! What a record says of a built-in besides its signature, for the unknowns, the working and the marking.

use super::{Primitive, Working};
use crate::logic::{Engine, Res, Term};

#[derive(Clone, Copy)]
pub(crate) struct Traits {
    /// Whether it has no effect, and always gives the same answers.
    pub is_pure: bool,
    /// Whether it may change what later statements answer, other than by drawing random numbers.
    pub has_lasting_effect: bool,
    /// Whether it has one answer at most once its arguments have values.
    pub is_test_when_ground: bool,
    /// Whether it is only ever a goal, since programs use its name for data of their own.
    pub is_only_goal: bool,
    pub cutting: Cutting,
    pub constraint: Option<Constraint>,
    pub relabelling: Relabelling,
    pub working: Option<Working>,
    /// Why it has no working of its own. A test asks for one or the other, so that none is forgotten.
    pub unexplained: Option<&'static str>,
    pub marking: Marking,
    pub primitive: Option<Primitive>,
    /// The built-in that serves instead when the points are given as a set in braces.
    pub on_sets: Option<&'static str>,
    /// Names that people try first, and that are spelt too differently to be guessed.
    pub sought_as: &'static [&'static str],
    /// Other names that call it, such as American spellings.
    pub also_spelt: &'static [&'static str],
    /// Whether its name gives way: to the user's own predicate without a remark, and to a function that has the
    /// name and takes as many arguments.
    pub yields: bool,
    /// Whether a group or a list may stand in place of its goal.
    pub measures: bool,
    /// Whether its arguments may belong to different groups, so that it reads each itself.
    pub joins_groups: bool,
    /// Whether its answer depends on the points that are moved, although no parameter is a point.
    pub is_about_points: bool,
}

impl Traits {
    /// Those of a pure built-in about which nothing more is known.
    pub const PLAIN: Traits = Traits {
        is_pure: true,
        has_lasting_effect: false,
        is_test_when_ground: false,
        is_only_goal: false,
        cutting: Cutting::Unknown,
        constraint: None,
        relabelling: Relabelling::Unknown,
        working: None,
        unexplained: None,
        marking: Marking::ByValue,
        primitive: None,
        on_sets: None,
        sought_as: &[],
        also_spelt: &[],
        yields: false,
        measures: false,
        joins_groups: false,
        is_about_points: false,
    };

    /// Those of a library predicate, from the words on its `%:` line. Clauses could do anything, so one is pure
    /// only if it says so.
    ///
    /// # Panics
    /// At a word that is no trait.
    pub fn of_library(words: &str) -> Traits {
        let mut traits = Traits { is_pure: false, ..Traits::PLAIN };
        for word in words.split_whitespace() {
            match word {
                "pure" => traits.is_pure = true,
                "yields" => traits.yields = true,
                "measures" => traits.measures = true,
                "only_goal" => traits.is_only_goal = true,
                "commits" => traits.cutting = Cutting::Commits,
                "as_its_goal" => traits.constraint = Some(Constraint::AsItsGoal),
                "any_example" => traits.marking = Marking::AsExample,
                "calls" => traits.cutting = Cutting::Calls,
                "equivariant" => traits.relabelling = Relabelling::Equivariant,
                _ => panic!("`{word}` is not a trait"),
            }
        }
        traits
    }
}

/// What becomes of the bindings that it makes, or that the goal that it is given makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cutting {
    /// Those of a goal may be undone, as by `findall`.
    Unknown,
    /// It keeps those of each answer of its goal, as `catch` does.
    Calls,
    /// It keeps those of the first answers only, as `once` does.
    Commits,
}

/// What a goal of this built-in, or an equation with a call of it, tells the group engine about an unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// Its two arguments are equal.
    Equation(Comparison),
    /// It holds just when the built-in with this name does not.
    Negation(&'static str),
    /// With no variable but the unknown, it holds just when its goal does.
    AsItsGoal,
    Membership,
    Conjugacy,
    Order,
    Sign,
    Parity,
    /// Its argument is even, or else odd.
    IsEven(bool),
    CycleType,
    Image,
    SetImage,
    /// It sorts a list, which makes the image of a list the image of a set.
    Sorted,
    /// It is a group operation, so its value is a word in the unknown.
    Word(Operation),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    /// `=`
    Unify,
    /// `=:=`
    Values,
    /// `is`
    Result,
    /// `==`
    Terms,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    /// In the active order.
    Product,
    /// The right factor first, whatever the active order.
    Composition,
    Inverse,
    Power,
    Conjugate,
    /// `^`: a power for an integer, and a conjugate for a permutation.
    PowerOrConjugate,
    Commutator,
}

/// What happens to its answer when the points of all its arguments are relabelled. A count needs only one
/// element of each conjugacy class if no test can tell conjugates apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relabelling {
    Unknown,
    /// A permutation or group that it gives is relabelled in the same way, and any other answer stays.
    Equivariant,
    /// The list that it gives changes, but keeps its length.
    KeepsLength,
    /// Only the length of its list matters.
    SeesLength,
}

/// Marks a given answer, from the values of the call's inputs and its own result.
pub(crate) type Check = fn(&mut Engine, &[Term], &Term, &Term) -> Res<Verdict>;

/// A mark, with its remark or its fault.
pub(crate) enum Verdict {
    Right(Option<String>),
    Wrong(String),
}

/// How a student's answer is compared with the value that it gives.
#[derive(Clone, Copy)]
pub(crate) enum Marking {
    /// A result whose type is a set, or a set of sets, is compared as one.
    ByValue,
    /// Its list may be given in any order.
    AsSet,
    /// So may the lists inside it.
    AsSetOfSets,
    /// Repeats count, but not the order.
    InAnyOrder,
    /// The same, and fixed points may be counted or not.
    AsCycleType,
    AsCycleTypes,
    /// Any transpositions with the same product will do.
    AsFactorisation,
    /// Any answer of its goal will do.
    AsExample,
    /// Many answers are right.
    Checked(Check),
    /// The same, where a typed answer is checked as text, since it may be a name that is no expression.
    AsWritten(Check),
}
