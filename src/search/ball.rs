//! Every state within some distance of the goals, in a hash table that grows a layer at a time.

use hashbrown::HashTable;
use rayon::prelude::*;

use super::rows::Shuffles;
use crate::control::Control;
use crate::error::Result;

pub(super) struct Ball {
    width: usize,
    /// The states, in order of distance.
    rows: Vec<u8>,
    /// How many states lie within each distance.
    layer_ends: Vec<usize>,
    index: HashTable<u32>,
    /// Whether the last attempt to grow found nothing new.
    pub is_whole: bool,
}

#[inline]
pub(super) fn hash(row: &[u8]) -> u64 {
    let word = |bytes: &[u8]| u64::from_le_bytes(bytes.try_into().expect("eight bytes"));
    row.chunks_exact(16).fold(0x243f_6a88_85a3_08d3, |hash, pair| {
        let (low, high) = (word(&pair[..8]) ^ hash, word(&pair[8..]) ^ 0xa409_3822_299f_31d0);
        let product = u128::from(low) * u128::from(high);
        (product >> 64) as u64 ^ product as u64
    })
}

/// Rows are short and a whole number of blocks long, so this beats a call to compare bytes.
#[inline]
fn are_equal(a: &[u8], b: &[u8]) -> bool {
    a.as_chunks::<16>()
        .0
        .iter()
        .zip(b.as_chunks::<16>().0)
        .all(|(a, b)| u128::from_ne_bytes(*a) == u128::from_ne_bytes(*b))
}

impl Ball {
    pub fn new(width: usize, centres: impl IntoIterator<Item = Vec<u8>>) -> Ball {
        let mut ball = Ball {
            width,
            rows: Vec::new(),
            layer_ends: Vec::new(),
            index: HashTable::new(),
            is_whole: false,
        };
        centres.into_iter().for_each(|centre| ball.insert(&centre));
        ball.layer_ends.push(ball.len());
        ball
    }

    fn len(&self) -> usize {
        self.index.len()
    }

    pub fn radius(&self) -> usize {
        self.layer_ends.len() - 1
    }

    pub fn layer_sizes(&self) -> Vec<u64> {
        self.layer_ends
            .iter()
            .scan(0, |start, &end| Some((end - std::mem::replace(start, end)) as u64))
            .collect()
    }

    fn outermost(&self) -> std::ops::Range<usize> {
        self.radius().checked_sub(1).map_or(0, |inner| self.layer_ends[inner])..self.layer_ends[self.radius()]
    }

    pub fn outermost_size(&self) -> usize {
        self.outermost().len()
    }

    #[inline]
    fn position(&self, row: &[u8]) -> Option<usize> {
        let is_row = |&at: &u32| are_equal(&self.rows[at as usize * self.width..][..self.width], row);
        self.index.find(hash(row), is_row).map(|&at| at as usize)
    }

    #[inline]
    pub fn distance(&self, row: &[u8]) -> Option<usize> {
        self.position(row).map(|at| self.layer_ends.partition_point(|&end| end <= at))
    }

    fn insert(&mut self, row: &[u8]) {
        let Ball { width, rows, index, .. } = self;
        let stored = |&at: &u32| &rows[at as usize * *width..][..*width];
        let entry = index.entry(hash(row), |at| are_equal(stored(at), row), |at| hash(stored(at)));
        if let hashbrown::hash_table::Entry::Vacant(slot) = entry {
            slot.insert((rows.len() / *width) as u32);
            rows.extend_from_slice(row);
        }
    }

    /// Adds the next layer whole, or on failure leaves the ball as it was.
    pub fn grow(&mut self, moves: &Shuffles, control: &Control) -> Result<()> {
        let before = self.len();
        let grown = self.add_neighbours(moves, control);
        if grown.is_err() {
            self.index.retain(|&mut at| (at as usize) < before);
            self.rows.truncate(before * self.width);
            self.rows.shrink_to_fit();
        } else if self.len() == before {
            self.is_whole = true;
        } else {
            self.layer_ends.push(self.len());
        }
        grown
    }

    fn add_neighbours(&mut self, moves: &Shuffles, control: &Control) -> Result<()> {
        const TASK_BYTES: usize = 256 << 10;
        const TASKS_AT_ONCE: usize = 16;
        let (layer, width) = (self.outermost(), self.width);
        let per_task = (TASK_BYTES / moves.output_len().max(1)).max(1);
        let is_shared = layer.len() > TASKS_AT_ONCE * per_task && rayon::current_num_threads() > 1;
        let per_round = if is_shared { per_task * TASKS_AT_ONCE } else { per_task };
        for start in layer.clone().step_by(per_round) {
            control.check()?;
            let parents = &self.rows[start * width..(start + per_round).min(layer.end) * width];
            let children = |parents: &[u8]| {
                let mut children = vec![0; parents.len() / width * moves.output_len()];
                let outputs = children.chunks_exact_mut(moves.output_len().max(1));
                parents.chunks_exact(width).zip(outputs).for_each(|(parent, out)| moves.apply(parent, out));
                children
            };
            // Threads weed out the states already known; the rest go in one at a time, in a fixed order.
            let unknown = |parents: &[u8]| {
                let children = children(parents);
                children
                    .chunks_exact(width)
                    .filter(|row| self.position(row).is_none())
                    .collect::<Vec<_>>()
                    .concat()
            };
            let batches: Vec<Vec<u8>> = match is_shared {
                true => parents.par_chunks(per_task * width).map(unknown).collect(),
                false => vec![children(parents)],
            };
            self.make_room(batches.iter().map(Vec::len).sum(), control)?;
            batches.iter().flat_map(|batch| batch.chunks_exact(width)).for_each(|row| self.insert(row));
        }
        Ok(())
    }

    fn make_room(&mut self, bytes: usize, control: &Control) -> Result<()> {
        if self.rows.len() + bytes <= self.rows.capacity() {
            return Ok(());
        }
        let extra = bytes.max(self.rows.len() / 4);
        let total = self.rows.len() + extra;
        // The index is doubled now and then, and briefly held twice.
        let index_bytes = total / self.width * 16;
        if total + index_bytes > control.memory_limit() || total / self.width > u32::MAX as usize {
            return Err(control.out_of_memory("the table of states"));
        }
        control.reserve(extra + index_bytes, "the table of states")?;
        self.rows.reserve_exact(extra);
        Ok(())
    }
}
