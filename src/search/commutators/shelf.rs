//! The algorithms for one orbit, laid out to be scanned quickly.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::algorithm::Algorithm;
use super::parity::{Parities, Span, of_word};
use super::three_cycles::ThreeCycles;
use crate::search::pieces::{Frame, Letter, Pieces, Word, hash_word, tune};

/// An algorithm, laid out for scanning.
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

/// The algorithms for one orbit.
pub(super) struct Shelf {
    pub orbit: usize,
    pub cycles: Option<ThreeCycles>,
    pub entries: Vec<Entry>,
    pub words: Vec<Word>,
    pub effects: Vec<[Frame; 2]>,
    /// The first so many are worth trying even where they do not cancel.
    pub cheap: usize,
    /// For each letter, the others that start with it.
    pub starting_with: Vec<std::ops::Range<usize>>,
    /// What the later orbits' algorithms can change.
    pub later_parities: Span,
    /// The parities that its own add to those, 0 first.
    pub parities: Vec<Parities>,
    /// The moves that a misplaced piece is expected to cost.
    pub price: f64,
}

impl Shelf {
    pub fn new(
        pieces: &Pieces,
        orbit: usize,
        cycles: Option<ThreeCycles>,
        mut algorithms: Vec<Algorithm>,
        of_letters: &[Parities],
        later_parities: Span,
    ) -> Shelf {
        /// The algorithms kept, for each letter that they may start with: 3-cycles, and as many others.
        const PER_LETTER: usize = 100;
        const CHEAP: usize = 60;
        let (own, alphabet) = (&pieces.orbits[orbit], &pieces.alphabet);
        let letters = pieces.letters_on(&own.slots.clone().collect_vec());
        let size = |algorithm: &Algorithm| algorithm.within(pieces, orbit).count();
        let is_idle = |algorithm: &Algorithm| {
            algorithm.word.iter().any(|letter| letters.binary_search(letter).is_err())
        };
        let parity = |algorithm: &Algorithm| later_parities.reduce(of_word(of_letters, &algorithm.word));
        algorithms.sort_by_cached_key(|algorithm| {
            (2 * algorithm.cost + size(algorithm), algorithm.effect.len(), hash_word(&algorithm.word))
        });
        // However many pieces they disturb, some must be kept for each parity.
        let odd = algorithms
            .iter()
            .filter(|algorithm| parity(algorithm) != 0)
            .into_group_map_by(|algorithm| parity(algorithm));
        let odd = odd
            .into_iter()
            .sorted_by_key(|&(parity, _)| parity)
            .flat_map(|(_, same)| same.into_iter().take(CHEAP / 4).cloned())
            .collect_vec();
        algorithms.retain(|algorithm| {
            size(algorithm) <= 3 || (size(algorithm) <= tune("OWN", 8.0) as usize && !is_idle(algorithm))
        });
        let (threes, others): (Vec<_>, Vec<_>) =
            algorithms.into_iter().partition(|algorithm| size(algorithm) <= 3);
        let (mut seen, mut kept) = (FxHashSet::default(), Vec::new());
        for kind in [odd, threes, others] {
            let both_ways = kind.into_iter().flat_map(|algorithm| [algorithm.inverse(pieces), algorithm]);
            let variants = both_ways.flat_map(|algorithm| algorithm.shifts(pieces));
            kept.extend(
                variants
                    .filter(|variant| seen.insert(hash_word(&variant.word)))
                    .take(tune("PER", PER_LETTER as f64) as usize * letters.len()),
            );
        }
        kept.sort_by_key(|algorithm| algorithm.cost);
        let cheap = kept
            .get(CHEAP)
            .map_or(kept.len(), |next| kept.partition_point(|algorithm| algorithm.cost < next.cost));
        kept[cheap..].sort_by_key(|algorithm| algorithm.word[0]);
        let bound =
            |letter: Letter| cheap + kept[cheap..].partition_point(|algorithm| algorithm.word[0] < letter);
        let starting_with = alphabet.letters().map(|letter| bound(letter)..bound(letter + 1)).collect();
        let parities = [0].into_iter().chain(kept.iter().map(parity)).unique().collect_vec();
        let (mut entries, mut effects) = (Vec::new(), Vec::new());
        for algorithm in &kept {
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
        Shelf {
            orbit,
            price: cycles.as_ref().map_or(20.0, |cycles| tune("PR", 0.3) * cycles.usual_cost),
            cycles,
            later_parities,
            parities,
            entries,
            words: kept.into_iter().map(|algorithm| algorithm.word).collect(),
            effects,
            cheap,
            starting_with,
        }
    }
}
