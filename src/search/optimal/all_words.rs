//! Every solution of one length, where the rest of the optimal solver finds only the first.
//!
//! In these words no two neighbouring moves merge, and neighbours that commute stand in order.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::iteration::Iteration;
use super::solver::{Effort, OptimalSolver};
use crate::control::Control;
use crate::error::Result;
use crate::perm::Dense;
use crate::search::breadth_first::distance_table::DistanceTable;
use crate::search::breadth_first::perimeter::Perimeter;
use crate::search::canonical::CanonicalSequences;
use crate::search::depth_first::{Flow, Next, SearchTree, Visit, depth_first};
use crate::search::pruning::tables::Demand;
use crate::search::state::grid::Cell;
use crate::search::state::space::StateSpace;

impl OptimalSolver {
    /// Lets it list words that are longer than the shortest. It must have no tables yet.
    pub fn with_slack(mut self) -> OptimalSolver {
        self.states.has_slack = true;
        self
    }

    /// Gives `visit` each word of `length` moves that solves one of `starts`, until it breaks. Without
    /// [slack](OptimalSolver::with_slack), no shorter word may solve any: the pruning tables rely on that. With
    /// it, most of the words that pass through the goal are left out, but not all.
    pub fn each_word(
        &self,
        starts: &[Dense],
        length: usize,
        effort: Effort,
        control: &Control,
        visit: &mut Visit,
    ) -> Flow {
        let states = &self.states;
        while self.tables().distance_table.is_none() {
            let cost = starts.len() as f64 * self.iteration_cost(length).max(length as f64);
            let spent = self.work.load(Relaxed) as f64 + cost;
            let demand = Demand { length, spent, searched: spent, most: effort.per_table };
            let tables = self.tables();
            if tables.next_step(states, demand, control).is_none() {
                // Pattern databases and a whole perimeter prune by more than the cost allows for.
                if cost > effort.per_iteration && tables.databases.is_empty() && !tables.perimeter.is_whole {
                    return Err(control.out_of_memory(&format!("a list of the solutions of {length} moves")));
                }
                break;
            }
            drop(tables);
            self.build_tables(demand, control)?;
        }
        let tables = &*self.tables();
        let canonical =
            self.alternatives.get_or_init(|| CanonicalSequences::keeping_alternatives(&states.moves.perms));
        let iteration = Iteration { states, tables, canonical, length, lookups: &self.work, control };
        for start in starts {
            let flow = match &tables.distance_table {
                Some(table) => {
                    let (cell, mut tree) = (table.cell(start), InTable { table, length, control, visit });
                    depth_first(&mut tree, canonical, (cell, table.solve(cell).0.len()), &mut Vec::new())?
                }
                None => iteration.all(start, visit)?,
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Gives `visit` each word of exactly `length` moves that solves `start`, until it breaks. Shorter solutions
    /// may exist, so this builds a perimeter of its own and meets it in the middle.
    pub fn each_of_length(&self, start: &Dense, length: usize, control: &Control, visit: &mut Visit) -> Flow {
        let states = &self.states;
        let mut perimeter = Perimeter::new(states.packing.width, [states.packed_goal()]);
        while perimeter.radius() < length / 2 && !perimeter.is_whole {
            perimeter.grow(&states.backward, control)?;
        }
        let canonical = CanonicalSequences::keeping_alternatives(&states.moves.perms);
        let mut tree = ExactLength { states, perimeter, length, control, visit };
        depth_first(&mut tree, &canonical, &states.pack(start), &mut Vec::new())
    }
}

/// The words of one length, read off a complete distance table.
struct InTable<'a, 'b> {
    table: &'a DistanceTable,
    length: usize,
    control: &'a Control,
    visit: &'a mut Visit<'b>,
}

impl SearchTree for InTable<'_, '_> {
    /// A state and its distance.
    type Node<'n> = (Cell, usize);

    fn enter(&mut self, (_, distance): Self::Node<'_>, word: &[usize]) -> Result<Next> {
        self.control.check()?;
        match (self.length - word.len(), distance) {
            (0, 0) => (self.visit)(word).map(Next::after_leaf),
            (_, 0) if !word.is_empty() => Ok(Next::Backtrack),
            (left, _) => Ok(if distance <= left { Next::Expand } else { Next::Backtrack }),
        }
    }

    fn each_child(
        &mut self,
        (cell, distance): Self::Node<'_>,
        depth: usize,
        moves: &[u32],
        mut descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        for (by, child, distance) in self.table.steps(cell, distance) {
            if distance < self.length - depth
                && moves.contains(&(by as u32))
                && descend(self, by, (child, distance))?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The words of one length. The heuristic is a state's distance if it is within the perimeter, and otherwise
/// one more than the radius.
struct ExactLength<'a, 'b> {
    states: &'a StateSpace,
    perimeter: Perimeter,
    length: usize,
    control: &'a Control,
    visit: &'a mut Visit<'b>,
}

impl SearchTree for ExactLength<'_, '_> {
    type Node<'n> = &'n [u8];

    fn enter(&mut self, packed: Self::Node<'_>, word: &[usize]) -> Result<Next> {
        self.control.check()?;
        let heuristic = self.perimeter.distance(packed).unwrap_or(self.perimeter.radius() + 1);
        match self.length - word.len() {
            left if heuristic > left => Ok(Next::Backtrack),
            0 => (self.visit)(word).map(Next::after_leaf),
            _ => Ok(Next::Expand),
        }
    }

    fn each_child(
        &mut self,
        packed: Self::Node<'_>,
        _: usize,
        moves: &[u32],
        mut descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        let mut children = vec![0; self.states.forward.output_len()];
        self.states.forward.apply(packed, &mut children);
        for by in moves.iter().map(|&by| by as usize) {
            if descend(self, by, &children[by * packed.len()..][..packed.len()])?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
