//! Quiet patterns: where moves commute, the ways to combine them that change nothing. Any two
//! solutions of a state differ by one.

use itertools::Either;
use num_bigint::BigUint;

use super::binary::LinearSolver;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{MoveSequence, Obstacle, Puzzle, State};
use crate::search::Turn;
use crate::search::linear::Bits;

/// A vector plus each sum of some independent directions, one at a time.
pub(crate) struct AffineSpan {
    next: Option<Bits>,
    directions: Vec<Bits>,
    given: u64,
}

impl AffineSpan {
    /// How many there are in all.
    pub fn total(&self) -> BigUint {
        BigUint::from(1u8) << self.directions.len()
    }
}

impl Iterator for AffineSpan {
    type Item = Bits;

    /// Steps in Gray code order, one direction at a time.
    fn next(&mut self) -> Option<Bits> {
        let current = self.next.take()?;
        self.given += 1;
        self.next = self.directions.get(self.given.trailing_zeros() as usize).map(|direction| {
            let mut next = current.clone();
            next.add(direction);
            next
        });
        Some(current)
    }
}

impl Puzzle {
    fn linear(&self, control: &Control) -> Result<&LinearSolver> {
        let needs_linear = || {
            Error::input(format!(
                "this needs moves that commute and undo themselves, and those of {self} do not"
            ))
        };
        self.solver(control)?.linear.as_ref().ok_or_else(needs_linear)
    }

    /// Words that generate the quiet patterns, for moves of any order.
    fn quiet_words(&self, control: &Control) -> Result<Vec<Vec<Turn>>> {
        let abelian = self.abelian(control)?.filter(|_| self.needs_group().is_ok());
        let powers =
            abelian.map(|abelian| self.state_of(self.rules().goal.to_vec()).powers(abelian, control));
        let Some(solutions) = powers.transpose()?.flatten().and_then(|powers| powers.0.into_iter().next())
        else {
            return Err(Error::input(format!("this needs moves that commute, and those of {self} do not")));
        };
        let word = |powers: &[u32]| self.word_of_powers(powers, &solutions.periods, self.metric(None));
        Ok(solutions.directions.iter().rev().map(|direction| word(&direction.values)).collect())
    }

    /// How many [quiet patterns](Puzzle::quiet_patterns) a basis has. Where every move has the prime order p, a
    /// solvable state has p^nullity solutions.
    ///
    /// # Errors
    /// Unless the solving moves commute, or when `control` stops the work.
    pub fn nullity(&self, control: &Control) -> Result<usize> {
        match &self.solver(control)?.linear {
            Some(linear) => Ok(linear.system.nullity()),
            None => Ok(self.quiet_words(control)?.len()),
        }
    }

    /// A basis of the quiet patterns: the sets of moves that together change nothing.
    ///
    /// ```
    /// use permlog::{Control, Session};
    ///
    /// let (board, control) = (Session::new().puzzle("lights5x5")?, Control::new());
    /// assert_eq!(board.nullity(&control)?, 2);
    /// assert!(board.quiet_patterns(&control)?.all(|presses| presses.perm().is_identity()));
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`nullity`](Puzzle::nullity), and when the patterns are too large for the memory limit.
    pub fn quiet_patterns(
        &self,
        control: &Control,
    ) -> Result<impl ExactSizeIterator<Item = MoveSequence> + use<>> {
        /// Enough for a move, whether the caller keeps it as it is or as text.
        const BYTES_PER_MOVE: usize = 12;
        let (puzzle, other) = (self.clone(), self.clone());
        let Some(linear) = &self.solver(control)?.linear else {
            return Ok(Either::Right(
                self.quiet_words(control)?.into_iter().map(move |word| other.sequence_of(word)),
            ));
        };
        let basis = linear.system.kernel(control)?;
        let moves: usize = basis.iter().map(Bits::weight).sum();
        control.reserve(BYTES_PER_MOVE * moves, "the list of quiet patterns")?;
        Ok(Either::Left(basis.into_iter().map(move |pattern| puzzle.sequence_of(puzzle.word_of(&pattern)))))
    }
}

impl State {
    /// Each set of moves that solves the state, showing only the puzzle's first `moves` moves. Those must
    /// determine the rest, as a board's first row does.
    pub(crate) fn solving_sets(
        &self,
        moves: usize,
        control: &Control,
    ) -> Result<Result<AffineSpan, Obstacle>> {
        let linear = self.puzzle.linear(control)?;
        let solution = match linear.any_solution(self, control)? {
            Ok((solution, _)) => solution,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        let kept: Vec<usize> = (0..moves.min(solution.len())).collect();
        let next = Some(Bits::from_fn(kept.len(), |index| solution.get(index)));
        Ok(Ok(AffineSpan { next, directions: linear.system.kernel_at(&kept, control)?, given: 0 }))
    }
}
