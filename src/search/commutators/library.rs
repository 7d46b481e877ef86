//! The order in which orbits are solved, and the algorithms for each.
//!
//! An orbit's algorithms leave the earlier orbits alone, but may disturb the later ones. So the last orbits
//! are those with pure 3-cycles. Mining then starts again with those ignored, and so on. Any orbits that are
//! left have no 3-cycles, and the skeleton must solve them.

use itertools::Itertools;
use rayon::prelude::*;

use super::algorithm::Algorithm;
use super::mining::Mine;
use super::parity::{Parities, Span, of_word, parities};
use super::shelf::Shelf;
use super::stored::stored_fields;
use super::three_cycles::{MOST_FRAMES, ThreeCycles};
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Letter, Pieces};

/// Mining gives up on some orbits after so many rounds with no 3-cycle.
const ROUNDS: usize = 4;

/// The 3-cycles of an ordinary twisty puzzle usually cost no more.
const CHEAP_CYCLE: f64 = 12.0;

pub(crate) struct Library {
    pub(super) shelves: Vec<Shelf>,
    /// The parities of each letter.
    pub(super) parities: Vec<Parities>,
    pub work: f64,
}

stored_fields!(Library: shelves, parities, work);

/// Orders the orbits, each before those that its 3-cycles disturb. Within that, each keeps as many of the
/// `short` algorithms as it can for those after it. On a cube that puts the corners before the edges, which can
/// then be moved by single slices.
fn solving_order(pieces: &Pieces, tables: &[Option<ThreeCycles>], short: &[Vec<usize>]) -> Vec<usize> {
    let (mut left, mut usable, mut order) =
        ((0..tables.len()).collect_vec(), short.iter().collect_vec(), Vec::new());
    while !left.is_empty() {
        let disturbs = |other: usize, orbit: usize| {
            tables[other].as_ref().is_some_and(|table| table.disturbs.contains(&orbit))
        };
        let rank = |&orbit: &usize| {
            let must_wait = left.iter().any(|&other| disturbs(other, orbit));
            let lost = usable.iter().filter(|touched| touched.contains(&orbit)).count();
            (must_wait, tables[orbit].is_some(), lost, !pieces.orbits[orbit].is_distinct)
        };
        let orbit = left.remove(left.iter().map(rank).position_min().unwrap_or(0));
        usable.retain(|touched| !touched.contains(&orbit));
        order.push(orbit);
    }
    order
}

impl Library {
    pub fn new(pieces: &Pieces, control: &Control) -> Result<Library> {
        let _activity = control.announce("looking for commutators".to_owned());
        let mut left = (0..pieces.orbits.len()).collect_vec();
        let mut tables: Vec<Option<ThreeCycles>> = left.iter().map(|_| None).collect();
        let (mut algorithms, mut work) = (Vec::new(), 0.0);
        let may_cycle = |&orbit: &usize| {
            pieces.orbits[orbit].slots.len() >= 3 && pieces.orbits[orbit].frames.len() <= MOST_FRAMES
        };
        while left.iter().any(may_cycle) {
            let (mut mine, mut tier) = (Mine::new(pieces, &left, control)?, Vec::new());
            for _ in 0..ROUNDS {
                mine.dig(control)?;
                algorithms.append(&mut mine.algorithms);
                let only_orbit = |algorithm: &Algorithm| {
                    let mut orbits = algorithm.orbits(pieces).filter(|orbit| left.contains(orbit));
                    let (three, more) = (orbits.next_array::<3>()?, orbits.next());
                    (more.is_none() && three.iter().all_equal()).then_some(three[0]).filter(may_cycle)
                };
                let pure =
                    algorithms.iter().filter_map(|algorithm| Some((only_orbit(algorithm)?, algorithm)));
                let pure = pure.into_group_map().into_iter().sorted_by_key(|&(orbit, _)| orbit).collect_vec();
                let tabulate = |(orbit, pure): &(usize, Vec<&Algorithm>)| {
                    Ok((*orbit, ThreeCycles::new(pieces, *orbit, pure, control)?))
                };
                for (orbit, table) in pure.par_iter().map(tabulate).collect::<Result<Vec<_>>>()? {
                    tier.extend(table.as_ref().map(|_| orbit));
                    work += table.as_ref().map_or(0.0, |table| table.work);
                    tables[orbit] = table;
                }
                if !tier.is_empty() {
                    break;
                }
            }
            work += mine.work;
            if tier.is_empty() {
                break;
            }
            // An orbit gets cheaper 3-cycles by going earlier. That is worth more mining if they are dear.
            let cost = |orbit: usize| tables[orbit].as_ref().map_or(0.0, |table| table.usual_cost);
            tier.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
            let cheap = tier.partition_point(|&orbit| cost(orbit) <= CHEAP_CYCLE);
            tier.truncate(if cheap > 0 { cheap } else { tier.len().div_ceil(3) });
            left.retain(|orbit| !tier.contains(orbit));
        }
        let short = algorithms
            .iter()
            .filter(|algorithm| algorithm.word.len() <= 2)
            .map(|algorithm| algorithm.orbits(pieces).dedup().collect());
        let order = solving_order(pieces, &tables, &short.collect_vec());
        let ranks = (0..order.len()).sorted_by_key(|&rank| order[rank]).collect_vec();
        let mut own: Vec<Vec<Algorithm>> = vec![Vec::new(); order.len()];
        for algorithm in algorithms {
            let earliest = algorithm.orbits(pieces).map(|orbit| ranks[orbit]).min();
            own[earliest.expect("it does something")].push(algorithm);
        }
        let of_letter = |letter: Letter| parities(pieces, |slot| pieces.image(pieces.slots[slot], &[letter]));
        let (parities, mut span, mut parts) =
            (pieces.alphabet.letters().map(of_letter).collect_vec(), Span::default(), Vec::new());
        for (&orbit, own) in order.iter().zip(own).rev() {
            let later = span.clone();
            own.iter().for_each(|algorithm| span.insert(of_word(&parities, &algorithm.word)));
            parts.insert(0, (orbit, tables[orbit].take(), own, later));
        }
        let shelve = |(orbit, cycles, own, later)| {
            control.check().map(|()| Shelf::new(pieces, orbit, cycles, own, &parities, later))
        };
        let shelves: Vec<Shelf> = parts.into_par_iter().map(shelve).collect::<Result<_>>()?;
        work += shelves.iter().map(|shelf| 1000.0 * shelf.entries.len() as f64).sum::<f64>();
        Ok(Library { shelves, parities, work })
    }

    /// The orbits, in the order in which they are solved.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        self.shelves.iter().map(|shelf| shelf.orbit)
    }

    /// How many of the first orbits a skeleton should solve, since they have no 3-cycles.
    pub fn awkward(&self) -> usize {
        self.shelves.iter().rposition(|shelf| shelf.cycles.is_none()).map_or(0, |last| last + 1)
    }
}
