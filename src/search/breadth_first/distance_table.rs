//! A complete distance table, at two bits a state.
//!
//! It holds each distance modulo 3 (see Breyer and Korf, "1.6-bit pattern databases", 2010). When the inverse
//! of every move is a move, a neighbour's distance differs by at most one, so its residue tells whether it is
//! nearer. Stepping to a nearer neighbour until there is none gives a shortest word, with no search.

use std::ops::ControlFlow;

use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;
use crate::search::cache::CacheKey;
use crate::search::state::grid::{Cell, Grid, bit, bitmap_words};
use crate::search::state::indexing::Indexing;
use crate::search::state::space::StateSpace;

pub(crate) struct DistanceTable {
    indexing: Indexing,
    grid: Grid,
    /// Two bitmaps, end to end: the states with residue 1, and those with residue 2.
    residues: Vec<u64>,
}

impl DistanceTable {
    /// The memory that it takes while it is built.
    pub fn bytes(indexing: &Indexing, moves: usize) -> usize {
        indexing.bytes(moves, Grid::BITMAPS + 2)
    }

    pub fn new(indexing: Indexing, states: &StateSpace, control: &Control) -> Result<DistanceTable> {
        let grid = indexing.grid(&states.moves.perms, control)?;
        let goal = indexing.cell(&Dense::identity(states.degree()));
        let (length, cost) = (2 * bitmap_words(grid.rows, grid.columns), indexing.cost());
        let build = || residues(&grid, &[goal], states, control, |_| {});
        let residues = CacheKey::of_grid(&grid, format!("the distances of {} states", states.count))
            .load_or_build(length, cost, control, build)?;
        Ok(DistanceTable { indexing, grid, residues })
    }

    /// The table for several goals, and the antipodes: the cells that are furthest from them.
    pub fn with_antipodes(
        indexing: Indexing,
        states: &StateSpace,
        goals: &[Dense],
        control: &Control,
    ) -> Result<(DistanceTable, impl Iterator<Item = Cell> + use<>)> {
        let (grid, mut last) = (indexing.grid(&states.moves.perms, control)?, Vec::new());
        let goals: Vec<Cell> = goals.iter().map(|goal| indexing.cell(goal)).collect();
        let residues = residues(&grid, &goals, states, control, |layer| layer.clone_into(&mut last))?;
        let row_bits = 64 * grid.words_per_row();
        let words = last.into_iter().enumerate().filter(|&(_, word)| word != 0);
        let bits = words.flat_map(|(at, word)| {
            (0..64).filter(move |place| word >> place & 1 == 1).map(move |place| 64 * at + place)
        });
        Ok((
            DistanceTable { indexing, grid, residues },
            bits.map(move |index| (index / row_bits, index % row_bits)),
        ))
    }

    fn residue(&self, cell: Cell) -> u64 {
        let (index, (ones, twos)) = (self.grid.bit_of(cell), self.residues.split_at(self.residues.len() / 2));
        bit(ones, index) | bit(twos, index) << 1
    }

    pub fn cell(&self, element: &Dense) -> Cell {
        self.indexing.cell(element)
    }

    /// Each move that takes a cell nearer to the goal, with the cell that it reaches.
    pub fn steps_nearer(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let nearer = (self.residue(cell) + 2) % 3;
        self.grid.neighbours(cell).enumerate().filter(move |&(_, next)| self.residue(next) == nearer)
    }

    /// Each move from a cell at `distance`, with the cell that it reaches and that cell's distance.
    pub fn steps(&self, cell: Cell, distance: usize) -> impl Iterator<Item = (usize, Cell, usize)> {
        let change = move |next: Cell| (self.residue(next) as usize + 4 - distance % 3) % 3;
        self.grid.neighbours(cell).enumerate().map(move |(by, next)| (by, next, distance + change(next) - 1))
    }

    /// The first of the shortest words that take a cell to a goal, and that goal.
    pub fn solve(&self, mut cell: Cell) -> (Vec<usize>, Cell) {
        let mut word = Vec::new();
        while let Some((by, next)) = self.steps_nearer(cell).next() {
            word.push(by);
            cell = next;
        }
        (word, cell)
    }
}

fn residues(
    grid: &Grid,
    goals: &[Cell],
    states: &StateSpace,
    control: &Control,
    mut visit: impl FnMut(&[u64]),
) -> Result<Vec<u64>> {
    let words = bitmap_words(grid.rows, grid.columns);
    let mut residues = vec![0; 2 * words];
    grid.layers(goals, states.rough_count() as u64, control, |distance, _, layer| {
        if let Some(plane) = (distance % 3).checked_sub(1) {
            residues[plane * words..].iter_mut().zip(layer).for_each(|(kept, new)| *kept |= new);
        }
        visit(layer);
        ControlFlow::Continue(())
    })?;
    Ok(residues)
}
