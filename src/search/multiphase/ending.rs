//! A Bloom filter of the states from which the last phase ends in a given number of moves.
//!
//! A pattern database sees two coordinates at a time, so near the goal it lets many states through. The filter
//! is keyed by all the coordinates together, and cuts off nearly the whole lower part of the search tree.

use itertools::Itertools;

use super::phase::Phase;
use crate::control::Control;
use crate::error::Result;
use crate::search::pruning::bloom_filter::{BloomFilter, Density};
use crate::search::pruning::pattern_database::{CoordinateValues, Edge};

pub(super) struct Endings {
    pub length: usize,
    filter: BloomFilter,
}

#[inline]
fn hash(values: &CoordinateValues) -> u64 {
    let half =
        |at: usize| values[at..at + 4].iter().rev().fold(0, |word, &value| word << 16 | u64::from(value));
    let product = u128::from(half(0) ^ 0x243f_6a88_85a3_08d3) * u128::from(half(4) ^ 0x9e37_79b9_7f4a_7c15);
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xa409_3822_299f_31d1).rotate_left(8)
}

impl Endings {
    /// For the greatest length that has at most `most_words` words. The phase's moves must include their
    /// inverses, because the endings are listed backwards from the goal.
    pub fn new(phase: &Phase, most_words: usize, control: &Control) -> Result<Option<Endings>> {
        const LONGEST: usize = 24;
        let count = |length: usize| phase.canonical.word_count(length) as usize;
        let Some(length) = (1..=LONGEST).take_while(|&length| count(length) <= most_words).last() else {
            return Ok(None);
        };
        control.reserve(count(length), "a filter of states")?;
        let mut endings =
            Endings { length, filter: BloomFilter::empty(count(length) / 8 + 1, Density::Crowded) };
        let edges = phase.canonical.after(None).iter().map(|&by| Edge { parent: 0, by }).collect_vec();
        endings.fill(phase, &[CoordinateValues::default()], &edges, length - 1, control)?;
        Ok(Some(endings))
    }

    /// Enters the states that lie `left` moves beyond the ends of `edges`.
    fn fill(
        &mut self,
        phase: &Phase,
        parents: &[CoordinateValues],
        edges: &[Edge],
        left: usize,
        control: &Control,
    ) -> Result<()> {
        const BATCH: usize = 128;
        control.check()?;
        let (mut children, mut next) = (Vec::new(), Vec::new());
        phase.databases.follow(parents, edges, &mut children);
        if left == 0 {
            self.hashes(&children).into_iter().for_each(|hash| self.filter.insert(hash));
            return Ok(());
        }
        children.chunks(BATCH).zip(edges.chunks(BATCH)).try_for_each(|(children, edges)| {
            next.clear();
            for (edge, parent) in edges.iter().zip(0..) {
                next.extend(
                    phase.canonical.after(Some(edge.by as usize)).iter().map(|&by| Edge { parent, by }),
                );
            }
            self.fill(phase, children, &next, left - 1, control)
        })
    }

    fn hashes(&self, states: &[CoordinateValues]) -> Vec<u64> {
        states.iter().map(hash).inspect(|&hash| self.filter.prefetch(hash)).collect()
    }

    /// Drops the states that are not in the filter, and the edges that lead to them.
    pub fn retain(&self, states: &mut Vec<CoordinateValues>, edges: &mut Vec<Edge>) {
        let mut passing = Vec::new();
        self.filter.select(&self.hashes(states), &mut passing);
        for (kept, &at) in passing.iter().enumerate() {
            (states[kept], edges[kept]) = (states[at], edges[at]);
        }
        states.truncate(passing.len());
        edges.truncate(passing.len());
    }
}
