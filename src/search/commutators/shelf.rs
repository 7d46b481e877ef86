//! The algorithms for one orbit, laid out to be scanned quickly.
//!
//! They are filed by their first letters, since a scan wants those that cancel with what comes before. The best
//! are filed under one letter, and so are tried often. Once that drawer is full the others go under two letters,
//! and then under three, and are tried only where they would cancel so far.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::algorithm::Algorithm;
use super::parity::{Parities, Span, of_word};
use super::stored::stored_fields;
use super::three_cycles::ThreeCycles;
use crate::search::pieces::{Frame, Letter, Pieces, Word, hash_word};

/// The most letters that an algorithm is filed under.
pub(super) const LONGEST_PREFIX: usize = 3;
/// The algorithms under one prefix: so many that disturb up to three pieces, and as many others.
const PER_DRAWER: usize = 60;
/// The algorithms of each of those kinds, on all shelves together.
const IN_ALL: usize = 200_000;
/// Up to so many of the cheapest are tried everywhere, whether they cancel or not.
const CHEAP: usize = 60;
/// An algorithm that disturbs more of the orbit's pieces seldom does any good.
const MOST_PIECES: usize = 8;

pub(super) struct Entry {
    pub cost: u16,
    pub last: Letter,
    /// Its parities, less what the later orbits' algorithms can change, as an index into the shelf's.
    pub parity: u16,
    /// Its effect is `effects[start..end]`, with the shelf's own orbit first, up to `middle`.
    pub start: u32,
    pub middle: u32,
    pub end: u32,
}

pub(super) struct Shelf {
    pub orbit: usize,
    pub cycles: Option<ThreeCycles>,
    pub entries: Vec<Entry>,
    pub words: Vec<Word>,
    pub effects: Vec<[Frame; 2]>,
    /// By the hash of a prefix, the entries that are filed under it.
    drawers: FxHashMap<u64, Range<usize>>,
    /// What the later orbits' algorithms can change.
    pub later_parities: Span,
    /// The parities that its own add to those, 0 first.
    pub parities: Vec<Parities>,
    /// The moves that a misplaced piece is expected to cost.
    pub price: f64,
}

stored_fields!(Entry: cost, last, parity, start, middle, end);
stored_fields!(Shelf: orbit, cycles, entries, words, effects, drawers, later_parities, parities, price);

/// The algorithms of each kind with their inverses and cyclic shifts, each with the prefix that it is filed
/// under. The better ones must come first.
fn filed(pieces: &Pieces, kinds: [Vec<Algorithm>; 3]) -> Vec<(u64, Algorithm)> {
    let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
    for (kind, algorithms) in kinds.into_iter().enumerate() {
        let both_ways = algorithms.into_iter().flat_map(|algorithm| [algorithm.inverse(pieces), algorithm]);
        let variants = both_ways.flat_map(|algorithm| algorithm.shifts(pieces));
        let most = (IN_ALL / pieces.orbits.len()).clamp(5_000, 60_000);
        all.extend(
            variants
                .filter(|variant| seen.insert(hash_word(&variant.word)))
                .take(most)
                .map(|variant| (kind, variant)),
        );
    }
    let dear = all.iter().map(|(_, algorithm)| algorithm.cost).k_smallest(CHEAP + 1).nth(CHEAP);
    let mut counts: FxHashMap<(usize, u64), usize> = FxHashMap::default();
    let file = |(kind, algorithm): (usize, Algorithm)| {
        let shortest = usize::from(dear.is_some_and(|dear| algorithm.cost >= dear));
        let mut prefixes =
            (shortest..=LONGEST_PREFIX).filter_map(|length| Some(hash_word(algorithm.word.get(..length)?)));
        let has_room = |&prefix: &u64| {
            let count = counts.entry((kind, prefix)).or_default();
            *count += 1;
            *count <= PER_DRAWER
        };
        Some((prefixes.find(has_room)?, algorithm))
    };
    all.into_iter().filter_map(file).sorted_by_key(|&(prefix, _)| prefix).collect()
}

impl Shelf {
    /// `of_letters` has the parities of each letter.
    pub fn new(
        pieces: &Pieces,
        orbit: usize,
        cycles: Option<ThreeCycles>,
        mut algorithms: Vec<Algorithm>,
        of_letters: &[Parities],
        later_parities: Span,
    ) -> Shelf {
        /// With cancellations, a piece costs about this part of a 3-cycle. With no 3-cycles it is dear.
        const PART: f64 = 0.3;
        const DEAR: f64 = 20.0;
        let own = &pieces.orbits[orbit];
        let letters = pieces.letters_on(&own.slots.clone().collect_vec());
        let size = |algorithm: &Algorithm| algorithm.within(pieces, orbit).count();
        let parity = |algorithm: &Algorithm| later_parities.reduce(of_word(of_letters, &algorithm.word));
        algorithms.sort_by_cached_key(|algorithm| {
            (2 * algorithm.cost + size(algorithm), algorithm.effect.len(), hash_word(&algorithm.word))
        });
        // However many pieces they disturb, some must be kept for each parity.
        let odd =
            algorithms.iter().filter(|algorithm| parity(algorithm) != 0).into_group_map_by(|odd| parity(odd));
        let odd = odd.into_iter().sorted_by_key(|&(parity, _)| parity);
        let odd = odd.flat_map(|(_, same)| same.into_iter().take(CHEAP / 4).cloned()).collect_vec();
        let (small, mut large): (Vec<_>, Vec<_>) =
            algorithms.into_iter().partition(|algorithm| size(algorithm) <= 3);
        large.retain(|algorithm| {
            size(algorithm) <= MOST_PIECES
                && algorithm.word.iter().all(|letter| letters.binary_search(letter).is_ok())
        });
        let filed = filed(pieces, [odd, small, large]);
        let parities = [0]
            .into_iter()
            .chain(filed.iter().map(|(_, algorithm)| parity(algorithm)))
            .unique()
            .collect_vec();
        let (mut entries, mut effects, mut drawers) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (at, (prefix, algorithm)) in filed.iter().enumerate() {
            drawers.entry(*prefix).or_insert(at..at).end += 1;
            let start = effects.len() as u32;
            effects.extend(algorithm.within(pieces, orbit));
            let middle = effects.len() as u32;
            effects.extend(algorithm.effect.iter().filter(|[from, _]| !own.frames.contains(&(*from).into())));
            entries.push(Entry {
                cost: algorithm.cost as u16,
                last: algorithm.word[algorithm.word.len() - 1],
                parity: parities.iter().position(|&known| known == parity(algorithm)).unwrap_or(0) as u16,
                start,
                middle,
                end: effects.len() as u32,
            });
        }
        let words = filed.into_iter().map(|(_, algorithm)| algorithm.word).collect();
        let price = cycles.as_ref().map_or(DEAR, |cycles| PART * cycles.usual_cost);
        Shelf { orbit, cycles, entries, words, effects, drawers, later_parities, parities, price }
    }

    /// The entries that are filed under `prefix`.
    pub fn drawer(&self, prefix: &[Letter]) -> Range<usize> {
        self.drawers.get(&hash_word(prefix)).cloned().unwrap_or_default()
    }
}
