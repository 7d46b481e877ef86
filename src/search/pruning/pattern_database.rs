//! Pattern databases (Culberson and Schaeffer, "Pattern databases", 1998; for the cube, Korf, "Finding
//! optimal solutions to Rubik's Cube using pattern databases", 1997).
//!
//! A pattern is the value of a pair of coordinates, and a database holds each pattern's exact distance from
//! the goal's. A word that solves a state also solves its pattern, so that distance is never more than the
//! state's. The greatest over several databases is therefore an admissible heuristic.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::control::Control;
use crate::error::Result;
use crate::perm::{Dense, kernel};
use crate::search::cache::CacheKey;
use crate::search::state::coordinates::{self, Coordinate, Projection};
use crate::search::state::grid::{Grid, each_bit};

const MOST_COORDINATES: usize = 8;
const MOST_TABLES: usize = 4;

/// A state's coordinates.
pub(crate) type CoordinateValues = [u16; MOST_COORDINATES];

/// A move from one of a list of states.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub parent: u32,
    pub by: u32,
}

#[derive(Default)]
pub(crate) struct PatternDatabases {
    coordinates: Vec<Coordinate>,
    tables: Vec<PatternDatabase>,
}

struct PatternDatabase {
    /// The coordinate that picks the row, if there is more than one row, and the one that picks the column.
    row: Option<usize>,
    column: usize,
    columns: usize,
    distances: Distances,
}

/// A distance for each cell, in four bits if all fit and else in eight. Greater distances count as 255.
struct Distances {
    words: Vec<u64>,
    bits: usize,
}

impl Distances {
    /// `bytes` has a byte for each cell.
    fn new(mut bytes: Vec<u64>) -> Distances {
        if bytes.iter().any(|word| word & 0xf0f0_f0f0_f0f0_f0f0 != 0) {
            return Distances { words: bytes, bits: 8 };
        }
        let halved = |word: u64| (0..8).fold(0, |half, cell| half | (word >> (8 * cell) & 0xf) << (4 * cell));
        for at in 0..bytes.len().div_ceil(2) {
            bytes[at] = halved(bytes[2 * at]) | halved(bytes.get(2 * at + 1).map_or(0, |&word| word)) << 32;
        }
        bytes.truncate(bytes.len().div_ceil(2));
        bytes.shrink_to_fit();
        Distances { words: bytes, bits: 4 }
    }

    #[inline]
    fn at_bit(&self, bit: usize) -> usize {
        (self.words[bit / 64] >> (bit % 64)) as usize & ((1 << self.bits) - 1)
    }
}

impl PatternDatabase {
    #[inline]
    fn at(&self, cell: usize) -> usize {
        self.distances.at_bit(cell * self.distances.bits)
    }
}

/// The largest projections that can each be paired with another in a table of at most `entries` entries.
fn pairable_projections(colours: &[u32], moves: &[Dense], entries: usize) -> Vec<Projection> {
    let (large, _) = coordinates::projections(colours, moves, coordinates::LARGEST.min(entries));
    let has_partner = |one: usize| {
        (0..large.len()).any(|other| other != one && large[one].size * large[other].size <= entries)
    };
    let chosen = match large.len() == 1 || (0..large.len()).all(has_partner) {
        true => large,
        false => coordinates::projections(colours, moves, coordinates::LARGEST.min(entries.isqrt())).0,
    };
    chosen
        .into_iter()
        .sorted_by_key(|projection| std::cmp::Reverse(projection.size))
        .take(MOST_COORDINATES)
        .collect()
}

