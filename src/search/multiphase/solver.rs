//! The multiphase solver: Kociemba's two-phase algorithm (1992), for any group with a suitable chain of
//! subgroups. Solving through such a chain is Thistlethwaite's idea (1981).
//!
//! Each phase is an IDA* search that takes the state into the next subgroup, using only moves of the present
//! one. The last subgroup is trivial, so the phases together solve the state. The pattern databases see only
//! a subgroup's orbits, so membership is tested exactly at the end of each phase.
//!
//! The shortest first phase seldom gives the shortest whole. So many are tried: for each orientation of the
//! puzzle, for the inverse state too, and after pre-moves. The result is short, but is not proved shortest.

use itertools::Itertools;

use super::phase::Phase;
use super::premoves::{self, Premove};
use super::run::Run;
use super::subgroup_chain::{self, ChainLimits};
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::group::DenseGroup;
use crate::perm::Dense;
use crate::search::moves::MoveSet;
use crate::search::pruning::pattern_database::PatternDatabases;
use crate::search::state::symmetry::{Symmetry, symmetries};

/// Which groups to take on, and how much to spend on them. Work is counted in nodes and not in time, so that
/// answers repeat.
#[derive(Clone, Copy)]
pub(crate) struct MultiphaseLimits {
    pub chain: ChainLimits,
    /// With more moves than this, no chain is looked for.
    pub most_moves: usize,
    /// The most entries in one pattern database.
    pub table_entries: usize,
    /// The most words that the last phase lists in its filter of endings, at a byte each.
    pub ending_words: usize,
    /// The most pre-moves to try on each view of the state.
    pub most_premoves: usize,
    /// A phase hands its candidates to the next once it has so many.
    pub pool_size: usize,
    /// It hands on fewer, if it has any, after so many nodes.
    pub pool_nodes: u64,
    /// Once it has a word, the search goes on shortening it until it has expanded so many nodes.
    pub usual_nodes: u64,
    /// It gives up if it has no word after so many.
    pub most_nodes: u64,
}

pub(crate) struct MultiphaseSolver {
    /// In the half-turn metric.
    pub moves: MoveSet,
    pub(super) inverse_indices: Vec<usize>,
    pub(super) phases: Vec<Phase>,
    /// One symmetry for each image of the first phase's target subgroup. On a cube these are the three axes.
    pub(super) orientations: Vec<Symmetry>,
    pub(super) premoves: Vec<Vec<Premove>>,
    pub(super) limits: MultiphaseLimits,
}

impl MultiphaseSolver {
    /// Nothing where no chain of subgroups suits, or its tables do not fit.
    pub fn new(
        group: &DenseGroup,
        moves: MoveSet,
        limits: MultiphaseLimits,
        control: &Control,
    ) -> Result<Option<MultiphaseSolver>> {
        if !(1..=limits.most_moves).contains(&moves.len()) {
            return Ok(None);
        }
        let symmetries = symmetries(&moves, &(0..group.degree() as u32).collect_vec());
        let Some(chain) = subgroup_chain::chain(group, &moves, &symmetries, limits.chain, control)? else {
            return Ok(None);
        };
        let entries =
            limits.table_entries.min(control.spare_memory() / (PatternDatabases::BYTES_PER_ENTRY + 1));
        let ending_words = limits.ending_words.min(control.spare_memory() / 8);
        let phase = |subgroups| Phase::new(subgroups, &moves, (entries, ending_words), control);
        let phases = match chain.array_windows().map(phase).collect::<Result<Vec<_>>>() {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
            phases => phases?,
        };
        let preimage = |orientation: &Symmetry| {
            orientation.moves.images().map(|by| chain[1].moves.contains(&by)).collect_vec()
        };
        let orientations = symmetries.into_iter().unique_by(preimage).take(6).collect();
        // A single phase would only find its own words again after pre-moves.
        let most_premoves = if phases.len() > 1 { limits.most_premoves } else { 1 };
        Ok(Some(MultiphaseSolver {
            premoves: premoves::classes(&phases[0], &moves, most_premoves),
            inverse_indices: moves.inverse_indices(),
            moves,
            phases,
            orientations,
            limits,
        }))
    }

    /// A short word, as indices of moves, that takes `start` to the identity. Nothing if the node limit
    /// passes before one is found.
    ///
    /// `costs` gives each move's length in the caller's metric. Given a `wanted` total, the search goes on
    /// until it has that, can do no better, or is stopped.
    pub fn solve(
        &self,
        start: &Dense,
        costs: &[usize],
        wanted: Option<usize>,
        control: &Control,
    ) -> Result<Option<Vec<usize>>> {
        let _activity = control.announce("shortening a solution".to_owned());
        let mut run = Run { solver: self, costs, wanted, control, nodes: 0, best: None };
        match run.solve(start) {
            Err(error) if run.best.is_none() || error.kind() == ErrorKind::Limit => Err(error),
            _ => Ok(run.best),
        }
    }
}
