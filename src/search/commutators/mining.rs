//! Mining algorithms that disturb few pieces.
//!
//! The commutator of two elements disturbs only pieces that both touch, and their neighbours in each. Where
//! they share one piece it is a 3-cycle. So each round takes the smallest elements known, conjugates them by
//! short words, and tries the commutator of every such conjugate with every small element. Powers of short
//! words, in which most cycles vanish, start it off. On a deep-cut puzzle it takes a few rounds.
//!
//! Only the pieces of some orbits are watched, and the rest may be disturbed freely.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::algorithm::Algorithm;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Letter, Pieces, Word, scatter};

/// The short words that are tried, as factors and for their powers.
const SHORT_WORDS: usize = 6_000;
/// The small elements, other than letters, that each round builds on.
const SMALL_ELEMENTS: usize = 100;
/// The commutators that a round tries, and the frames that its factors may hold in all.
const PAIRS: usize = 5_000_000;
const FRAMES: usize = 60_000_000;
/// The commutators that a round keeps of each size, for each orbit.
const KEPT: usize = 1_200;
/// No algorithm may cost more.
const LONGEST: usize = 200;

#[derive(Clone)]
struct Element {
    word: Word,
    cost: usize,
    images: Vec<Frame>,
    /// A bit for each watched slot that it disturbs.
    support: Vec<u64>,
    size: usize,
    /// A hash of what it does to them.
    hash: u64,
}

/// A commutator that has not been written out: the indices of its factors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Find {
    orbit: u16,
    size: u16,
    cost: u16,
    /// It breaks ties fairly.
    luck: u16,
    factors: [u32; 2],
}

/// For each orbit, the cheapest finds of each size, unless smaller ones are cheaper still.
fn best_finds(mut finds: Vec<Find>) -> Vec<Find> {
    finds.par_sort_unstable();
    let mut kept = Vec::new();
    for same_orbit in finds.chunk_by(|a, b| a.orbit == b.orbit) {
        let mut cheapest = u16::MAX;
        for same in same_orbit.chunk_by(|a, b| a.size == b.size) {
            let Find { size, cost, .. } = same[0];
            let (bar, most) = (
                if size <= 4 { cost + 2 } else { cheapest.min(cost + 2) },
                if size <= 3 { KEPT } else { KEPT / 2 },
            );
            kept.extend(same.iter().take_while(|find| find.cost <= bar).take(most));
            cheapest = cheapest.min(cost);
        }
    }
    kept
}

pub(super) struct Mine<'a> {
    pieces: &'a Pieces,
    /// The first frames of the watched slots.
    watched: Vec<Frame>,
    letters: Vec<Element>,
    short_words: Vec<Element>,
    /// The elements that disturb no more pieces than a letter does.
    small: Vec<Element>,
    /// Every algorithm found.
    pub algorithms: Vec<Algorithm>,
    pub work: f64,
}

fn algorithms_of(pieces: &Pieces, elements: &[Element]) -> Vec<Algorithm> {
    let algorithm = |element: &Element| {
        Algorithm::new(pieces, element.word.clone(), |frame| element.images[frame as usize])
    };
    elements.par_iter().filter(|element| element.size > 0).map(algorithm).collect()
}

