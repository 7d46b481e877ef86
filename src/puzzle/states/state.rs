//! States: which colour stands at each point, and the notation that they were given in.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::masks::Wildcards;
use super::{colour_list, cubies, stickers};
use crate::error::{Error, Note, Result, Setting, Source};
use crate::notation::read_perm;
use crate::perm::{Dense, Perm};
use crate::puzzle::definition::sliding;
use crate::puzzle::import::{kpattern, scramble_file};
use crate::puzzle::solve::word_rules::Requests;
use crate::puzzle::{Layout, Puzzle, Rules};
use crate::search::Turn;
use crate::search::sliding::BLANK;

/// How to take text that describes a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadAs {
    /// As whichever it looks like. Bare letters at or near a state's length are a state.
    #[default]
    Either,
    /// As stickers, cubies, a board, colours or a permutation.
    State,
    /// As moves to apply to the solved puzzle.
    Scramble,
}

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

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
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

    /// Reads a state, or a scramble. A state may have `?` for what is not known. Then only the rest need be
    /// solved, and its [`puzzle`](State::puzzle) is a copy with a goal to suit.
    ///
    /// # Errors
    /// When the text is malformed. A well-formed state that cannot be solved is no error.
    pub fn state(&self, text: &str, read_as: ReadAs) -> Result<State> {
        let (requests, text) = scramble_file::read_settings(self, trimmed(text))?;
        let mut state = self.read_as_written(text, read_as)?;
        if state.is_masked() && state.puzzle.rules().goal == self.rules().goal {
            let wildcards = &state.puzzle.rules().wildcards;
            state.puzzle = self.aiming_at(self.goals_for(&state.colours, wildcards)?, wildcards);
        }
        if self.tray().is_some() && !state.colours.contains(&BLANK) {
            return Err(Error::input("the state has no blank").with_help("write 0 for it"));
        }
        match self.illegality(&state.colours) {
            Some(cause) => Err(Error::input(format!("the state is illegal: {cause}"))),
            None => Ok(State { requests: requests.map(Arc::new), ..state }),
        }
    }

    /// The state with the goal left as it is, whatever is unknown.
    pub(in crate::puzzle) fn read_as_written(&self, text: &str, read_as: ReadAs) -> Result<State> {
        let text = trimmed(text);
        match read_as {
            _ if scramble_file::starts_state(text) => scramble_file::read_state(self, text),
            _ if kpattern::resembles(text) => kpattern::read_state(self, text),
            ReadAs::Scramble => self.solved().after(text),
            ReadAs::State => self.read_state(text),
            ReadAs::Either if self.resembles_state(text) => {
                self.read_state(text).map_err(|error| match self.read_moves(text, &mut Vec::new()) {
                    Ok(_) => error.with_advice(
                        "to read this as moves, pass {}, or put it in round brackets",
                        &[Setting::ReadAsScramble],
                    ),
                    Err(_) => error,
                })
            }
            ReadAs::Either => {
                let is_bracketed = text.starts_with(['(', '[', '$', '\\']) || text.ends_with([')', ']']);
                let as_perm =
                    (is_bracketed && self.needs_group().is_ok()).then(|| self.read_perm_state(text));
                match (self.solved().after(text), as_perm) {
                    (Ok(scrambled), Some(Ok(permuted))) if scrambled.colours != permuted.colours => {
                        Err(Error::input(format!(
                            "`{}` could be moves or a permutation",
                            crate::text::excerpt(text)
                        ))
                        .with_advice("{} or {} says which", &[Setting::ReadAsState, Setting::ReadAsScramble]))
                    }
                    (Err(_), Some(Ok(permuted))) => Ok(permuted),
                    (Err(_), Some(Err(error)))
                        if text.parse::<Perm>().is_ok() && !self.mentions_move(text) =>
                    {
                        Err(error)
                    }
                    (scrambled, _) => scrambled,
                }
            }
        }
    }

    fn mentions_move(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_alphanumeric())
            .any(|word| !word.is_empty() && self.read_moves(word, &mut Vec::new()).is_ok())
    }

    /// Whether no colours were given, so that every point is distinct and a state is a permutation.
    fn is_uncoloured(&self) -> bool {
        let names = &self.rules().colour_names;
        names.len() == self.body().degree
            && matches!(self.body().layout, Layout::None | Layout::Net(_))
            && names.iter().zip(self.domain().points()).all(|(name, point)| *name == point.to_string())
    }

    pub(in crate::puzzle) fn has_stickers(&self) -> bool {
        let is_letter = |name: &String| name.chars().exactly_one().is_ok_and(char::is_alphabetic);
        self.rules().colour_names.iter().all(is_letter) && !self.is_uncoloured()
    }

    fn resembles_state(&self, text: &str) -> bool {
        match self.board() {
            Some(board) => board.resembles(text),
            None if self.tray().is_some() => sliding::resembles_state(text),
            None if cubies::resembles(self, text) => true,
            None if self.has_stickers() => stickers::resembles(self, text),
            None => colour_list::resembles(self, text),
        }
    }

    fn read_state(&self, text: &str) -> Result<State> {
        let mut wildcards = self.rules().wildcards.clone();
        let (mut colours, notation) = match self.board() {
            Some(board) => (board.read(text, &mut wildcards)?, Notation::Usual),
            None if let Some(tray) = self.tray() => {
                (sliding::read_state(tray, text, &mut wildcards)?, Notation::Usual)
            }
            None if cubies::resembles(self, text) => (cubies::read(self, text)?, Notation::Cubies),
            None if text.starts_with(['(', '$', '\\'])
                || (self.is_uncoloured()
                    && !text.contains('?')
                    && (text.starts_with('[') || text.parse::<Perm>().is_ok())) =>
            {
                return self.read_perm_state(text);
            }
            None if self.has_stickers() => stickers::read(self, text, &mut wildcards)?,
            None => (colour_list::read(self, text, &mut wildcards)?, Notation::Usual),
        };
        if wildcards.are_in(&colours) && matches!(self.body().layout, Layout::None | Layout::Net(_)) {
            self.reveal_fixed_points(&mut colours, &wildcards)?;
        }
        Ok(State { notation, ..self.masked_state(colours, wildcards) })
    }

    /// Points that never move, like a cube's centres, say which way up a mask is. So they are always known.
    fn reveal_fixed_points(&self, colours: &mut [u32], wildcards: &Wildcards) -> Result<()> {
        let (slots, homes) = (self.slots()?, self.orientations(&self.rules().home));
        if let Some(home) = homes.iter().find(|home| slots.fixed_points_fit(home, colours, wildcards)) {
            slots.fixed.iter().for_each(|&point| colours[point] = home[point]);
        }
        Ok(())
    }

    fn read_perm_state(&self, text: &str) -> Result<State> {
        let mut notes = Vec::new();
        let perm = read_perm(Source::new(None, text).place(0..text.len()), self.rules().lists, &mut notes)?;
        Ok(State { notes, ..self.permuted(&perm)? })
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
