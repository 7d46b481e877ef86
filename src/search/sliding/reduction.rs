//! A solution at any size, by reduction: solve the outer row or column, and go on with the smaller tray that is
//! left (Parberry, "A real-time algorithm for the (n^2 - 1)-puzzle", 1995). Once that is small, a beam search
//! tries to finish it in fewer moves.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::beam;
use super::optimal::SlidingSolver;
use super::tray::{BLANK, Tray, blank_of};
use crate::control::Control;
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) struct ReductionLimits {
    pub beam_width: usize,
    /// Of each of the beam's pattern databases.
    pub entries: usize,
}

/// A word that takes `tiles` to `goal`, which must be possible. Every tile must have a number.
pub(crate) fn reduce(
    tray: Tray,
    [tiles, goal]: [&[u32]; 2],
    limits: ReductionLimits,
    control: &Control,
) -> Result<Vec<usize>> {
    if tray.is_line() {
        return Ok(tray.path(blank_of(tiles), blank_of(goal)));
    }
    // The reduction ends with the blank in the last cell.
    let (detour, mut cornered) = (tray.path(blank_of(goal), tray.cells() - 1), goal.to_vec());
    let _ = tray.slide(&mut cornered, detour.iter().copied());
    let mut work = Reduction::new(tray, tiles, &cornered);
    work.shrink_to(beam::MOST_CELLS, control)?;
    let mut by_hand = work.clone();
    by_hand.shrink_to(4, control)?;
    by_hand.turn_last_square();
    let longest = by_hand.word.len() - by_hand.word.len().min(work.word.len());
    let mut work = match work.rest_by_beam(longest, limits, control) {
        Ok(Some(rest)) => {
            rest.into_iter().for_each(|by| work.push(by));
            work
        }
        // An answer is at hand, so running out of time or memory here loses nothing but a few moves.
        _ => by_hand,
    };
    detour.into_iter().rev().for_each(|by| work.push(Tray::inverse(by)));
    Ok(work.word)
}

#[derive(Clone)]
struct Reduction<'a> {
    tray: Tray,
    goal: &'a [u32],
    tiles: Vec<u32>,
    /// Each tile's cell.
    cells: Vec<usize>,
    is_locked: Vec<bool>,
    /// The first row and column that are not solved.
    corner: (usize, usize),
    word: Vec<usize>,
}

