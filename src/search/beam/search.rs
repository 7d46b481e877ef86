//! Beam search: breadth-first search that keeps only the best-scored states of each depth.
//!
//! Depth is the cost of the whole word so far, so starts with words of different lengths enter at different
//! depths and then compete. States are told apart by a hash. A collision only drops a state.
//!
//! The work is cut into chunks whose results are joined in order, so it does not depend on the threads.

use std::collections::VecDeque;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::heuristic::BLOCK;
use super::stage::{BARRED, Stage};
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Pieces, StateHash, Word, scatter};

/// The states that a thread takes at a time.
const CHUNK: usize = 256;

/// A stage gathers words up to so much longer than its first.
pub(super) const SLACK: usize = 2;

/// A beam has stalled after so many moves with no better score, and half as many as it took to get there.
const PATIENCE: usize = 12;

/// How a state was reached: from a state of an earlier layer by the letter in a column, or else as a start.
#[derive(Clone, Copy)]
struct Link {
    from: u32,
    /// For a start, the number of letters.
    column: u16,
}

/// The states of one depth.
#[derive(Default)]
struct Layer {
    states: Vec<Frame>,
    links: Vec<Link>,
    hashes: Vec<u64>,
    /// For each state, the score of each child.
    scores: Vec<[u16; BLOCK]>,
}

pub(super) struct Beam<'a> {
    pieces: &'a Pieces,
    stage: &'a Stage,
    width: usize,
    /// The words to start from, by cost, and the places of the pieces before any word.
    starts: &'a [Word],
    places: &'a [Frame],
    entered: usize,
    pub depth: usize,
    /// The last layers, newest first, as far back as a letter can reach.
    recent: VecDeque<Layer>,
    /// The links of every layer so far, oldest first.
    history: Vec<Vec<Link>>,
    /// The hashes of states and cosets that have been in the beam. Newer ones overwrite older ones.
    seen: Vec<u32>,
    /// The best cosets of the last few layers, each with the depth where it was first met.
    favoured: FxHashMap<u64, usize>,
    /// The children that had to be made for each that was new, in the last layer.
    surplus: f64,
    /// The least score so far, and the depth that had it.
    record: (u16, usize),
    pub expanded: usize,
}

