//! States: which colour stands at each point, and the notation that they were given in.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::masks::Wildcards;
use super::{cubies, stickers};
use crate::error::{Error, Note, Result};
use crate::perm::{Dense, Perm};
use crate::puzzle::definition::sliding;
use crate::puzzle::solve::word_rules::Requests;
use crate::puzzle::{Layout, Puzzle, Rules};
use crate::search::Turn;

/// A state of a [`Puzzle`]. It prints on one line, in the notation and colours that it was read in.
#[derive(Clone)]
pub struct State {
    pub(in crate::puzzle) puzzle: Puzzle,
    pub(in crate::puzzle) colours: Vec<u32>,
    pub(super) notation: Notation,
    pub(in crate::puzzle) notes: Vec<Note>,
    /// The moves that were last applied to it. Undoing them may be a solution.
    pub(in crate::puzzle) scramble: Option<Arc<[Turn]>>,
    /// What its scramble file asked of its solutions.
    pub(in crate::puzzle) requests: Option<Arc<Requests>>,
}

/// How a state was written, so that it prints in the same way.
#[derive(Clone)]
pub(super) enum Notation {
    /// In the puzzle's own colours.
    Usual,
    /// With these names for the colours.
    Scheme(Arc<[String]>),
    Cubies,
}

impl Puzzle {
    pub(in crate::puzzle) fn state_of(&self, colours: Vec<u32>) -> State {
        State {
            puzzle: self.clone(),
            colours,
            notation: Notation::Usual,
            notes: Vec::new(),
            scramble: None,
            requests: None,
        }
    }

    /// The same for colours that may be among `wildcards`.
    pub(in crate::puzzle) fn masked_state(&self, colours: Vec<u32>, wildcards: Wildcards) -> State {
        match wildcards == self.rules().wildcards {
            true => self.state_of(colours),
            false => Puzzle::new(Rules { wildcards, ..self.rules().clone() }).state_of(colours),
        }
    }

    /// The solved state, which scrambles start from. It is the goal, unless [`with_goal`](Puzzle::with_goal)
    /// chose another.
    pub fn solved(&self) -> State {
        self.state_of(self.rules().home.to_vec())
    }

    /// Where play starts when no state is given: a board all lit (all off, if all lit is the goal), and any
    /// other puzzle solved.
    pub fn start(&self) -> State {
        let Some(board) = self.board() else { return self.solved() };
        let is_goal_lit = self.rules().goal.iter().step_by(board.colours).all(|&colour| colour == 1);
        self.state_of(board.colouring(|_| u32::from(!is_goal_lit)))
    }

    /// Whether no colours were given, so that every point is distinct and a state is a permutation.
    pub(super) fn is_uncoloured(&self) -> bool {
        let names = &self.rules().colour_names;
        names.len() == self.body().degree
            && matches!(self.body().layout, Layout::None | Layout::Net(_))
            && names.iter().zip(self.domain().points()).all(|(name, point)| *name == point.to_string())
    }

    pub(in crate::puzzle) fn has_stickers(&self) -> bool {
        let is_letter = |name: &String| name.chars().exactly_one().is_ok_and(char::is_alphabetic);
        self.rules().colour_names.iter().all(is_letter) && !self.is_uncoloured()
    }

    /// The solved state with its points moved by `perm`. It need not be solvable.
    ///
    /// ```
    /// use permlog::{Control, Puzzle};
    ///
    /// let control = Control::new();
    /// let (a, b) = ("(1 2 3)".parse()?, "(2 3 4)".parse()?);
    /// let puzzle = Puzzle::builder().generator("a", a).generator("b", b).build(&control)?;
    /// assert_eq!(puzzle.permuted(&"(1 2)".parse()?)?.obstacle(&control)?.unwrap().kind(), "parity");
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `perm` moves a point that the puzzle lacks.
    pub fn permuted(&self, perm: &Perm) -> Result<State> {
        if self.tray().is_some() {
            self.needs_group()?;
        }
        match self.domain().dense(perm) {
            Some(dense) => Ok(self.state_of(dense.carry(&self.rules().home))),
            None => {
                let strangers = perm.support().iter().filter(|&&point| self.domain().index(point).is_none());
                Err(Error::input(format!(
                    "the puzzle has no point {}",
                    crate::text::listed(strangers.take(3), "or")
                )))
            }
        }
    }
}

impl State {
    /// The state after a move sequence.
    ///
    /// # Errors
    /// When the sequence is malformed, names a move that the puzzle lacks, or has one that is not possible.
    pub fn after(&self, moves: &str) -> Result<State> {
        let mut notes = self.notes.clone();
        let word = self.puzzle.read_moves(moves, &mut notes)?;
        let turned = self.turned_if_possible(&word)?;
        Ok(State { notes, scramble: Some(word.into()), ..turned })
    }

