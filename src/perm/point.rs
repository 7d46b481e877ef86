//! The things that permutations move.

use std::fmt;

use crate::symbol::{OPERATOR_WORDS, Symbol, quoted};

/// An integer from 0, or a name. Numbers sort before names.
///
/// ```
/// use permlog::Point;
/// assert!(Point::from(10) < Point::named("a"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(Label);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Label {
    Number(u64),
    Name(Symbol),
}

impl Point {
    /// The point with this name.
    pub fn named(name: &str) -> Point {
        Point::of_symbol(Symbol::new(name))
    }

    pub(crate) fn of_symbol(name: Symbol) -> Point {
        Point(Label::Name(name))
    }

    /// Its number, if it is a number.
    pub fn number(self) -> Option<u64> {
        match self.0 {
            Label::Number(number) => Some(number),
            Label::Name(_) => None,
        }
    }

    /// Its name, if it is a name.
    pub fn name(self) -> Option<&'static str> {
        self.symbol().map(Symbol::as_str)
    }

    pub(crate) fn symbol(self) -> Option<Symbol> {
        match self.0 {
            Label::Number(_) => None,
            Label::Name(name) => Some(name),
        }
    }
}

impl From<u64> for Point {
    fn from(number: u64) -> Point {
        Point(Label::Number(number))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Label::Number(number) => number.fmt(f),
            Label::Name(name) if name.is_word() && !OPERATOR_WORDS.contains(&name.as_str()) => name.fmt(f),
            Label::Name(name) => f.write_str(&quoted(name.as_str(), '\'')),
        }
    }
}
