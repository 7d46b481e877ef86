//! The distance of every element of a group, by breadth-first search over bitmaps.

use rayon::prelude::*;

use super::ranking::{Ranking, Shape};
use crate::control::Control;
use crate::error::Result;
use crate::group::Chain;
use crate::perm::Dense;

/// How many moves each element is from the nearest goal.
pub(super) struct Table {
    ranking: Ranking,
    pub layer_sizes: Vec<u64>,
    /// Each element's distance modulo 3, in two bitmaps. Empty when only the counts were wanted.
    residues: [Vec<u64>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Counting,
    /// Needs the inverse of every move to be a move.
    Solving,
}

fn words_per_row(shape: Shape) -> usize {
    shape.columns.div_ceil(64)
}

#[inline]
fn bit(bits: &[u64], index: usize) -> u64 {
    bits[index / 64] >> (index % 64) & 1
}

/// Calls `visit` with the place of each set bit.
#[inline]
fn each_bit(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

impl Table {
    pub fn bytes(shape: Shape, moves: usize, purpose: Purpose) -> usize {
        let bitmaps = if purpose == Purpose::Solving { 5 } else { 3 };
        shape.table_bytes(moves) + bitmaps * shape.rows * words_per_row(shape) * size_of::<u64>()
    }

    pub fn new(
        chain: Chain,
        shape: Shape,
        goals: &[Dense],
        moves: &[Dense],
        purpose: Purpose,
        control: &Control,
    ) -> Result<Table> {
        control.reserve(Table::bytes(shape, moves.len(), purpose), "the distance table")?;
        let ranking = Ranking::new(chain, shape, goals[0].degree(), moves, control)?;
        let width = words_per_row(shape);
        let bitmap = || vec![0u64; shape.rows * width];
        let mut unseen = vec![u64::MAX; shape.rows * width];
        unseen.chunks_exact_mut(width).for_each(|row| row[width - 1] >>= 64 * width - shape.columns);
        let (mut frontier, mut next) = (bitmap(), bitmap());
        for (row, column) in goals.iter().map(|goal| ranking.rank(goal)) {
            frontier[row * width + column / 64] |= 1 << (column % 64);
            unseen[row * width + column / 64] &= !(1 << (column % 64));
        }
        let residues = if purpose == Purpose::Solving { [bitmap(), bitmap()] } else { Default::default() };
        let mut table = Table { ranking, layer_sizes: Vec::new(), residues };
        let mut remaining = (shape.rows * shape.columns) as u64;
        let mut found: u64 = frontier.iter().map(|word| u64::from(word.count_ones())).sum();
        while found > 0 {
            if let Some(plane) = (table.layer_sizes.len() % 3).checked_sub(1) {
                table.residues[plane].iter_mut().zip(&frontier).for_each(|(kept, new)| *kept |= new);
            }
            table.layer_sizes.push(found);
            remaining -= found;
            if remaining == 0 {
                break;
            }
            // Once the frontier is large, most unseen elements find a neighbour in it within a few tries.
            let from_unseen = 3 * found > remaining;
            found = next_layer(&table.ranking, &frontier, &mut unseen, &mut next, from_unseen, control)?;
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(table)
    }

    fn residue(&self, (row, column): (usize, usize)) -> u64 {
        let index = row * 64 * words_per_row(self.ranking.shape) + column;
        bit(&self.residues[0], index) | bit(&self.residues[1], index) << 1
    }

    /// The first of the shortest words that take `start` to a goal.
    pub fn solve(&self, start: &Dense) -> Vec<usize> {
        let mut at = self.ranking.rank(start);
        let mut word = Vec::new();
        loop {
            let nearer = (self.residue(at) + 2) % 3;
            let steps = self.ranking.steps(at.0).iter();
            let mut neighbours =
                steps.map(|&step| (step.row as usize, self.ranking.forward(step)[at.1] as usize));
            let Some((index, next)) =
                neighbours.by_ref().enumerate().find(|&(_, next)| self.residue(next) == nearer)
            else {
                return word;
            };
            word.push(index);
            at = next;
        }
    }
}

/// Finds the unseen elements that a move takes into `frontier`. Each row is written by one thread only.
fn next_layer(
    ranking: &Ranking,
    frontier: &[u64],
    unseen: &mut [u64],
    next: &mut [u64],
    from_unseen: bool,
    control: &Control,
) -> Result<u64> {
    const ROWS_PER_TASK: usize = 256;
    let width = words_per_row(ranking.shape);
    let is_live: Vec<bool> =
        frontier.par_chunks(width).map(|row| row.iter().any(|&word| word != 0)).collect();
    let tasks = unseen.par_chunks_mut(ROWS_PER_TASK * width).zip(next.par_chunks_mut(ROWS_PER_TASK * width));
    let counts = tasks.enumerate().map(|(task, (unseen, next))| {
        control.check()?;
        next.fill(0);
        let rows = unseen.chunks_exact_mut(width).zip(next.chunks_exact_mut(width));
        for (offset, (unseen, next)) in rows.enumerate() {
            for &step in
                ranking.steps(task * ROWS_PER_TASK + offset).iter().filter(|step| is_live[step.row as usize])
            {
                let neighbours = &frontier[step.row as usize * width..][..width];
                match from_unseen {
                    true => pull(neighbours, ranking.forward(step), unseen, next),
                    false => push(neighbours, ranking.backward(step), next),
                }
            }
            for (unseen, next) in unseen.iter_mut().zip(next) {
                *next &= *unseen;
                *unseen &= !*next;
            }
        }
        Ok(next.iter().map(|word| u64::from(word.count_ones())).sum::<u64>())
    });
    counts.try_reduce(|| 0, |a, b| Ok(a + b))
}

#[inline]
fn pull(neighbours: &[u64], columns: &[u16], unseen: &[u64], next: &mut [u64]) {
    for ((&unseen, next), columns) in unseen.iter().zip(next).zip(columns.chunks(64)) {
        let mut found = *next;
        each_bit(unseen & !found, |place| found |= bit(neighbours, columns[place].into()) << place);
        *next = found;
    }
}

#[inline]
fn push(neighbours: &[u64], columns: &[u16], next: &mut [u64]) {
    for (&word, columns) in neighbours.iter().zip(columns.chunks(64)) {
        each_bit(word, |place| next[columns[place] as usize / 64] |= 1 << (columns[place] % 64));
    }
}
