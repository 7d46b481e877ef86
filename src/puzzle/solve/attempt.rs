//! The methods that can be tried on one state. [`strategy`](super::strategy) says which are tried, and in
//! what order.

use super::best::{Best, Method};
use super::group_solver::{GoalClass, GroupSolver, Start};
use super::solution::beyond_depth;
use super::strategy::MULTIPHASE;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::group::cached;
use crate::puzzle::{Solution, SolveOptions, State};
use crate::search::{
    Effort, Metric, Minkwitz, MoveSet, MultiphaseSolver, OptimalSolver, Turn, Verdict, meet_in_the_middle,
};

/// The solving of one state.
pub(in crate::puzzle) struct Attempt<'a> {
    pub state: &'a State,
    pub metric: Metric,
    pub options: &'a SolveOptions,
    pub control: &'a Control,
    pub best: Best,
}

/// A solvable state, as elements of the puzzle's group.
pub(in crate::puzzle) struct InGroup<'a> {
    pub solver: &'a GroupSolver,
    /// Each class of goals that the state can reach, with a start for each way to reach it.
    pub starts: Vec<(&'a GoalClass, Vec<Start>)>,
}

impl InGroup<'_> {
    /// Whether some element other than the identity leaves the goal looking the same.
    pub fn has_interchangeable_points(&self) -> bool {
        !self.starts[0].0.stabilizer.is_trivial()
    }
}

impl<'a> Attempt<'a> {
    pub fn new(state: &'a State, options: &'a SolveOptions, control: &'a Control) -> Attempt<'a> {
        Attempt {
            state,
            metric: state.puzzle.metric(options.metric),
            options,
            control,
            best: Best::default(),
        }
    }

    /// The most moves that a solution may have.
    pub fn longest(&self) -> usize {
        self.options.max_depth.unwrap_or(usize::MAX)
    }

    /// The solution, given how the work ended. When a limit or an interrupt has stopped it, the best word so
    /// far stands if it is what was asked for.
    pub fn conclude(mut self, outcome: Result<()>) -> Result<Solution> {
        if self.best.len() > self.longest().min(usize::MAX - 1) && !self.options.optimal {
            self.best.offer(self.undone_scramble(), Method::Undo);
        }
        let is_wanted = self.best.len() <= self.longest() && (self.best.is_proved() || !self.options.optimal);
        match (outcome, self.best.found) {
            (Err(error), None) => Err(error),
            (Err(error), _) if !is_wanted || error.kind() == ErrorKind::Input => Err(error),
            (_, found) => {
                let (word, method) = found.expect("a search that ends has found a word");
                Solution::replayed(self.state, word, method, self.best.lower_bound)
            }
        }
    }

    /// The optimal solver for each class of goals that the state can reach.
    pub fn optimal_solvers<'g>(&self, group: &InGroup<'g>) -> Result<Vec<&'g OptimalSolver>> {
        group
            .starts
            .iter()
            .map(|(class, _)| group.solver.optimal_solver(class, self.metric, self.control))
            .collect()
    }

    /// Searches every orientation of the goal for a word that is shorter than the best, and raises the lower
    /// bound as far as the effort allows.
    pub fn by_ida_star(&mut self, group: &InGroup, solvers: &[&OptimalSolver], effort: Effort) -> Result<()> {
        let (effort, longest) = (effort.shared_by(solvers.len()), self.longest());
        // Several orientations are deepened in step, since a full search for a far one could take very long.
        let mut bound = if solvers.len() > 1 { 0 } else { longest };
        loop {
            let mut ruled_out = usize::MAX;
            for (solver, (_, starts)) in solvers.iter().zip(&group.starts) {
                match solver.solve(
                    starts,
                    effort,
                    bound.min(self.best.len().saturating_sub(1)),
                    self.control,
                )? {
                    Verdict::Shortest(word) => {
                        let word = self.state.puzzle.named_word(solver.moves(), &word, self.metric);
                        self.best.offer(word, Method::Exhaustive);
                    }
                    Verdict::NoneWithin(length) => ruled_out = ruled_out.min(length),
                }
            }
            self.best.lower_bound =
                self.best.lower_bound.max(ruled_out.min(bound).saturating_add(1)).min(self.best.len());
            if self.best.is_proved() || ruled_out < bound {
                return Ok(());
            }
            if bound >= longest {
                return Err(beyond_depth(longest));
            }
            bound = longest.min(bound + 1 + bound / 16);
        }
    }

    /// The same by breadth-first search from both ends, within `most_bytes`.
    pub fn by_meeting(&mut self, most_bytes: usize) -> Result<()> {
        let (puzzle, control) = (&self.state.puzzle, self.control);
        let moves = MoveSet::new(&puzzle.all_dense(&puzzle.rules().solving, control)?, self.metric, control)?;
        match meet_in_the_middle(&moves, &self.state.colours, puzzle.goals(), most_bytes, control)? {
            Verdict::Shortest(word) => {
                self.best.lower_bound = word.len();
                self.best.offer(puzzle.named_word(&moves, &word, self.metric), Method::Exhaustive);
            }
            Verdict::NoneWithin(length) => self.best.rule_out(length),
        }
        Ok(())
    }

    /// Offers a word from the multiphase solver, and says whether that suits the group. Given a `wanted` length,
    /// it keeps trying for that.
    pub fn by_multiphase(&mut self, group: &InGroup, wanted: Option<usize>) -> Result<bool> {
        let (solver, puzzle, control) = (group.solver, &self.state.puzzle, self.control);
        let build = || {
            let moves = MoveSet::new(&solver.generators, Metric::HalfTurn, control)?;
            MultiphaseSolver::new(&solver.group, moves, MULTIPHASE, control)
        };
        let Some(multiphase) = cached(&solver.multiphase, build)? else { return Ok(false) };
        let costs = puzzle.costs(&multiphase.moves, self.metric);
        let Some(word) = multiphase.solve(&group.starts[0].1[0], &costs, wanted, control)? else {
            return Ok(false);
        };
        self.offer(&multiphase.moves, &word, Method::Multiphase).map(|()| true)
    }

    /// Offers a word from Minkwitz's method, which suits every group. Given a `wanted` length, it keeps trying
    /// for that.
    pub fn by_minkwitz(&mut self, group: &InGroup, wanted: Option<usize>) -> Result<()> {
        let (solver, (class, starts), control) = (group.solver, &group.starts[0], self.control);
        // The method needs inverses, which the forward metric then spells out.
        let searched = if self.metric == Metric::Forward { Metric::QuarterTurn } else { self.metric };
        let build =
            || Minkwitz::new(&solver.group, MoveSet::new(&solver.generators, searched, control)?, control);
        let words = cached(&solver.minkwitz[searched as usize], build)?;
        let word = words.solve(&starts[0], &class.stabilizer, wanted, control)?;
        self.offer(&words.moves, &word, Method::Minkwitz)
    }

    /// Offers a word of `moves`, which are powers of the solving moves.
    pub fn offer(&mut self, moves: &MoveSet, word: &[usize], method: Method) -> Result<()> {
        let word = self.tidied(self.state.puzzle.named_word(moves, word, Metric::HalfTurn))?;
        self.best.offer(word, method);
        Ok(())
    }

    pub fn undone_scramble(&self) -> Option<Vec<Turn>> {
        self.state.undone(self.metric)
    }

    fn tidied(&self, word: Vec<Turn>) -> Result<Vec<Turn>> {
        // The time may be up by now, and tidying is quick.
        self.state.puzzle.simplified(word, Some(self.metric), &Control::new())
    }
}