impl<'a> Beam<'a> {
    pub fn new(
        pieces: &'a Pieces,
        stage: &'a Stage,
        places: &'a [Frame],
        starts: &'a [Word],
        width: usize,
    ) -> Beam<'a> {
        let mut beam = Beam {
            pieces,
            stage,
            width,
            starts,
            places,
            entered: 0,
            depth: pieces.alphabet.cost(&starts[0]),
            recent: VecDeque::new(),
            history: Vec::new(),
            seen: vec![0; (16 * width.max(1024)).next_power_of_two()],
            favoured: FxHashMap::default(),
            surplus: 1.5,
            record: (BARRED, pieces.alphabet.cost(&starts[0])),
            expanded: 0,
        };
        beam.finish_layer(Layer::default());
        beam
    }

    fn size(&self) -> usize {
        self.stage.heuristic.tracked.len()
    }

    /// Records a hash, and says whether it was new.
    #[inline]
    fn is_new(seen: &mut [u32], hash: u64) -> bool {
        let check = (hash >> 32) as u32 | 1;
        std::mem::replace(&mut seen[scatter(hash) as usize & (seen.len() - 1)], check) != check
    }

    /// Adds the starts of this depth, and makes the layer the newest.
    fn finish_layer(&mut self, mut layer: Layer) {
        let (pieces, heuristic) = (self.pieces, &self.stage.heuristic);
        while let Some(word) =
            self.starts.get(self.entered).filter(|word| pieces.alphabet.cost(word) <= self.depth)
        {
            let state =
                heuristic.tracked.iter().map(|&slot| pieces.image(self.places[slot], word)).collect_vec();
            let own = self.stage.hash.of(&state);
            if Beam::is_new(&mut self.seen, own) {
                layer.states.extend(state);
                layer.hashes.push(own);
                layer.links.push(Link { from: self.entered as u32, column: heuristic.letters.len() as u16 });
            }
            self.entered += 1;
        }
        let reach = heuristic.letters.iter().map(|&letter| pieces.alphabet.cost(&[letter])).max();
        self.history.push(layer.links.clone());
        self.recent.push_front(layer);
        self.recent.truncate(reach.unwrap_or(1));
    }

    fn score_newest(&mut self) {
        let (Stage { heuristic, bars, .. }, size) = (self.stage, self.size());
        let (Layer { states, links, scores, .. }, blocks) = (&mut self.recent[0], heuristic.blocks());
        scores.resize(links.len() * blocks, [0; BLOCK]);
        let chunks = scores.par_chunks_mut(CHUNK * blocks).zip(states.par_chunks(CHUNK * size));
        chunks.zip(links.par_chunks(CHUNK)).for_each(|((scores, states), links)| {
            let mut numbers = Vec::new();
            for ((scores, state), link) in
                scores.chunks_exact_mut(blocks).zip(states.chunks_exact(size)).zip(links)
            {
                heuristic.score_children(state, &mut numbers, scores);
                if heuristic.is_met(state) {
                    scores.fill([BARRED; BLOCK]);
                }
                let bars = bars[link.column as usize].as_flattened();
                scores.as_flattened_mut().iter_mut().zip(bars).for_each(|(score, bar)| *score |= bar);
            }
        });
        self.expanded += links.len();
    }

    /// Calls `visit` with each child of the next depth that comes from some states of a recent layer, and its
    /// rank: its score, with ties broken at random.
    #[inline]
    fn each_child(
        &self,
        back: usize,
        parents: impl Iterator<Item = usize>,
        most: u16,
        mut visit: impl FnMut(Link, u32),
    ) {
        let (heuristic, layer) = (&self.stage.heuristic, &self.recent[back]);
        for from in parents {
            for (block, scores) in
                layer.scores[from * heuristic.blocks()..][..heuristic.blocks()].iter().enumerate()
            {
                if scores.iter().fold(BARRED, |least, &score| least.min(score)) > most {
                    continue;
                }
                for (column, &score) in (block * BLOCK..).zip(scores).filter(|&(_, &score)| score <= most) {
                    if self.pieces.alphabet.costs[heuristic.letters[column] as usize] == back + 1 {
                        let luck = scatter(layer.hashes[from] ^ column as u64) as u16;
                        visit(
                            Link { from: from as u32, column: column as u16 },
                            u32::from(score) << 16 | u32::from(luck),
                        );
                    }
                }
            }
        }
    }

    /// The children whose ranks lie in `band`, each with its coset's hash and its rank.
    fn children(&self, band: std::ops::Range<u32>) -> Vec<(Layer, Vec<(u64, u32)>)> {
        let (size, letters) = (self.size(), &self.stage.heuristic.letters);
        let chunks = self.recent.iter().enumerate().flat_map(|(back, layer)| {
            (0..layer.links.len())
                .step_by(CHUNK)
                .map(move |first| (back, first..layer.links.len().min(first + CHUNK)))
        });
        let make = |(back, parents): (usize, std::ops::Range<usize>)| {
            let (mut made, mut keys) = (Layer::default(), Vec::new());
            self.each_child(back, parents, ((band.end - 1) >> 16) as u16, |link, rank| {
                if band.contains(&rank) {
                    let images = &self.pieces.images[letters[link.column as usize] as usize];
                    let parent = &self.recent[back].states[link.from as usize * size..][..size];
                    made.states.extend(parent.iter().map(|&place| images[place as usize]));
                    let [own, key] = self.stage.hashes(self.pieces, &made.states[made.links.len() * size..]);
                    made.links.push(link);
                    made.hashes.push(own);
                    keys.push((key, rank));
                }
            });
            (made, keys)
        };
        chunks.collect_vec().into_par_iter().map(make).collect()
    }

    /// Whether a state with these hashes may enter. A coset enters once, unless it is among the best.
    #[inline]
    fn admits(&mut self, [own, coset]: [u64; 2], is_favoured: bool) -> bool {
        let is_first = Beam::is_new(&mut self.seen, coset);
        if coset == own || !is_favoured {
            return is_first;
        }
        if is_first {
            self.favoured.insert(coset, self.depth);
        }
        self.favoured.contains_key(&coset) && Beam::is_new(&mut self.seen, own)
    }

    /// Goes one deeper. False if no state is left to go on from.
    pub fn advance(&mut self, control: &Control) -> Result<bool> {
        control.check()?;
        self.score_newest();
        // The ranks of a sample of the children tell where to cut.
        let (mut sample, gap) = (Vec::new(), self.width / 256 + 1);
        for (back, layer) in self.recent.iter().enumerate() {
            self.each_child(back, (0..layer.links.len()).step_by(gap), BARRED - 1, |_, rank| {
                sample.push(rank)
            });
        }
        let (mut next, size, mut made, mut floor) = (Layer::default(), self.size(), 0, 0);
        let (mut wanted, ceiling) = (self.width as f64 * self.surplus, u32::from(BARRED) << 16);
        // The best cosets may enter by several words, which gives the next stage more to choose from.
        let cut = self.width / 2 / gap;
        let favoured = if cut < sample.len() { *sample.select_nth_unstable(cut).1 } else { ceiling };
        self.favoured.retain(|_, first| *first + SLACK >= self.depth);
        // Some children turn out to be old, so further bands of ranks may be needed to fill the layer.
        while floor < ceiling && 4 * next.links.len() < 3 * self.width {
            control.check()?;
            let cut = wanted as usize / gap;
            let top = if cut < sample.len() { *sample.select_nth_unstable(cut).1 + 1 } else { ceiling };
            for (layer, keys) in self.children(floor..top.max(floor + 1)) {
                made += keys.len();
                for (at, (&own, (coset, rank))) in layer.hashes.iter().zip(keys).enumerate() {
                    self.record = self.record.min(((rank >> 16) as u16, self.depth));
                    if !self.admits([own, coset], rank < favoured) {
                        continue;
                    }
                    next.states.extend_from_slice(&layer.states[at * size..][..size]);
                    next.links.push(layer.links[at]);
                    next.hashes.push(layer.hashes[at]);
                }
            }
            floor = top.max(floor + 1);
            wanted += self.width.saturating_sub(next.links.len()) as f64
                * (made as f64 / (next.links.len() + 1) as f64).clamp(1.0, 8.0)
                + gap as f64;
        }
        self.surplus = (made as f64 / (next.links.len() + 1) as f64).clamp(1.0, 4.0);
        self.depth += 1;
        self.finish_layer(next);
        Ok(self.entered < self.starts.len() || self.recent.iter().any(|layer| !layer.links.is_empty()))
    }

    /// Whether the score has not improved for long.
    pub fn has_stalled(&self) -> bool {
        let gained = self.record.1 - (self.depth + 1 - self.history.len());
        self.depth > self.record.1 + gained / 2 + PATIENCE
    }

    /// How many pieces are misplaced in each state of the newest layer.
    pub fn misplaced(&self) -> impl Iterator<Item = usize> {
        self.recent[0].hashes.iter().copied().map(StateHash::misplaced)
    }

    /// The states of the newest layer in which every tuple stands where the stage may leave it.
    pub fn arrivals(&self) -> impl Iterator<Item = usize> {
        self.recent[0].states.chunks_exact(self.size()).positions(|state| self.stage.heuristic.is_met(state))
    }

    /// The whole word that leads to a state, given by its depth and its place in that layer.
    pub fn word(&self, depth: usize, mut at: usize) -> Word {
        let (alphabet, mut backwards) = (&self.pieces.alphabet, Vec::new());
        let mut layer = self.history.len() - 1 - (self.depth - depth);
        loop {
            let Link { from, column } = self.history[layer][at];
            let Some(&letter) = self.stage.heuristic.letters.get(column as usize) else {
                backwards.reverse();
                return alphabet.joined(&[&self.starts[from as usize], &backwards]);
            };
            backwards.push(letter);
            (layer, at) = (layer - alphabet.cost(&[letter]), from as usize);
        }
    }
}
