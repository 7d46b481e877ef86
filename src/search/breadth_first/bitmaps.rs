//! Breadth-first search over a [`Grid`], with one bit for each cell in each of three bitmaps: the frontier,
//! the next layer, and the cells not yet seen.
//!
//! A cell is in the next layer when it is unseen and some move takes it into the frontier. While the frontier
//! is small, it is cheaper to start from the frontier's cells; later, from the unseen ones. That is the
//! direction-optimizing search of Beamer, Asanović and Patterson ("Direction-optimizing breadth-first
//! search", 2012).
//!
//! A move takes a whole row to another row. So each task reads and writes rows that fit in the processor's
//! cache, and no two threads write to the same row.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::control::Control;
use crate::error::Result;
use crate::perm::kernel::{take_bits, transpose_bits};
use crate::search::state::grid::{Cell, Grid, Step, bit, bitmap_words, each_bit};

/// How a layer is found from the one before.
#[derive(Clone, Copy)]
enum Sweep {
    /// Top-down: from each cell of the frontier.
    Push,
    /// Bottom-up: from each unseen cell. Once the frontier is large, most find a neighbour in it within a few
    /// tries.
    Pull,
    /// For a strip of 64 rows at once. Each move must use one map in all rows.
    Strips,
}

impl Grid {
    /// Gives `visit` each layer in turn, until it breaks: its distance from `goals`, its size, and the bitmap of
    /// its cells. It stops early once it has seen `reachable` cells, which must be no fewer than can reach the
    /// goals.
    pub fn layers(
        &self,
        goals: &[Cell],
        reachable: u64,
        control: &Control,
        mut visit: impl FnMut(usize, u64, &[u64]) -> ControlFlow<()>,
    ) -> Result<()> {
        let (width, words) = (self.words_per_row(), bitmap_words(self.rows, self.columns));
        let activity = control.announce(format!("tabulating {reachable} states"));
        let mut unseen = vec![u64::MAX; words];
        unseen.chunks_exact_mut(width).for_each(|row| row[width - 1] >>= 64 * width - self.columns);
        let (mut frontier, mut next) = (vec![0u64; words], vec![0u64; words]);
        for index in goals.iter().map(|&goal| self.bit_of(goal)) {
            frontier[index / 64] |= 1 << (index % 64);
            unseen[index / 64] &= !(1 << (index % 64));
        }
        let (mut distance, mut seen) = (0, 0);
        let mut found: u64 = frontier.iter().map(|word| u64::from(word.count_ones())).sum();
        while found > 0 {
            seen += found;
            if visit(distance, found, &frontier).is_break() || seen == reachable {
                break;
            }
            distance += 1;
            activity.reach(seen as usize, reachable as usize);
            let left = (self.rows * self.columns) as u64 - seen;
            let sweep = match self.is_product && 4 * found.min(left) > words as u64 {
                true => Sweep::Strips,
                false if 3 * found > left => Sweep::Pull,
                false => Sweep::Push,
            };
            found = self.next_layer(&frontier, &mut unseen, &mut next, sweep, control)?;
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(())
    }

    /// Finds the unseen cells that a move takes into `frontier`.
    fn next_layer(
        &self,
        frontier: &[u64],
        unseen: &mut [u64],
        next: &mut [u64],
        sweep: Sweep,
        control: &Control,
    ) -> Result<u64> {
        const WORDS_PER_TASK: usize = 4096;
        let width = self.words_per_row();
        let rows_per_task = WORDS_PER_TASK.div_ceil(width).next_multiple_of(64);
        let is_live: Vec<bool> =
            frontier.par_chunks(width).map(|row| row.iter().any(|&word| word != 0)).collect();
        let tasks =
            unseen.par_chunks_mut(rows_per_task * width).zip(next.par_chunks_mut(rows_per_task * width));
        let counts = tasks.enumerate().map(|(task, (unseen, next))| {
            control.check()?;
            next.fill(0);
            match sweep {
                Sweep::Strips => self.gather_strips(task * rows_per_task, frontier, next),
                _ => {
                    let rows = unseen.chunks_exact(width).zip(next.chunks_exact_mut(width));
                    for ((unseen, next), row) in rows.zip(task * rows_per_task..) {
                        if unseen.iter().all(|&word| word == 0) {
                            continue;
                        }
                        for step in self.steps(row).iter().filter(|step| is_live[step.row as usize]) {
                            let neighbours = &frontier[step.row as usize * width..][..width];
                            match sweep {
                                Sweep::Pull => pull(neighbours, self.map(step.map), unseen, next),
                                _ => push(neighbours, self.map(self.inverse_maps[step.map as usize]), next),
                            }
                        }
                    }
                }
            }
            Ok(take_bits(next, unseen))
        });
        counts.try_reduce(|| 0, |a, b| Ok(a + b))
    }

    /// Transposes each strip of 64 rows, so that one word holds a whole column and each load moves 64 cells.
    fn gather_strips(&self, first_row: usize, frontier: &[u64], next: &mut [u64]) {
        let width = self.words_per_row();
        let (mut sources, mut found) = (vec![0; 64 * width], vec![0; 64 * width]);
        let place = |column: usize| column % 64 * width + column / 64;
        let mut by_column = vec![0; self.columns];
        let places = |step: &Step| self.map(step.map).iter().map(|&to| place(to.into()) as u32).collect();
        let places: Vec<Vec<u32>> = self.steps(first_row).iter().map(places).collect();
        for (strip, first_row) in next.chunks_mut(64 * width).zip((first_row..).step_by(64)) {
            by_column.fill(0);
            for (by, places) in places.iter().enumerate() {
                for (source, row) in sources[..strip.len()].chunks_exact_mut(width).zip(first_row..) {
                    source.copy_from_slice(&frontier[self.steps(row)[by].row as usize * width..][..width]);
                }
                transpose_bits(&mut sources);
                by_column.iter_mut().zip(places).for_each(|(found, &to)| *found |= sources[to as usize]);
            }
            by_column.iter().enumerate().for_each(|(column, &word)| found[place(column)] = word);
            transpose_bits(&mut found);
            strip.copy_from_slice(&found[..strip.len()]);
        }
    }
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
