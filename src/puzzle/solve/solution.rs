//! What solving is asked for, and what it gives.

use std::fmt;

use super::best::Method;
use crate::error::{Error, Note, Result};
use crate::puzzle::{MoveSequence, Puzzle, State};
use crate::search::{Metric, Turn};

/// How to solve.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(in crate::puzzle) metric: Option<Metric>,
    pub(super) optimal: bool,
    pub(super) uses_all_time: bool,
    pub(super) max_depth: Option<usize>,
}

impl SolveOptions {
    /// The puzzle's own metric, and a shortest solution whenever proving it is quick.
    pub fn new() -> SolveOptions {
        SolveOptions::default()
    }

    /// Counts moves in `metric`; `None` keeps the puzzle's own.
    #[must_use]
    pub fn with_metric(mut self, metric: Option<Metric>) -> SolveOptions {
        self.metric = metric;
        self
    }

    /// Accepts only a solution that is proved shortest, however long that takes.
    #[must_use]
    pub fn with_optimal(mut self, optimal: bool) -> SolveOptions {
        self.optimal = optimal;
        self
    }

    /// Accepts only a solution of at most so many moves. Where none is that short, solving stops with an error
    /// of the kind [`Limit`](crate::ErrorKind::Limit).
    #[must_use]
    pub fn with_max_depth(mut self, moves: Option<usize>) -> SolveOptions {
        self.max_depth = moves;
        self
    }

    /// Goes on shortening a solution that is not proved shortest until the control's time limit, if it has one.
    #[must_use]
    pub fn with_all_the_time(mut self) -> SolveOptions {
        self.uses_all_time = true;
        self
    }
}

pub(super) fn beyond_depth(longest: usize) -> Error {
    Error::limit(format!("the state can be solved, but not in {longest} moves or fewer"))
}

/// The answer to "solve this".
#[derive(Clone, Debug)]
pub enum Outcome {
    /// These moves solve the state.
    Solved(Solution),
    /// It is proved that no moves do.
    Unsolvable(Obstacle),
}

impl Outcome {
    pub(in crate::puzzle) fn solution(self) -> Option<Solution> {
        match self {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable(_) => None,
        }
    }
}

/// Moves that have been replayed and found to solve a state. They print on one line.
#[derive(Clone, Debug)]
pub struct Solution {
    puzzle: Puzzle,
    pub(crate) word: Vec<Turn>,
    method: Method,
    lower_bound: usize,
}

impl Solution {
    /// Checks that `word` solves `state`. This is the only constructor, so no solution goes unchecked.
    pub(super) fn replayed(
        state: &State,
        word: Vec<Turn>,
        method: Method,
        lower_bound: usize,
    ) -> Result<Solution> {
        let lower_bound = lower_bound.min(word.len());
        match state.turned(&word).is_solved() {
            true => Ok(Solution { puzzle: state.puzzle.clone(), word, method, lower_bound }),
            false => Err(Error::input(
                "the moves that were found do not solve the state; this is a fault in permlog",
            )),
        }
    }

    /// Its moves, to apply to `state`. If that is a state of another puzzle, where they would mean nothing,
    /// there are none.
    pub(crate) fn word_for(&self, state: &State) -> &[Turn] {
        if std::sync::Arc::ptr_eq(&self.puzzle.rules().body, &state.puzzle.rules().body) {
            &self.word
        } else {
            &[]
        }
    }

    /// Its moves, to invert or to multiply out.
    pub fn moves(&self) -> MoveSequence {
        self.puzzle.sequence_of(self.word.clone())
    }

    /// How many moves it has.
    pub fn len(&self) -> usize {
        self.word.len()
    }

    /// Whether the state was solved already.
    pub fn is_empty(&self) -> bool {
        self.word.is_empty()
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.len()
    }

    /// It is proved that no solution has fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// One word for how it was found: `exhaustive`, `linear`, `multiphase`, `beam`, `chain`, `commutators`,
    /// `minkwitz`, `random`, or `undo` where it comes from reversing the scramble. Later versions may add others.
    pub fn method(&self) -> &str {
        self.method.names().0
    }

    /// A note on how it was found and how short a solution could be, unless it is proved shortest.
    pub fn note(&self) -> Option<Note> {
        let bound = match self.lower_bound {
            0 | 1 => String::new(),
            bound => format!("; none has fewer than {bound} moves"),
        };
        let origin = self.method.names().1;
        (!self.is_optimal()).then(|| {
            Note::new(format!("this solution {origin}, and is not proved to be the shortest{bound}"))
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.puzzle.spell(&self.word))
    }
}

/// Why a state cannot be solved. It prints as a sentence.
#[derive(Clone, Debug)]
pub struct Obstacle {
    kind: &'static str,
    pub(crate) detail: String,
    /// The group of the moves, the state as a permutation, and why that is no member.
    pub(crate) outsider:
        Option<std::sync::Arc<(crate::group::Group, crate::perm::Perm, crate::group::Exclusion)>>,
}

impl Obstacle {
    pub(in crate::puzzle) fn new(kind: &'static str, detail: impl Into<String>) -> Obstacle {
        Obstacle { kind, detail: detail.into(), outsider: None }
    }

    /// One word for the cause: `piece`, `twist`, `flip`, `parity`, `fixed`, `quiet` or `unreachable`.
    pub fn kind(&self) -> &str {
        self.kind
    }
}