impl<'a> Mine<'a> {
    pub fn new(pieces: &'a Pieces, orbits: &[usize], control: &Control) -> Result<Mine<'a>> {
        let slots = orbits.iter().flat_map(|&orbit| pieces.orbits[orbit].slots.clone()).collect_vec();
        let watched = slots.iter().map(|&slot| pieces.slots[slot]).collect();
        let (letters, short_words, small, algorithms) = Default::default();
        let mut mine = Mine { pieces, watched, letters, short_words, small, algorithms, work: 0.0 };
        let letters = pieces.letters_on(&slots).into_iter().map(|letter| mine.element(vec![letter]));
        mine.letters = letters.sorted_by_key(|letter| letter.cost).unique_by(|letter| letter.hash).collect();
        let longer = |word: &[Letter], letter: Letter| pieces.alphabet.joined(&[word, &[letter]]);
        let short_words = mine.spread(&mine.letters, SHORT_WORDS, longer, control)?;
        let pairs = mine.letters.iter().array_combinations().take(SHORT_WORDS);
        let commutators = pairs.map(|[a, b]| pieces.alphabet.commutator(&a.word, &b.word)).collect_vec();
        let commutators: Vec<Element> = commutators.into_par_iter().map(|word| mine.element(word)).collect();
        let plain = short_words.iter().chain(&commutators).filter(|element| element.size > 0).collect_vec();
        let powers: Vec<Element> = plain.par_iter().flat_map_iter(|element| mine.powers(element)).collect();
        mine.work += (20 * plain.len() * pieces.goal.len()) as f64;
        let most = mine.letters.iter().map(|letter| letter.size).min().unwrap_or(0).max(8);
        let small =
            plain.into_iter().chain(&powers).filter(|element| element.size <= most).cloned().collect_vec();
        mine.algorithms =
            [&short_words, &commutators, &powers].map(|some| algorithms_of(pieces, some)).concat();
        (mine.short_words, mine.small) = (short_words, small);
        Ok(mine)
    }

    fn element(&self, word: Word) -> Element {
        let mut images = (0..self.pieces.goal.len() as Frame).collect_vec();
        for moved in word.iter().map(|&letter| &self.pieces.images[letter as usize]) {
            images.iter_mut().for_each(|frame| *frame = moved[*frame as usize]);
        }
        let (mut support, mut size, mut hash) = (vec![0; self.watched.len().div_ceil(64)], 0, 0u64);
        for (at, &frame) in
            self.watched.iter().enumerate().filter(|&(_, &frame)| images[frame as usize] != frame)
        {
            support[at / 64] |= 1 << (at % 64);
            size += 1;
            hash = hash.wrapping_add(scatter(u64::from(frame) << 16 | u64::from(images[frame as usize])));
        }
        Element { cost: self.pieces.alphabet.cost(&word), word, images, support, size, hash }
    }

    /// Up to `most` distinct elements, breadth first from `seeds` by `step` with each letter.
    fn spread(
        &self,
        seeds: &[Element],
        most: usize,
        step: impl Fn(&[Letter], Letter) -> Word + Sync,
        control: &Control,
    ) -> Result<Vec<Element>> {
        const AT_ONCE: usize = 8;
        let most = most.min(FRAMES.min(control.memory_limit() / 16) / self.pieces.goal.len());
        let mut seen: FxHashSet<u64> = seeds.iter().map(|seed| seed.hash).chain([0]).collect();
        let (mut found, mut done) = (seeds.to_vec(), 0);
        while done < found.len() && found.len() < most {
            control.check()?;
            let parents = &found[done..found.len().min(done + AT_ONCE)];
            let pairs = parents.iter().cartesian_product(&self.letters).collect_vec();
            let children: Vec<Element> = pairs
                .par_iter()
                .map(|(parent, letter)| self.element(step(&parent.word, letter.word[0])))
                .collect();
            done += parents.len();
            found.extend(children.into_iter().filter(|child| seen.insert(child.hash)));
        }
        Ok(found)
    }

    /// The low powers of an element in which at least half of its pieces are back at home.
    fn powers(&self, element: &Element) -> Vec<Element> {
        const HIGHEST: usize = 12;
        let period = |&start: &Frame| {
            let next = |&frame: &Frame| Some(element.images[frame as usize]);
            let mut visits = std::iter::successors(next(&start), next).take(HIGHEST);
            visits.position(|frame| frame == start).map_or(usize::MAX, |steps| steps + 1)
        };
        let periods = self.watched.iter().map(period).filter(|&period| period > 1).collect_vec();
        let size = |power: usize| periods.iter().filter(|&&period| !power.is_multiple_of(period)).count();
        let (mut smallest, mut powers) = (element.size / 2 + 1, Vec::new());
        for power in (2..=HIGHEST).take_while(|power| power * element.cost <= LONGEST / 4) {
            if (1..smallest).contains(&size(power)) {
                smallest = size(power);
                powers.push(self.element(self.pieces.alphabet.joined(&vec![&element.word[..]; power])));
            }
        }
        powers
    }

    /// For each size, the least cost of a known element that is no larger.
    fn least_costs(&self) -> Vec<usize> {
        let mut least = vec![LONGEST; self.watched.len() + 9];
        for element in self.small.iter().chain(&self.letters) {
            least[element.size..].iter_mut().for_each(|least| *least = element.cost.min(*least));
        }
        least
    }

    /// The letters, and a fair share of the small elements of each size that are nearly as cheap as any.
    fn seeds(&self, least_costs: &[usize]) -> Vec<Element> {
        let is_good = |element: &&Element| {
            element.word.len() > 1
                && element.cost < least_costs[element.size - 1]
                && element.cost <= least_costs[element.size] + 2
        };
        let good = self.small.iter().filter(is_good).sorted_by_key(|element| (element.cost, element.hash));
        let by_size = good.unique_by(|element| element.hash).into_group_map_by(|element| element.size);
        let ranked = by_size.into_iter().flat_map(|(size, same)| {
            same.into_iter().zip(0..).map(move |(element, rank)| ((rank, size), element))
        });
        let chosen = ranked.sorted_by_key(|&(rank, _)| rank).take(SMALL_ELEMENTS).map(|(_, element)| element);
        self.letters.iter().chain(chosen).cloned().collect()
    }

    /// The size of the commutator, and one slot that it disturbs, unless it is trivial or larger than `most`.
    #[inline]
    fn commutator_size(&self, a: &Element, b: &Element, most: usize) -> Option<(usize, Frame)> {
        let differs = |frame: Frame| {
            a.images[b.images[frame as usize] as usize] != b.images[a.images[frame as usize] as usize]
        };
        let (mut size, mut sample) = (0, 0);
        // Most commutators are trivial or too large, and the slots that both disturb show that soonest.
        for are_shared in [true, false] {
            for (at, (a, b)) in a.support.iter().zip(&b.support).enumerate() {
                let mut slots = if are_shared { a & b } else { a ^ b };
                while slots != 0 && size <= most {
                    let frame = self.watched[64 * at + slots.trailing_zeros() as usize];
                    let differs = differs(frame);
                    (size, sample) = (size + usize::from(differs), if differs { frame } else { sample });
                    slots &= slots - 1;
                }
            }
            if size == 0 || size > most {
                return None;
            }
        }
        Some((size, sample))
    }

    /// Tries one round of commutators.
    pub fn dig(&mut self, control: &Control) -> Result<()> {
        let (pieces, alphabet, least_costs) = (self.pieces, &self.pieces.alphabet, self.least_costs());
        let seeds = self.seeds(&least_costs);
        let most = (PAIRS / seeds.len()).min(40_000);
        let conjugates =
            self.spread(&seeds, most, |word, letter| alphabet.conjugate(&[letter], word), control)?;
        let factors = conjugates.iter().chain(&self.short_words).collect_vec();
        // A commutator is of use if nothing as small is known that is much cheaper.
        let largest =
            |cost: usize| least_costs.iter().take_while(|&&least| cost <= least + 2).count().max(4) - 1;
        let largest = (0..=LONGEST).map(|cost| largest(cost).min(self.watched.len() / 2 + 2)).collect_vec();
        let with_each_seed = |(first, a): (usize, &&Element)| {
            control.check()?;
            let find = |(b, second): (&Element, u32)| {
                let cost = 2 * (a.cost + b.cost);
                let (size, frame) = self.commutator_size(a, b, *largest.get(cost)?)?;
                let orbit = pieces.orbit_of[pieces.slot_of[frame as usize] as usize];
                let [orbit, size, cost] = [orbit, size, cost].map(|number| number as u16);
                Some(Find {
                    orbit,
                    size,
                    cost,
                    luck: scatter(a.hash ^ b.hash) as u16,
                    factors: [first as u32, second],
                })
            };
            Ok(seeds.iter().zip(0..).filter_map(find).collect_vec())
        };
        let finds: Vec<Vec<Find>> =
            factors.par_iter().enumerate().map(with_each_seed).collect::<Result<_>>()?;
        let kept = best_finds(finds.into_iter().flatten().collect());
        let word = |find: &Find| {
            alphabet
                .commutator(&factors[find.factors[0] as usize].word, &seeds[find.factors[1] as usize].word)
        };
        let mut found = Vec::new();
        for some in kept.chunks(4096) {
            control.check()?;
            let elements: Vec<Element> = some.par_iter().map(|find| self.element(word(find))).collect();
            self.algorithms.extend(algorithms_of(pieces, &elements));
            found.extend(
                elements.into_iter().take((FRAMES / 8 / pieces.goal.len()).saturating_sub(found.len())),
            );
        }
        self.work +=
            (factors.len() * seeds.len() * 60 + (factors.len() + kept.len()) * 10 * pieces.goal.len()) as f64;
        let powers: Vec<Element> = found.par_iter().flat_map_iter(|element| self.powers(element)).collect();
        let short =
            conjugates.into_iter().filter(|element| element.word.len() <= 4).take(SHORT_WORDS).collect_vec();
        self.algorithms.extend([&powers, &short].into_iter().flat_map(|some| algorithms_of(pieces, some)));
        self.small.extend(found.into_iter().chain(powers));
        Ok(())
    }
}
