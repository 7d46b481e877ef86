//! The lines and blocks that the files of twsearch and ksolve+ are made of.

use std::sync::Arc;

use itertools::Itertools;

use super::sets::Set;
use crate::error::{Error, Place, Result, Source};
use crate::text::{counted, did_you_mean, excerpt};

/// The lines that are neither blank nor comments.
pub(super) struct Lines(pub std::iter::Peekable<std::vec::IntoIter<Place>>);

/// A number counted from 0. After `?` it is ignored, and may be left out.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: Option<usize>,
    pub is_ignored: bool,
}

/// One set's part of a block.
pub(super) struct Chunk {
    pub set: usize,
    pub pieces: Vec<Entry>,
    pub twists: Vec<Entry>,
    pub place: Place,
}

pub(super) fn fault<T>(message: impl Into<String>, line: &Place) -> Result<T> {
    Err(Error::input(message).at(line.clone()))
}

pub(super) fn number(word: &str, least: usize, line: &Place) -> Result<usize> {
    let wrong = || {
        Error::input(format!("expected a whole number from {least}, but found `{}`", excerpt(word)))
            .blaming(word)
            .at(line.clone())
    };
    word.parse::<u32>().ok().and_then(|number| (number as usize).checked_sub(least)).ok_or_else(wrong)
}

fn entries(row: &Place, least: usize) -> Result<Vec<Entry>> {
    let entry = |word: &str| {
        let digits = Some(word.strip_prefix('?').unwrap_or(word)).filter(|digits| !digits.is_empty());
        Ok(Entry {
            value: digits.map(|digits| number(digits, least, row)).transpose()?,
            is_ignored: word.starts_with('?'),
        })
    };
    row.text().split_whitespace().map(entry).collect()
}

pub(super) fn set_named(sets: &[Set], name: &str, line: &Place) -> Result<usize> {
    let unknown = || {
        Error::input(format!("expected the name of a set, or `End`, but found `{}`", excerpt(name)))
            .with_help_if(did_you_mean(name, sets.iter().map(|set| set.name.as_str())))
            .at(line.clone())
    };
    sets.iter().position(|set| set.name == name).ok_or_else(unknown)
}

/// The first word of the first line that is neither blank nor a comment.
pub(super) fn first_word(text: &str) -> &str {
    let mut words = text.lines().filter_map(|line| line.split_whitespace().next());
    words.find(|word| !word.starts_with('#')).unwrap_or_default()
}

impl Lines {
    pub fn new(source: &Arc<Source>) -> Lines {
        let mut start = 0;
        let lines = source.text.split_inclusive('\n').map(|line| {
            start += line.len();
            source.place(
                start - line.len()
                    ..start - line.len() + line.split('#').next().unwrap_or("").trim_end().len(),
            )
        });
        Lines(lines.filter(|line| !line.text().is_empty()).collect_vec().into_iter().peekable())
    }

    /// The lines of the block that `start` opens, up to its `End`.
    pub fn until_end(&mut self, start: &Place) -> Result<Vec<Place>> {
        let lines = self.0.peeking_take_while(|line| line.text().trim() != "End").collect();
        self.0.next().map_or_else(|| fault("this block has no `End`", start), |_| Ok(lines))
    }

    /// Reads the chunks of a block, up to its `End`. The file numbers its pieces from `least`.
    pub fn block(&mut self, start: &Place, sets: &[Set], least: usize) -> Result<Vec<Chunk>> {
        let mut chunks: Vec<Chunk> = Vec::new();
        loop {
            let Some(line) = self.0.next() else { return fault("this block has no `End`", start) };
            let name = line.text().trim();
            if name == "End" {
                return Ok(chunks);
            }
            let set = set_named(sets, name, &line)?;
            if chunks.iter().any(|chunk| chunk.set == set) {
                return fault(format!("the block has {name} twice"), &line);
            }
            let Some(place) = self.row(sets, set)? else {
                return fault(format!("a line of pieces must follow {name}"), &line);
            };
            let (row, orientations) = (self.row(sets, set)?, sets[set].orientations);
            let untwisted = || Ok(vec![Entry { value: Some(0), is_ignored: false }; sets[set].len()]);
            let twists = row.as_ref().map_or_else(untwisted, |row| entries(row, 0))?;
            // ksolve+ lets a piece with one orientation be twisted, to show that a move turns it.
            if let Some(row) = row
                .filter(|_| orientations > 1 && twists.iter().any(|twist| twist.value >= Some(orientations)))
            {
                return fault(format!("a twist of {name} is from 0 to {}", orientations - 1), &row);
            }
            chunks.push(Chunk { set, pieces: entries(&place, least)?, twists, place });
        }
    }

    /// The next line, if it is one of numbers. There must be one for each piece of the set.
    fn row(&mut self, sets: &[Set], set: usize) -> Result<Option<Place>> {
        let is_row = |next: &Place| {
            next.text().trim_start().starts_with(|c: char| c.is_ascii_digit() || "?-".contains(c))
                && !sets.iter().any(|set| set.name == next.text().trim())
        };
        let Some(row) = self.0.next_if(is_row) else { return Ok(None) };
        match (row.text().split_whitespace().count(), &sets[set]) {
            (count, set) if count == set.len() => Ok(Some(row)),
            (count, set) => fault(
                format!("{} has {}, but this line has {count}", set.name, counted(set.len(), "piece")),
                &row,
            ),
        }
    }
}
