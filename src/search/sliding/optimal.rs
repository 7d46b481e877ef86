//! Shortest solutions of a sliding puzzle, by IDA* with additive pattern databases.
//!
//! It starts with the Manhattan distance, and builds larger databases once searching has cost a good part of what
//! they would. The words come in the order of the moves, so they do not depend on which databases were built.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::databases::{Databases, Digit, View};
use super::tray::{Tray, blank_of};
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::search::canonical::CanonicalSequences;
use crate::search::depth_first::{Flow, Next, SearchTree, Visit, depth_first};

/// How hard one iteration may try.
#[derive(Clone, Copy)]
pub(crate) struct SlidingEffort {
    pub most_entries: usize,
    /// It gives up after so many nodes with the largest databases that it may use.
    pub most_nodes: u64,
}

pub(crate) struct SlidingSolver {
    tray: Tray,
    goal: Vec<u32>,
    /// Each cell's neighbour by each move, or the cell itself.
    neighbours: Vec<[u32; Tray::MOVES]>,
    canonical: CanonicalSequences,
    /// The sizes of group that were tried, each with its databases if they fitted in memory.
    built: Mutex<Vec<(usize, Option<Arc<Databases>>)>>,
    /// The nodes of all searches so far.
    work: AtomicU64,
}

impl SlidingSolver {
    /// Even the Manhattan distance has an entry for each pair of cells.
    pub const MOST_CELLS: usize = 4096;

    pub fn new(tray: Tray, goal: &[u32]) -> SlidingSolver {
        let around = |cell| std::array::from_fn(|by| tray.neighbour(cell, by).unwrap_or(cell) as u32);
        SlidingSolver {
            tray,
            goal: goal.to_vec(),
            neighbours: (0..tray.cells()).map(around).collect(),
            canonical: CanonicalSequences::by_rule(Tray::MOVES, |first, next| next != Tray::inverse(first)),
            built: Mutex::default(),
            work: AtomicU64::new(0),
        }
    }

    /// The most tiles whose table has no more than so many entries.
    pub(super) fn group_size(&self, entries: usize) -> usize {
        match self.tray.cells() {
            cells @ ..=64 if !self.tray.is_line() => (entries.ilog(cells) as usize).min(cells - 3).max(1),
            _ => 1,
        }
    }

    /// Nothing if they do not fit in memory.
    pub(super) fn databases(&self, group_size: usize, control: &Control) -> Result<Option<Arc<Databases>>> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = built.iter().find(|(size, _)| *size == group_size) {
            return Ok(known.clone());
        }
        let databases = match Databases::new(self.tray, &self.goal, group_size, control) {
            Err(error) if error.kind() == ErrorKind::Limit => None,
            databases => Some(Arc::new(databases?)),
        };
        built.push((group_size, databases.clone()));
        Ok(databases)
    }

    /// Gives `visit` each word of `length` moves that solves `tiles` and does not pass through the goal, until it
    /// breaks. It says whether the effort was enough.
    pub fn each_word(
        &self,
        tiles: &[u32],
        length: usize,
        effort: SlidingEffort,
        control: &Control,
        visit: &mut Visit,
    ) -> Result<bool> {
        /// Databases with so many entries are built in a few milliseconds.
        const SMALL: usize = 1 << 19;
        let (cells, blank) = (self.tray.cells(), blank_of(tiles));
        let home = self.tray.homes(&self.goal)[0];
        if home.is_some_and(|home| !(self.tray.distance(blank, home) + length).is_multiple_of(2)) {
            return Ok(true);
        }
        let mut sizes =
            vec![1, self.group_size(SMALL.min(effort.most_entries)), self.group_size(effort.most_entries)];
        sizes.dedup();
        // A search that starts again with larger databases skips the words that it has given.
        let (mut given, mut databases) = (0, None);
        for (at, &size) in sizes.iter().enumerate() {
            let price = |larger: usize| (cells.pow(larger as u32) / 4) as u64;
            let most_nodes = match sizes.get(at + 1) {
                Some(&larger) => price(larger).saturating_sub(self.work.load(Relaxed)),
                None => effort.most_nodes,
            };
            if most_nodes == 0 {
                continue;
            }
            databases = self.databases(size, control)?.or(databases);
            if databases.is_none() {
                databases = self.databases(sizes[at.saturating_sub(1)], control)?;
            }
            let databases =
                databases.as_deref().ok_or_else(|| control.out_of_memory("a pattern database"))?;
            let mut seen = 0;
            let visit = &mut |word: &[usize]| {
                seen += 1;
                if seen <= given { Ok(ControlFlow::Continue(())) } else { visit(word) }
            };
            let search = Search { solver: self, databases, home, length, most_nodes, control };
            let nodes = match &databases.views[..] {
                [plain, reflected] => search.run([plain, reflected], tiles, visit)?,
                views => search.run([&views[0]], tiles, visit)?,
            };
            self.work.fetch_add(nodes, Relaxed);
            if nodes <= most_nodes {
                return Ok(true);
            }
            given = given.max(seen);
        }
        Ok(false)
    }
}

