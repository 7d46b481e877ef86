//! Boards of lights. With k colours, cell i has the k points from k times i, and a press takes them round. The
//! colour on the first is the light that the cell shows, with 0 for off.

use itertools::Itertools;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::states::masks::Wildcards;
use crate::puzzle::{Body, Layout, NamedMoves, Puzzle, Rules, State};
use crate::search::{Metric, Turn};

const MOST_CELLS: usize = 100_000_000;
const BYTES_PER_POINT: usize = 100;
/// Each light is written as one digit.
const MOST_COLOURS: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Board {
    pub rows: usize,
    pub columns: usize,
    pub colours: usize,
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
        if !(2..=MOST_COLOURS).contains(&self.colours) {
            return Err(Error::input(format!(
                "a board has from 2 to {MOST_COLOURS} colours, counting off as one"
            )));
        }
        let (cells, colours) = (self.rows.saturating_mul(self.columns), self.colours);
        if cells.saturating_mul(reach.len().max(5) * colours) > 10 * MOST_CELLS {
            return Err(Error::limit(format!("a board may have at most {} cells", 2 * MOST_CELLS / colours)));
        }
        control.reserve(
            cells * colours * BYTES_PER_POINT,
            &format!("a {} x {} board", self.rows, self.columns),
        )?;
        let shifted = |place: usize, by: i64, size: usize| match (place as i64).checked_add(by)? {
            moved if wraps => Some(moved.rem_euclid(size as i64) as usize),
            moved => usize::try_from(moved).ok().filter(|&moved| moved < size),
        };
        let mut named_moves = NamedMoves::default();
        let (mut flipped, mut points) = (Vec::new(), Vec::new());
        for (step, (row, column)) in (0..self.rows).cartesian_product(0..self.columns).enumerate() {
            control.check_at(step)?;
            let cell = |&(down, right): &(i64, i64)| {
                Some(shifted(row, down, self.rows)? * self.columns + shifted(column, right, self.columns)?)
            };
            flipped.extend(reach.iter().filter_map(cell));
            flipped.sort_unstable();
            let cycle = |cell: usize| {
                (0..colours).map(move |step| colours * cell + if step == 0 { 0 } else { colours - step })
            };
            points.clear();
            points.extend(flipped.drain(..).dedup().flat_map(cycle));
            named_moves.push(format_args!("r{}c{}", row + 1, column + 1), points.chunks_exact(colours));
        }
        let all_generators = (0..cells).map(|cell| Turn::new(cell, 1)).collect();
        let body =
            Body { degree: colours * cells, layout: Layout::Board(self), all_generators, ..Body::default() };
        let names = (0..colours).map(|colour| colour.to_string()).collect();
        let metric = if colours == 2 { Metric::HalfTurn } else { Metric::Forward };
        Ok(Puzzle::new(Rules {
            metric,
            ..Rules::new(title, body, named_moves, self.colouring(|_| 0), names)
        }))
    }

    /// The colours of the points, given each cell's light. A light that is no colour is unknown.
    pub(in crate::puzzle) fn colouring(self, light: impl Fn(usize) -> u32) -> Vec<u32> {
        let (count, mut colours) =
            (self.colours as u32, Vec::with_capacity(self.colours * self.rows * self.columns));
        for light in (0..self.rows * self.columns).map(light) {
            match light < count {
                true => colours.extend((light..count).chain(0..light)),
                false => colours.extend(std::iter::repeat_n(light, self.colours)),
            }
        }
        colours
    }

    pub(in crate::puzzle) fn resembles(self, text: &str) -> bool {
        let is_mark = |c: char| lit_by(c).is_some() || c == '?' || (self.colours > 2 && c.is_ascii_digit());
        let is_drawn = text.chars().all(|c| is_mark(c) || is_filler(c) || "/;".contains(c));
        matches!(text.to_lowercase().as_str(), "on" | "off")
            || (is_drawn && text.contains(is_mark))
            || listed_cells(text).is_some()
    }

    pub(in crate::puzzle) fn read(self, text: &str, wildcards: &mut Wildcards) -> Result<Vec<u32>> {
        match text.to_lowercase().as_str() {
            "on" => return Ok(self.colouring(|_| 1)),
            "off" => return Ok(self.colouring(|_| 0)),
            _ => {}
        }
        self.read_rows(text, wildcards).or_else(|error| {
            match listed_cells(text).filter(|_| self.colours == 2) {
                // Text like `[[1,0],[0,1]]` is rows of the wrong size, and not a list of cells.
                Some(cells) if text.contains(|c| "(23456789".contains(c)) || cells == [(1, 1)] => {
                    self.with_lit(&cells)
                }
                _ => Err(error),
            }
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
        Ok(self.colouring(|cell| is_lit[cell].into()))
    }

    fn read_rows(self, text: &str, wildcards: &mut Wildcards) -> Result<Vec<u32>> {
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
                    let wanted = match self.colours {
                        2 => "neither 0 nor 1".to_owned(),
                        colours => format!("not a digit from 0 to {}", colours - 1),
                    };
                    Error::input(format!("row {} has `{}`, which is {wanted}", row + 1, mark.escape_debug()))
                };
                lights.push(match mark.to_digit(self.colours as u32) {
                    Some(light) => light,
                    None if mark == '?' => wildcards.anything(),
                    None => u32::from(lit_by(mark).ok_or_else(stranger)? || (is_ring_lit && is_ring(mark))),
                });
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
        Ok(self.colouring(|cell| lights[cell]))
    }

    /// Rows of digits, with `between` between them.
    pub(in crate::puzzle) fn write(self, between: &str, light: impl Fn(usize) -> u32) -> String {
        let mark = |cell: usize| char::from_digit(light(cell), self.colours as u32).unwrap_or('?');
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
        self.named_moves()
            .perm(Turn::new(pressed, 1))
            .pairs(1)
            .any(|(point, _)| point == self.first_point(cell))
    }

    fn first_point(&self, cell: usize) -> usize {
        cell * self.rules().colour_names.len()
    }
}

impl State {
    pub(crate) fn light(&self, cell: usize) -> u32 {
        self.colours[self.puzzle.first_point(cell)]
    }

    /// How many presses that reach a cell would give it the goal's light, if the goal names one.
    pub(crate) fn presses_needed(&self, cell: usize) -> Option<usize> {
        let (rules, colours) = (self.puzzle.rules(), self.puzzle.rules().colour_names.len());
        let [light, wanted] =
            [self.light(cell), rules.goal[self.puzzle.first_point(cell)]].map(|light| light as usize);
        (light.max(wanted) < colours).then(|| (wanted + colours - light) % colours)
    }
}
