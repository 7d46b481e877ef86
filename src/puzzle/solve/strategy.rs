//! Which method runs when. Every threshold of that choice is here, and is handed down to `search`.
//!
//! 1. Moves that commute and have order 2 are solved by linear algebra.
//! 2. IDA* runs to the end if the puzzle is small, or if the caller wants only a shortest solution.
//! 3. Otherwise a brief IDA* catches the states near the goal.
//! 4. The multiphase solver runs, if the group has a suitable chain of subgroups.
//! 5. A quick IDA* runs, if it has a fair chance of doing better.
//! 6. If there is still no word, Minkwitz's method gives one.
//! 7. If the caller wants a shorter word, or has time to spend, the method of step 4 or 6 goes on.
//! 8. The scramble is undone, if that is far shorter than a word that is not proved shortest.
//!
//! The choice reads only the structure of the moves. Work is counted in look-ups and nodes, never in seconds, so
//! that without a time limit the answer is the same on every machine.

use super::attempt::{Attempt, Best, offer};
use super::group_solver::GroupSolver;
use super::linear_solver::LinearSolver;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Outcome, Puzzle, SolveOptions, State};
use crate::search::linear::ProofLimits;
use crate::search::{Effort, Metric, Turn};

pub(super) const LINEAR_PROOFS: ProofLimits = ProofLimits {
    // Comparing 2^28 solutions takes under about a second, and comparing more than 2^52 would take months.
    quick_nullity: 28,
    provable_nullity: 52,
};

/// A linear puzzle of at most this rank has about a million states or fewer. If its nullity is too great for a
/// quick proof, searching those states is cheaper than comparing its many solutions.
const SEARCHABLE_RANK: usize = 20;

/// The distances of a linear puzzle of greater rank are refused at once. They could never be tabulated, and
/// even building the puzzle's group could take very long.
const MOST_TABULATED_RANK: usize = 48;

/// A puzzle with at most so many states is always solved optimally, because a table of all their distances takes
/// a few seconds at most.
const SMALL_GROUP: f64 = 1e8;

/// The same bound where some points are interchangeable. Such states have no index from the stabilizer chain,
/// so each may have to be stored whole.
const SMALL_COSET_SPACE: f64 = 4e6;

/// The table look-ups that take a fraction of a second.
const QUICK_LOOKUPS: f64 = 4e6;

/// IDA* for a fraction of a second.
const QUICK: Effort =
    Effort { per_iteration: QUICK_LOOKUPS, per_table: QUICK_LOOKUPS, before_giving_up: QUICK_LOOKUPS };

/// IDA* for a few milliseconds, once the tables of a quick search are built.
const BRIEF: Effort = Effort { per_iteration: 1e5, ..QUICK };

/// IDA* to the end, with any table that fits in memory. An iteration that would take hours is still not started.
const EXHAUSTIVE: Effort = Effort { per_iteration: 3e11, per_table: f64::INFINITY, ..QUICK };

/// The multiphase solver counts any power of a generator as one move. In the other metrics a high power is many
/// moves, so there it is used only if no generator has a greater order than this.
const HIGHEST_MULTIPHASE_ORDER: u8 = 6;

/// Undoing the scramble teaches nothing, so it is the answer only if it is under two thirds of the length found.
fn is_worth_undoing(undone: usize, found: usize) -> bool {
    3 * undone < 2 * found
}

impl State {
    /// Chooses between linear algebra and search. The solution may be longer than the options allow.
    pub(super) fn solve_by_best_method(&self, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        match &self.puzzle.solver(control)?.linear {
            Some(linear)
                if linear.system.nullity() <= LINEAR_PROOFS.quick_nullity
                    || linear.system.rank() > SEARCHABLE_RANK =>
            {
                linear.solve(self, options, control)
            }
            _ => self.puzzle.group_solver(control)?.solve(self, options, control),
        }
    }
}

