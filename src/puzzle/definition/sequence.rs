//! Move sequences of a puzzle, and what can be done with one short of solving.

use std::fmt;

use crate::control::Control;
use crate::error::{Note, Result};
use crate::perm::{Dense, Perm};
use crate::puzzle::Puzzle;
use crate::search::{Metric, Turn};

/// A sequence of a [`Puzzle`]'s moves. It prints on one line, with any brackets written out.
///
/// ```
/// use permlog::{Control, Session};
///
/// let cube = Session::new().puzzle("cube2")?;
/// let commutator = cube.sequence("[R, U]")?;
/// assert_eq!(commutator.to_string(), "R U R' U'");
/// assert_eq!(commutator.inverse().to_string(), "U R U' R'");
/// assert_eq!(commutator.perm().order(), 6u8.into());
/// assert_eq!(cube.sequence("R L R' U U")?.simplify(None, &Control::new())?.to_string(), "L U2");
/// # Ok::<(), permlog::Error>(())
/// ```
#[derive(Clone)]
pub struct MoveSequence {
    puzzle: Puzzle,
    pub(crate) word: Vec<Turn>,
    notes: Vec<Note>,
}

impl Puzzle {
    /// Reads a move sequence. [`MoveSequence`] has an example.
    ///
    /// # Errors
    /// When the text is malformed, or names a move that the puzzle lacks.
    pub fn sequence(&self, moves: &str) -> Result<MoveSequence> {
        let mut notes = Vec::new();
        let word = self.read_moves(moves, &mut notes)?;
        Ok(MoveSequence { puzzle: self.clone(), word, notes })
    }

    pub(in crate::puzzle) fn sequence_of(&self, word: Vec<Turn>) -> MoveSequence {
        MoveSequence { puzzle: self.clone(), word, notes: Vec::new() }
    }

    /// Its generators in order, each as a sequence of one move. That prints as the generator's name.
    ///
    /// ```
    /// let board = permlog::Session::new().puzzle("lights1x2")?;
    /// let names: Vec<String> = board.generators().map(|press| press.to_string()).collect();
    /// assert_eq!(names, ["r1c1", "r1c2"]);
    /// assert_eq!(board.generators().next().unwrap().perm().to_string(), "(0 1)(2 3)");
    /// # Ok::<(), permlog::Error>(())
    /// ```
    pub fn generators(&self) -> impl ExactSizeIterator<Item = MoveSequence> {
        self.rules().generators.iter().map(|&turn| self.sequence_of(vec![turn]))
    }
}

impl MoveSequence {
    /// How many moves it is written with. A power like `R2` is one.
    pub fn len(&self) -> usize {
        self.word.len()
    }

    /// How many moves of `metric`, or else of the puzzle's own, it comes to if none are merged.
    pub(crate) fn length_in(&self, metric: Option<Metric>, control: &Control) -> Result<usize> {
        self.word.iter().map(|&turn| Ok(self.puzzle.simplified(vec![turn], metric, control)?.len())).sum()
    }

    /// Its first move that a restricted puzzle leaves out.
    pub(crate) fn forbidden_move(&self) -> Option<MoveSequence> {
        let is_power =
            |by: &Perm| self.puzzle.generators().any(|generator| generator.perm().logarithm(by).is_some());
        let moves = self.word.iter().map(|&turn| self.puzzle.sequence_of(vec![turn]));
        moves.filter(|_| self.puzzle.rules().is_restricted).find(|by| !is_power(&by.perm()))
    }

    /// Whether it has no moves.
    pub fn is_empty(&self) -> bool {
        self.word.is_empty()
    }

    /// Notes on how ambiguous parts of its text were read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The permutation that it makes, with its moves applied from left to right. On a sliding puzzle that
    /// depends on the state, so it is what the moves do to the solved one, as far as they are possible.
    pub fn perm(&self) -> Perm {
        if self.puzzle.tray().is_some() {
            let (tiles, cells) = (self.puzzle.solved().turned(&self.word).colours, self.puzzle.body().degree);
            let homes = Dense::from_fn(cells, |cell| (tiles[cell] as usize + cells - 1) % cells);
            return self.puzzle.domain().perm(&homes.inverse());
        }
        self.puzzle.domain().perm(&self.puzzle.named_moves().product(&self.word, self.puzzle.body().degree))
    }

    /// The sequence that undoes it.
    #[must_use]
    pub fn inverse(&self) -> MoveSequence {
        self.puzzle.sequence_of(self.puzzle.inverse_word(&self.word))
    }

    /// Cancels and merges powers of a move, also across moves that commute with them. The result is written as
    /// moves of `metric`, or else of the puzzle's own. It makes the same permutation, but need not be the shortest
    /// sequence that does: [`Puzzle::word_for`] searches for that.
    ///
    /// # Errors
    /// When `control` stops the work.
    pub fn simplify(&self, metric: Option<Metric>, control: &Control) -> Result<MoveSequence> {
        Ok(self.puzzle.sequence_of(self.puzzle.simplified(self.word.clone(), metric, control)?))
    }
}

impl fmt::Display for MoveSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.puzzle.spell(&self.word))
    }
}

impl fmt::Debug for MoveSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
