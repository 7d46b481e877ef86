//! States numbered by row and column, and breadth-first search over bitmaps of them.
//!
//! A move takes a whole row to another row, and its columns along by one of a few maps. So a layer of the
//! search reads and writes rows that fit in the cache, and threads never write to the same row.

use rayon::prelude::*;

use crate::control::Control;
use crate::error::Result;

/// Where a move takes a row, and the map that takes its columns along.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub row: u32,
    pub map: u16,
}

pub(super) type Cell = (usize, usize);

pub(super) struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// For each row, the step of each move.
    pub steps: Vec<Step>,
    /// Permutations of the columns, end to end.
    pub maps: Vec<u16>,
    pub inverse_maps: Vec<u16>,
}

#[inline]
pub(super) fn bit(bits: &[u64], index: usize) -> u64 {
    bits[index / 64] >> (index % 64) & 1
}

/// Calls `visit` with the place of each set bit.
#[inline]
pub(super) fn each_bit(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

/// The words in a bitmap of so many rows and columns. Each row starts a word.
pub(super) fn bitmap_words(rows: usize, columns: usize) -> usize {
    rows.saturating_mul(columns.div_ceil(64))
}

impl Grid {
    /// The search holds this many bitmaps.
    pub const BITMAPS: usize = 3;

    pub fn words_per_row(&self) -> usize {
        bitmap_words(1, self.columns)
    }

    pub fn bit_of(&self, (row, column): Cell) -> usize {
        row * 64 * self.words_per_row() + column
    }

    #[inline]
    fn steps(&self, row: usize) -> &[Step] {
        let moves = self.steps.len() / self.rows;
        &self.steps[row * moves..][..moves]
    }

    #[inline]
    fn map(&self, number: u16) -> &[u16] {
        &self.maps[number as usize * self.columns..][..self.columns]
    }

    /// Where each move takes a cell.
    pub fn neighbours(&self, (row, column): Cell) -> impl Iterator<Item = Cell> {
        self.steps(row).iter().map(move |step| (step.row as usize, self.map(step.map)[column] as usize))
    }

    /// Gives `visit` the bitmap of the cells that reach `goals` in 0, 1, 2, ... moves and no fewer, and
    /// returns how many each holds. At most `reachable` cells reach them at all.
    pub fn layers(
        &self,
        goals: &[Cell],
        reachable: u64,
        control: &Control,
        mut visit: impl FnMut(usize, &[u64]),
    ) -> Result<Vec<u64>> {
        let (width, words) = (self.words_per_row(), bitmap_words(self.rows, self.columns));
        let activity = control.announce(format!("tabulating {reachable} states"));
        let mut unseen = vec![u64::MAX; words];
        unseen.chunks_exact_mut(width).for_each(|row| row[width - 1] >>= 64 * width - self.columns);
        let (mut frontier, mut next) = (vec![0u64; words], vec![0u64; words]);
        for index in goals.iter().map(|&goal| self.bit_of(goal)) {
            frontier[index / 64] |= 1 << (index % 64);
            unseen[index / 64] &= !(1 << (index % 64));
        }
        let (mut sizes, mut seen) = (Vec::new(), 0);
        let mut found: u64 = frontier.iter().map(|word| u64::from(word.count_ones())).sum();
        while found > 0 {
            visit(sizes.len(), &frontier);
            sizes.push(found);
            seen += found;
            if seen == reachable {
                break;
            }
            activity.reach(seen as usize, reachable as usize);
            // Once the frontier is large, most unseen cells find a neighbour in it within a few tries.
            let from_unseen = 3 * found > (self.rows * self.columns) as u64 - seen;
            found = self.next_layer(&frontier, &mut unseen, &mut next, from_unseen, control)?;
            std::mem::swap(&mut frontier, &mut next);
        }
        Ok(sizes)
    }

    /// Finds the unseen cells that a move takes into `frontier`.
    fn next_layer(
        &self,
        frontier: &[u64],
        unseen: &mut [u64],
        next: &mut [u64],
        from_unseen: bool,
        control: &Control,
    ) -> Result<u64> {
        const WORDS_PER_TASK: usize = 4096;
        let width = self.words_per_row();
        let rows_per_task = WORDS_PER_TASK.div_ceil(width);
        let is_live: Vec<bool> =
            frontier.par_chunks(width).map(|row| row.iter().any(|&word| word != 0)).collect();
        let tasks = unseen.par_chunks_mut(rows_per_task * width).zip(next.par_chunks_mut(rows_per_task * width));
        let counts = tasks.enumerate().map(|(task, (unseen, next))| {
            control.check()?;
            next.fill(0);
            let rows = unseen.chunks_exact_mut(width).zip(next.chunks_exact_mut(width));
            for (offset, (unseen, next)) in rows.enumerate() {
                let steps = self.steps(task * rows_per_task + offset);
                for step in steps.iter().filter(|step| is_live[step.row as usize]) {
                    let neighbours = &frontier[step.row as usize * width..][..width];
                    match from_unseen {
                        true => pull(neighbours, self.map(step.map), unseen, next),
                        false => push(neighbours, self.map(self.inverse_maps[step.map as usize]), next),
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
