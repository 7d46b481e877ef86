//! A stage of solving, ready to be searched from any state.

use itertools::Itertools;

use super::heuristic::{BLOCK, Heuristic};
use crate::group::orbits::Partition;
use crate::search::pieces::{Frame, Letter, Pieces, StateHash};

/// The score of a child that is not to be made.
pub(super) const BARRED: u16 = u16::MAX;

pub(crate) struct Stage {
    pub heuristic: Heuristic,
    pub(super) hash: StateHash,
    /// A hash that sees only which of the subgroup's orbits each piece belongs to, unless that is trivial.
    coset_hash: Option<StateHash>,
    /// For each letter and then for none, [`BARRED`] for the letters that would only merge with it.
    pub(super) bars: Vec<Vec<[u16; BLOCK]>>,
}

impl Stage {
    /// It ends in the subgroup of the letters `target`.
    pub fn new(pieces: &Pieces, heuristic: Heuristic, target: &[Letter]) -> Stage {
        let mut orbits = Partition::discrete(pieces.goal.len());
        for images in target.iter().map(|&letter| &pieces.images[letter as usize]) {
            images.iter().enumerate().for_each(|(from, &to)| _ = orbits.join(from, to as usize));
        }
        // The least look that a frame can show in the subgroup stands for them all.
        let orbits = orbits.leaders();
        let least = orbits.iter().zip(&pieces.goal).into_grouping_map().min();
        let classes = orbits.iter().map(|orbit| *least[orbit]).collect_vec();
        let hash = |looks| StateHash::new(pieces, heuristic.tracked.iter().copied(), looks);
        let bars = |last: Option<&Letter>| {
            let merges = |&next: &Letter| last.is_some_and(|&last| pieces.alphabet.saving(last, next) > 0);
            let bar = |column: usize| BARRED * u16::from(heuristic.letters.get(column).is_none_or(merges));
            (0..heuristic.blocks())
                .map(|block| std::array::from_fn(|lane| bar(block * BLOCK + lane)))
                .collect()
        };
        Stage {
            hash: hash(&pieces.goal),
            coset_hash: (!target.is_empty()).then(|| hash(&classes)),
            bars: heuristic.letters.iter().map(Some).chain([None]).map(bars).collect(),
            heuristic,
        }
    }

    /// The hash of a state, and a hash that it shares with those that the stage cannot tell from it.
    #[inline]
    pub(super) fn hashes(&self, pieces: &Pieces, state: &[Frame]) -> [u64; 2] {
        let own = self.hash.of(state);
        match &self.coset_hash {
            Some(hash) if !self.heuristic.is_met(state) => {
                [own, hash.of(state).wrapping_add(self.heuristic.pairing_hash(pieces, state))]
            }
            _ => [own; 2],
        }
    }

    /// The orbits whose pieces it tracks.
    pub fn orbits(&self, pieces: &Pieces) -> impl Iterator<Item = usize> {
        self.heuristic.tracked.iter().map(|&slot| pieces.orbit_of[slot]).dedup()
    }

    /// The memory that a beam of this depth takes for each unit of its width.
    pub fn bytes_per_state(&self, depth: usize) -> usize {
        10 * self.heuristic.tracked.len() + 4 * BLOCK * self.heuristic.blocks() + 250 + 8 * depth
    }
}
