//! What the methods have found so far for one state: the best word, and how short a word can be.

use crate::search::{Technique, Turn};

/// How a solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Exhaustive,
    Linear,
    Multiphase,
    Short(Technique),
    Reduction,
    Minkwitz,
    Undo,
    RandomWalk,
}

impl Method {
    /// One word for it, and what a note says of a solution that it found.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Method::Exhaustive => ("exhaustive", "comes from an exhaustive search"),
            Method::Linear => ("linear", "comes from linear algebra"),
            Method::Multiphase => ("multiphase", "comes from a multiphase search"),
            Method::Short(Technique::Beam) => ("beam", "comes from a beam search"),
            Method::Short(Technique::Chain) => ("chain", "comes from a chain of subgroups"),
            Method::Short(Technique::Commutators) => ("commutators", "comes from inserting commutators"),
            Method::Reduction => ("reduction", "comes from solving a row or a column at a time"),
            Method::Minkwitz => ("minkwitz", "comes from Minkwitz's method, whose solutions are long"),
            Method::Undo => ("undo", "only undoes the scramble"),
            Method::RandomWalk => ("random", "comes from random moves"),
        }
    }
}

#[derive(Default)]
pub(in crate::puzzle) struct Best {
    pub found: Option<(Vec<Turn>, Method)>,
    /// It is proved that no solution has fewer moves.
    pub lower_bound: usize,
}

impl Best {
    /// The length to beat.
    pub fn len(&self) -> usize {
        self.found.as_ref().map_or(usize::MAX, |(word, _)| word.len())
    }

    pub fn is_proved(&self) -> bool {
        self.len() <= self.lower_bound
    }

    /// Keeps `word` if it is shorter than the best so far.
    pub fn offer(&mut self, word: impl Into<Option<Vec<Turn>>>, method: Method) {
        if let Some(word) = word.into().filter(|word| word.len() < self.len()) {
            self.found = Some((word, method));
        }
    }

    /// Records that no solution has so many moves or fewer.
    pub fn rule_out(&mut self, length: usize) {
        self.lower_bound = self.lower_bound.max(length.saturating_add(1));
    }
}
