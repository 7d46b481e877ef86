//! The cheapest known word for every 3-cycle of one orbit: Dijkstra's algorithm over conjugates by letters,
//! starting from the 3-cycles that were mined.

use itertools::{Itertools, izip};

use super::algorithm::Algorithm;
use super::stored::stored_fields;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Letter, Pieces, Word};

/// An orbit with more frames has too many 3-cycles to tabulate.
pub(super) const MOST_FRAMES: usize = 128;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub cost: u16,
    pub first: Letter,
    pub last: Letter,
    /// The mined word that it is, or [`CONJUGATE`] if it is another entry conjugated by its first letter.
    core: u16,
}

const CONJUGATE: u16 = u16::MAX;
const UNKNOWN: Entry = Entry { cost: u16::MAX, first: 0, last: 0, core: 0 };

pub(super) struct ThreeCycles {
    first_frame: usize,
    frames: usize,
    entries: Vec<Entry>,
    cores: Vec<Word>,
    /// The other orbits that they may disturb.
    pub disturbs: Vec<usize>,
    /// The mean of the least cost and the mean cost.
    pub usual_cost: f64,
    pub work: f64,
}

stored_fields!(Entry: cost, first, last, core);
stored_fields!(ThreeCycles: first_frame, frames, entries, cores, disturbs, usual_cost, work);

impl ThreeCycles {
    /// Nothing unless the conjugates of `algorithms` give every 3-cycle, with every twist.
    pub fn new(
        pieces: &Pieces,
        orbit: usize,
        algorithms: &[&Algorithm],
        control: &Control,
    ) -> Result<Option<ThreeCycles>> {
        let (own, alphabet) = (&pieces.orbits[orbit], &pieces.alphabet);
        let (first_frame, frames) = (own.frames.start, own.frames.len());
        control.reserve(frames.pow(3) * 2 * size_of::<Entry>(), "a table of 3-cycles")?;
        let cycles = algorithms.iter().filter(|algorithm| algorithm.three_cycle(pieces, orbit).is_some());
        let gentlest = cycles.min_set_by_key(|algorithm| (algorithm.cost, algorithm.effect.len()));
        let disturbs = gentlest
            .iter()
            .flat_map(|algorithm| algorithm.orbits(pieces))
            .filter(|&other| other != orbit)
            .unique()
            .collect_vec();
        let is_gentle = |algorithm: &&&Algorithm| {
            algorithm.orbits(pieces).all(|other| other == orbit || disturbs.contains(&other))
        };
        let algorithms = algorithms.iter().filter(is_gentle).collect_vec();
        let entries = vec![UNKNOWN; frames.pow(3)];
        let mut table = ThreeCycles {
            first_frame,
            frames,
            entries,
            cores: Vec::new(),
            disturbs,
            usual_cost: 0.0,
            work: 0.0,
        };
        let mut queues: Vec<Vec<[Frame; 3]>> = Vec::new();
        let offer = |table: &mut ThreeCycles, queues: &mut Vec<Vec<_>>, cycle: [Frame; 3], entry: Entry| {
            let [a, b, c] = cycle.map(|frame| own.twisted(frame));
            for cycle in izip!(a, b, c).flat_map(|(a, b, c)| [[a, b, c], [b, c, a], [c, a, b]]) {
                let index = table.index(cycle);
                table.entries[index] = entry;
            }
            queues.resize(queues.len().max(entry.cost as usize + 1), Vec::new());
            queues[entry.cost as usize].push(cycle);
        };
        let variants =
            algorithms.iter().flat_map(|&&algorithm| [algorithm.clone(), algorithm.inverse(pieces)]);
        for algorithm in variants.flat_map(|algorithm| algorithm.shifts(pieces)) {
            if let Some(cycle) = algorithm.three_cycle(pieces, orbit)
                && algorithm.cost < table.entry(cycle).cost.into()
                && table.cores.len() < CONJUGATE.into()
            {
                let Algorithm { word, cost, .. } = algorithm;
                let entry = Entry {
                    cost: cost as u16,
                    first: word[0],
                    last: word[word.len() - 1],
                    core: table.cores.len() as u16,
                };
                offer(&mut table, &mut queues, cycle, entry);
                table.cores.push(word);
            }
        }
        let letters = pieces.letters_on(&own.slots.clone().collect_vec());
        let (mut cost, mut costs) = (0, Vec::new());
        while cost < queues.len() {
            control.check()?;
            for cycle in std::mem::take(&mut queues[cost]) {
                if table.entry(cycle).cost as usize != cost {
                    continue;
                }
                costs.push(cost as f64);
                for &last in &letters {
                    let (first, next) =
                        (alphabet.inverse(last), cycle.map(|frame| pieces.image(frame, &[last])));
                    let cost = (cost + alphabet.cost(&[first, last])).min(UNKNOWN.cost.into()) as u16;
                    if cost < table.entry(next).cost {
                        offer(&mut table, &mut queues, next, Entry { cost, first, last, core: CONJUGATE });
                    }
                }
            }
            cost += 1;
        }
        let all = (0..3).map(|taken| frames - taken * own.sides).product::<usize>() / (3 * own.sides);
        table.usual_cost = (costs.iter().sum::<f64>() / all as f64 + costs.first().unwrap_or(&0.0)) / 2.0;
        table.work = (8 * all * letters.len() + 2000 * algorithms.len()) as f64;
        Ok((costs.len() == all).then_some(table))
    }

    #[inline]
    fn index(&self, cycle: [Frame; 3]) -> usize {
        cycle.iter().fold(0, |index, &frame| index * self.frames + frame as usize - self.first_frame)
    }

    /// For taking each frame to the next. They must be in three slots.
    #[inline]
    pub fn entry(&self, cycle: [Frame; 3]) -> Entry {
        self.entries[self.index(cycle)]
    }

    pub fn word(&self, pieces: &Pieces, mut cycle: [Frame; 3]) -> Word {
        let mut setup = Vec::new();
        while let Entry { core: CONJUGATE, first, .. } = self.entry(cycle) {
            setup.push(first);
            cycle = cycle.map(|frame| pieces.image(frame, &[first]));
        }
        pieces.alphabet.conjugate(&setup, &self.cores[self.entry(cycle).core as usize])
    }
}
