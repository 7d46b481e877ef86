//! Canonical sequences: which moves are worth trying after which.
//!
//! Many words make the same element: `R R` is `R2`, and `R L` is `L R`. Order the words by length, and then
//! as in a dictionary. A pair of moves that makes the same element as an earlier word is never part of the
//! first word for anything, since the earlier word could replace it. So a search may skip every word that
//! holds such a pair. Korf prunes the cube's moves by these two rules ("Finding optimal solutions to Rubik's
//! Cube using pattern databases", 1997); here the pairs are found by multiplying them out.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::perm::Dense;

/// For each move, the moves that may follow it.
pub(super) struct CanonicalSequences {
    all: Vec<u32>,
    /// Empty if the moves are too many to multiply in pairs. Then any move may follow any other.
    after: Vec<Vec<u32>>,
    /// The counts of the short words. Every iteration of a search asks for several.
    counts: OnceLock<Vec<f64>>,
}

impl CanonicalSequences {
    /// For finding one shortest word: it drops every pair whose product a shorter or earlier word also makes.
    pub fn new(moves: &[Dense]) -> CanonicalSequences {
        let all = (0..moves.len() as u32).collect_vec();
        let degree = moves.first().map_or(0, Dense::degree);
        if moves.len().pow(2) * Dense::bytes_at(degree) > 16 << 20 {
            return CanonicalSequences { all, after: Vec::new(), counts: OnceLock::new() };
        }
        let mut seen: FxHashSet<Dense> = moves.iter().cloned().chain([Dense::identity(degree)]).collect();
        let mut useful_after = |first: &Dense| {
            all.iter().copied().filter(|&next| seen.insert(first.then(&moves[next as usize]))).collect()
        };
        let after = moves.iter().map(&mut useful_after).collect();
        CanonicalSequences { all, after, counts: OnceLock::new() }
    }

    /// For listing every shortest word: it drops only the pairs that cancel or merge, and those that commute
    /// and are out of order.
    pub fn keeping_alternatives(moves: &[Dense]) -> CanonicalSequences {
        let singles: FxHashSet<&Dense> = moves.iter().collect();
        let follows = |first: usize, next: usize| {
            let product = moves[first].then(&moves[next]);
            !product.is_identity()
                && !singles.contains(&product)
                && (first <= next || product != moves[next].then(&moves[first]))
        };
        CanonicalSequences::by_rule(moves.len(), follows)
    }

    /// For so many moves, where `follows(first, next)` says which pairs to keep.
    pub fn by_rule(moves: usize, follows: impl Fn(usize, usize) -> bool) -> CanonicalSequences {
        let all = (0..moves as u32).collect_vec();
        let after = (0..moves)
            .map(|first| all.iter().copied().filter(|&next| follows(first, next as usize)).collect())
            .collect();
        CanonicalSequences { all, after, counts: OnceLock::new() }
    }

    /// The moves that may follow `last`, or that may start a word.
    pub fn after(&self, last: Option<usize>) -> &[u32] {
        last.and_then(|last| self.after.get(last)).unwrap_or(&self.all)
    }

    /// How many canonical sequences have this length.
    pub fn word_count(&self, length: usize) -> f64 {
        if self.after.is_empty() || length == 0 {
            return (self.all.len() as f64).powi(length as i32);
        }
        const REMEMBERED: usize = 16;
        let counts = self.counts.get_or_init(|| self.word_counts().take(REMEMBERED).collect());
        counts.get(length - 1).copied().or_else(|| self.word_counts().nth(length - 1)).unwrap_or(f64::MAX)
    }

    /// The counts for each length from 1.
    fn word_counts(&self) -> impl Iterator<Item = f64> {
        let longer = |counts: &Vec<f64>| {
            Some(self.after.iter().map(|next| next.iter().map(|&next| counts[next as usize]).sum()).collect())
        };
        std::iter::successors(Some(vec![1.0; self.all.len()]), longer).map(|counts| counts.iter().sum())
    }
}