impl<'a> Reduction<'a> {
    fn new(tray: Tray, tiles: &[u32], goal: &'a [u32]) -> Reduction<'a> {
        let (cells, is_locked) =
            (tray.homes(tiles).into_iter().flatten().collect(), vec![false; tray.cells()]);
        Reduction { tray, goal, tiles: tiles.to_vec(), cells, is_locked, corner: (0, 0), word: Vec::new() }
    }

    fn blank(&self) -> usize {
        self.cells[BLANK as usize]
    }

    fn rest(&self) -> Tray {
        Tray { rows: self.tray.rows - self.corner.0, columns: self.tray.columns - self.corner.1 }
    }

    fn push(&mut self, by: usize) {
        let (blank, cell) =
            (self.blank(), self.tray.neighbour(self.blank(), by).expect("it stays in the tray"));
        self.cells.swap(BLANK as usize, self.tiles[cell] as usize);
        self.tiles.swap(blank, cell);
        if self.word.pop_if(|last| *last == Tray::inverse(by)).is_none() {
            self.word.push(by);
        }
    }

    /// The cells next to `cell` that are not locked, each with the move that leads there.
    fn exits(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let exits = (0..Tray::MOVES).filter_map(move |by| Some((by, self.tray.neighbour(cell, by)?)));
        exits.filter(|&(_, next)| !self.is_locked[next])
    }

    /// Takes the blank to the nearest of `targets` by A*, round the locked cells and the cell `spared`.
    fn route(&mut self, targets: &[usize], spared: usize) {
        let estimate =
            |cell: usize| targets.iter().map(|&target| self.tray.distance(cell, target)).min().unwrap_or(0);
        let (mut arrivals, mut open) =
            (FxHashMap::default(), BinaryHeap::from([(Reverse(0), 0, self.blank(), 0)]));
        let mut cell = loop {
            let (_, steps, cell, by) = open.pop().expect("the blank can always get round one tile");
            if arrivals.contains_key(&cell) {
                continue;
            }
            arrivals.insert(cell, by);
            if targets.contains(&cell) {
                break cell;
            }
            let exits = self.exits(cell).filter(|&(_, next)| next != spared);
            open.extend(exits.map(|(by, next)| (Reverse(steps + 1 + estimate(next)), steps + 1, next, by)));
        };
        let mut moves = Vec::new();
        while cell != self.blank() {
            moves.push(arrivals[&cell]);
            cell = self.tray.neighbour(cell, Tray::inverse(arrivals[&cell])).unwrap_or(cell);
        }
        moves.into_iter().rev().for_each(|by| self.push(by));
    }

    /// Takes a tile towards `targets[0]`, until it is in any of `targets`. Of two ways forward it takes the one that
    /// the blank reaches first, so it goes by diagonals, at three moves a cell.
    fn bring(&mut self, tile: u32, targets: &[usize]) {
        while !targets.contains(&self.cells[tile as usize]) {
            let (cell, away) =
                (self.cells[tile as usize], |cell: usize| self.tray.distance(cell, targets[0]));
            let nearer =
                self.exits(cell).map(|(_, next)| next).filter(|&next| away(next) < away(cell)).collect_vec();
            self.route(&nearer, cell);
            self.push(self.tray.path(self.blank(), cell)[0]);
        }
    }

    /// Solves rows and columns, whichever is shorter, until at most `cells` cells are left.
    fn shrink_to(&mut self, cells: usize, control: &Control) -> Result<()> {
        while self.rest().cells() > cells {
            let (Tray { rows, columns }, width) = (self.rest(), self.tray.columns);
            let first = self.corner.0 * width + self.corner.1;
            let (length, along, inward) =
                if rows >= columns { (columns, 1, width) } else { (rows, width, 1) };
            for cell in (0..length - 2).map(|place| first + place * along) {
                control.check()?;
                self.bring(self.goal[cell], &[cell]);
                self.is_locked[cell] = true;
            }
            let last = first + (length - 1) * along;
            self.finish_line([0, 1, 2, 3, 4, 5].map(|at| last - at % 2 * along + at / 2 * inward));
            *(if rows >= columns { &mut self.corner.0 } else { &mut self.corner.1 }) += 1;
        }
        Ok(())
    }

    /// The last two tiles of a line cannot be placed one at a time. So they and the blank are brought into a `window`
    /// of two by three cells, whose first two are theirs, and a breadth-first search does the rest.
    fn finish_line(&mut self, window: [usize; 6]) {
        let (homes, [last, other]) = ([window[0], window[1]], [0, 1].map(|at| self.goal[window[at]]));
        if homes.map(|cell| self.tiles[cell]) != [last, other] {
            self.bring(other, &window[..1]);
            self.is_locked[window[0]] = true;
            self.bring(last, &[2, 3, 4, 5, 1].map(|at| window[at]));
            self.route(&window[1..], self.cells[last as usize]);
            let start = [last, other, BLANK].map(|tile| self.cells[tile as usize]);
            let (mut queue, mut seen) = (VecDeque::from([(start, Vec::new())]), vec![start]);
            while let Some((cells, word)) = queue.pop_front() {
                if cells[..2] == homes {
                    word.into_iter().for_each(|by| self.push(by));
                    break;
                }
                for by in 0..Tray::MOVES {
                    let Some(next) = self.tray.neighbour(cells[2], by).filter(|next| window.contains(next))
                    else {
                        continue;
                    };
                    let moved = |cell: usize| if cell == next { cells[2] } else { cell };
                    let child = [moved(cells[0]), moved(cells[1]), next];
                    if !seen.contains(&child) {
                        seen.push(child);
                        queue.push_back((child, [&word[..], &[by]].concat()));
                    }
                }
            }
        }
        homes.into_iter().for_each(|cell| self.is_locked[cell] = true);
    }

    /// In the last two rows and columns the three tiles can only go round.
    fn turn_last_square(&mut self) {
        const ROUND: [usize; 4] = [0, 2, 1, 3];
        let last = self.tray.cells() - 1;
        self.tray.path(self.blank(), last).into_iter().for_each(|by| self.push(by));
        if self.tiles[last - 1] != self.goal[last - 1] {
            let is_forward = self.tiles[last - 1 - self.tray.columns] == self.goal[last - 1];
            ROUND.into_iter().for_each(|by| self.push(if is_forward { by ^ 2 } else { by }));
        }
    }

    fn rest_by_beam(
        &self,
        longest: usize,
        limits: ReductionLimits,
        control: &Control,
    ) -> Result<Option<Vec<usize>>> {
        let (rest, Tray { rows, columns }) = (self.rest(), self.tray);
        let cells = (self.corner.0..rows).cartesian_product(self.corner.1..columns);
        let cells = cells.map(|(row, column)| row * columns + column).collect_vec();
        let numbers: FxHashMap<u32, u32> = cells.iter().rev().map(|&cell| self.goal[cell]).zip(0..).collect();
        let [tiles, goal] = [&self.tiles[..], self.goal]
            .map(|tiles| cells.iter().map(|&cell| numbers[&tiles[cell]]).collect_vec());
        let solver = SlidingSolver::new(rest, &goal);
        let Some(databases) = solver.databases(solver.group_size(limits.entries), control)? else {
            return Ok(None);
        };
        beam::search((rest, &databases), [&tiles, &goal], (limits.beam_width, longest), control)
    }
}
