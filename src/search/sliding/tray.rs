//! The rectangle, its moves, and which states they connect.

use itertools::Itertools;

use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;
use crate::search::breadth_first::perimeter::Perimeter;
use crate::search::graph::MoveGraph;
use crate::search::state::packed::Packing;

pub(crate) const BLANK: u32 = 0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tray {
    pub rows: usize,
    pub columns: usize,
}

impl Tray {
    pub const MOVES: usize = 4;

    pub fn inverse(by: usize) -> usize {
        by ^ 1
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether it is one row or one column, in which no tile can pass another.
    pub fn is_line(self) -> bool {
        self.rows.min(self.columns) == 1
    }

    /// Where the move `by` takes a blank at `cell`, unless it would leave the tray.
    #[inline]
    pub fn neighbour(self, cell: usize, by: usize) -> Option<usize> {
        match by {
            0 => cell.checked_sub(self.columns),
            1 => Some(cell + self.columns).filter(|&below| below < self.cells()),
            2 => (!cell.is_multiple_of(self.columns)).then(|| cell - 1),
            _ => Some(cell + 1).filter(|right| !right.is_multiple_of(self.columns)),
        }
    }

    pub fn distance(self, from: usize, to: usize) -> usize {
        (from / self.columns).abs_diff(to / self.columns) + (from % self.columns).abs_diff(to % self.columns)
    }

    /// The moves that take a blank straight from one cell to another.
    pub fn path(self, from: usize, to: usize) -> Vec<usize> {
        let leg = |by: usize, from: usize, to: usize| vec![by + usize::from(from < to); from.abs_diff(to)];
        let columns = self.columns;
        [leg(0, from / columns, to / columns), leg(2, from % columns, to % columns)].concat()
    }

    /// Makes the moves. If one is impossible, it stops there and gives that move's place in the word.
    pub fn slide(self, tiles: &mut [u32], word: impl IntoIterator<Item = usize>) -> Result<(), usize> {
        let mut blank = blank_of(tiles);
        for (at, by) in word.into_iter().enumerate() {
            let next = self.neighbour(blank, by).ok_or(at)?;
            tiles.swap(std::mem::replace(&mut blank, next), next);
        }
        Ok(())
    }

    /// The cell of each numbered tile, if it has one.
    pub(super) fn homes(self, tiles: &[u32]) -> Vec<Option<usize>> {
        let mut homes = vec![None; self.cells()];
        for (cell, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| (tile as usize) < self.cells()) {
            homes[tile as usize] = Some(cell);
        }
        homes
    }

    /// The Manhattan distance, which no solution can beat: each move takes one tile one cell.
    pub fn manhattan(self, tiles: &[u32], goal: &[u32]) -> usize {
        let pairs = self.homes(tiles).into_iter().zip(self.homes(goal)).skip(1);
        pairs.filter_map(|(cell, home)| Some(self.distance(cell?, home?))).sum()
    }

    /// The state with every tile numbered: those that had no number get the spare ones, the greatest first.
    fn numbered(self, tiles: &[u32]) -> Vec<u32> {
        let mut spare = self.homes(tiles).into_iter().positions(|cell| cell.is_none()).collect_vec();
        let number = |&tile: &u32| match (tile as usize) < self.cells() {
            true => tile,
            false => spare.pop().unwrap_or_default() as u32,
        };
        tiles.iter().map(number).collect()
    }

    /// The state with every tile numbered, and a full goal that fits `goal` and can be reached from it. Nothing if
    /// there is none.
    ///
    /// Each move is one swap and takes the blank one cell, so the permutation is odd just when the blank has gone an
    /// odd distance. With two rows and columns or more, that is the only obstacle (Johnson and Story, "Notes on the
    /// '15' puzzle", 1879).
    pub fn completed(self, tiles: &[u32], goal: &[u32]) -> Option<(Vec<u32>, Vec<u32>)> {
        let (cells, homes) = (self.homes(tiles), self.homes(goal));
        if homes.iter().zip(&cells).any(|(home, cell)| home.is_some() && cell.is_none()) {
            return None;
        }
        let (tiles, blank) = (self.numbered(tiles), blank_of(tiles));
        let is_open = |cell: &usize| goal[*cell] as usize >= self.cells();
        if self.is_line() {
            let ends = (0..self.cells()).filter(|end| is_open(end) || goal[*end] == BLANK);
            let slid = |end: usize| {
                let mut slid = tiles.clone();
                self.slide(&mut slid, self.path(blank, end)).ok().map(|()| slid)
            };
            let fits =
                |slid: &Vec<u32>| (0..slid.len()).all(|cell| is_open(&cell) || slid[cell] == goal[cell]);
            let full = ends.sorted_by_key(|end| end.abs_diff(blank)).filter_map(slid).find(fits)?;
            return Some((tiles, full));
        }
        let is_reachable = |full: &[u32]| {
            let homes = self.homes(full);
            let shuffle = Dense::from_fn(tiles.len(), |cell| homes[tiles[cell] as usize].unwrap_or(cell));
            shuffle.is_even() == self.distance(blank, blank_of(full)).is_multiple_of(2)
        };
        let mut full = self.numbered(goal);
        if !is_reachable(&full) {
            let [first, second] = (0..self.cells()).filter(is_open).next_array()?;
            full.swap(first, second);
        }
        is_reachable(&full).then_some((tiles, full))
    }

    /// A shortest word by breadth-first search from both ends, unless that needs more than `most` states. The tiles
    /// that `goal` leaves out count as alike, so it suits a goal that names few.
    pub fn meet(
        self,
        tiles: &[u32],
        goal: &[u32],
        most: usize,
        control: &Control,
    ) -> Result<Option<Vec<usize>>> {
        let (homes, any) = (self.homes(goal), self.cells() as u32);
        let shown = |&tile: &u32| {
            if tile == BLANK || homes.get(tile as usize).is_some_and(Option::is_some) { tile } else { any }
        };
        let (mut near_start, moves) = self.spreading_from(&tiles.iter().map(shown).collect_vec());
        let ends = (0..self.cells()).filter(|&cell| homes[0].map_or(goal[cell] >= any, |home| home == cell));
        let with_blank = |end: usize| {
            (0..goal.len()).map(|cell| if cell == end { BLANK } else { goal[cell].min(any) }).collect_vec()
        };
        let mut near_goal =
            Perimeter::new(moves.packing.width, ends.map(|end| moves.packing.pack(&with_blank(end))));
        while near_start.len() + near_goal.len() <= most && !near_start.is_whole && !near_goal.is_whole {
            if let Some(middle) =
                near_start.outermost_states().find(|state| near_goal.distance(state).is_some())
            {
                let first_half = near_start.path_to_goal(middle, &moves).into_iter().rev().map(Tray::inverse);
                return Ok(Some(first_half.chain(near_goal.path_to_goal(middle, &moves)).collect()));
            }
            let is_start_smaller = near_start.outermost_size() < near_goal.outermost_size();
            if is_start_smaller { &mut near_start } else { &mut near_goal }.grow(&moves, control)?;
        }
        Ok(None)
    }

    /// The beginning of a breadth-first search from a state, and the moves to grow it by.
    pub fn spreading_from(self, tiles: &[u32]) -> (Perimeter, SlidingMoves) {
        let packing = Packing::new((0..self.cells()).collect(), self.cells() as u32 + 1);
        (Perimeter::new(packing.width, [packing.pack(tiles)]), SlidingMoves { tray: self, packing })
    }
}

pub(super) fn blank_of(tiles: &[u32]) -> usize {
    tiles.iter().position(|&tile| tile == BLANK).expect("a state has a blank")
}

pub(crate) struct SlidingMoves {
    tray: Tray,
    packing: Packing,
}

impl SlidingMoves {
    pub fn unpack(&self, packed: &[u8]) -> Vec<u32> {
        (0..self.tray.cells()).map(|cell| self.packing.colour_at(packed, cell) as u32).collect()
    }
}

impl MoveGraph for SlidingMoves {
    fn output_len(&self) -> usize {
        Tray::MOVES * self.packing.width
    }

    #[inline]
    fn step(&self, by: usize, packed: &[u8], child: &mut [u8]) -> bool {
        let blank =
            (0..self.tray.cells()).find(|&cell| self.packing.colour_at(packed, cell) == BLANK as usize);
        let Some((blank, next)) = blank.and_then(|blank| Some((blank, self.tray.neighbour(blank, by)?)))
        else {
            return false;
        };
        child.copy_from_slice(packed);
        self.packing.swap(child, blank, next);
        true
    }
}
