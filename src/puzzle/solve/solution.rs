//! What solving is asked for, and what it gives.

use std::fmt;
use std::sync::Arc;

use super::best::Method;
use crate::error::{Error, Note, Result, Setting};
use crate::puzzle::{MoveSequence, Puzzle, Rules, State};
use crate::search::{Metric, Turn};

/// How to solve.
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    pub(in crate::puzzle) metric: Option<Metric>,
    pub(in crate::puzzle) optimal: bool,
    pub(in crate::puzzle) uses_all_time: bool,
    pub(in crate::puzzle) max_depth: Option<usize>,
    pub(in crate::puzzle) min_depth: usize,
    pub(in crate::puzzle) slack: Option<usize>,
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

    /// Accepts only a solution of at least so many moves. It is then the shortest such, as
    /// [`solve_all`](State::solve_all) would list them.
    #[must_use]
    pub fn with_min_depth(mut self, moves: usize) -> SolveOptions {
        self.min_depth = moves;
        self
    }

    /// Lets [`solve_all`](State::solve_all) go on to solutions of up to so many moves more than the shortest.
    #[must_use]
    pub fn with_slack(mut self, moves: Option<usize>) -> SolveOptions {
        self.slack = moves;
        self
    }

    /// Goes on shortening a solution that is not proved shortest until the control's time limit, if it has one.
    #[must_use]
    pub fn with_all_the_time(mut self) -> SolveOptions {
        self.uses_all_time = true;
        self
    }
}

pub(in crate::puzzle) fn beyond_depth(longest: usize) -> Error {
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
    /// How many moves at the start of the word are free, and how many at its end.
    free: [usize; 2],
    method: Method,
    lower_bound: usize,
}

impl Solution {
    /// Checks that `word` solves `state`, with whatever free moves that takes. This is the only constructor, so no
    /// solution goes unchecked.
    pub(in crate::puzzle) fn replayed(
        state: &State,
        word: Vec<Turn>,
        method: Method,
        lower_bound: usize,
    ) -> Result<Solution> {
        let puzzle = &state.puzzle;
        let solution = |core: &[Turn]| {
            state.after_free_moves().find_map(|(setup, start)| {
                let end = start.turned_if_possible(core).ok()?;
                let finish = end.finish()?;
                let (word, free) = ([setup, core, finish].concat(), [setup.len(), finish.len()]);
                Some(Solution {
                    puzzle: puzzle.clone(),
                    word,
                    free,
                    method,
                    lower_bound: lower_bound.min(core.len()),
                })
            })
        };
        let first = word.iter().position(|&turn| !puzzle.is_free(turn)).unwrap_or(word.len());
        let core =
            &word[first..word.iter().rposition(|&turn| !puzzle.is_free(turn)).map_or(first, |last| last + 1)];
        (puzzle.with_real_layers(core).and_then(|real| solution(&real)).or_else(|| solution(core)))
            .ok_or_else(|| {
                Error::input("the moves that were found do not solve the state; this is a fault in permlog")
            })
    }

    /// The state that its moves can be applied to, and those moves. If `state` is of another puzzle, where they would
    /// mean nothing, there are none.
    pub(crate) fn replay_from(&self, state: &State) -> (State, &[Turn]) {
        let (own, theirs, mut start) = (self.puzzle.rules(), state.puzzle.rules(), state.clone());
        if !Arc::ptr_eq(&own.body, &theirs.body) {
            return (start, &[]);
        }
        start.puzzle = Puzzle::new(Rules { named_moves: Arc::clone(&own.named_moves), ..theirs.clone() });
        (start, &self.word)
    }

    /// Its moves, to invert or to multiply out.
    pub fn moves(&self) -> MoveSequence {
        self.puzzle.sequence_of(self.word.clone())
    }

    /// The [free](Puzzle::with_free) moves that it starts with, and those that it ends with.
    pub fn free_moves(&self) -> [MoveSequence; 2] {
        let parts = [&self.word[..self.free[0]], &self.word[self.word.len() - self.free[1]..]];
        parts.map(|part| self.puzzle.sequence_of(part.to_vec()))
    }

    /// How many moves it has, not counting free ones.
    pub fn len(&self) -> usize {
        self.word.len() - self.free[0] - self.free[1]
    }

    /// Whether the state was solved already, but for free moves.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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
    /// `reduction`, `minkwitz`, `random`, or `undo` where it comes from reversing the scramble. Later versions may add others.
    pub fn method(&self) -> &str {
        self.method.names().0
    }

    /// A note on how it was found and how short a solution could be, unless it is proved shortest, or was asked
    /// to be longer.
    pub fn note(&self) -> Option<Note> {
        let bound = match self.lower_bound {
            0 | 1 => String::new(),
            bound => format!("; none has fewer than {bound} moves"),
        };
        let origin = self.method.names().1;
        (!self.is_optimal() && self.method != Method::Exhaustive).then(|| {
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
    is_turned: bool,
    /// The group of the moves, the state as a permutation, and why that is no member.
    pub(crate) outsider: Option<Arc<(crate::group::Group, crate::perm::Perm, crate::group::Exclusion)>>,
}

impl Obstacle {
    pub(in crate::puzzle) fn new(kind: &'static str, detail: impl Into<String>) -> Obstacle {
        Obstacle { kind, detail: detail.into(), is_turned: false, outsider: None }
    }

    /// The same obstacle, for a state that could be solved in another orientation.
    pub(super) fn in_this_orientation(self) -> Obstacle {
        let detail = "the puzzle is turned as a whole, which its moves cannot undo".to_owned();
        Obstacle { detail, is_turned: true, outsider: None, ..self }
    }

    /// A note on a setting that would let the state be solved, if there is one.
    pub fn note(&self) -> Option<Note> {
        let advice = "with {} it can be solved";
        self.is_turned.then(|| Note::advising(advice, &[Setting::AnyOrientation]))
    }

    /// One word for the cause: `piece`, `twist`, `flip`, `parity`, `fixed`, `quiet` or `unreachable`.
    pub fn kind(&self) -> &str {
        self.kind
    }
}
