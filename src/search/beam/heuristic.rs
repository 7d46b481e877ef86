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

use super::target::{Homes, Patterns, Subgroup, Tuple};
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Frame, Letter, Pieces, logarithm, scatter};

/// Rows are made of blocks of this many letters.
pub(super) const BLOCK: usize = 16;

/// Walks for this many tables are computed side by side.
const LANES: usize = 8;

/// Which tuples to score, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scoring {
    /// About how many pairs each piece is scored in. With none, pieces are scored alone.
    pub partners: usize,
    /// The length of the random walk, in units of the time that a pair takes to forget where it began.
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

/// How often moves carry two slots together: the Jaccard index of the sets of letters that disturb them.
fn closeness(pieces: &Pieces, letters: &[Letter], [first, second]: Tuple) -> f64 {
    let disturbed = letters.iter().map(|&letter| [first, second].map(|slot| pieces.disturbs(letter, slot)));
    let (both, either) =
        disturbed.fold((0, 0), |(both, either), [a, b]| (both + u32::from(a & b), either + u32::from(a | b)));
    f64::from(both) / f64::from(either.max(1))
}

/// The tuples to score, in classes that share a table, and how many of the first are bound in blocks.
fn choose_tuples(
    pieces: &Pieces,
    tracked: &[usize],
    letters: &[Letter],
    [within, target]: [&mut Subgroup; 2],
    partners: usize,
) -> (Vec<(Homes, Vec<Tuple>)>, usize) {
    /// A pair with more patterns is too slow to tabulate.
    const MOST_PATTERNS: usize = 20_000;
    let mut share = |tuple: Tuple| target.homes(tuple).size as f64 / within.homes(tuple).size as f64;
    let movable = tracked.iter().copied().filter(|&slot| letters.iter().any(|&by| pieces.disturbs(by, slot)));
    let singles = movable.map(|slot| (slot, share([slot; 2]))).collect_vec();
    let (mut bound, mut loose) = (Vec::new(), Vec::new());
    for [&(first, first_share), &(second, second_share)] in singles.iter().array_combinations() {
        if partners == 0 || Patterns::of(pieces, [first, second]).count > MOST_PATTERNS {
            continue;
        }
        if share([first, second]) < 0.4 * first_share * second_share {
            bound.push([first, second]);
        } else if first_share < 1.0 && second_share < 1.0 {
            loose.push([first, second]);
        }
    }
    let constrained = singles.iter().filter(|&&(_, share)| share < 1.0).map(|&(slot, _)| slot).collect_vec();
    let mut classes = |tuples: &[Tuple]| {
        let classes = tuples.iter().map(|&tuple| (target.homes(tuple), tuple)).into_group_map();
        classes.into_iter().sorted_by_key(|(_, tuples)| tuples[0]).collect_vec()
    };
    let mut chosen = classes(&bound);
    // Each piece in turn takes its closest class of pairs that is not taken yet.
    let loose = classes(&loose);
    let mut wishes = vec![Vec::new(); pieces.slots.len()];
    for (class, (_, tuples)) in loose.iter().enumerate() {
        for &tuple in tuples {
            let rank = (-1e6 * closeness(pieces, letters, tuple)) as i64;
            tuple.iter().for_each(|&slot| wishes[slot].push((rank, tuple[1] - tuple[0], class)));
        }
    }
    let taken = wishes.iter().flat_map(|wishes| wishes.iter().sorted().take(partners));
    chosen.extend(taken.map(|&(.., class)| class).sorted().dedup().map(|class| loose[class].clone()));
    let is_paired = |slot: &usize| wishes[*slot].len() > 0;
    chosen.extend(classes(
        &constrained.iter().filter(|slot| !is_paired(slot)).map(|&slot| [slot; 2]).collect_vec(),
    ));
    (chosen, bound.len())
}

