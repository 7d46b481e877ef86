//! What the formats have in common, and how it becomes a puzzle.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sets::{Piece, Set};
use crate::error::{Error, Result};
use crate::perm::{Perm, Point};
use crate::puzzle::PuzzleBuilder;
use crate::puzzle::definition::cubing_notation::is_rotation_name;
use crate::syntax::moves::{self, Names};

const MOST_POINTS: usize = 10_000_000;

/// What only an imported puzzle has. Its points are the numbers from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Imported {
    pub sets: Vec<Set>,
    /// The names of the aliases that turn the whole puzzle.
    pub rotations: Vec<String>,
    /// Moves, each with a point that it turns in place.
    pub pivots: Vec<(String, usize)>,
    pub forbidden_pairs: Vec<[String; 2]>,
}

/// What a move is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Generator,
    /// A generator, unless an earlier one or its inverse does the same, or it is made of rotations.
    Derived,
    Alias,
    Rotation,
}

#[derive(Default)]
pub(super) struct Definition {
    pub imported: Imported,
    pub moves: Vec<(String, Perm, Role)>,
    /// Moves made of others, each with its sequence.
    pub sequences: Vec<(String, String, Role)>,
    pub illegal: Vec<(Point, String)>,
    pub blocks: Vec<Vec<String>>,
}

/// The role of a move, unless its name makes it a rotation.
pub(super) fn role_of(name: &str, otherwise: Role) -> Role {
    if is_rotation_name(name) { Role::Rotation } else { otherwise }
}

struct Known<'a>(&'a FxHashMap<&'a str, u32>);

impl Names for Known<'_> {
    fn longest_prefix(&mut self, text: &str) -> Option<(u32, usize)> {
        (1..=text.len().min(64)).rev().find_map(|length| Some((*self.0.get(text.get(..length)?)?, length)))
    }

    fn hint(&self, _: &str) -> Option<String> {
        None
    }
}

impl Definition {
    pub fn add_set(&mut self, name: &str, pieces: usize, orientations: usize) -> Result<()> {
        let sets = &mut self.imported.sets;
        let first_point = sets.last().map_or(0, |last| last.point(last.len(), 0));
        if pieces == 0 || orientations == 0 || sets.iter().any(|set| set.name == name) {
            return Err(Error::input(format!(
                "the set {name} needs a name of its own, and at least one piece and one orientation"
            )));
        }
        if pieces.saturating_mul(orientations) > MOST_POINTS - first_point {
            return Err(Error::limit(format!(
                "the sets have more than {MOST_POINTS} pieces and orientations"
            )));
        }
        let solved = (0..pieces).map(|label| Piece { label, twist: 0, modulus: orientations }).collect();
        sets.push(Set { name: name.to_owned(), orientations, first_point, solved });
        Ok(())
    }

    /// The permutation and the role of each move, and then of each sequence.
    fn all_moves(&self) -> Result<Vec<(String, Perm, Role)>> {
        let names =
            self.moves.iter().map(|(name, ..)| name).chain(self.sequences.iter().map(|(name, ..)| name));
        let numbers: FxHashMap<&str, u32> = names.map(String::as_str).zip(0..).collect();
        let read = |(name, text, _): &(String, String, Role)| {
            moves::parse(text, &mut Known(&numbers), &mut Vec::new()).map_err(|error| error.within(name))
        };
        let words = self.sequences.iter().map(read).collect::<Result<Vec<_>>>()?;
        let mut all = self.moves.iter().cloned().map(Some).chain(words.iter().map(|_| None)).collect_vec();
        // A sequence may use moves that are defined after it.
        while let Some(waiting) = all.iter().position(Option::is_none) {
            let is_ready = |&at: &usize| {
                all[self.moves.len() + at].is_none()
                    && words[at].iter().all(|&(index, _)| all[index as usize].is_some())
            };
            let Some(at) = (0..words.len()).find(is_ready) else {
                let name = &self.sequences[waiting - self.moves.len()].0;
                return Err(Error::input(format!("the move {name} is defined by way of itself")));
            };
            let parts = || {
                words[at].iter().filter_map(|&(index, power)| Some((all[index as usize].as_ref()?, power)))
            };
            let factors = parts().map(|((_, perm, _), power)| perm.pow(power)).collect_vec();
            let (name, _, role) = &self.sequences[at];
            let turns_whole =
                *role == Role::Derived && parts().all(|((.., role), _)| *role == Role::Rotation);
            let role = if turns_whole { Role::Rotation } else { *role };
            all[self.moves.len() + at] = Some((name.clone(), Perm::product(factors.iter()), role));
        }
        Ok(all.into_iter().flatten().collect())
    }

    pub fn into_builder(mut self) -> Result<PuzzleBuilder> {
        if self.moves.is_empty() && self.sequences.is_empty() {
            return Err(Error::input("the file defines no moves"));
        }
        let (mut generators, mut aliases, mut searched) = (Vec::new(), Vec::new(), FxHashSet::default());
        let all = self.all_moves()?;
        let has_derived = all.iter().any(|(.., role)| *role == Role::Derived);
        for (name, perm, role) in all {
            let is_new = |perm: &Perm| {
                !perm.is_identity() && !searched.contains(perm) && !searched.contains(&perm.inverse())
            };
            if role == Role::Generator || (role == Role::Derived && is_new(&perm)) {
                searched.extend(has_derived.then(|| perm.clone()));
                generators.push((name, perm));
            } else {
                self.imported.rotations.extend((role == Role::Rotation).then(|| name.clone()));
                aliases.push((name, perm));
            }
        }
        if generators.is_empty() {
            return Err(Error::input(
                "the file defines no moves but rotations and aliases, which solutions do not use",
            ));
        }
        let sets = &self.imported.sets;
        let colours = sets.iter().flat_map(|set| set.solved.iter().flat_map(|&piece| set.colours(piece)));
        let colours = (0u64..).map(Point::from).zip(colours).collect();
        let Definition { imported, illegal, blocks, .. } = self;
        Ok(PuzzleBuilder {
            generators,
            aliases,
            colours,
            illegal,
            blocks,
            imported,
            ..PuzzleBuilder::default()
        })
    }
}