struct Search<'a> {
    solver: &'a SlidingSolver,
    databases: &'a Databases,
    /// Where the blank belongs.
    home: Option<usize>,
    length: usize,
    most_nodes: u64,
    control: &'a Control,
}

impl Search<'_> {
    /// It returns the number of nodes, which is more than the most allowed if it gave up.
    fn run<const VIEWS: usize>(self, views: [&View; VIEWS], tiles: &[u32], visit: &mut Visit) -> Result<u64> {
        let blank = blank_of(tiles);
        let tiles: Vec<u32> = tiles.iter().map(|&tile| tile.min(tiles.len() as u32)).collect();
        let mut places = [(); VIEWS].map(|()| Vec::new());
        let bounds = std::array::from_fn(|at| {
            self.databases.look_up(views[at], tiles.iter().map(|&tile| tile as usize), &mut places[at])
        });
        if bounds.iter().any(|&bound| bound as usize > self.length) {
            return Ok(0);
        }
        let canonical = &self.solver.canonical;
        let mut tree = Tree { search: self, views, tiles, places, nodes: 0, visit };
        let _ = depth_first(&mut tree, canonical, (blank, bounds), &mut Vec::new())?;
        Ok(tree.nodes)
    }
}

/// The tiles and their groups' places in the tables are changed in place, and put back after each child.
struct Tree<'a, 'b, const VIEWS: usize> {
    search: Search<'a>,
    views: [&'a View; VIEWS],
    tiles: Vec<u32>,
    places: [Vec<u32>; VIEWS],
    nodes: u64,
    visit: &'a mut Visit<'b>,
}

impl<const VIEWS: usize> SearchTree for Tree<'_, '_, VIEWS> {
    /// The blank's cell, and each view's lower bound.
    type Node<'n> = (usize, [u32; VIEWS]);

    #[inline]
    fn enter(&mut self, (blank, bounds): Self::Node<'_>, word: &[usize]) -> Result<Next> {
        let Search { home, length, most_nodes, control, .. } = self.search;
        self.nodes += 1;
        control.check_at(self.nodes as usize)?;
        let is_goal = bounds[0] == 0 && home.is_none_or(|home| home == blank);
        match (is_goal, word.len()) {
            _ if self.nodes > most_nodes => Ok(Next::Stop),
            (true, depth) if depth == length => (self.visit)(word).map(Next::after_leaf),
            (_, depth) if depth == length || (is_goal && depth > 0) => Ok(Next::Backtrack),
            _ => Ok(Next::Expand),
        }
    }

    #[inline]
    fn each_child(
        &mut self,
        (blank, bounds): Self::Node<'_>,
        depth: usize,
        moves: &[u32],
        mut descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        let Search { solver, databases, length, .. } = self.search;
        let (left, distances) = ((length - depth - 1) as u32, &databases.distances[..]);
        // All the look-ups come first, with no branch on any, so that their cache misses overlap.
        let (mut children, mut count) = ([(0, 0, bounds, [(0, 0, 0); VIEWS]); Tray::MOVES], 0);
        for by in moves.iter().map(|&by| by as usize) {
            let cell = solver.neighbours[blank][by] as usize;
            if cell == blank {
                continue;
            }
            let (mut changes, mut bounds) = ([(0, 0, 0); VIEWS], bounds);
            for (at, view) in self.views.iter().enumerate() {
                let Digit { group, weight } = view.digits[self.tiles[cell] as usize];
                let old = self.places[at][group as usize];
                let new = old - weight * view.cells[cell] + weight * view.cells[blank];
                bounds[at] =
                    bounds[at] + u32::from(distances[new as usize]) - u32::from(distances[old as usize]);
                changes[at] = (group, old, new);
            }
            children[count] = (by as u32, cell as u32, bounds, changes);
            count += usize::from(bounds.into_iter().fold(0, u32::max) <= left);
        }
        for &(by, cell, bounds, changes) in &children[..count] {
            let (by, cell, tile) = (by as usize, cell as usize, self.tiles[cell as usize]);
            self.tiles[blank] = tile;
            self.places
                .iter_mut()
                .zip(changes)
                .for_each(|(places, (group, _, new))| places[group as usize] = new);
            let flow = descend(self, by, (cell, bounds))?;
            self.places
                .iter_mut()
                .zip(changes)
                .for_each(|(places, (group, old, _))| places[group as usize] = old);
            self.tiles[cell] = tile;
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
