//! Looking ahead through the Bloom filters, breadth first.
//!
//! Nearly all of a deep search is look-ups in the outermost filters, and each misses the cache. One node has too
//! few children to hide that wait. So the children of many nodes are hashed together, and each word of a filter
//! is prefetched as soon as its place is known. The look-ahead keeps no words: it only tells the depth-first
//! search which of its moves may lead to a solution.

use super::iteration::Iteration;
use crate::search::pruning::bloom_filter::BloomFilter;
use crate::search::pruning::tables::{CosetFilter, PruningTables};
use crate::search::state::coset_hash::Axes;
use crate::search::state::symmetric_hash::ZobristHash;

/// A move from one of a level's states, with the root's move that it descends from.
#[derive(Clone, Copy)]
struct Branch {
    parent: u32,
    by: u32,
    first: u32,
    /// The axes that the next move may have, as bits.
    axes: u8,
}

/// The buffers of a look-ahead. They are reused, so that the search does not allocate.
#[derive(Default)]
pub(super) struct Lookahead {
    /// The packed states of the present level, end to end, and the branches that led to them.
    states: Vec<u8>,
    arrivals: Vec<Branch>,
    /// The branches that leave those states, in order.
    branches: Vec<Branch>,
    spare_states: Vec<u8>,
    moves: Vec<u32>,
    hashes: Vec<u64>,
    passing: Vec<usize>,
}

const ANY_AXIS: u8 = u8::MAX;

impl Lookahead {
    /// Whether to look ahead from children that have `left` moves to go. A filter of cosets leaves few look-ups to
    /// each node, so then it starts a move earlier, unless the pattern databases would prune that move or so many
    /// words would pass the filters that the work was done twice.
    pub fn suits(tables: &PruningTables, left: usize) -> bool {
        match left.checked_sub(tables.reach()) {
            Some(1) => !tables.filters.is_empty(),
            Some(2) => tables.cosets().is_some() && tables.databases.is_empty() && tables.filters.len() > 1,
            _ => false,
        }
    }

    /// Keeps those `moves` from `packed` after which some word of `left` moves passes every filter. It returns the
    /// number of look-ups.
    pub fn retain(
        &mut self,
        iteration: &Iteration,
        packed: &[u8],
        left: usize,
        moves: &mut Vec<u32>,
    ) -> usize {
        let (tables, mut lookups) = (iteration.tables, 0);
        packed.clone_into(&mut self.states);
        self.branches.clear();
        self.branches.extend(moves.iter().map(|&by| Branch { parent: 0, by, first: by, axes: ANY_AXIS }));
        for distance in (tables.perimeter.radius() + 1..left).rev() {
            if self.branches.is_empty() {
                break;
            }
            if let Some((cosets, axes)) = tables.cosets().filter(|_| distance == tables.reach()) {
                lookups += self.sift_cosets(cosets, axes, packed.len());
            }
            self.descend(iteration);
            if let Some((filter, hash)) = tables.filter_at(distance) {
                lookups += self.sift_states(filter, hash, packed.len());
            }
        }
        moves.clear();
        moves.extend(self.branches.iter().map(|branch| branch.first));
        moves.dedup();
        lookups
    }

    /// Makes the ends of the branches the present level.
    fn descend(&mut self, Iteration { states: space, tables, canonical, .. }: &Iteration) {
        let width = space.packing.width;
        std::mem::swap(&mut self.states, &mut self.spare_states);
        std::mem::swap(&mut self.arrivals, &mut self.branches);
        self.states.resize(self.arrivals.len() * width, 0);
        self.branches.clear();
        for ((arrival, state), parent) in
            self.arrivals.iter().zip(self.states.chunks_exact_mut(width)).zip(0..)
        {
            let before = &self.spare_states[arrival.parent as usize * width..][..width];
            space.forward.apply_one(arrival.by as usize, before, state);
            let branch = |&by: &u32| Branch { parent, by, first: arrival.first, axes: ANY_AXIS };
            let next = canonical.after(Some(arrival.by as usize)).iter();
            match tables.cosets().filter(|_| arrival.axes != ANY_AXIS) {
                Some((_, axes)) => {
                    self.branches
                        .extend(next.filter(|&&by| arrival.axes >> axes.of(by) & 1 == 1).map(branch));
                }
                None => self.branches.extend(next.map(branch)),
            }
        }
    }

    /// Looks up the end of each branch, once for each part of the hash.
    fn look_up(&mut self, filter: &BloomFilter, hash: &ZobristHash, width: usize) {
        self.hashes.clear();
        for siblings in self.branches.chunk_by(|a, b| a.parent == b.parent) {
            self.moves.clear();
            self.moves.extend(siblings.iter().map(|branch| branch.by));
            let state = &self.states[siblings[0].parent as usize * width..][..width];
            hash.sums
                .digests(state, &hash.forward, &self.moves, &mut self.hashes, |key| filter.prefetch(key));
        }
        filter.select(&self.hashes, &mut self.passing);
    }

    /// Keeps the branches that end at a state in the filter.
    fn sift_states(&mut self, filter: &BloomFilter, hash: &ZobristHash, width: usize) -> usize {
        self.look_up(filter, hash, width);
        self.passing.iter().enumerate().for_each(|(kept, &at)| self.branches[kept] = self.branches[at]);
        self.branches.truncate(self.passing.len());
        self.hashes.len()
    }

    /// Narrows each branch to the axes for which it ends in a coset in the filter, and drops those with none.
    fn sift_cosets(&mut self, cosets: &CosetFilter, axes: &Axes, width: usize) -> usize {
        self.look_up(&cosets.filter, &cosets.hash, width);
        let mut kept = 0;
        for passed in self.passing.chunk_by(|a, b| a / axes.count == b / axes.count) {
            let mask = passed.iter().fold(0, |mask, at| mask | 1 << (at % axes.count));
            self.branches[kept] = Branch { axes: mask, ..self.branches[passed[0] / axes.count] };
            kept += 1;
        }
        self.branches.truncate(kept);
        self.hashes.len()
    }
}
