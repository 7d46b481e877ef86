//! Reading a puzzle's moves: by their own names, and failing that in cubing notation.

use super::named_moves::NamedMoves;
use super::words::write_move;
use crate::error::{ErrorKind, Note, Result};
use crate::search::Turn;
use crate::syntax::moves::{self, Names};

impl NamedMoves {
    pub fn read(&self, text: &str, notes: &mut Vec<Note>) -> Result<Vec<Turn>> {
        // The grammar would take a last `(1,0)` for a solver's count of moves.
        let is_twists =
            text.contains([',', '/']) && text.trim_start().starts_with(|c: char| !c.is_alphabetic());
        if is_twists && let Some(word) = self.cubing_notation().read_slashes(text) {
            return Ok(word);
        }
        let known = notes.len();
        match moves::parse(text, &mut &*self, notes) {
            Ok(moves) => Ok(moves.into_iter().map(|(index, power)| Turn { index, power }).collect()),
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            Err(_) => {
                notes.truncate(known);
                let mut names = WithCubingNotation { own: self, others: Vec::new() };
                let moves = moves::parse(text, &mut names, notes)?;
                Ok(moves.into_iter().flat_map(|written| names.word(written)).collect())
            }
        }
    }

    /// Each move as it is written, with the named moves that it stands for.
    pub fn read_apart(&self, text: &str) -> Result<Vec<(String, Vec<Turn>)>> {
        let mut names = WithCubingNotation { own: self, others: Vec::new() };
        let moves = moves::parse(text, &mut &*self, &mut Vec::new())
            .or_else(|_| moves::parse(text, &mut names, &mut Vec::new()))?;
        let item = |(index, power): moves::Move| {
            let mut spelt = String::new();
            let other = (index as usize).checked_sub(self.len()).map(|at| &names.others[at].0);
            other.into_iter().for_each(|name| write_move(&mut spelt, name, power, |_| false));
            (if power == 1 { spelt } else { format!("({spelt})") }, names.word((index, power)))
        };
        Ok(moves.into_iter().map(item).collect())
    }
}

/// The named moves, and after them the names of cubing notation that have been met.
struct WithCubingNotation<'a> {
    own: &'a NamedMoves,
    others: Vec<(String, Vec<Turn>)>,
}

impl WithCubingNotation<'_> {
    fn word(&self, (index, power): moves::Move) -> Vec<Turn> {
        match (index as usize).checked_sub(self.own.len()) {
            Some(at) => self.own.power_of(&self.others[at].1, power.into()),
            None => vec![Turn { index, power }],
        }
    }
}

impl Names for WithCubingNotation<'_> {
    fn longest_prefix(&mut self, text: &str) -> Option<(u32, usize)> {
        let own = self.own.longest_prefix(text);
        let is_longer = |&(_, length): &(Vec<Turn>, usize)| own.is_none_or(|(_, own)| own < length);
        let Some((word, length)) = self.own.cubing_notation().longest_prefix(text).filter(is_longer) else {
            return own;
        };
        let at = self.others.iter().position(|(name, _)| *name == text[..length]).unwrap_or_else(|| {
            self.others.push((text[..length].to_owned(), self.own.merged(word)));
            self.others.len() - 1
        });
        Some(((self.own.len() + at) as u32, length))
    }

    fn hint(&self, word: &str) -> Option<String> {
        self.own.hint(word)
    }
}