/// Which coordinates make each table, as its row and its column. It prefers pairs that use a coordinate which
/// no table has yet, and then the largest.
fn choose_pairs(sizes: &[usize], entries: usize) -> Vec<(Option<usize>, usize)> {
    let cells = |&(row, column): &(Option<usize>, usize)| row.map_or(1, |row| sizes[row]) * sizes[column];
    // The columns are the smaller coordinate, so that a strip of rows stays in the cache.
    let pairs = (0..sizes.len())
        .array_combinations()
        .map(|[a, b]| if sizes[a] > sizes[b] { (Some(a), b) } else { (Some(b), a) });
    let candidates =
        pairs.chain((0..sizes.len()).map(|alone| (None, alone))).filter(|pair| cells(pair) <= entries);
    let mut candidates = candidates.sorted_by_key(|pair| std::cmp::Reverse(cells(pair))).collect_vec();
    let mut chosen: Vec<(Option<usize>, usize)> = Vec::new();
    while chosen.len() < MOST_TABLES {
        let is_new = |at: usize| chosen.iter().all(|&(row, column)| row != Some(at) && column != at);
        let news = |&(row, column): &(Option<usize>, usize)| {
            row.into_iter().chain([column]).filter(|&at| is_new(at)).count()
        };
        let useful = candidates.iter().positions(|pair| pair.0.is_some() || news(pair) > 0);
        let Some(best) = useful.min_by_key(|&at| std::cmp::Reverse(news(&candidates[at]))) else { break };
        chosen.push(candidates.remove(best));
    }
    chosen
}

impl PatternDatabases {
    /// Databases that are allowed n entries each take at most n times so many bytes together.
    pub const BYTES_PER_ENTRY: usize = MOST_TABLES + 1;

    /// Databases for restoring `colours` by `moves`, with at most `entries` entries each.
    pub fn new(
        colours: &[u32],
        moves: &[Dense],
        entries: usize,
        control: &Control,
    ) -> Result<PatternDatabases> {
        let coordinates =
            coordinates::tabulate_all(&pairable_projections(colours, moves, entries), moves, control)?;
        let sizes = coordinates.iter().map(Coordinate::size).collect_vec();
        let table = |(row, column): (Option<usize>, usize)| {
            let grid = coordinates[column].grid(&row.map(|row| &coordinates[row]).into_iter().collect_vec());
            let (cells, columns) = (grid.rows * grid.columns, grid.columns);
            control.reserve(cells + cells / 2, "a pattern database")?;
            let key = CacheKey::of_grid(&grid, format!("the distances of {cells} patterns"));
            let bytes = key
                .load_or_build(cells.div_ceil(8), cells as f64 / 4.0, control, || tabulate(&grid, control))?;
            Ok(PatternDatabase { row, column, columns, distances: Distances::new(bytes) })
        };
        let tables = choose_pairs(&sizes, entries).into_iter().map(table).collect::<Result<_>>()?;
        Ok(PatternDatabases { coordinates, tables })
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// Drops each database in which fewer than one pattern in twenty lies beyond `distance`. It would prune
    /// too little to repay its look-ups.
    pub fn keep_those_beyond(&mut self, distance: usize) {
        self.tables.retain(|table| {
            let cells = 64 / table.distances.bits * table.distances.words.len();
            let sample =
                (0..cells).step_by((cells / 4096) | 1).map(|cell| table.at(cell)).filter(|&found| found > 0);
            let (far, near): (Vec<_>, Vec<_>) = sample.partition(|&found| found > distance);
            19 * far.len() > near.len()
        });
        if self.tables.is_empty() {
            self.coordinates.clear();
        }
    }

    /// The coordinates of the state that `element` makes, unless the moves cannot make them.
    pub fn values(&self, element: &Dense) -> Option<CoordinateValues> {
        let mut values = CoordinateValues::default();
        for (value, coordinate) in values.iter_mut().zip(&self.coordinates) {
            *value = coordinate.value(element)?;
        }
        Some(values)
    }

    /// A lower bound on the distance of a state with these coordinates.
    pub fn heuristic(&self, values: &CoordinateValues) -> usize {
        let cell = |table: &PatternDatabase| {
            table.row.map_or(0, |row| values[row] as usize * table.columns) + values[table.column] as usize
        };
        self.tables.iter().map(|table| table.at(cell(table))).max().unwrap_or(0)
    }

    /// Keeps the edges that lead to a heuristic of at most `distance`. `cells` is working room. No branch or
    /// address depends on a single look-up, so that the cache misses overlap.
    pub fn retain_within(
        &self,
        distance: usize,
        parents: &[CoordinateValues],
        edges: &mut Vec<Edge>,
        cells: &mut Vec<usize>,
    ) {
        for table in &self.tables {
            let (column, columns) = (self.stepper(table.column, parents), table.columns);
            let (words, bits) = (table.distances.words.as_ptr(), table.distances.bits);
            let fetched = move |cell: usize| {
                kernel::prefetch(words.wrapping_add(cell * bits / 64));
                cell * bits
            };
            cells.clear();
            match table.row.map(|row| self.stepper(row, parents)) {
                Some(row) => {
                    cells.extend(edges.iter().map(move |&edge| fetched(row(edge) * columns + column(edge))))
                }
                None => cells.extend(edges.iter().map(|&edge| fetched(column(edge)))),
            }
            let mut kept = 0;
            for (cells, first) in cells.chunks(64).zip((0..).step_by(64)) {
                let mut mask = 0;
                for &cell in cells.iter().rev() {
                    mask = 2 * mask + u64::from(table.distances.at_bit(cell) <= distance);
                }
                each_bit(mask, |place| {
                    edges[kept] = edges[first + place];
                    kept += 1;
                });
            }
            edges.truncate(kept);
        }
    }

    /// Starts to load the rows of the move tables for these states.
    pub fn prefetch_moves(&self, states: &[CoordinateValues]) {
        for (at, coordinate) in self.coordinates.iter().enumerate() {
            for row in states.iter().map(|values| coordinate.after_each_move(values[at]).as_ptr_range()) {
                kernel::prefetch(row.start);
                kernel::prefetch(row.end.wrapping_sub(1));
            }
        }
    }

    /// Makes `children` the coordinates at the end of each edge.
    pub fn follow(&self, parents: &[CoordinateValues], edges: &[Edge], children: &mut Vec<CoordinateValues>) {
        children.resize(edges.len(), CoordinateValues::default());
        for at in 0..self.coordinates.len() {
            let value = self.stepper(at, parents);
            children.iter_mut().zip(edges).for_each(|(child, &edge)| child[at] = value(edge) as u16);
        }
    }

    /// Gives one coordinate's value at the end of an edge.
    #[inline]
    fn stepper(&self, at: usize, parents: &[CoordinateValues]) -> impl Fn(Edge) -> usize {
        let Coordinate { moves, ref move_table, .. } = self.coordinates[at];
        let move_table = &move_table[..];
        move |edge| move_table[parents[edge.parent as usize][at] as usize * moves + edge.by as usize].into()
    }

    #[inline]
    pub fn children(&self, values: &CoordinateValues) -> Children<'_> {
        let next = |at: usize| {
            self.coordinates.get(at).map_or(&[][..], |coordinate| coordinate.after_each_move(values[at]))
        };
        Children { tables: &self.tables, next: std::array::from_fn(next) }
    }
}

