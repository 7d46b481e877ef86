//! A Bloom filter (Bloom, "Space/time trade-offs in hash coding with allowable errors", 1970).
//!
//! It has no false negatives, so pruning by it loses no solution. All the bits of a key lie in one word, so a
//! look-up is one cache miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::perm::kernel;
use crate::search::state::grid::each_bit;

/// How many bits a filter has for each key, which decides how many a key should set.
#[derive(Clone, Copy)]
pub(crate) enum Density {
    /// Up to eight.
    Crowded,
    Sparse,
}

/// Random words with so many bits set.
const fn patterns(bits: usize) -> [u64; 256] {
    let (mut patterns, mut random, mut drawn) = ([0u64; 256], 1u64, 0);
    while drawn < bits * patterns.len() {
        random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let (pattern, bit) = (&mut patterns[drawn / bits], 1 << (random >> 58));
        drawn += (*pattern & bit == 0) as usize;
        *pattern |= bit;
    }
    patterns
}

impl Density {
    /// The bits that stand for a key in its word. Rotating a stored pattern is quicker than setting each bit.
    #[inline]
    pub fn bits(self, hash: u64) -> u64 {
        static PATTERNS: [[u64; 256]; 2] = [patterns(3), patterns(5)];
        PATTERNS[self as usize][(hash >> 8) as u8 as usize].rotate_left(hash as u32)
    }
}

pub(crate) struct BloomFilter<Word = u64> {
    words: Vec<Word>,
    density: Density,
}

/// A filter that several threads are filling.
pub(super) type SharedFilter = BloomFilter<AtomicU64>;

impl<Word: Default> BloomFilter<Word> {
    /// A filter of so many 64-bit words.
    pub fn empty(length: usize, density: Density) -> BloomFilter<Word> {
        BloomFilter { words: (0..length).map(|_| Word::default()).collect(), density }
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.words.len() as u128) >> 64) as usize
    }

    /// Starts to load the word of a key, so that a later look-up need not wait for it.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        kernel::prefetch(self.words.as_ptr().wrapping_add(self.place(hash)));
    }
}

impl BloomFilter {
    pub fn new(words: Vec<u64>, density: Density) -> BloomFilter {
        BloomFilter { words, density }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    #[inline]
    pub fn insert(&mut self, hash: u64) {
        let place = self.place(hash);
        self.words[place] |= self.density.bits(hash);
    }

    #[inline]
    pub fn may_contain(&self, hash: u64) -> bool {
        self.density.bits(hash) & !self.words[self.place(hash)] == 0
    }

    /// Makes `passing` the indices of the hashes that may be in the filter. The loop has no branch, so that
    /// the cache misses overlap.
    #[inline]
    pub fn select(&self, hashes: &[u64], passing: &mut Vec<usize>) {
        passing.clear();
        for (hashes, first) in hashes.chunks(64).zip((0..).step_by(64)) {
            let mut mask = 0;
            for &hash in hashes.iter().rev() {
                mask = 2 * mask + u64::from(self.may_contain(hash));
            }
            each_bit(mask, |place| passing.push(first + place));
        }
    }
}

impl SharedFilter {
    /// Empties `hashes` into the filter. It reads all their words before it writes any, because an atomic write
    /// would wait for each cache miss in turn.
    pub fn insert_all(&self, hashes: &mut Vec<u64>) {
        let (word, mut new) = (|hash: u64| &self.words[self.place(hash)], 0);
        for at in 0..hashes.len() {
            let hash = hashes[at];
            hashes[new] = hash;
            new += usize::from(self.density.bits(hash) & !word(hash).load(Relaxed) != 0);
        }
        hashes[..new].iter().for_each(|&hash| _ = word(hash).fetch_or(self.density.bits(hash), Relaxed));
        hashes.clear();
    }

    pub fn into_words(self) -> Vec<u64> {
        self.words.into_iter().map(AtomicU64::into_inner).collect()
    }
}
