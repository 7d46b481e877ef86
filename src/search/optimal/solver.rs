//! The optimal solver: IDA* (Korf, "Depth-first iterative-deepening: an optimal admissible tree search",
//! 1985).
//!
//! Each iteration tries the words of one more move than the last. The pruning tables never cut off a solution
//! of that length, so the first word found is a shortest one. They are kept from one search to the next, and
//! grow with the work done.
//!
//! The answer is always the first shortest word in the order of the moves. So it depends neither on which
//! tables were built nor on the number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

use super::iteration::Iteration;
use crate::control::Control;
use crate::error::{Error, Result, Setting};
use crate::group::DenseGroup;
use crate::perm::Dense;
use crate::search::canonical::CanonicalSequences;
use crate::search::moves::MoveSet;
use crate::search::pruning::tables::{Demand, PruningTables};
use crate::search::state::space::StateSpace;

pub(crate) struct OptimalSolver {
    pub(in crate::search) states: StateSpace,
    pub(in crate::search) tables: RwLock<PruningTables>,
    /// States looked up by all searches so far.
    pub(super) work: AtomicU64,
    /// The words to try when all solutions are wanted.
    pub(super) alternatives: OnceLock<CanonicalSequences>,
}

/// How hard to try. It is counted in table look-ups and not in time, so that answers repeat.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// An iteration that is expected to cost more is not started.
    pub per_iteration: f64,
    /// The most to spend on one step of building the pruning tables. Where it is infinite the search must
    /// answer, so giving up is an error.
    pub per_table: f64,
    /// Before the search gives up, it builds the tables that cost up to this much, however little it has searched.
    pub before_giving_up: f64,
}

impl Effort {
    /// The effort for each of several searches that together may take this much.
    pub fn shared_by(self, searches: usize) -> Effort {
        let searches = searches as f64;
        Effort { per_iteration: self.per_iteration / searches, per_table: self.per_table / searches, ..self }
    }
}

pub(crate) enum Verdict {
    /// As indices of moves.
    Shortest(Vec<usize>),
    /// It is proved that no word of this many moves or fewer will do.
    NoneWithin(usize),
}

impl OptimalSolver {
    /// `stabilizer` holds the elements that leave the goal as it is.
    pub fn new(
        group: DenseGroup,
        moves: MoveSet,
        stabilizer: &DenseGroup,
        control: &Control,
    ) -> Result<OptimalSolver> {
        let states = StateSpace::new(group, moves, stabilizer, control)?;
        Ok(OptimalSolver {
            tables: RwLock::new(PruningTables::new(&states)),
            states,
            work: AtomicU64::new(0),
            alternatives: OnceLock::new(),
        })
    }

    pub fn moves(&self) -> &MoveSet {
        &self.states.moves
    }

    pub(super) fn tables(&self) -> RwLockReadGuard<'_, PruningTables> {
        self.tables.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Roughly how many states there are.
    pub fn state_count(&self) -> f64 {
        self.states.rough_count()
    }

    /// The look-ups that an iteration of this length would take with the present perimeter and filters.
    pub fn iteration_cost(&self, length: usize) -> f64 {
        self.states.canonical.word_count(length.saturating_sub(self.tables().reach()))
    }

    /// A shortest word of at most `longest` moves for any of `starts`, which must not be empty. Each is an
    /// element that takes the goal to the state.
    pub fn solve(
        &self,
        starts: &[Dense],
        effort: Effort,
        longest: usize,
        control: &Control,
    ) -> Result<Verdict> {
        let states = &self.states;
        let verdict = |word: Vec<usize>| {
            if word.len() <= longest { Verdict::Shortest(word) } else { Verdict::NoneWithin(longest) }
        };
        let packed_starts: Vec<Vec<u8>> = starts.iter().map(|start| states.pack(start)).collect();
        // No solution has `ruled_out` moves or fewer. `share` is the part of the words that the pattern
        // databases let through in the last iteration, which predicts the cost of the next.
        let (mut ruled_out, mut share) = (0, 1.0);
        loop {
            let tables = self.tables();
            if let Some(word) = looked_up(&tables, states, starts, &packed_starts) {
                return Ok(verdict(word));
            }
            ruled_out = ruled_out.max(tables.perimeter.radius());
            if ruled_out >= longest {
                return Ok(Verdict::NoneWithin(longest));
            }
            let (length, depth) = (ruled_out + 1, (ruled_out + 1).saturating_sub(tables.reach()).max(1));
            // A small group may have no canonical sequence so long. The iteration is still given a cost, so that
            // the perimeter goes on growing.
            let words = starts.len() as f64 * states.canonical.word_count(depth).max(depth as f64);
            // If the iteration is too costly to start, more tables may yet make it cheap enough.
            let (least, coming) = match share * words > effort.per_iteration {
                true => (effort.before_giving_up + 1.0, 0.0),
                false => (0.0, share * words),
            };
            let work = self.work.load(Relaxed) as f64;
            let spent = (work + share * words).max(least);
            let demand = Demand { length, spent, searched: work + coming, most: effort.per_table };
            if tables.next_step(states, demand, control).is_some() {
                drop(tables);
                self.build_tables(demand, control)?;
                continue;
            }
            if share * words > effort.per_iteration {
                let message = format!(
                    "no solution has {ruled_out} moves or fewer, and a longer search needs more memory"
                );
                let refusal = Error::limit(message).with_advice("{} raises the limit", &[Setting::Memory]);
                return if effort.per_table.is_infinite() {
                    Err(refusal)
                } else {
                    Ok(Verdict::NoneWithin(ruled_out))
                };
            }
            let lookups = AtomicU64::new(0);
            let iteration = Iteration {
                states,
                tables: &tables,
                canonical: &states.canonical,
                length,
                lookups: &lookups,
                control,
            };
            let found = starts.iter().find_map(|start| iteration.first(start).transpose());
            self.work.fetch_add(lookups.load(Relaxed), Relaxed);
            if let Some(word) = found {
                return word.map(Verdict::Shortest);
            }
            share = if tables.databases.is_empty() {
                1.0
            } else {
                (lookups.into_inner() as f64 / words).min(1.0)
            };
            ruled_out = length;
            control.check()?;
        }
    }

    pub(super) fn build_tables(&self, demand: Demand, control: &Control) -> Result<()> {
        let mut tables = self.tables.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have got there first.
        match tables.next_step(&self.states, demand, control) {
            Some(step) => tables.build(step, &self.states, demand, control),
            None => Ok(()),
        }
    }
}

/// The answer, if the distance table or the perimeter holds it, so that no search is needed.
fn looked_up(
    tables: &PruningTables,
    states: &StateSpace,
    starts: &[Dense],
    packed_starts: &[Vec<u8>],
) -> Option<Vec<usize>> {
    if let Some(table) = &tables.distance_table {
        return starts.iter().map(|start| table.solve(table.cell(start)).0).min_by_key(Vec::len);
    }
    let (_, nearest) = packed_starts
        .iter()
        .filter_map(|packed| Some((tables.perimeter.distance(packed)?, packed)))
        .min_by_key(|&(distance, _)| distance)?;
    Some(tables.perimeter.path_to_goal(nearest, &states.forward))
}