    pub(crate) fn turned(&self, word: &[Turn]) -> State {
        let mut state = self.clone();
        state.apply(word);
        state
    }

    /// The moves must be possible.
    pub(crate) fn apply(&mut self, word: &[Turn]) {
        match self.puzzle.tray() {
            Some(tray) => _ = tray.slide(&mut self.colours, word.iter().map(|turn| turn.index as usize)),
            None => self.puzzle.named_moves().apply(word, &mut self.colours),
        }
    }

    /// Whether some of it is unknown.
    pub(in crate::puzzle) fn is_masked(&self) -> bool {
        self.puzzle.rules().wildcards.are_in(&self.colours)
    }

    /// The fewest free moves that solve it, if any do.
    pub(in crate::puzzle) fn finish(&self) -> Option<&[Turn]> {
        match self.puzzle.rules().free.is_empty() {
            true => self.is_solved().then_some(&[]),
            false => self.after_free_moves().find(|(_, end)| end.is_solved()).map(|(word, _)| word),
        }
    }

    /// The state after each sequence of free moves that is possible, with that sequence.
    pub(in crate::puzzle) fn after_free_moves(&self) -> impl Iterator<Item = (&[Turn], State)> {
        self.puzzle.free_words().filter_map(|word| Some((word, self.turned_if_possible(word).ok()?)))
    }

    /// The puzzle that it is a state of.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether it is the goal, in any orientation.
    pub fn is_solved(&self) -> bool {
        let rules = self.puzzle.rules();
        match self.puzzle.is_masked() {
            true => self.puzzle.goals().iter().any(|goal| rules.wildcards.all_accept(goal, &self.colours)),
            false => {
                *self.colours == *rules.goal
                    || (!rules.rotations.is_empty() && self.puzzle.goals().contains(&self.colours))
            }
        }
    }

    /// Notes on how ambiguous parts of its text were read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The name of each colour and wildcard, as it was written.
    pub(in crate::puzzle) fn colour_names(&self) -> Arc<[String]> {
        let between = if self.puzzle.has_stickers() { "" } else { "+" };
        self.puzzle.rules().wildcards.names(self.plain_colour_names(), between)
    }

    pub(in crate::puzzle) fn plain_colour_names(&self) -> Arc<[String]> {
        match &self.notation {
            Notation::Scheme(names) => Arc::clone(names),
            _ => Arc::clone(&self.puzzle.rules().colour_names),
        }
    }

    /// The permutation that makes it from the solved state. Nothing if the puzzle has colours.
    pub fn as_perm(&self) -> Option<Perm> {
        let origins = || Dense::from_fn(self.colours.len(), |point| self.colours[point] as usize);
        (self.puzzle.is_uncoloured() && !self.is_masked())
            .then(|| self.puzzle.domain().perm(&origins().inverse()))
    }

    /// Whether two states show the same colours. Cubies name no colours, so they match any scheme.
    pub(crate) fn looks_like(&self, other: &State) -> bool {
        if matches!(self.notation, Notation::Cubies) != matches!(other.notation, Notation::Cubies) {
            return self.colours == other.colours
                || cubies::in_standard_orientation(self) == cubies::in_standard_orientation(other);
        }
        let (ours, theirs) = (self.colour_names(), other.colour_names());
        self.colours.iter().zip(&other.colours).all(|(&a, &b)| ours[a as usize] == theirs[b as usize])
    }

    /// The state drawn in lines of text: an unfolded net or a board, or else the same as it prints.
    pub fn picture(&self) -> String {
        match (&self.puzzle.body().layout, &self.notation) {
            (_, Notation::Cubies) | (Layout::None, _) => self.to_string(),
            (Layout::Net(net), _) => stickers::draw(net, &self.colours, &self.colour_names()),
            (Layout::Board(board), _) => board.write("\n", |cell| self.light(cell)),
            (Layout::Tray(tray), _) => {
                sliding::write_state(*tray, &self.colours, "\n", (tray.cells() - 1).to_string().len())
            }
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.colour_names();
        let text = match (self.puzzle.board(), &self.notation) {
            (Some(board), _) => board.write("/", |cell| self.light(cell)),
            _ if let Some(tray) = self.puzzle.tray() => sliding::write_state(tray, &self.colours, "/", 0),
            (_, Notation::Cubies) if let Some(text) = cubies::write(self) => text,
            _ if self.puzzle.has_stickers() => stickers::write(&self.puzzle, &self.colours, &names),
            _ if let Some(perm) = self.as_perm() => perm.to_string(),
            _ => self.colours.iter().map(|&colour| &names[colour as usize]).join(" "),
        };
        f.write_str(&text)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
