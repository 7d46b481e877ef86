//! Costing, loading and filling the Bloom filters of an optimal search.
//!
//! A filter of states holds those at one distance from the goal. It takes a byte or two for each class of
//! symmetric states, so it reaches further than the perimeter could in the same memory. A false positive costs
//! only time: the filter one move nearer nearly always stops it, and the perimeter always does.
//!
//! A filter of cosets holds, for each [axis](crate::search::state::coset_hash), the cosets of the states within a
//! distance. If a state's coset is absent, no move of that axis takes the state so near. On the 3x3x3 it has four
//! times the keys of the filter of states, and one look-up in it replaces six.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use super::bloom_filter::{BloomFilter, Density, SharedFilter};
use crate::control::Control;
use crate::error::Result;
use crate::search::breadth_first::perimeter::Perimeter;
use crate::search::cache::{CacheKey, WORTH_STORING};
use crate::search::canonical::CanonicalSequences;
use crate::search::state::coset_hash::Axes;
use crate::search::state::space::StateSpace;
use crate::search::state::symmetric_hash::{SymmetricHash, ZobristHash};

/// The sizes that a filter may have, in bits for each key, the best first. They are few, so that a stored filter
/// is likely to be wanted again.
const STATE_BITS: [f64; 3] = [20.0, 12.0, 8.0];
const COSET_BITS: [f64; 5] = [8.0, 6.0, 5.0, 4.0, 3.0];

/// A filter of states is made smaller if that leaves room for a filter of cosets with so many bits a key.
const ROOM_FOR_COSETS: f64 = 4.0;

/// What is needed to cost, load or build the filters for one distance.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub states: &'a StateSpace,
    pub symmetric_hash: &'a SymmetricHash,
    pub axes: Option<&'a Axes>,
    pub perimeter: &'a Perimeter,
    /// One state of each symmetry class in the perimeter's last layer, end to end.
    pub roots: &'a [u8],
    pub distance: usize,
}

/// What a filter holds, with the hash that it is keyed by.
#[derive(Clone, Copy)]
pub(crate) enum Keys<'a> {
    States(&'a ZobristHash),
    Cosets(&'a ZobristHash),
}

impl<'a> Keys<'a> {
    fn hash(self) -> &'a ZobristHash {
        let (Keys::States(hash) | Keys::Cosets(hash)) = self;
        hash
    }

    fn density(self) -> Density {
        match self {
            Keys::States(_) => Density::Sparse,
            Keys::Cosets(_) => Density::Crowded,
        }
    }
}

/// The 64-bit words for so many keys, at the first of `sizes` that fits in `room` bytes.
fn length(keys: f64, sizes: &[f64], room: f64) -> Option<usize> {
    sizes.iter().map(|bits| bits * keys / 8.0).find(|&bytes| bytes < room).map(|bytes| bytes as usize / 8 + 1)
}

