//! A state laid out flat, for pictures.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::puzzle::{Layout, Solution, State};
use crate::search::Turn;

/// The corners of a polygon, across and down, in units of about one sticker.
pub(crate) type Outline = Vec<(f64, f64)>;

/// What a puzzle's file says about its looks, beyond its net.
#[derive(Default)]
pub(in crate::puzzle) struct Artwork {
    /// One for each point, or none.
    outlines: Vec<Outline>,
    /// The name of a paint for each colour, or none.
    paints: Vec<String>,
}

impl Artwork {
    pub fn new(
        outlines: Vec<(usize, Outline)>,
        paints: &[(String, String)],
        degree: usize,
        colours: &[String],
    ) -> Result<Artwork> {
        let (points, outlines): (Vec<usize>, Vec<Outline>) =
            outlines.into_iter().sorted_by_key(|&(point, _)| point).unzip();
        if !points.is_empty()
            && (!points.into_iter().eq(0..degree) || outlines.iter().any(|corners| corners.len() < 3))
        {
            return Err(Error::input(
                "every point of the puzzle needs exactly one outline, of three corners or more",
            ));
        }
        let paint = |colour: &String| {
            paints.iter().find(|(own, _)| own == colour).map_or(colour, |(_, paint)| paint).clone()
        };
        Ok(Artwork { outlines, paints: colours.iter().filter(|_| !paints.is_empty()).map(paint).collect() })
    }
}

pub(crate) struct Tile {
    pub colour: usize,
    /// The name of its point, where there is no net or board to show which it is.
    pub point: Option<String>,
    pub is_marked: bool,
}

pub(crate) struct Tiles {
    pub rows: Vec<Vec<Option<Tile>>>,
    /// The side of a face, in tiles. A gap is drawn between faces.
    pub face: usize,
    /// Of the colours, and then of the wildcards.
    pub names: Vec<String>,
    /// For each colour, a name that may say what to paint it in.
    pub paints: Vec<String>,
    pub is_board: bool,
    pub is_tray: bool,
    /// Each point's outline and colour, if the puzzle has outlines.
    pub shapes: Vec<(Outline, usize)>,
}

impl State {
    pub(crate) fn point_count(&self) -> usize {
        self.colours.len()
    }

    /// Its net or board, or else its points in rows. On a board, the cells of `presses` are marked.
    pub(crate) fn tiles(&self, presses: &[Turn]) -> Tiles {
        const ROW: usize = 16;
        let tile =
            |point: usize| Tile { colour: self.colours[point] as usize, point: None, is_marked: false };
        let (mut face, mut is_board) = (usize::MAX, false);
        let rows = match &self.puzzle.body().layout {
            Layout::Net(net) => {
                face = net.iter().flatten().map(Vec::len).max().unwrap_or(1).max(1);
                let padded = |points: &Vec<Option<usize>>| {
                    (0..face).map(|place| points.get(place).copied().flatten().map(tile)).collect_vec()
                };
                net.iter().map(|faces| faces.iter().flat_map(padded).collect()).collect()
            }
            Layout::Board(board) => {
                is_board = true;
                let pressed: rustc_hash::FxHashSet<usize> =
                    presses.iter().map(|turn| turn.index as usize).collect();
                let cell = |cell: usize| {
                    Some(Tile { is_marked: pressed.contains(&cell), ..tile(board.colours * cell) })
                };
                (0..board.rows)
                    .map(|row| (row * board.columns..(row + 1) * board.columns).map(cell).collect())
                    .collect()
            }
            Layout::Tray(tray) => (0..tray.cells())
                .chunks(tray.columns)
                .into_iter()
                .map(|row| row.map(tile).map(Some).collect())
                .collect(),
            Layout::None => {
                let named = |point: usize| {
                    Some(Tile {
                        point: Some(crate::text::excerpt(&self.puzzle.domain().point(point).to_string())),
                        ..tile(point)
                    })
                };
                (0..self.colours.len()).chunks(ROW).into_iter().map(|row| row.map(named).collect()).collect()
            }
        };
        let Artwork { outlines, paints } = &self.puzzle.body().artwork;
        let shapes =
            outlines.iter().cloned().zip(self.colours.iter().map(|&colour| colour as usize)).collect();
        let paints = if paints.is_empty() { self.plain_colour_names().to_vec() } else { paints.clone() };
        let (names, is_tray) = (self.colour_names().to_vec(), self.puzzle.tray().is_some());
        Tiles { rows, face, names, paints, is_board, is_tray, shapes }
    }

    /// Each move of a solution of this state, with the state that it leads to.
    pub fn along(&self, solution: &Solution) -> impl Iterator<Item = (String, State)> {
        let (start, word) = solution.replay_from(self);
        word.iter().scan(start, |state, &turn| {
            *state = state.turned(&[turn]);
            Some((state.puzzle.spell(&[turn]), state.clone()))
        })
    }
}
