//! Which method runs when. Every threshold of that choice is here, and is handed down to `search`.
//!
//! 1. Moves that commute are solved by linear algebra, unless a search of a few states would prove more.
//! 2. A vast puzzle is tried without its stabilizer chain: by a search from both ends, and then as in step 6.
//! 3. IDA* runs to the end if the puzzle is small, or if the caller wants only a shortest solution.
//! 4. Otherwise a brief IDA* catches the states near the goal.
//! 5. The multiphase solver runs, if the group has a suitable chain of subgroups. A good answer ends the work.
//! 6. The portfolio of beams, chains and insertions runs in ever wider trials, starting from the undone
//!    scramble if there is one. Between its rounds IDA* goes deeper, if it has a fair chance of finishing.
//! 7. If there is still no word, Minkwitz's method gives one. Under a time limit it goes before step 6, where it
//!    is quick, so that there is an answer when the time is up.
//!
//! Moves that are not always possible have searches of their own. A sliding puzzle gets IDA*, and then reduction if
//! that gives up. A bandaged one gets perimeter search, which gives up only if the scramble can be undone.
//!
//! The choice reads only the structure of the moves. Work is counted in look-ups and nodes, never in seconds, so
//! that without a time limit the answer is the same on every machine. A time limit only decides where that one
//! sequence of steps is cut, so more time never gives a longer answer.

use super::attempt::{Attempt, InGroup};
use super::best::Method;
use super::diagnosis;
use super::group_solver::GroupSolver;
use super::linear::binary::LinearSolver;
use super::linear::modular::Powers;
use super::short_solvers::PieceLimits;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Outcome, Puzzle, SolveOptions, State};
use crate::search::commutators::SurveyLimits;
use crate::search::linear::ProofLimits;
use crate::search::pieces::logarithm;
use crate::search::sliding::{ReductionLimits, SlidingEffort, SlidingSolver, Tray};
use crate::search::{ChainLimits, Effort, Metric, MultiphaseLimits, Portfolio, Schedule, ShortSolver};

