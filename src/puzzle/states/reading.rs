//! Reading a state: telling which notation a text is in, and whether it is a state or a scramble.

use std::sync::Arc;

use super::masks::Wildcards;
use super::state::Notation;
use super::{colour_list, cubies, stickers};
use crate::error::{Error, Result, Setting, Source};
use crate::notation::read_perm;
use crate::perm::Perm;
use crate::puzzle::definition::sliding;
use crate::puzzle::import::{kpattern, scramble_file};
use crate::puzzle::{Layout, Puzzle, State};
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

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
}

impl Puzzle {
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
            _ if text == "{" => {
                Err(Error::input("this starts a KPattern, which is one state over many lines")
                    .with_help("give the file as a state, and not as a batch"))
            }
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
}
