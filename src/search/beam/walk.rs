//! Random walks on the patterns of a piece or a pair, computed exactly.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::heuristic::Scoring;
use super::target::{Homes, Patterns, Shape, Subgroup, Tuple};
use crate::control::Control;
use crate::error::Result;
use crate::search::pieces::{Letter, Pieces, logarithm};

/// So many walks are computed side by side.
const LANES: usize = 8;

/// The moves on the patterns of one shape.
pub(super) struct Graph {
    letters: usize,
    /// For each pattern and then each letter.
    pub next: Vec<u32>,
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

    /// The greatest distance from `home`, and the moves that a walk takes to spread over about half of the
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
    // A pattern has no chance if it cannot occur, or is too far away for floating point.
    let greatest = surprises.iter().flatten().copied().fold(least, f32::max);
    surprises.iter().map(|surprise| surprise.unwrap_or(greatest) - least).collect()
}

/// The walks for every class of tuples of a stage.
pub(super) struct Walks {
    pub graphs: FxHashMap<Shape, Graph>,
    /// For each class, the score of each pattern.
    pub surprises: Vec<Vec<f32>>,
    pub work: f64,
}

impl Walks {
    pub fn new(
        pieces: &Pieces,
        letters: &[Letter],
        classes: &[(Homes, Vec<Tuple>)],
        target: &Subgroup,
        scoring: Scoring,
        control: &Control,
    ) -> Result<Walks> {
        let shapes = classes.iter().unique_by(|(homes, _)| homes.shape).collect_vec();
        let measured = |(homes, tuples): &&(Homes, Vec<Tuple>)| {
            control.check()?;
            let patterns = Patterns::of(pieces, tuples[0]);
            let graph = Graph::new(pieces, letters, &patterns);
            let home = patterns.number(tuples[0].map(|slot| pieces.slots[slot]));
            let (diameter, mixing) =
                if scoring.walk == 0.0 { (0, 0.0) } else { graph.diameter_and_mixing(home) };
            Ok((homes.shape, graph, patterns.stride, diameter, mixing))
        };
        let shapes: Vec<_> = shapes.par_iter().map(measured).collect::<Result<_>>()?;
        let length = scoring.walk * shapes.iter().map(|&(.., mixing)| mixing).sum::<f64>()
            / shapes.len().max(1) as f64;
        let mut walks =
            Walks { graphs: FxHashMap::default(), surprises: vec![Vec::new(); classes.len()], work: 0.0 };
        for (shape, graph, stride, diameter, _) in shapes {
            let members = classes.iter().positions(|(homes, _)| homes.shape == shape).collect_vec();
            // The walk must be able to reach every pattern, and must be lazy enough to have no parity.
            let steps = (diameter + 1).max((1.5 * length).ceil() as usize);
            let tabulate = |members: &[usize]| {
                let marks = members.iter().map(|&class| target.marks(&classes[class].0)).collect_vec();
                let chances = graph.walk(&marks, length, steps, control)?;
                let surprises = |lane: usize| {
                    let chances = chances.iter().map(|chance| chance[lane]);
                    match scoring.walk {
                        0.0 => chances.map(|is_home| 1.0 - is_home).collect(),
                        _ => surprises_of(&chances.collect_vec(), stride, scoring.discount),
                    }
                };
                Ok((0..members.len()).map(surprises).collect_vec())
            };
            let tables: Vec<_> = members.par_chunks(LANES).map(tabulate).collect::<Result<_>>()?;
            walks.work += (graph.next.len() * (2 * steps * tables.len() + members.len())) as f64;
            for (&class, table) in members.iter().zip(tables.into_iter().flatten()) {
                walks.surprises[class] = table;
            }
            walks.graphs.insert(shape, graph);
        }
        Ok(walks)
    }
}