impl Plan<'_> {
    fn root_count(&self) -> f64 {
        (self.roots.len() / self.states.packing.width) as f64
    }

    /// How many words must be tried to fill a filter: starting from the roots, and starting from the goal.
    /// Starting from the roots skips symmetric words. But a root does not record its last move, so more words are
    /// tried after it, which can cost more where many moves commute.
    fn costs(&self) -> [f64; 2] {
        let count = |length: usize| self.states.canonical.word_count(length);
        [self.root_count() * count(self.distance - self.perimeter.radius()), count(self.distance)]
    }

    pub fn cost(&self) -> f64 {
        self.costs().into_iter().fold(f64::MAX, f64::min)
    }

    /// A state is a new key for each axis but that of its last move.
    fn cosets_each(&self) -> f64 {
        self.axes.map_or(0, |axes| axes.count - 1) as f64
    }

    /// Most cosets are new when they are met, and writing to a large filter costs as much again as hashing.
    pub fn coset_cost(&self) -> f64 {
        self.cosets_each() * self.cost() * if self.is_worth_storing() { 2.0 } else { 1.0 }
    }

    pub fn is_worth_storing(&self) -> bool {
        self.cost() >= WORTH_STORING
    }

    /// Roughly how many classes of symmetric states lie at the distance.
    fn classes(&self) -> f64 {
        let count = |length: usize| self.states.canonical.word_count(length);
        self.root_count() * count(self.distance) / count(self.perimeter.radius())
    }

    /// The size of the filter of states in 64-bit words, if one fits in `room` bytes.
    pub fn length(&self, room: f64) -> Option<usize> {
        let keys = self.classes() / if self.symmetric_hash.joins_inverses { 2.0 } else { 1.0 };
        let cosets = self.cosets_each() * self.classes() * ROOM_FOR_COSETS / 8.0;
        length(keys, &STATE_BITS, room - cosets).or(length(keys, &STATE_BITS, room))
    }

    /// The same for the filter of cosets.
    pub fn coset_length(&self, room: f64) -> Option<usize> {
        length(self.cosets_each() * self.classes(), &COSET_BITS, room)
    }

    /// The filter's key in the cache, and the cost of building it.
    fn key(&self, keys: Keys) -> (CacheKey<'_>, f64) {
        // The key holds the hashes of a sample state, so that a change to a hash function misses the cache.
        let sample = self.states.moves.after(&self.states.moves.perms[0], &[self.states.moves.len() / 2]);
        let digests = keys.hash().sums.digests_scalar(&self.states.pack(&sample)).into_iter();
        let method = digests.flat_map(|digest| [digest, keys.density().bits(digest)]).collect();
        let cost = if let Keys::States(_) = keys { self.cost() } else { self.coset_cost() };
        (CacheKey::of_states(self.states, method, self.label(keys)), cost)
    }

    fn label(&self, keys: Keys) -> String {
        match keys {
            Keys::States(_) if self.states.has_slack => {
                format!("the states within {} moves of solved", self.distance)
            }
            Keys::States(_) => format!("the states {} moves from solved", self.distance),
            Keys::Cosets(_) => format!("the cosets within {} moves of solved", self.distance),
        }
    }

    pub fn load(&self, keys: Keys, length: usize, control: &Control) -> Option<BloomFilter> {
        let (key, cost) = self.key(keys);
        key.load(length, cost, control).map(|words| BloomFilter::new(words, keys.density()))
    }

    pub fn build(&self, keys: Keys, length: usize, control: &Control) -> Result<BloomFilter> {
        let (key, cost) = self.key(keys);
        let words = key.load_or_build(length, cost, control, || self.fill(keys, length, control))?;
        Ok(BloomFilter::new(words, keys.density()))
    }

    /// Every shortest path from the goal to a state at the distance crosses the perimeter's last layer. Some
    /// symmetric image of that path crosses it at a root, and ends at a state with the same hash. So the
    /// words from the roots reach every hash that is needed.
    ///
    /// A filter of cosets takes the states at every smaller distance too, as does any filter where there is slack.
    fn fill(&self, keys: Keys, length: usize, control: &Control) -> Result<Vec<u64>> {
        let (states, perimeter) = (self.states, self.perimeter);
        let activity = control.announce(format!("listing {}", self.label(keys)));
        let shared = SharedFilter::empty(length, keys.density());
        let filter = &shared;
        let canonical = &CanonicalSequences::new(&states.moves.inverses());
        let [from_roots, from_goal] = self.costs();
        let (starts, walked) = match from_roots <= from_goal {
            true => (
                self.roots.chunks_exact(states.packing.width).map(|root| (root.to_vec(), None)).collect(),
                perimeter.radius(),
            ),
            false => prefixes(states, canonical, self.distance - 1),
        };
        let (block, done) = (states.backward.output_len(), AtomicUsize::new(0));
        let takes_nearer = states.has_slack || matches!(keys, Keys::Cosets(_));
        let filler = || Filler { states, keys, takes_nearer, canonical, filter, hashes: Vec::new(), control };
        if takes_nearer {
            let (goal, mut filler) = (states.packed_goal(), filler());
            filler.hashes.extend(keys.hash().sums.digests_scalar(&goal));
            filler.descend(&goal, canonical.after(None), &mut vec![0; walked.saturating_sub(1) * block])?;
            filler.flush()?;
        }
        starts.par_chunks(starts.len() / 1024 + 1).try_for_each(|some| {
            let (mut buffer, mut filler) = (vec![0; (self.distance - walked) * block], filler());
            for (start, last) in some {
                states.backward.apply(start, &mut buffer[..block]);
                let leaves = |&&by: &&u32| {
                    perimeter
                        .distance(&buffer[by as usize * start.len()..][..start.len()])
                        .is_none_or(|near| near > walked)
                };
                let outward = canonical.after(*last).iter().filter(leaves).copied().collect_vec();
                filler.descend(start, &outward, &mut buffer[block..])?;
            }
            activity.reach(done.fetch_add(some.len(), Relaxed), starts.len());
            filler.flush()
        })?;
        Ok(shared.into_words())
    }
}

/// A state, and the move that led to it.
type Prefix = (Vec<u8>, Option<usize>);

/// The ends of enough short words from the goal to share among threads, and the length of those words.
fn prefixes(states: &StateSpace, canonical: &CanonicalSequences, longest: usize) -> (Vec<Prefix>, usize) {
    let length = (0..longest).take_while(|&length| canonical.word_count(length + 1) < 1e4).count();
    let children = |(packed, last): Prefix| {
        canonical.after(last).iter().map(move |&by| {
            let mut child = packed.clone();
            states.backward.apply_one(by as usize, &packed, &mut child);
            (child, Some(by as usize))
        })
    };
    (
        (0..length).fold(vec![(states.packed_goal(), None)], |words, _| {
            words.into_iter().flat_map(children).collect()
        }),
        length,
    )
}

/// One thread's part of filling a filter. It enumerates states and keeps no words, with nothing to prune and
/// no early exit, so it does not use the general depth-first search.
struct Filler<'a> {
    states: &'a StateSpace,
    keys: Keys<'a>,
    takes_nearer: bool,
    /// For the inverse moves.
    canonical: &'a CanonicalSequences,
    filter: &'a SharedFilter,
    /// The hashes that are waiting to be entered.
    hashes: Vec<u64>,
    control: &'a Control,
}

impl Filler<'_> {
    /// `buffer` has room for the children at each level but the last.
    fn descend(&mut self, packed: &[u8], moves: &[u32], buffer: &mut [u8]) -> Result<()> {
        const BATCH: usize = 256;
        if buffer.is_empty() || self.takes_nearer {
            let ZobristHash { sums, backward, .. } = self.keys.hash();
            sums.digests(packed, backward, moves, &mut self.hashes, |key| self.filter.prefetch(key));
        }
        if buffer.is_empty() {
            return if self.hashes.len() > BATCH { self.flush() } else { Ok(()) };
        }
        let (children, deeper) = buffer.split_at_mut(self.states.backward.output_len());
        self.states.backward.apply(packed, children);
        moves.iter().map(|&by| by as usize).try_for_each(|by| {
            self.descend(
                &children[by * packed.len()..][..packed.len()],
                self.canonical.after(Some(by)),
                deeper,
            )
        })
    }

    fn flush(&mut self) -> Result<()> {
        self.filter.insert_all(&mut self.hashes);
        self.control.check()
    }
}
