//! One phase, and an IDA* iteration of it from many roots at once.
//!
//! A plain depth-first search waits for each table look-up and then mispredicts the branch on it. This one
//! expands a batch of nodes at each level, so the look-ups run in long loops without branches and their cache
//! misses overlap. It finds the same words in the same order.

use itertools::Itertools;

use super::ending::Endings;
use super::subgroup_chain::Subgroup;
use crate::control::Control;
use crate::error::Result;
use crate::group::DenseGroup;
use crate::search::canonical::CanonicalSequences;
use crate::search::moves::MoveSet;
use crate::search::pruning::pattern_database::{CoordinateValues, Edge, PatternDatabases};

/// The most nodes that are expanded together.
const BATCH: usize = 128;

pub(super) struct Phase {
    /// Its moves, as indices of the solver's. Its tables number the moves by their places in this list.
    pub moves: Vec<usize>,
    /// Whether each move also belongs to the next phase. Such a move never ends this one: the state would
    /// have been in the target already.
    pub is_in_next_phase: Vec<bool>,
    pub canonical: CanonicalSequences,
    pub databases: PatternDatabases,
    pub endings: Option<Endings>,
    pub target: DenseGroup,
}

impl Phase {
    /// The phase from `own` down to `next`, with at most `entries` entries in each pattern database and
    /// `ending_words` words in the filter of endings.
    pub fn new(
        [own, next]: &[Subgroup; 2],
        all: &MoveSet,
        (entries, ending_words): (usize, usize),
        control: &Control,
    ) -> Result<Phase> {
        let perms = own.moves.iter().map(|&by| all.perms[by].clone()).collect_vec();
        let phase = Phase {
            moves: own.moves.clone(),
            is_in_next_phase: own.moves.iter().map(|by| next.moves.contains(by)).collect(),
            canonical: CanonicalSequences::new(&perms),
            databases: PatternDatabases::new(&next.orbits, &perms, entries, control)?,
            endings: None,
            target: next.group.clone(),
        };
        // In an earlier phase the filter saves less than its look-ups cost.
        if !next.moves.is_empty() {
            return Ok(phase);
        }
        Ok(Phase { endings: Endings::new(&phase, ending_words, control)?, ..phase })
    }
}

/// The nodes at one depth that descend from the present batch of the level above.
#[derive(Default)]
struct Level {
    values: Vec<CoordinateValues>,
    /// How each was reached. At the roots, an edge's parent is the caller's number for the root.
    edges: Vec<Edge>,
    /// How many have been expanded or reported.
    done: usize,
}

pub(super) enum Progress<'a> {
    /// So many more nodes were expanded.
    Expanded(usize),
    /// The heuristic allows this word after the root with this number. Its moves are the solver's.
    Word(usize, &'a [usize]),
}

/// The words of one length that the phase's heuristic allows, for each root in turn and in dictionary order.
pub(super) struct PhaseIteration<'a> {
    phase: &'a Phase,
    levels: Vec<Level>,
    /// How many levels have nodes waiting.
    open: usize,
    word: Vec<usize>,
    cells: Vec<usize>,
}

impl<'a> PhaseIteration<'a> {
    pub fn new(phase: &'a Phase) -> PhaseIteration<'a> {
        PhaseIteration { phase, levels: Vec::new(), open: 0, word: Vec::new(), cells: Vec::new() }
    }

    /// Begins an iteration. Each root has a number, and must have a heuristic of at most `length`.
    pub fn start(&mut self, roots: impl Iterator<Item = (usize, CoordinateValues)>, length: usize) {
        self.levels.resize_with(self.levels.len().max(length + 1), Level::default);
        self.word.resize(length, 0);
        let top = &mut self.levels[0];
        (top.edges, top.values) =
            roots.map(|(number, values)| (Edge { parent: number as u32, by: 0 }, values)).unzip();
        (top.done, self.open) = (0, 1);
    }

    pub fn advance(&mut self) -> Option<Progress<'_>> {
        let depth = self.levels[..self.open].iter().rposition(|level| level.done < level.values.len())?;
        if depth < self.word.len() {
            self.open = depth + 2;
            return Some(Progress::Expanded(self.expand(depth)));
        }
        let mut at = self.levels[depth].done;
        self.levels[depth].done += 1;
        for (by, level) in self.word.iter_mut().zip(&self.levels[1..]).rev() {
            (*by, at) = (self.phase.moves[level.edges[at].by as usize], level.edges[at].parent as usize);
        }
        Some(Progress::Word(self.levels[0].edges[at].parent as usize, &self.word))
    }

    /// Fills the level below `depth` from the next batch of nodes, and counts that batch.
    fn expand(&mut self, depth: usize) -> usize {
        let Phase { canonical, databases, is_in_next_phase, endings, .. } = self.phase;
        let [parents, children] = self.levels.get_disjoint_mut([depth, depth + 1]).expect("they differ");
        let (batch, left) =
            (parents.done..parents.values.len().min(parents.done + BATCH), self.word.len() - depth - 1);
        (parents.done, children.done) = (batch.end, 0);
        databases.prefetch_moves(&parents.values[batch.clone()]);
        children.edges.clear();
        for parent in batch.clone() {
            let moves = canonical.after((depth > 0).then(|| parents.edges[parent].by as usize));
            children.edges.extend(moves.iter().map(|&by| Edge { parent: parent as u32, by }));
        }
        databases.retain_within(left, &parents.values, &mut children.edges, &mut self.cells);
        if left == 0 {
            children.edges.retain(|edge| !is_in_next_phase[edge.by as usize]);
        }
        databases.follow(&parents.values, &children.edges, &mut children.values);
        if let Some(endings) = endings.as_ref().filter(|endings| endings.length == left) {
            endings.retain(&mut children.values, &mut children.edges);
        }
        batch.len()
    }
}
