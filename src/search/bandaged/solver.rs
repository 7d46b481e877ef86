//! Perimeter search on a bandaged puzzle (Dillenburg and Nelson, "Perimeter search", 1994).
//!
//! A depth-first search from the state runs until it can look its state up in the perimeter. The perimeter is
//! kept from one state to the next, and gains a layer once searching has cost as much as that layer would.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::bandages::{BandagedMoves, Bandages};
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::search::breadth_first::perimeter::Perimeter;
use crate::search::canonical::CanonicalSequences;
use crate::search::depth_first::{Flow, Next, SearchTree, Visit, depth_first};
use crate::search::graph::MoveGraph;
use crate::search::moves::{Metric, MoveSet};
use crate::search::state::packed::Packing;

/// Says whether a colouring counts as solved.
pub(crate) type GoalTest<'a> = &'a dyn Fn(&[u32]) -> bool;

pub(crate) struct BandagedSolver {
    pub moves: MoveSet,
    packing: Packing,
    forward: BandagedMoves,
    backward: BandagedMoves,
    canonical: CanonicalSequences,
    /// Empty if the goals were not listed. Then it is of no use, and each search goes all the way.
    perimeter: RwLock<Perimeter>,
    has_no_room: AtomicBool,
    /// The nodes of all searches so far.
    work: AtomicUsize,
}

impl BandagedSolver {
    /// `is_touched` says for each generator which points it touches. The colours are below `colours`. `goals` is
    /// empty if they are too many to list.
    pub fn new(
        (moves, metric): (MoveSet, Metric),
        is_touched: &[Vec<bool>],
        bandages: &Bandages,
        (goals, colours): (&[Vec<u32>], u32),
    ) -> BandagedSolver {
        let packing = Packing::new((0..is_touched[0].len()).collect(), colours);
        let touched: Vec<_> =
            moves.turns.iter().map(|turn| is_touched[turn.index as usize].clone()).collect();
        let [forward, backward] = [&moves.perms, &moves.inverses()].map(|perms| {
            BandagedMoves::new(bandages, (&packing, colours), packing.shuffles(perms), touched.clone())
        });
        // Moves that merely commute may be possible in one order only, but not those that touch no point in common.
        let follows = |first: usize, next: usize| match moves.turns[first].index == moves.turns[next].index {
            true => metric != Metric::HalfTurn && !moves.perms[first].then(&moves.perms[next]).is_identity(),
            false => first < next || touched[first].iter().zip(&touched[next]).any(|(&a, &b)| a && b),
        };
        let legal = goals.iter().filter(|goal| bandages.illegal_point(goal).is_none());
        BandagedSolver {
            canonical: CanonicalSequences::by_rule(moves.len(), follows),
            perimeter: RwLock::new(Perimeter::new(packing.width, legal.map(|goal| packing.pack(goal)))),
            has_no_room: AtomicBool::new(false),
            work: AtomicUsize::new(0),
            moves,
            packing,
            forward,
            backward,
        }
    }

    fn perimeter(&self) -> RwLockReadGuard<'_, Perimeter> {
        self.perimeter.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds layers to the perimeter while `is_wanted` says so and they fit.
    fn grow_while(&self, is_wanted: impl Fn(&Perimeter) -> bool, control: &Control) -> Result<()> {
        let may_grow = |perimeter: &Perimeter| {
            !perimeter.is_whole && !self.has_no_room.load(Relaxed) && is_wanted(perimeter)
        };
        while may_grow(&self.perimeter()) {
            let mut perimeter = self.perimeter.write().unwrap_or_else(PoisonError::into_inner);
            // Another thread may have got there first.
            if may_grow(&perimeter) {
                let _activity = control
                    .announce(format!("listing the states {} moves from solved", perimeter.radius() + 1));
                match perimeter.grow(&self.backward, control) {
                    Err(error) if error.kind() == ErrorKind::Limit => self.has_no_room.store(true, Relaxed),
                    grown => grown?,
                }
            }
        }
        Ok(())
    }

    /// Whether more than `count` states lie within `distance` of the goals.
    pub fn has_more_than(&self, count: usize, distance: usize, control: &Control) -> Result<bool> {
        self.grow_while(|perimeter| perimeter.radius() < distance && perimeter.len() <= count, control)?;
        Ok(self.perimeter().layer_sizes().iter().take(distance + 1).sum::<u64>() > count as u64)
    }

    pub fn unpack(&self, packed: &[u8]) -> Vec<u32> {
        let mut colours = vec![0; self.packing.points.len()];
        self.packing.unpack(packed, &mut colours);
        colours
    }

