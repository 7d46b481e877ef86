//! A cell of a grid for every state.

use itertools::Itertools;

use super::coordinates::{self, Coordinate};
use super::grid::{Cell, Grid, Step, bitmap_words};
use super::ranking::{Ranking, Shape};
use super::states::States;
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;

pub(super) enum Numbering {
    /// One cell for each element of the group, and no cell to spare.
    Chain(Ranking),
    /// Where some points are interchangeable: the last and largest coordinate is the column.
    Coordinates(Vec<Coordinate>),
}

impl Numbering {
    /// Nothing where the states are too many, or a grid would be so empty that hashing takes less room.
    pub fn choose(states: &States, control: &Control) -> Result<Option<Numbering>> {
        const MOST_CELLS_PER_STATE: f64 = 64.0;
        const MOST_STATES: f64 = 1e13;
        if states.rough_count() > MOST_STATES {
            return Ok(None);
        }
        if states.are_elements {
            let chain = states.group.chain(control)?;
            let shape = Shape::choose(chain, states.moves.len());
            return Ok(shape.map(|shape| Numbering::Chain(Ranking::new(chain.clone(), shape, states.degree()))));
        }
        let (aspects, tell_all) = coordinates::aspects(&states.classes(), &states.moves.perms, coordinates::LARGEST);
        if !tell_all || aspects.is_empty() || aspects.len() > 8 {
            return Ok(None);
        }
        let mut listed = coordinates::list_all(&aspects, &states.moves.perms, control)?;
        listed.sort_by_key(Coordinate::size);
        let cells: f64 = listed.iter().map(|coordinate| coordinate.size() as f64).product();
        let suits = listed.len() == aspects.len()
            && cells <= MOST_CELLS_PER_STATE * states.rough_count()
            && cells / listed[listed.len() - 1].size() as f64 <= u32::MAX.into();
        Ok(suits.then_some(Numbering::Coordinates(listed)))
    }

    /// The bytes that its grid takes, with so many bitmaps.
    pub fn bytes(&self, moves: usize, bitmaps: usize) -> usize {
        let (grid, words) = match self {
            Numbering::Chain(Ranking { shape, .. }) => (shape.grid_bytes(moves), bitmap_words(shape.rows, shape.columns)),
            Numbering::Coordinates(all) => {
                let columns = all[all.len() - 1].size();
                let rows = all.iter().map(Coordinate::size).product::<usize>() / columns;
                (2 * moves * (rows * size_of::<Step>() + columns * size_of::<u16>()), bitmap_words(rows, columns))
            }
        };
        grid.saturating_add(words.saturating_mul(bitmaps * size_of::<u64>()))
    }


    pub fn grid(&self, moves: &[Dense], control: &Control) -> Result<Grid> {
        match self {
            Numbering::Chain(ranking) => ranking.grid(moves, control),
            Numbering::Coordinates(all) => Ok(all[all.len() - 1].grid(&all[..all.len() - 1].iter().collect_vec())),
        }
    }

    pub fn cell(&self, element: &Dense) -> Cell {
        match self {
            Numbering::Chain(ranking) => ranking.rank(element),
            Numbering::Coordinates(all) => {
                let value = |coordinate: &Coordinate| coordinate.value(element).expect("it is in the group") as usize;
                let row = all[..all.len() - 1].iter().fold(0, |row, digit| row * digit.size() + value(digit));
                (row, value(&all[all.len() - 1]))
            }
        }
    }
}
