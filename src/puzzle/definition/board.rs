//! Boards of lights. Cell i has the points 2i and 2i + 1, and it is lit when they have changed places.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Body, Layout, NamedMoves, Puzzle, Rules, State};
use crate::search::{Metric, Turn};

const MOST_CELLS: usize = 100_000_000;
const BYTES_PER_CELL: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub rows: usize,
    pub columns: usize,
}

fn lit_by(mark: char) -> Option<bool> {
    match mark {
        '1' | '#' | 'X' | 'x' | '*' | '■' | '●' => Some(true),
        '0' | '.' | 'O' | 'o' | '-' | '_' | '·' | '□' | '○' => Some(false),
        _ => None,
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",[]|\"'".contains(c)
}

/// The rows and columns of a list like `(1,2) (3,1)`, `[[1,2],[3,1]]` or `[1-2, 3-1]`.
fn listed_cells(text: &str) -> Option<Vec<(usize, usize)>> {
    let is_dashed = text.contains('-');
    let items = text.split(|c: char| "()[]{};".contains(c) || (is_dashed && (c == ',' || c.is_whitespace())));
    let cell = |item: &str| {
        let numbers =
            item.split(|c: char| c.is_whitespace() || ",-".contains(c)).filter(|number| !number.is_empty());
        numbers.map(|number| number.parse().ok()).collect::<Option<Vec<usize>>>()?.into_iter().collect_tuple()
    };
    let cells: Vec<_> = items.filter(|item| !item.chars().all(is_filler)).map(cell).collect::<Option<_>>()?;
    (!cells.is_empty() && text.starts_with(['(', '[', '{'])).then_some(cells)
}

impl Board {
    /// The puzzle whose move at each cell flips the cells at the `reach` offsets from it, once each.
    pub fn puzzle(
        self,
        reach: &[(i64, i64)],
        wraps: bool,
        title: String,
        control: &Control,
    ) -> Result<Puzzle> {
        if self.rows == 0 || self.columns == 0 {
            return Err(Error::input("a board needs at least one row and one column"));
        }
        let cells = self.rows.saturating_mul(self.columns);
        if cells.saturating_mul(reach.len().max(5)) > 5 * MOST_CELLS {
            return Err(Error::limit(format!("a board may have at most {MOST_CELLS} cells")));
        }
        control.reserve(cells * BYTES_PER_CELL, &format!("a {} x {} board", self.rows, self.columns))?;
        let shifted = |place: usize, by: i64, size: usize| match (place as i64).checked_add(by)? {
            moved if wraps => Some(moved.rem_euclid(size as i64) as usize),
            moved => usize::try_from(moved).ok().filter(|&moved| moved < size),
        };
        let mut named_moves = NamedMoves::default();
        let mut flipped = Vec::new();
        for (step, (row, column)) in (0..self.rows).cartesian_product(0..self.columns).enumerate() {
            control.check_at(step)?;
            let cell = |&(down, right): &(i64, i64)| {
                Some(shifted(row, down, self.rows)? * self.columns + shifted(column, right, self.columns)?)
            };
            flipped.extend(reach.iter().filter_map(cell));
            flipped.sort_unstable();
            let swaps = flipped.drain(..).dedup().map(|cell| [2 * cell, 2 * cell + 1]);
            named_moves.push(format_args!("r{}c{}", row + 1, column + 1), swaps);
        }
        let generators: Arc<[Turn]> = (0..cells).map(|cell| Turn::new(cell, 1)).collect();
        let (domain, pieces, all_generators) = (OnceLock::new(), OnceLock::new(), Arc::clone(&generators));
        let body = Body {
            stages: Vec::new(),
            degree: 2 * cells,
            domain,
            named_moves,
            layout: Layout::Board(self),
            cubies: None,
            sets: Vec::new(),
            pieces,
            all_generators,
        };
        let goal: Arc<[u32]> = self.colours(|_| false).into();
        Ok(Puzzle::new(Rules {
            title,
            body: Arc::new(body),
            solving: Arc::clone(&generators),
            generators,
            rotations: Vec::new(),
            home: Arc::clone(&goal),
            goal,
            colour_names: ["0".to_owned(), "1".to_owned()].into(),
            any_scheme: false,
            metric: Metric::HalfTurn,
            is_restricted: false,
            lists: Default::default(),
        }))
    }

    pub(in crate::puzzle) fn colours(self, is_lit: impl Fn(usize) -> bool) -> Vec<u32> {
        (0..2 * self.rows * self.columns)
            .map(|point| u32::from(is_lit(point / 2) != (point % 2 == 1)))
            .collect()
    }

    pub(in crate::puzzle) fn resembles(text: &str) -> bool {
        let is_drawn = text.chars().all(|c| lit_by(c).is_some() || is_filler(c) || "/;".contains(c));
        matches!(text.to_lowercase().as_str(), "on" | "off")
            || (is_drawn && text.contains(|c| lit_by(c).is_some()))
            || listed_cells(text).is_some()
    }

    pub(in crate::puzzle) fn read(self, text: &str) -> Result<Vec<u32>> {
        match text.to_lowercase().as_str() {
            "on" => return Ok(self.colours(|_| true)),
            "off" => return Ok(self.colours(|_| false)),
            _ => {}
        }
        self.read_rows(text).or_else(|error| match listed_cells(text) {
            // Text like `[[1,0],[0,1]]` is rows of the wrong size, and not a list of cells.
            Some(cells) if text.contains(|c| "(23456789".contains(c)) || cells == [(1, 1)] => {
                self.with_lit(&cells)
            }
            _ => Err(error),
        })
    }

    fn with_lit(self, cells: &[(usize, usize)]) -> Result<Vec<u32>> {
        let mut is_lit = vec![false; self.rows * self.columns];
        for &(row, column) in cells {
            if !(1..=self.rows).contains(&row) || !(1..=self.columns).contains(&column) {
                let error = Error::input(format!(
                    "the cell ({row}, {column}) is not on a {} x {} board",
                    self.rows, self.columns
                ));
                return Err(error.with_help("a cell is a row and a column, both counted from 1"));
            }
            if std::mem::replace(&mut is_lit[(row - 1) * self.columns + column - 1], true) {
                return Err(Error::input(format!("the cell ({row}, {column}) is listed twice")));
            }
        }
        Ok(self.colours(|cell| is_lit[cell]))
    }

    fn read_rows(self, text: &str) -> Result<Vec<u32>> {
        let lines =
            text.split(['\n', '/', ';', ']']).filter(|line| !line.chars().all(is_filler)).collect_vec();
        let mut lights = Vec::with_capacity(self.rows * self.columns);
        // `O` is an unlit cell in a board of `X` and `O`, but a lit one in a board of `O` and `.`.
        let is_ring = |mark: char| matches!(mark, 'O' | 'o' | '○');
        let is_ring_lit = text.contains(is_ring)
            && text.contains(|mark| lit_by(mark) == Some(false) && !is_ring(mark) && mark != '0');
        if is_ring_lit && text.contains(|mark| lit_by(mark) == Some(true)) {
            return Err(Error::input(
                "the board has three kinds of mark, so it is not clear which cells are lit",
            )
            .with_help("use 1 and 0, # and ., or X and O"));
        }
        for (row, line) in lines.iter().enumerate() {
            for mark in line.chars().filter(|&c| !is_filler(c)) {
                let stranger = || {
                    Error::input(format!(
                        "row {} has `{}`, which is neither 0 nor 1",
                        row + 1,
                        mark.escape_debug()
                    ))
                };
                lights.push(lit_by(mark).ok_or_else(stranger)? || (is_ring_lit && is_ring(mark)));
            }
            let is_whole_board = lines.len() == 1 && lights.len() == self.rows * self.columns;
            if lights.len() != (row + 1) * self.columns && !is_whole_board {
                let cells = crate::text::counted(lights.len() - row * self.columns, "cell");
                return Err(Error::input(format!(
                    "row {} has {cells}, but the board has {} columns",
                    row + 1,
                    self.columns
                )));
            }
        }
        if lights.len() != self.rows * self.columns {
            let rows = crate::text::counted(lines.len(), "row");
            return Err(Error::input(format!("the state has {rows}, but the board has {}", self.rows)));
        }
        Ok(self.colours(|cell| lights[cell]))
    }

    /// Rows of 0 and 1, with `between` between them.
    pub(in crate::puzzle) fn write(self, between: &str, is_lit: impl Fn(usize) -> bool) -> String {
        let mark = |cell: usize| if is_lit(cell) { '1' } else { '0' };
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| mark(row * self.columns + column)).collect::<String>())
            .join(between)
    }
}

impl Puzzle {
    pub(crate) fn board(&self) -> Option<Board> {
        match self.body().layout {
            Layout::Board(board) => Some(board),
            _ => None,
        }
    }

    /// On a board, whether pressing the cell `pressed` flips `cell`.
    pub(crate) fn press_flips(&self, pressed: usize, cell: usize) -> bool {
        self.body().named_moves.perm(Turn::new(pressed, 1)).swaps().any(|(point, _)| point == 2 * cell)
    }

    pub(crate) fn is_lit_in_goal(&self, cell: usize) -> bool {
        self.rules().goal[2 * cell] == 1
    }
}

impl State {
    pub(crate) fn is_lit(&self, cell: usize) -> bool {
        self.colours[2 * cell] == 1
    }
}
