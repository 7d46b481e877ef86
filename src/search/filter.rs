//! The states at one distance from the goals, at a few bytes each: a Bloom filter.
//!
//! It reaches further than a table of whole states can in the same memory. It never misses a state, and
//! what it wrongly lets through costs one short exact search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use super::ball::hash;
use super::moves::Successors;
use super::rows::Shuffles;
use crate::control::Control;
use crate::error::Result;

pub(super) struct Filter {
    pub distance: usize,
    words: Vec<AtomicU64>,
}

/// The tree of the words that are worth trying.
pub(super) struct Tree<'a> {
    pub moves: &'a Shuffles,
    pub successors: &'a Successors,
    pub control: &'a Control,
}

/// The leaves below one node. They come together so that their look-ups miss the cache side by side.
pub(super) struct Leaves<'a> {
    pub prefix: &'a [usize],
    pub last_moves: &'a [u32],
    hashes: &'a [u64],
    /// The state after every move, whether or not it is a leaf.
    pub rows: &'a [u8],
}

impl Tree<'_> {
    /// What `visit` first finds among the words of `depth` moves from `row`, in dictionary order, whichever
    /// thread gets there.
    pub fn find<T: Send>(
        &self,
        row: &[u8],
        depth: usize,
        visit: &(impl Fn(&Leaves) -> Result<Option<T>> + Sync),
    ) -> Result<Option<T>> {
        const SHARED_DEPTH: usize = 3;
        let longer = |starts: Vec<(Vec<usize>, Vec<u8>)>, _| {
            let children = |(word, row): (Vec<usize>, Vec<u8>)| {
                let mut rows = vec![0; self.moves.output_len()];
                self.moves.apply(&row, &mut rows);
                let child = |&next: &u32| {
                    (
                        [&word[..], &[next as usize]].concat(),
                        rows[next as usize * row.len()..][..row.len()].to_vec(),
                    )
                };
                self.successors.of(word.last().copied()).iter().map(child).collect_vec()
            };
            if starts.len() > 200 { starts } else { starts.into_iter().flat_map(children).collect() }
        };
        let starts = (0..SHARED_DEPTH.min(depth - 1)).fold(vec![(Vec::new(), row.to_vec())], longer);
        // Taking the starts in order keeps every thread on words that come before any later find.
        let found = starts
            .into_par_iter()
            .by_uniform_blocks(8 * rayon::current_num_threads())
            .find_map_first(|(mut word, row)| {
                let mut rows = vec![0; (depth - word.len()) * self.moves.output_len()];
                self.descend(&row, &mut word, &mut rows, &mut Vec::new(), visit).transpose()
            });
        found.transpose()
    }

    /// `rows` has room for the children of each level still to go.
    fn descend<T>(
        &self,
        row: &[u8],
        word: &mut Vec<usize>,
        rows: &mut [u8],
        hashes: &mut Vec<u64>,
        visit: &impl Fn(&Leaves) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (children, deeper) = rows.split_at_mut(self.moves.output_len());
        self.moves.apply(row, children);
        let (last_moves, child) = (self.successors.of(word.last().copied()), |next: u32| {
            &children[next as usize * row.len()..][..row.len()]
        });
        if deeper.is_empty() {
            hashes.clear();
            hashes.extend(last_moves.iter().map(|&next| hash(child(next))));
            return visit(&Leaves { prefix: word, last_moves, hashes, rows: children });
        }
        self.control.check()?;
        for &next in last_moves {
            word.push(next as usize);
            if let Some(found) = self.descend(child(next), word, deeper, hashes, visit)? {
                return Ok(Some(found));
            }
            word.pop();
        }
        Ok(None)
    }
}

impl Filter {
    /// With fewer bytes for each state, it would let too many others through.
    pub const LEAST_BYTES_EACH: f64 = 2.5;

    /// `backward` is the tree of inverse moves.
    pub fn new(goals: &[Vec<u8>], backward: &Tree, distance: usize) -> Result<Filter> {
        const BYTES_EACH: f64 = 4.0;
        let states = goals.len() as f64 * backward.successors.word_count(distance);
        let bytes = ((BYTES_EACH * states) as usize).min(backward.control.spare_memory() / 8 * 7);
        let filter = Filter { distance, words: (0..bytes / 8 + 1).map(|_| AtomicU64::new(0)).collect() };
        let insert = |leaves: &Leaves| {
            filter.fetch(leaves);
            leaves.hashes.iter().for_each(|&hash| _ = filter.word(hash).fetch_or(bits(hash), Relaxed));
            Ok(None::<()>)
        };
        goals.iter().try_for_each(|goal| backward.find(goal, distance, &insert).map(drop))?;
        Ok(filter)
    }

    #[inline]
    fn word(&self, hash: u64) -> &AtomicU64 {
        &self.words[((u128::from(hash) * self.words.len() as u128) >> 64) as usize]
    }

    /// Reads every leaf's word before any is used, which keeps all the cache misses in flight at once.
    #[inline]
    fn fetch(&self, leaves: &Leaves) {
        std::hint::black_box(leaves.hashes.iter().fold(0, |any, &hash| any | self.word(hash).load(Relaxed)));
    }

    /// The last moves of the leaves that may be in the filter.
    #[inline]
    pub fn passing<'a>(&'a self, leaves: &'a Leaves) -> impl Iterator<Item = usize> + 'a {
        self.fetch(leaves);
        let passing =
            leaves.hashes.iter().positions(|&hash| bits(hash) & !self.word(hash).load(Relaxed) == 0);
        passing.map(|leaf| leaves.last_moves[leaf] as usize)
    }
}

/// The six bits that stand for a state in its word.
#[inline]
fn bits(hash: u64) -> u64 {
    (0..6).fold(0, |bits, part| bits | 1 << (hash >> (6 * part) & 63))
}
