//! The way in to solving, and the solvers that a puzzle keeps from one state to the next.

use std::sync::OnceLock;

use super::diagnosis;
use super::group_solver::GroupSolver;
use super::linear_solver::LinearSolver;
use super::short_solvers::ShortSolvers;
use super::solution::beyond_depth;
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::puzzle::{Obstacle, Outcome, Puzzle, SolveOptions, State};
use crate::search::{Metric, MoveSet, Turn};

pub(in crate::puzzle) struct Solver {
    /// Present if the solving moves are commuting involutions and the goal has one orientation.
    pub(super) linear: Option<LinearSolver>,
    group_solver: OnceLock<GroupSolver>,
    /// For a puzzle that is solved without its group.
    pub(super) short_solvers: ShortSolvers,
}

impl Puzzle {
    pub(in crate::puzzle) fn solver(&self, control: &Control) -> Result<&Solver> {
        cached(&self.0.solver, || {
            let rules = self.rules();
            let has_one_goal = rules.rotations.is_empty() || self.goals().len() == 1;
            let linear = if has_one_goal {
                LinearSolver::new(self, &rules.solving, &rules.goal, control)?
            } else {
                None
            };
            Ok(Solver { linear, group_solver: OnceLock::new(), short_solvers: ShortSolvers::default() })
        })
    }

    pub(super) fn group_solver(&self, control: &Control) -> Result<&GroupSolver> {
        cached(&self.solver(control)?.group_solver, || GroupSolver::new(self, control))
    }

    /// Turns a power of a solving move, as searches number them, into a power of a named move.
    pub(super) fn named(&self, turn: Turn, metric: Metric) -> Turn {
        let base = self.rules().solving[turn.index as usize];
        match metric {
            Metric::Forward => base,
            _ => self.body().named_moves.reduced(base.index, i64::from(base.power) * i64::from(turn.power)),
        }
    }

    pub(super) fn named_word(&self, moves: &MoveSet, word: &[usize], metric: Metric) -> Vec<Turn> {
        word.iter().map(|&index| self.named(moves.turns[index], metric)).collect()
    }

    /// The word with each power written out as moves of the metric: in `qtm`, `R2` becomes `R R`.
    pub(in crate::puzzle) fn one_token_a_move(&self, word: &[Turn], metric: Option<Metric>) -> Vec<Turn> {
        let tokens = |&turn: &Turn| match (self.metric(metric), Turn { power: 1, ..turn }) {
            (Metric::HalfTurn, _) => vec![turn],
            _ if turn.power == 1 || self.rules().solving.contains(&turn) => vec![turn],
            (Metric::Forward, unit) if let Ok(order) = i32::try_from(self.dense(unit).order()) => {
                vec![unit; turn.power.rem_euclid(order) as usize]
            }
            _ => vec![Turn { power: turn.power.signum(), ..turn }; turn.power.unsigned_abs() as usize],
        };
        word.iter().flat_map(tokens).collect()
    }

    pub(in crate::puzzle) fn metric(&self, chosen: Option<Metric>) -> Metric {
        chosen.unwrap_or(self.rules().metric)
    }
}

impl State {
    /// Solves the state, or proves that it cannot be solved.
    ///
    /// # Errors
    /// When `control` stops the work, or the search outgrows the memory limit.
    pub fn solve(&self, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        match (self.solve_by_best_method(options, control)?, options.max_depth) {
            (Outcome::Solved(solution), Some(longest)) if solution.len() > longest => {
                match solution.is_optimal() {
                    true => Err(beyond_depth(longest)),
                    false => self.solve(&options.clone().with_optimal(true), control),
                }
            }
            (outcome, _) => Ok(outcome),
        }
    }

    /// Decides, without searching for moves, whether the state can be solved; if not, it gives the reason.
    ///
    /// # Errors
    /// When `control` stops the work.
    pub fn obstacle(&self, control: &Control) -> Result<Option<Obstacle>> {
        match &self.puzzle.solver(control)?.linear {
            Some(linear) => Ok(linear.any_solution(self, control)?.err()),
            None if self.puzzle.group_solver(control)?.locate(self, control)?.is_none() => {
                diagnosis::explain(self, control).map(Some)
            }
            None => Ok(None),
        }
    }
}