impl Puzzle {
    /// The solver that tabulates distances, unless the states are plainly too many.
    pub(super) fn solver_for_distances(&self, control: &Control) -> Result<&GroupSolver> {
        match &self.solver(control)?.linear {
            Some(LinearSolver { system, .. }) if system.rank() > MOST_TABULATED_RANK => {
                Err(control.out_of_memory(&format!("a table of 2^{} states", system.rank())))
            }
            _ => self.group_solver(control),
        }
    }
}

impl Attempt<'_> {
    /// A word that solves the state, and whether it is proved shortest.
    pub fn run(&self) -> Result<(Vec<Turn>, bool)> {
        let (mut best, longest) = (None, self.options.max_depth.unwrap_or(usize::MAX));
        let outcome = match self.is_small()? || self.options.optimal {
            true => self.by_ida_star(&mut best, EXHAUSTIVE, longest),
            false => self.find_short_word(&mut best, longest),
        };
        let is_far_better = |undone: &Vec<Turn>| {
            best.as_ref()
                .is_none_or(|(word, _)| is_worth_undoing(undone.len(), word.len()) || word.len() > longest)
        };
        let may_undo = !self.options.optimal && !is_proved(&best);
        let undone = may_undo
            .then(|| self.undone_scramble())
            .flatten()
            .filter(|undone| undone.len() <= longest && is_far_better(undone));
        // When a limit or an interrupt stops the work, the best word so far stands if it is what was asked for.
        match (outcome, undone.map(|word| (word, false)).or(best)) {
            (Err(error), None) => Err(error),
            (Err(error), Some((word, _)))
                if self.options.optimal || word.len() > longest || error.kind() == ErrorKind::Input =>
            {
                Err(error)
            }
            (_, best) => Ok(best.expect("a search that ends has found a word")),
        }
    }

    /// Each class of goals needs a table of its own, so their sizes add up.
    fn is_small(&self) -> Result<bool> {
        let most = if self.has_interchangeable_points() { SMALL_COSET_SPACE } else { SMALL_GROUP };
        Ok(self.optimal_solver()?.state_count() * self.starts.len() as f64 <= most)
    }

    fn may_use_multiphase(&self) -> bool {
        self.metric == Metric::HalfTurn
            || self.group_solver.generators.iter().all(|by| by.order() <= HIGHEST_MULTIPHASE_ORDER.into())
    }

    /// Steps 3 to 7: the methods for a large puzzle, the cheaper first.
    fn find_short_word(&self, best: &mut Best, longest: usize) -> Result<()> {
        self.by_ida_star(best, BRIEF, longest)?;
        if is_proved(best) {
            return Ok(());
        }
        let phased = if self.may_use_multiphase() { self.by_multiphase(None)? } else { None };
        let (has_phases, length) = (phased.is_some(), phased.as_ref().map_or(0, Vec::len));
        offer(best, phased);
        let has_time = self.options.uses_all_time && self.control.has_time_limit();
        // The phases bring every point home, which is more than is needed where some are interchangeable.
        if !has_phases
            || has_time
            || self.has_interchangeable_points()
            || self.optimal_solver()?.iteration_cost(length.saturating_sub(1)) <= QUICK_LOOKUPS
        {
            self.by_ida_star(best, QUICK, longest)?;
        }
        if best.is_none() {
            offer(best, Some(self.by_minkwitz(None)?));
        }
        // With time to spend and no length given, asking for no moves keeps a method going until the time is up.
        let wanted = self.options.max_depth.or(has_time.then_some(0));
        let is_met = |wanted: usize| best.as_ref().is_some_and(|(word, _)| word.len() <= wanted);
        let can_undo = |wanted: usize| self.undone_scramble().is_some_and(|word| word.len() <= wanted);
        if !is_proved(best)
            && wanted.is_some_and(|wanted| !is_met(wanted) && (has_phases || !can_undo(wanted)))
        {
            offer(
                best,
                if has_phases { self.by_multiphase(wanted)? } else { Some(self.by_minkwitz(wanted)?) },
            );
        }
        Ok(())
    }
}

fn is_proved(best: &Best) -> bool {
    best.as_ref().is_some_and(|(_, is_optimal)| *is_optimal)
}