    /// The beginning of a breadth-first search from some states, and the moves to grow it by.
    pub fn spreading_from(&self, starts: &[Vec<u32>]) -> (Perimeter, &impl MoveGraph) {
        (
            Perimeter::new(self.packing.width, starts.iter().map(|start| self.packing.pack(start))),
            &self.forward,
        )
    }

    /// Whether any moves lead from one of `starts` to a goal, by breadth-first search from both ends. Nothing if
    /// that is not known once more than `most` states have been reached from the starts.
    pub fn is_connected(
        &self,
        starts: &[Vec<u32>],
        is_goal: GoalTest,
        most: usize,
        control: &Control,
    ) -> Result<Option<bool>> {
        let (mut reached, moves) = self.spreading_from(starts);
        while reached.len() <= most {
            self.grow_while(|perimeter| perimeter.len() < reached.len(), control)?;
            let perimeter = self.perimeter();
            let arrives = |packed: &[u8]| match perimeter.len() {
                0 => is_goal(&self.unpack(packed)),
                _ => perimeter.distance(packed).is_some(),
            };
            if reached.outermost_states().any(arrives) {
                return Ok(Some(true));
            }
            if reached.is_whole || (perimeter.is_whole && perimeter.len() > 0) {
                let is_inside = |start: &Vec<u32>| perimeter.distance(&self.packing.pack(start)).is_some();
                return Ok(Some(starts.iter().any(is_inside)));
            }
            drop(perimeter);
            reached.grow(moves, control)?;
        }
        Ok(None)
    }

    /// Whether the perimeter holds every state that can be solved, and `colours` is not among them.
    pub fn has_ruled_out(&self, colours: &[u32]) -> bool {
        let perimeter = self.perimeter();
        perimeter.is_whole && perimeter.len() > 0 && perimeter.distance(&self.packing.pack(colours)).is_none()
    }

    /// Gives `visit` each word of `length` possible moves that solves `colours`, until it breaks. Most of the words
    /// that pass through a goal are left out, but not all.
    pub fn each_word(
        &self,
        colours: &[u32],
        is_goal: GoalTest,
        length: usize,
        control: &Control,
        visit: &mut Visit,
    ) -> Flow {
        /// Adding a state's neighbours to the perimeter costs about so many nodes of search.
        const NODES_PER_STATE: usize = 12;
        let is_paid_for = |perimeter: &Perimeter| {
            perimeter.radius() < length
                && NODES_PER_STATE * perimeter.outermost_size() <= self.work.load(Relaxed)
        };
        self.grow_while(is_paid_for, control)?;
        let _activity = control.announce(format!("trying {length} moves"));
        let perimeter = &*self.perimeter();
        let mut tree =
            Tree { solver: self, perimeter, is_goal, length, spare: Vec::new(), nodes: 0, control, visit };
        let flow = depth_first(&mut tree, &self.canonical, &self.packing.pack(colours), &mut Vec::new());
        self.work.fetch_add(tree.nodes, Relaxed);
        flow
    }
}

struct Tree<'a, 'b> {
    solver: &'a BandagedSolver,
    perimeter: &'a Perimeter,
    is_goal: GoalTest<'a>,
    length: usize,
    /// Buffers for children, kept so that the search does not allocate.
    spare: Vec<Vec<u8>>,
    nodes: usize,
    control: &'a Control,
    visit: &'a mut Visit<'b>,
}

impl SearchTree for Tree<'_, '_> {
    type Node<'n> = &'n [u8];

    #[inline]
    fn enter(&mut self, packed: Self::Node<'_>, word: &[usize]) -> Result<Next> {
        self.nodes += 1;
        self.control.check_at(self.nodes)?;
        let left = self.length - word.len();
        let distance = match self.perimeter.len() {
            _ if left > self.perimeter.radius() => return Ok(Next::Expand),
            0 => (self.is_goal)(&self.solver.unpack(packed)).then_some(0),
            _ => self.perimeter.distance(packed),
        };
        match distance {
            Some(0) if left == 0 => (self.visit)(word).map(Next::after_leaf),
            Some(distance) if distance <= left && (distance > 0 || word.is_empty()) => Ok(Next::Expand),
            _ => Ok(Next::Backtrack),
        }
    }

    #[inline]
    fn each_child(
        &mut self,
        packed: Self::Node<'_>,
        _: usize,
        moves: &[u32],
        mut descend: impl FnMut(&mut Self, usize, Self::Node<'_>) -> Flow,
    ) -> Flow {
        let mut child = self.spare.pop().unwrap_or_else(|| packed.to_vec());
        for by in moves.iter().map(|&by| by as usize) {
            if self.solver.forward.step(by, packed, &mut child) && descend(self, by, &child)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.spare.push(child);
        Ok(ControlFlow::Continue(()))
    }
}