/// The coordinates of a state's children: one row of each move table.
pub(crate) struct Children<'a> {
    tables: &'a [PatternDatabase],
    next: [&'a [u16]; MOST_COORDINATES],
}

impl Children<'_> {
    #[inline]
    pub fn values(&self, by: usize) -> CoordinateValues {
        std::array::from_fn(|at| self.next[at].get(by).copied().unwrap_or(0))
    }

    /// Keeps at the front of `moves` those whose child has a heuristic of at most `distance`, and counts
    /// them. The loop has no branch, so that the cache misses overlap.
    #[inline]
    pub fn keep_within(&self, distance: usize, moves: &mut [u32]) -> usize {
        self.tables.iter().fold(moves.len(), |count, table| {
            let (rows, columns) = (table.row.map(|row| self.next[row]), self.next[table.column]);
            (0..count).fold(0, |kept, at| {
                let by = moves[at] as usize;
                moves[kept] = by as u32;
                let cell = rows.map_or(0, |rows| rows[by] as usize * table.columns) + columns[by] as usize;
                kept + usize::from(table.at(cell) <= distance)
            })
        })
    }
}

/// The distance of each cell. A cell that cannot reach the goal is left at 0, since no state has that
/// pattern.
fn tabulate(grid: &Grid, control: &Control) -> Result<Vec<u64>> {
    let cells = grid.rows * grid.columns;
    let mut bytes = vec![0u64; cells.div_ceil(8)];
    grid.layers(&[(0, 0)], cells as u64, control, |distance, _, layer| {
        for (row, words) in layer.chunks_exact(grid.words_per_row()).enumerate() {
            for (word, first) in words.iter().zip((row * grid.columns..).step_by(64)) {
                each_bit(*word, |place| {
                    bytes[(first + place) / 8] |= (distance.min(255) as u64) << ((first + place) % 8 * 8);
                });
            }
        }
        ControlFlow::Continue(())
    })?;
    Ok(bytes)
}
