//! The perimeter: every state within some distance of the goals, with its exact distance (Dillenburg and
//! Nelson, "Perimeter search", 1994).
//!
//! It is a breadth-first search backwards from the goals, kept in a hash table. Layers are added whole, so a
//! state that is absent is further away than the radius. A forward search can stop as soon as it enters the
//! perimeter.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::control::Control;
use crate::error::Result;
use crate::search::graph::MoveGraph;
use crate::search::state::packed_set::PackedSet;

/// Receives the number of states at each distance in turn.
pub(crate) type VisitLayer<'a> = dyn FnMut(u64) -> ControlFlow<()> + 'a;

pub(crate) struct Perimeter {
    /// The states, in order of distance.
    states: PackedSet,
    /// How many states lie within each distance.
    layer_ends: Vec<usize>,
    /// Whether it holds every state: the last attempt to grow found nothing new.
    pub is_whole: bool,
}

impl Perimeter {
    pub fn new(width: usize, goals: impl IntoIterator<Item = Vec<u8>>) -> Perimeter {
        let mut states = PackedSet::new(width);
        goals.into_iter().for_each(|goal| _ = states.insert(&goal));
        Perimeter { layer_ends: vec![states.len()], states, is_whole: false }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn radius(&self) -> usize {
        self.layer_ends.len() - 1
    }

    pub fn layer_sizes(&self) -> Vec<u64> {
        self.layer_ends
            .iter()
            .scan(0, |start, &end| Some((end - std::mem::replace(start, end)) as u64))
            .collect()
    }

    fn outermost(&self) -> std::ops::Range<usize> {
        self.radius().checked_sub(1).map_or(0, |inner| self.layer_ends[inner])..self.layer_ends[self.radius()]
    }

    pub fn outermost_size(&self) -> usize {
        self.outermost().len()
    }

    pub fn outermost_states(&self) -> impl Iterator<Item = &[u8]> {
        self.outermost().map(|at| self.state(at))
    }

    /// The states are numbered from 0, the nearest first.
    pub fn state(&self, number: usize) -> &[u8] {
        self.states.slice(number..number + 1)
    }

    #[inline]
    pub fn distance(&self, packed: &[u8]) -> Option<usize> {
        self.states.position(packed).map(|at| self.layer_ends.partition_point(|&end| end <= at))
    }

    /// The first shortest word from a state within the perimeter to a goal. `moves` must be the inverses of
    /// those that grew it.
    pub fn path_to_goal(&self, packed: &[u8], moves: &impl MoveGraph) -> Vec<usize> {
        let distance = self.distance(packed).unwrap_or(0);
        let mut packed = packed.to_vec();
        let mut child = packed.clone();
        let step = |nearer: usize| {
            let index = (0..moves.output_len() / packed.len())
                .find(|&by| moves.step(by, &packed, &mut child) && self.distance(&child) == Some(nearer))?;
            packed.copy_from_slice(&child);
            Some(index)
        };
        (0..distance).rev().map_while(step).collect()
    }

    /// Gives `visit` the size of each layer as it is finished, until it breaks or the states run out.
    pub fn each_layer(
        &mut self,
        moves: &impl MoveGraph,
        control: &Control,
        visit: &mut VisitLayer,
    ) -> Result<()> {
        while !self.is_whole && visit(self.outermost_size() as u64).is_continue() {
            let _activity =
                control.announce(format!("counting the states at distance {}", self.radius() + 1));
            self.grow(moves, control)?;
        }
        Ok(())
    }

    /// Adds the whole next layer, or on failure leaves the perimeter as it was.
    pub fn grow(&mut self, moves: &impl MoveGraph, control: &Control) -> Result<()> {
        let before = self.states.len();
        let grown = self.add_neighbours(moves, control);
        if grown.is_err() {
            self.states.truncate(before);
        } else if self.states.len() == before {
            self.is_whole = true;
        } else {
            self.layer_ends.push(self.states.len());
        }
        grown
    }

    fn add_neighbours(&mut self, moves: &impl MoveGraph, control: &Control) -> Result<()> {
        const TASK_BYTES: usize = 256 << 10;
        const TASKS_AT_ONCE: usize = 16;
        let (layer, width) = (self.outermost(), self.states.width);
        let per_task = (TASK_BYTES / moves.output_len().max(1)).max(1);
        let is_shared = layer.len() > TASKS_AT_ONCE * per_task && rayon::current_num_threads() > 1;
        let per_round = if is_shared { per_task * TASKS_AT_ONCE } else { per_task };
        for start in layer.clone().step_by(per_round) {
            control.check()?;
            let parents = self.states.slice(start..(start + per_round).min(layer.end));
            let children = |parents: &[u8]| {
                let mut children = vec![0; parents.len() / width * moves.output_len()];
                let expand = |end: usize, parent| end + moves.expand(parent, &mut children[end..]);
                let end = parents.chunks_exact(width).fold(0, expand);
                children.truncate(end);
                children
            };
            // Threads weed out the states already known; the rest go in one at a time, in a fixed order.
            let unknown = |parents: &[u8]| {
                let children = children(parents);
                children
                    .chunks_exact(width)
                    .filter(|packed| self.states.position(packed).is_none())
                    .collect::<Vec<_>>()
                    .concat()
            };
            let batches: Vec<Vec<u8>> = match is_shared {
                true => parents.par_chunks(per_task * width).map(unknown).collect(),
                false => vec![children(parents)],
            };
            self.states.make_room(batches.iter().map(Vec::len).sum(), control)?;
            batches
                .iter()
                .flat_map(|batch| batch.chunks_exact(width))
                .for_each(|packed| _ = self.states.insert(packed));
        }
        Ok(())
    }
}