pub(in crate::puzzle) const LINEAR_PROOFS: ProofLimits = ProofLimits {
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

/// Moves of other orders go to linear algebra on a board, or if their powers can be chosen in more ways than this.
const SEARCHABLE_POWERS: f64 = 1e6;

/// The additions that comparing their solutions may take, which is about a second.
const QUICK_COMPARISON: usize = 1_000_000_000;

/// Tables of six tiles on the 4 x 4 tray, and of five on the 5 x 5.
pub(super) const SLIDING_EXHAUSTIVE: SlidingEffort =
    SlidingEffort { most_entries: 1 << 24, most_nodes: u64::MAX };

/// A tray of up to so many cells is given the same tables, and a few seconds for an iteration. That is enough
/// for all but the very hardest states of the 15-puzzle.
const SMALL_TRAY: (usize, SlidingEffort) =
    (16, SlidingEffort { most_nodes: 60_000_000, ..SLIDING_EXHAUSTIVE });

/// A larger one is given a fraction of a second.
const SLIDING_BRIEF: SlidingEffort = SlidingEffort { most_entries: 1 << 19, most_nodes: 2_000_000 };

pub(super) const REDUCTION: ReductionLimits = ReductionLimits { beam_width: 10_000, entries: 1 << 20 };

/// Perimeter search takes a second or two with so many states in the perimeter.
const QUICK_PERIMETER: usize = 1_000_000;

/// Before that search, so many states round the start are listed, in case the bandages shut it in.
const SHUT_IN: usize = 2_000;

/// Every word of six moves on the 3x3x3, in a fraction of a second.
pub(in crate::puzzle) const SURVEY: SurveyLimits =
    SurveyLimits { most_steps: 3e8, rounds: [1, 4], most_effects: 200_000 };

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
pub(super) const EXHAUSTIVE: Effort = Effort { per_iteration: 3e11, per_table: f64::INFINITY, ..QUICK };

pub(in crate::puzzle) const MULTIPHASE: MultiphaseLimits = MultiphaseLimits {
    chain: ChainLimits {
        // One phase can search so many cosets in a few milliseconds. The larger of Kociemba's two has 2e10.
        largest_index: 3e10,
        most_phases: 3,
        // Looking for a chain takes time, which is not spent on groups so large that they are unlikely to have one.
        largest_order: 1e26,
    },
    // Every subgroup that is found is extended by every move, so finding a chain is slow with many moves.
    most_moves: 200,
    // Enough for the pairs of coordinates in Kociemba's phases, and quick to build.
    table_entries: 5_000_000,
    // Listing so many takes about as long as building the pattern databases.
    ending_words: 10_000_000,
    // On the 3x3x3 these are the pre-moves of up to two moves.
    most_premoves: 128,
    pool_size: 28,
    pool_nodes: 100_000,
    // The nodes to spend on shortening a word, and on finding the first.
    usual_nodes: 2_600,
    most_nodes: 1_500_000,
};

/// The multiphase solver counts any power of a generator as one move. In the other metrics a high power is many
/// moves, so there it is used only if no generator has a greater order than this.
const HIGHEST_MULTIPHASE_ORDER: u8 = 6;

/// With fewer states than this, Minkwitz's method takes a fraction of a second.
const QUICK_MINKWITZ: f64 = 1e100;

/// Pieces are laid out only if that and the table of pairs of letters take under a second.
pub(in crate::puzzle) const PIECES: PieceLimits =
    PieceLimits { most_letters: 1000, most_products: 500_000_000, most_placings: 4_000_000 };

/// A puzzle is vast if it has more points than this, and its small orbits have more nats of arrangements. Its
/// stabilizer chain would take from a tenth of a second to minutes.
const VAST: (usize, f64) = (256, 400.0);

/// A large orbit may belong to a small group, so only those up to this size count towards being vast.
const SMALL_ORBIT: usize = 128;

/// The bytes that the search from both ends may make in one step.
const MEETING_BYTES: usize = 64 << 20;

const SCHEDULE: Schedule = Schedule { first_trial: 5e7, growth: [3.0, 1.7], finalists: 2 };

/// With no time to spend, the portfolio stops after this much work, which is two or three seconds. It may do
/// ten times as much to find a first word, or one as short as was asked for.
const USUAL_WORK: f64 = 3e9;

/// Counting words shows about how short a solution of a random state can be, and even a long search ends an
/// eighth above that. So with no time to spend, an answer within this factor is good enough.
const GOOD_ENOUGH: f64 = 1.45;

/// Within this factor, the multiphase solver makes better use of more time than the portfolio does.
const PHASES_SUFFICE: f64 = 1.27;

/// The portfolio's work that one table look-up is worth.
const LOOKUP: f64 = 40.0;

/// Beside a good multiphase solution, undoing the scramble teaches nothing. There it is the answer only if it
/// is under two thirds of the length found.
fn is_worth_undoing(undone: usize, found: usize) -> bool {
    3 * undone < 2 * found
}

impl State {
    /// The solution may be longer than the options allow.
    pub(in crate::puzzle) fn solve_by_best_method(
        &self,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Outcome> {
        let (puzzle, mut attempt) = (&self.puzzle, Attempt::new(self, options, control));
        if let Some(tray) = puzzle.tray() {
            if let Some(obstacle) = self.sliding_obstacle(tray) {
                return Ok(Outcome::Unsolvable(obstacle));
            }
            let outcome = attempt.in_tray(tray);
            return attempt.conclude(outcome).map(Outcome::Solved);
        }
        if puzzle.is_bandaged() {
            attempt.best.offer(attempt.undone_scramble(), Method::Undo);
            if attempt.best.found.is_none()
                && let Some(obstacle) = self.bandaged_obstacle(attempt.metric, SHUT_IN, control)?
            {
                return Ok(Outcome::Unsolvable(obstacle));
            }
            return match attempt.by_perimeter_search(QUICK_PERIMETER) {
                Ok(Some(obstacle)) => Ok(Outcome::Unsolvable(obstacle)),
                outcome => attempt.conclude(outcome.map(drop)).map(Outcome::Solved),
            };
        }
        let linear = &puzzle.solver(control)?.linear;
        if let Some(linear) = linear
            && (linear.system.nullity() <= LINEAR_PROOFS.quick_nullity
                || linear.system.rank() > SEARCHABLE_RANK)
        {
            return linear.solve(self, options, control);
        }
        if linear.is_none()
            && let Some(powers) = self.powers_if_suited(control)?
        {
            if powers.0.is_empty()
                && let Some(abelian) = puzzle.abelian(control)?
            {
                return self.modular_obstacle(abelian, control).map(Outcome::Unsolvable);
            }
            let outcome = attempt.with_powers(&powers);
            if outcome.is_err() || attempt.best.is_proved() || powers.0[0].states > SMALL_GROUP {
                return attempt.conclude(outcome).map(Outcome::Solved);
            }
        }
        if let Some(solver) = attempt.solver_if_vast()? {
            match diagnosis::check_invariants(self, control)? {
                Err(obstacle) if puzzle.goals().len() == 1 => return Ok(Outcome::Unsolvable(obstacle)),
                // Another orientation may do.
                Err(_) => {}
                Ok(_) => {
                    let outcome = attempt.without_group(solver);
                    if outcome.is_err() || attempt.best.found.is_some() {
                        return attempt.conclude(outcome).map(Outcome::Solved);
                    }
                }
            }
        }
        let Some(group) = self.puzzle.group_solver(control)?.locate(self, control)? else {
            return diagnosis::explain(self, control).map(Outcome::Unsolvable);
        };
        let outcome = attempt.in_group(&group);
        attempt.conclude(outcome).map(Outcome::Solved)
    }

    /// Its solutions as powers of the moves, if those commute and are too many to search.
    pub(super) fn powers_if_suited(&self, control: &Control) -> Result<Option<Powers>> {
        let choices = |periods: &[u32]| periods.iter().map(|&period| f64::from(period)).product::<f64>();
        match self.puzzle.abelian(control)?.filter(|_| self.puzzle.needs_group().is_ok()) {
            Some(abelian)
                if self.puzzle.board().is_some() || choices(&abelian.periods) > SEARCHABLE_POWERS =>
            {
                self.powers(abelian, control)
            }
            _ => Ok(None),
        }
    }
}

impl Puzzle {
    /// The solver that tabulates distances, unless the states are plainly too many.
    pub(in crate::puzzle) fn solver_for_distances(&self, control: &Control) -> Result<&GroupSolver> {
        match &self.solver(control)?.linear {
            Some(LinearSolver { system, .. }) if system.rank() > MOST_TABULATED_RANK => {
                Err(control.out_of_memory(&format!("a table of 2^{} states", system.rank())))
            }
            _ => self.group_solver(control),
        }
    }
}

impl<'a> Attempt<'a> {
    pub(super) fn has_time(&self) -> bool {
        self.options.uses_all_time && self.control.has_time_limit()
    }

    fn solver_if_vast(&self) -> Result<Option<&'a ShortSolver>> {
        let (puzzle, control) = (&self.state.puzzle, self.control);
        if puzzle.body().degree <= VAST.0 || !puzzle.has_plain_goal() || self.state.held_as_goal().is_none() {
            return Ok(None);
        }
        let solver =
            puzzle.solver(control)?.short_solvers.get(puzzle, &puzzle.rules().goal, self.metric, control)?;
        Ok(solver.filter(|solver| {
            let small = solver.pieces.orbits.iter().filter(|orbit| orbit.frames.len() <= SMALL_ORBIT);
            small.map(|orbit| orbit.entropy).sum::<f64>() > VAST.1
        }))
    }

    /// Step 2. If it finds nothing, the state may be unsolvable.
    fn without_group(&mut self, solver: &ShortSolver) -> Result<()> {
        self.by_meeting(MEETING_BYTES.min(self.control.memory_limit() / 8))?;
        if self.best.is_proved() || self.options.optimal {
            return Ok(());
        }
        self.state.held_as_goal().map_or(Ok(()), |colours| self.by_portfolio(solver, &colours, None))
    }

    /// Step 1, for moves that are not all of order 2.
    fn with_powers(&mut self, powers: &Powers) -> Result<()> {
        let puzzle = &self.state.puzzle;
        for most_work in [QUICK_COMPARISON / 1000, QUICK_COMPARISON, usize::MAX] {
            let (word, is_proved) = powers.cheapest(puzzle, self.metric, most_work, self.control)?;
            self.best.offer(word, Method::Linear);
            if is_proved {
                self.best.lower_bound = self.best.len();
            } else if most_work < QUICK_COMPARISON
                && puzzle.has_plain_goal()
                && puzzle.body().degree <= VAST.0 * 4
            {
                self.best.offer(self.undone_scramble(), Method::Undo);
                self.by_meeting(MEETING_BYTES.min(self.control.memory_limit() / 8))?;
            }
            let goes_on = most_work < QUICK_COMPARISON || self.options.optimal || self.has_time();
            if self.best.is_proved() || powers.0[0].states <= SMALL_GROUP || !goes_on {
                break;
            }
        }
        Ok(())
    }

    fn in_tray(&mut self, tray: Tray) -> Result<()> {
        self.best.lower_bound = self.state.manhattan_distance(tray);
        // The databases do not count the moves of tiles that the goal leaves out, so with many they prune little.
        let open =
            self.state.puzzle.rules().goal.iter().filter(|&&tile| tile as usize >= tray.cells()).count();
        if 2 * open >= tray.cells() {
            self.by_sliding_meeting(tray, (4 * MEETING_BYTES).min(self.control.memory_limit() / 4))?;
        }
        if self.options.optimal {
            return self.by_sliding_ida_star(tray, SLIDING_EXHAUSTIVE);
        }
        let is_searchable = tray.cells() <= SlidingSolver::MOST_CELLS;
        if is_searchable {
            self.by_sliding_ida_star(tray, SLIDING_BRIEF)?;
        }
        if !self.best.is_proved() {
            self.best.offer(self.undone_scramble(), Method::Undo);
            self.by_reduction(tray)?;
        }
        match tray.cells() <= SMALL_TRAY.0 {
            _ if is_searchable && self.has_time() => self.by_sliding_ida_star(tray, SLIDING_EXHAUSTIVE),
            true => self.by_sliding_ida_star(tray, SMALL_TRAY.1),
            false => Ok(()),
        }
    }

    /// Steps 3 to 7.
    fn in_group(&mut self, group: &InGroup) -> Result<()> {
        let (solvers, (class, starts)) = (self.optimal_solvers(group)?, &group.starts[0]);
        // Each class of goals needs a table of its own, so their sizes add up.
        let most = if group.has_interchangeable_points() { SMALL_COSET_SPACE } else { SMALL_GROUP };
        if solvers[0].state_count() * solvers.len() as f64 <= most || self.options.optimal {
            return self.by_ida_star(group, &solvers, EXHAUSTIVE);
        }
        // The phases bring every point home, which is more than is needed where some are interchangeable.
        let is_partial = self.state.puzzle.is_masked() || !self.state.puzzle.rules().free.is_empty();
        self.by_ida_star(group, &solvers, if is_partial { QUICK } else { BRIEF })?;
        if self.best.is_proved() {
            return Ok(());
        }
        let has_phases = self.may_use_multiphase(group) && self.by_multiphase(group, None)?;
        if !has_phases && self.control.has_time_limit() && solvers[0].state_count() < QUICK_MINKWITZ {
            self.by_minkwitz(group, None)?;
        }
        if !has_phases
            || self.has_time()
            || group.has_interchangeable_points()
            || solvers[0].iteration_cost(self.best.len().saturating_sub(1)) <= QUICK_LOOKUPS
        {
            self.by_ida_star(group, &solvers, QUICK)?;
        }
        if self.best.is_proved() {
            return Ok(());
        }
        let solver =
            class.short_solvers.get(&self.state.puzzle, &class.colours, self.metric, self.control)?;
        // With time to spend and no length given, asking for no moves keeps a method going until the time is up.
        let wanted = self.options.max_depth.or(self.has_time().then_some(0));
        let factor = if wanted.is_some() { PHASES_SUFFICE } else { GOOD_ENOUGH };
        let is_good =
            |solver: &ShortSolver| self.best.len() as f64 <= factor * self.least_likely(solver, Some(group));
        if has_phases && solver.is_none_or(is_good) {
            let undone =
                self.undone_scramble().filter(|undone| is_worth_undoing(undone.len(), self.best.len()));
            self.best.offer(undone, Method::Undo);
            if wanted.is_some_and(|wanted| self.best.len() > wanted) {
                self.by_multiphase(group, wanted)?;
            }
            return Ok(());
        }
        if let Some(solver) = solver {
            self.by_portfolio(solver, &starts[0].carry(&class.colours), Some(group))?;
        }
        if self.best.found.is_none() || solver.is_none() {
            self.best.offer(self.undone_scramble(), Method::Undo);
            self.by_minkwitz(group, None)?;
            if wanted.is_some_and(|wanted| self.best.len() > wanted) {
                self.by_minkwitz(group, wanted)?;
            }
        }
        Ok(())
    }

    fn may_use_multiphase(&self, group: &InGroup) -> bool {
        self.metric == Metric::HalfTurn
            || group.solver.generators.iter().all(|by| by.order() <= HIGHEST_MULTIPHASE_ORDER.into())
    }

    /// The logarithm of the number of states, or an estimate of it.
    fn entropy(&self, solver: &ShortSolver, group: Option<&InGroup>) -> f64 {
        let count = group.and_then(|group| Some(self.optimal_solvers(group).ok()?[0].state_count() as f32));
        let estimate = || solver.pieces.orbits.iter().map(|orbit| orbit.entropy).sum();
        count.filter(|count| count.is_finite()).map_or_else(estimate, |count| logarithm(count).into())
    }

    /// About the fewest moves that a random state needs.
    fn least_likely(&self, solver: &ShortSolver, group: Option<&InGroup>) -> f64 {
        self.entropy(solver, group) / solver.nats_per_move
    }

    /// Step 6, for the state `colours`.
    fn by_portfolio(&mut self, solver: &ShortSolver, colours: &[u32], group: Option<&InGroup>) -> Result<()> {
        let (puzzle, alphabet, control) = (&self.state.puzzle, &solver.pieces.alphabet, self.control);
        let Some(mut portfolio) = Portfolio::new(solver, colours, SCHEDULE) else { return Ok(()) };
        let indices = |word: Vec<u16>| word.into_iter().map(usize::from).collect::<Vec<_>>();
        self.best.offer(self.undone_scramble(), Method::Undo);
        if let Some((word, method)) = &self.best.found
            && let Some(word) = puzzle.spelt_in(alphabet, word)
        {
            self.offer(&alphabet.moves, &indices(portfolio.shortened(word, control)), *method)?;
        }
        let (good, mut rounds, mut exact) = (GOOD_ENOUGH * self.least_likely(solver, group), 0, Vec::new());
        while !(self.best.is_proved() || portfolio.is_exhausted() || self.has_done_enough(&portfolio, good)) {
            if let Some((word, technique)) = portfolio.step(self.best.len(), control)? {
                self.offer(&alphabet.moves, &indices(word), Method::Short(technique))?;
            }
            // A search from both ends meets after the square root of the words that it must rule out.
            let lookups = portfolio.allowance / LOOKUP;
            let nats = self.entropy(solver, group).min(solver.nats_per_move * (self.best.len() - 1) as f64);
            if let Some(group) = group
                && std::mem::replace(&mut rounds, portfolio.rounds) < rounds
                && nats / 2.0 <= logarithm(lookups as f32).into()
            {
                // These tables are the state's own, or its answer would depend on the states before it.
                for (class, _) in &group.starts[exact.len()..] {
                    exact.push(group.solver.new_optimal_solver(class, self.metric, control)?);
                }
                let effort = Effort { per_iteration: lookups, per_table: lookups, before_giving_up: lookups };
                match self.by_ida_star(group, &exact.iter().collect::<Vec<_>>(), effort) {
                    Err(error)
                        if error.kind() != ErrorKind::Limit || self.best.lower_bound > self.longest() =>
                    {
                        return Err(error);
                    }
                    _ => portfolio.work += portfolio.allowance,
                }
            }
        }
        Ok(())
    }

    /// A word of `good` moves is good enough.
    fn has_done_enough(&self, portfolio: &Portfolio, good: f64) -> bool {
        let length = self.best.len();
        match self.options.max_depth {
            _ if self.best.found.is_none() => portfolio.work > 10.0 * USUAL_WORK || portfolio.rounds > 2,
            Some(longest) if length > longest => {
                !self.control.has_time_limit() && portfolio.work > 10.0 * USUAL_WORK
            }
            None if self.has_time() => false,
            _ => portfolio.work > USUAL_WORK || (length as f64 <= good && portfolio.has_tried_direct_plans()),
        }
    }
}