/// The moves on the patterns of one shape.
struct Graph {
    letters: usize,
    /// For each pattern and then each letter.
    next: Vec<u32>,
}

impl Graph {
    fn new(pieces: &Pieces, letters: &[Letter], patterns: &Patterns) -> Graph {
        let mut next = vec![0; patterns.count * letters.len()];
        for (column, &letter) in letters.iter().enumerate() {
            let after = patterns.after(&pieces.images[letter as usize]);
            after.enumerate().for_each(|(from, to)| next[from * letters.len() + column] = to as u32);
        }
        Graph { letters: letters.len(), next }
    }

    /// One step of a lazy walk, which moves with probability `rate`.
    fn step(&self, chances: &[[f32; LANES]], rate: f32) -> Vec<[f32; LANES]> {
        let after = |(next, own): (&[u32], &[f32; LANES])| {
            let mut sum = [0.0; LANES];
            for &to in next {
                (0..LANES).for_each(|lane| sum[lane] += chances[to as usize][lane]);
            }
            std::array::from_fn(|lane| own[lane] * (1.0 - rate) + sum[lane] * (rate / self.letters as f32))
        };
        self.next.chunks_exact(self.letters).zip(chances).map(after).collect()
    }

    /// For each set of homes, the chance that a walk of mean `length` from each pattern ends at home.
    fn walk(
        &self,
        homes: &[Vec<bool>],
        length: f64,
        steps: usize,
        control: &Control,
    ) -> Result<Vec<[f32; LANES]>> {
        let start = |pattern: usize| {
            std::array::from_fn(|lane| f32::from(homes.get(lane).is_some_and(|homes| homes[pattern])))
        };
        let start = (0..homes[0].len()).map(start).collect_vec();
        (0..steps).try_fold(start, |chances, _| {
            control.check().map(|()| self.step(&chances, (length / steps as f64) as f32))
        })
    }

    /// The greatest distance from `home`, and the moves that a walk takes to spread over a third of the
    /// patterns that it can reach.
    fn diameter_and_mixing(&self, home: usize) -> (usize, f64) {
        const MOST_STEPS: usize = 600;
        let mut chances = vec![[0.0; LANES]; self.next.len() / self.letters];
        chances[home][0] = 1.0;
        let (mut layer, mut is_seen, mut reached, mut diameter) =
            (vec![home], vec![false; chances.len()], 0, 0);
        is_seen[home] = true;
        while !layer.is_empty() {
            (reached, diameter) = (reached + layer.len(), diameter + 1);
            let next = layer.iter().flat_map(|&from| &self.next[from * self.letters..][..self.letters]);
            layer = next
                .map(|&to| to as usize)
                .filter(|&to| !std::mem::replace(&mut is_seen[to], true))
                .collect();
        }
        let is_spread = |_: &usize| {
            chances = self.step(&chances, 0.5);
            chances.iter().map(|chance| chance[0] * chance[0]).sum::<f32>() * reached as f32 <= 2.0
        };
        (diameter, (1..MOST_STEPS).find(is_spread).unwrap_or(MOST_STEPS) as f64 / 2.0)
    }
}

