//! The score that guides a beam: how unlikely it is that a short random walk left the pieces as they stand.
//!
//! For a piece, or a pair of pieces, the chance of each pattern after a random walk from the goal is computed
//! exactly. A state's score is the sum of the negative logarithms of these chances, as in a naive Bayes
//! classifier. After a brief walk this is close to a sum of distances. After a long one, only what moves seldom
//! disturb is left, such as which pancakes are neighbours, so the score counts broken neighbours. It is no
//! lower bound.
//!
//! A table has a row for each pattern, with the score after each letter. So adding up one row for each tuple
//! scores all the children of a state at once.

use itertools::Itertools;
use rayon::prelude::*;

use super::target::{Patterns, Subgroup, Tuple};
use super::tuples::choose_tuples;
use super::walk::Walks;
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Letter, Pieces, scatter};

/// Rows are made of blocks of this many letters.
pub(super) const BLOCK: usize = 16;

/// Which tuples to score, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scoring {
    /// About how many pairs each piece is scored in. With none, pieces are scored alone.
    pub partners: usize,
    /// The length of the random walk, in units of the time that a pair takes to forget where it began.
    /// With none, the score counts what is misplaced.
    pub walk: f64,
    /// How much of what a pair's pieces would score alone is taken off, since each is in several pairs.
    pub discount: f32,
}

/// Where a tuple's row is: at `base + first * stride + second * step`, for the frames of its pieces.
struct Term {
    /// Places in a state.
    pieces: [u16; 2],
    stride: u32,
    step: u32,
    base: u32,
}

impl Term {
    #[inline]
    fn row(&self, state: &[Frame]) -> usize {
        let [first, second] = self.pieces.map(|piece| u32::from(state[piece as usize]));
        self.base.wrapping_add(first * self.stride + second * self.step) as usize
    }
}

pub(crate) struct Heuristic {
    /// The pieces that a state lists, by their slots in the goal.
    pub(super) tracked: Vec<usize>,
    pub(super) letters: Vec<Letter>,
    terms: Vec<Term>,
    /// For each block of letters, every row.
    rows: Vec<Vec<[u8; BLOCK]>>,
    /// For each row, whether its pattern is one that the stage may end in.
    is_home: Vec<bool>,
    /// The first so many terms are pairs that must end up joined in a block.
    bound_pairs: usize,
    /// The work that building it took.
    pub work: f64,
}

impl Heuristic {
    /// For taking the pieces `tracked` into the subgroup of `target`, by `letters`.
    pub fn new(
        pieces: &Pieces,
        tracked: Vec<usize>,
        [letters, target]: [&[Letter]; 2],
        scoring: Scoring,
        control: &Control,
    ) -> Result<Heuristic> {
        let letters = pieces.alphabet.indivisible(letters);
        let (mut within, mut target) = (Subgroup::new(pieces, &letters), Subgroup::new(pieces, target));
        let (classes, bound_pairs) =
            choose_tuples(pieces, &tracked, &letters, [&mut within, &mut target], scoring.partners);
        let (mut terms, mut is_home) = (Vec::new(), Vec::new());
        for (homes, tuples) in &classes {
            let Patterns { firsts, stride, .. } = Patterns::of(pieces, tuples[0]);
            let step = usize::from(tuples[0][0] != tuples[0][1]);
            let base = is_home.len().wrapping_sub(firsts[0] * stride + firsts[1] * step) as u32;
            let place = |slot: usize| tracked.iter().position(|&other| other == slot).unwrap_or(0) as u16;
            let term = |tuple: &Tuple| Term {
                pieces: tuple.map(place),
                stride: stride as u32,
                step: step as u32,
                base,
            };
            terms.extend(tuples.iter().map(term));
            is_home.extend(target.marks(homes));
        }
        let blocks = letters.len().div_ceil(BLOCK);
        control.reserve(is_home.len() * (blocks * BLOCK + 8), "the tables of a beam search")?;
        let Walks { graphs, surprises, work } =
            Walks::new(pieces, &letters, &classes, &target, scoring, control)?;
        // The sum of a state's terms must fit in sixteen bits.
        let greatest = surprises.iter().flatten().copied().fold(f32::MIN_POSITIVE, f32::max);
        let scale = (60_000 / terms.len().max(1)).min(255) as f32 / greatest;
        let block = |block: usize| {
            let mut rows = Vec::with_capacity(is_home.len());
            for ((homes, _), surprises) in classes.iter().zip(&surprises) {
                let scores = surprises.iter().map(|surprise| (surprise * scale + 0.5) as u8).collect_vec();
                rows.extend(graphs[&homes.shape].next.chunks_exact(letters.len()).map(|next| {
                    std::array::from_fn(|lane| {
                        next.get(block * BLOCK + lane).map_or(0, |&to| scores[to as usize])
                    })
                }));
            }
            rows
        };
        let rows = (0..blocks).into_par_iter().map(block).collect();
        Ok(Heuristic { tracked, letters, terms, rows, is_home, bound_pairs, work })
    }

    pub(super) fn blocks(&self) -> usize {
        self.rows.len()
    }

    /// The work of expanding one state.
    pub fn work_per_state(&self) -> f64 {
        (self.terms.len() * (1 + self.blocks()) + 4 * self.tracked.len() + 30 * self.blocks() + 60) as f64
    }

    /// Writes the score after each letter. `numbers` is working room.
    #[inline]
    pub(super) fn score_children(
        &self,
        state: &[Frame],
        numbers: &mut Vec<usize>,
        scores: &mut [[u16; BLOCK]],
    ) {
        numbers.clear();
        numbers.extend(self.terms.iter().map(|term| term.row(state)));
        for (rows, scores) in self.rows.iter().zip(scores) {
            let mut sums = [0; BLOCK];
            for &number in numbers.iter() {
                let row = &rows[number];
                (0..BLOCK).for_each(|lane| sums[lane] += u16::from(row[lane]));
            }
            *scores = sums;
        }
    }

    /// Whether every tuple stands where the stage may leave it.
    #[inline]
    pub(super) fn is_met(&self, state: &[Frame]) -> bool {
        self.terms.iter().all(|term| self.is_home[term.row(state)])
    }

    /// A hash of the slots that the bound pairs stand in, whichever pair stands where.
    #[inline]
    pub(super) fn pairing_hash(&self, pieces: &Pieces, state: &[Frame]) -> u64 {
        let pair = |term: &Term| {
            let [first, second] =
                term.pieces.map(|piece| u64::from(pieces.slot_of[state[piece as usize] as usize]));
            scatter(first.min(second) << 16 | first.max(second))
        };
        self.terms[..self.bound_pairs].iter().map(pair).fold(0, u64::wrapping_add)
    }
}
