//! Values: the terms that answers hold, and that Rust code builds to ask questions with.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::control::Control;
use crate::error::Result;
use crate::group::{Group, Homomorphism};
use crate::logic::print::{self, Style};
use crate::logic::records::Shape;
use crate::logic::{Engine, Term, View, latex, traverse};
use crate::notation::Format;
use crate::perm::{Perm, Point};
use crate::puzzle::Puzzle;
use crate::symbol::Symbol;
use crate::syntax::operators::{LOOSEST, Operators};

/// A term of the language: a number, string, atom, permutation, group, puzzle, list, compound term or variable.
/// In the usual format, what it prints reads back as the same value.
///
/// Numbers, permutations, groups, puzzles and vectors convert with `From`. A `&str` becomes a string; for an
/// atom there is [`Value::atom`].
///
/// ```
/// use permlog::{Perm, Session, Value};
///
/// let perm: Perm = "(1 2)(3 4 5)".parse()?;
/// let order = Session::new().evaluate(&Value::compound("order", [perm.into()]))?;
/// assert_eq!(order.as_integer(), Some(6.into()));
/// assert_eq!(Value::from(vec![Value::atom("a"), "b".into(), 1.5.into()]).to_string(), r#"[a, "b", 1.5]"#);
/// # Ok::<(), permlog::Error>(())
/// ```
#[derive(Clone)]
pub struct Value {
    /// Never bound: a session works on a copy.
    pub(crate) term: Term,
    /// Each use of [`Value::variable`] in it.
    pub(super) variables: Vec<(Symbol, Term)>,
    /// How an answer shows it. Other values are printed only when asked.
    pub(super) text: Option<String>,
    pub(super) shape: Shape,
}

impl Value {
    pub(super) fn of(term: Term) -> Value {
        Value { term, variables: Vec::new(), text: None, shape: Shape::default() }
    }

    /// A copy of a term as an answer shows it: as an operand of at most `priority`, with `names` for variables.
    pub(super) fn shown(
        term: &Term,
        shape: Shape,
        priority: u32,
        names: &mut FxHashMap<u64, String>,
        format: Format,
        engine: &Engine,
    ) -> Result<Value> {
        let control = &engine.control;
        let text = match format {
            Format::Latex => latex::named(term, shape, priority, names, engine.operators(), control)?,
            _ => print::named(term, Style::Formatted(format), priority, names, engine.operators(), control)?,
        };
        Ok(Value { text: Some(text), shape, ..Value::of(traverse::copy(term, control)?) })
    }

    /// An atom, such as `even`. In an expression it is a name, like `cube2` or one that `:=` has defined.
    pub fn atom(name: &str) -> Value {
        Value::of(Term::atom(name))
    }

    /// A variable. Within one goal, variables with the same name are the same, except for `_`. An answer shows
    /// each under its name, unless that starts with `_`.
    pub fn variable(name: &str) -> Value {
        let term = Term::var();
        let named = (name != "_").then(|| (Symbol::new(name), term.clone()));
        Value { variables: named.into_iter().collect(), ..Value::of(term) }
    }

    /// The term `name(arguments...)`, or an atom if there are none. An operator is a name too, like `*` or `in`.
    pub fn compound(name: &str, arguments: impl IntoIterator<Item = Value>) -> Value {
        Value::built_from(arguments, |terms| Term::compound(name, terms))
    }