/// The negative logarithm of each pattern's chance, from 0 for the likeliest. The chances are in rows of
/// `stride`, one for each place of the first piece.
fn surprises_of(chances: &[f32], stride: usize, discount: f32) -> Vec<f32> {
    let rows = chances.chunks(stride).map(|row| logarithm(row.iter().sum())).collect_vec();
    let columns =
        (0..stride).map(|column| logarithm(chances[column..].iter().step_by(stride).sum())).collect_vec();
    let discount = if stride == 1 { 0.0 } else { discount };
    let surprise = |(&chance, (row, column)): (&f32, (&f32, &f32))| {
        (chance > 0.0).then(|| discount * (row + column) - logarithm(chance))
    };
    let surprises = chances.iter().zip(rows.iter().cartesian_product(&columns)).map(surprise).collect_vec();
    let least = surprises.iter().flatten().copied().fold(f32::MAX, f32::min);
    surprises.iter().map(|surprise| surprise.map_or(0.0, |surprise| surprise - least)).collect()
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
        let (mut terms, mut is_home, mut bases) = (Vec::new(), Vec::new(), Vec::new());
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
            bases.push(is_home.len());
            is_home.extend(target.marks(homes));
        }
        let blocks = letters.len().div_ceil(BLOCK);
        control.reserve(is_home.len() * (blocks * BLOCK + 8), "the tables of a beam search")?;
        let shapes = classes.iter().unique_by(|(homes, _)| homes.shape).collect_vec();
        let graph = |(homes, tuples): &&(Homes, Vec<Tuple>)| {
            let patterns = Patterns::of(pieces, tuples[0]);
            let graph = Graph::new(pieces, &letters, &patterns);
            let home = patterns.number(tuples[0].map(|slot| pieces.slots[slot]));
            let (diameter, mixing) = graph.diameter_and_mixing(home);
            (homes.shape, graph, diameter, mixing)
        };
        let graphs: Vec<_> = shapes.par_iter().map(graph).collect();
        let length = scoring.walk * graphs.iter().map(|&(.., mixing)| mixing).sum::<f64>()
            / graphs.len().max(1) as f64;
        let (mut surprises, mut work) = (vec![Vec::new(); classes.len()], 0.0);
        for (shape, graph, diameter, _) in &graphs {
            let members = classes.iter().positions(|(homes, _)| homes.shape == *shape).collect_vec();
            let steps = (diameter + 1).max((1.5 * length).ceil() as usize);
            let tabulate = |members: &[usize]| {
                let marks = members.iter().map(|&class| target.marks(&classes[class].0)).collect_vec();
                let chances = graph.walk(&marks, length, steps, control)?;
                let stride = Patterns::of(pieces, classes[members[0]].1[0]).stride;
                let surprise = |lane: usize| {
                    if scoring.walk == 0.0 {
                        return marks[lane].iter().map(|&is_home| f32::from(!is_home)).collect_vec();
                    }
                    surprises_of(
                        &chances.iter().map(|chance| chance[lane]).collect_vec(),
                        stride,
                        scoring.discount,
                    )
                };
                Ok((0..members.len()).map(surprise).collect_vec())
            };
            let tables: Vec<_> = members.par_chunks(LANES).map(tabulate).collect::<Result<_>>()?;
            work += (graph.next.len() * (2 * steps * tables.len() + members.len())) as f64;
            members
                .iter()
                .zip(tables.into_iter().flatten())
                .for_each(|(&class, table)| surprises[class] = table);
        }
        // The sum of a state's terms must fit in sixteen bits.
        let greatest = surprises.iter().flatten().copied().fold(f32::MIN_POSITIVE, f32::max);
        let scale = (60_000 / terms.len().max(1)).min(255) as f32 / greatest;
        let block = |block: usize| {
            let mut rows = Vec::with_capacity(is_home.len());
            for ((homes, _), surprises) in classes.iter().zip(&surprises) {
                let scores = surprises.iter().map(|surprise| (surprise * scale + 0.5) as u8).collect_vec();
                let (_, graph, ..) =
                    graphs.iter().find(|(shape, ..)| *shape == homes.shape).expect("it was made");
                rows.extend(graph.next.chunks_exact(letters.len()).map(|next| {
                    std::array::from_fn(|lane| {
                        next.get(block * BLOCK + lane).map_or(0, |&to| scores[to as usize])
                    })
                }));
            }
            rows
        };
        let rows = (0..blocks).into_par_iter().map(block).collect();
        if crate::search::pieces::tune("V", 0.0) > 1.0 {
            eprintln!(
                "  heuristic: {} terms {} tables {} bound, walk {length:.1}",
                terms.len(),
                classes.len(),
                bound_pairs
            );
        }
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