    /// A list.
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        Value::built_from(items.into_iter().map(Into::into), Term::list)
    }

    fn built_from(parts: impl IntoIterator<Item = Value>, build: impl FnOnce(Vec<Term>) -> Term) -> Value {
        let (terms, variables): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.term, part.variables)).unzip();
        Value { variables: variables.concat(), ..Value::of(build(terms)) }
    }

    fn variable_names(&self) -> FxHashMap<u64, String> {
        self.variables
            .iter()
            .filter_map(|(name, term)| Some((term.variable_id()?, name.to_string())))
            .collect()
    }

    /// Parts of this value. Those with variables are printed together, so that the variables' names agree.
    fn parts(&self, terms: &[Term]) -> Vec<Value> {
        let (names, control) = (&mut self.variable_names(), &Control::new());
        let part = |term: &Term| match term.is_known_ground() {
            true => Value::of(term.clone()),
            false => Value {
                variables: self.variables.clone(),
                text: print::named(term, Style::Answer, LOOSEST, names, &Operators::default(), control).ok(),
                ..Value::of(term.clone())
            },
        };
        terms.iter().map(part).collect()
    }

    /// The integer, if it is one.
    pub fn as_integer(&self) -> Option<BigInt> {
        self.term.integer()
    }

    /// The float, if it is one. An integer is not.
    pub fn as_float(&self) -> Option<f64> {
        if let View::Float(value) = self.term.view() { Some(value) } else { None }
    }

    /// The text of a string or an atom.
    pub fn as_str(&self) -> Option<&str> {
        self.term.as_text().or_else(|| self.as_atom())
    }

    /// The name, if it is an atom. The empty list is not.
    pub fn as_atom(&self) -> Option<&str> {
        self.term.atom_text().filter(|_| !self.term.is_nil())
    }

    /// The point, if it is an atom or an integer from 0.
    pub fn as_point(&self) -> Option<Point> {
        self.term.point()
    }

    /// The permutation, if it is one.
    pub fn as_perm(&self) -> Option<&Perm> {
        self.term.as_perm()
    }

    /// The group, if it is one.
    pub fn as_group(&self) -> Option<&Group> {
        self.term.as_group()
    }

    /// The map, if it is one.
    pub fn as_map(&self) -> Option<&Homomorphism> {
        self.term.as_map()
    }

    /// The puzzle, if it is one.
    pub fn as_puzzle(&self) -> Option<&Puzzle> {
        if let View::Puzzle(puzzle) = self.term.view() { Some(puzzle) } else { None }
    }

    /// The items, if it is a list.
    pub fn as_list(&self) -> Option<Vec<Value>> {
        let items = self.parts(&self.term.items().ok()?);
        Some(items.into_iter().map(|item| Value { shape: self.shape.items(), ..item }).collect())
    }

    /// The name and the arguments, if it is a compound term other than a list.
    pub fn as_compound(&self) -> Option<(&str, Vec<Value>)> {
        match self.term.view() {
            View::Compound(name, arguments) if self.term.items().is_err() => {
                Some((name.as_str(), self.parts(arguments)))
            }
            _ => None,
        }
    }

    /// Whether it is a variable.
    pub fn is_variable(&self) -> bool {
        self.term.is_variable()
    }

    /// Whether it is a list that stands for a set: one that was written in braces, or that an answer has from a
    /// built-in which gives sets.
    ///
    /// ```
    /// let mut session = permlog::Session::new();
    /// let answer = session.query("cycle_types(S3)")?.next().unwrap()?;
    /// let types = answer.value().unwrap();
    /// assert!(types.is_set() && !types.as_list().unwrap()[1].is_set());
    /// # Ok::<(), permlog::Error>(())
    /// ```
    pub fn is_set(&self) -> bool {
        self.term.is_set_value() || (self.shape.is_set() && self.term.is_list_cell())
    }

    /// Whether it is a table that `cayley_table` made: a list of rows, of which the first lists the elements.
    pub fn is_cayley_table(&self) -> bool {
        self.term.is_cayley_table()
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from(source: $source) -> Value {
                Value::of($convert(source))
            }
        })*
    };
}

fn integer(value: impl Into<BigInt>) -> Term {
    value.into().into()
}

value_from! {
    i32 => integer,
    i64 => integer,
    u32 => integer,
    u64 => integer,
    usize => integer,
    BigInt => integer,
    BigUint => integer,
    f64 => Term::float,
    &str => Term::text,
    String => Term::text,
    Point => Term::from,
    Perm => Term::from,
    Group => Term::from,
    Homomorphism => Term::from,
    Puzzle => Term::from,
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::list(items)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = &self.text {
            return f.write_str(text);
        }
        // A term past the limit on printing is cut short, since `Display` cannot report an error.
        let text = print::named(
            &self.term,
            Style::Answer,
            LOOSEST,
            &mut self.variable_names(),
            &Operators::default(),
            &Control::new(),
        );
        f.write_str(&text.unwrap_or_else(|_| print::brief(&self.term)))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
