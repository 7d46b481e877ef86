//! The way in to solving, and the solvers that a puzzle keeps from one state to the next.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::diagnosis;
use super::group_solver::GroupSolver;
use super::linear::binary::LinearSolver;
use super::listing::Listing;
use super::short_solvers::ShortSolvers;
use super::solution::beyond_depth;
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::puzzle::{Obstacle, Outcome, Puzzle, SolveOptions, State};
use crate::search::linear::Abelian;
use crate::search::sliding::SlidingSolver;
use crate::search::{BandagedSolver, Metric, MoveSet, Turn};

#[derive(Default)]
pub(in crate::puzzle) struct Solver {
    /// Present if the solving moves are commuting involutions and there is just one goal.
    pub(in crate::puzzle) linear: Option<LinearSolver>,
    pub(in crate::puzzle) abelian: OnceLock<Option<Abelian>>,
    group_solver: OnceLock<GroupSolver>,
    pub(super) sliding: OnceLock<SlidingSolver>,
    /// One for each metric.
    pub(super) bandaged: [OnceLock<BandagedSolver>; 3],
    /// For a puzzle that is solved without its group.
    pub(in crate::puzzle) short_solvers: ShortSolvers,
}

impl Puzzle {
    pub(in crate::puzzle) fn solver(&self, control: &Control) -> Result<&Solver> {
        cached(&self.0.solver, || {
            let rules = self.rules();
            let has_one_goal = rules.rotations.is_empty() || self.goals().len() == 1;
            let linear = if has_one_goal && self.has_plain_goal() && self.needs_group().is_ok() {
                LinearSolver::new(self, &rules.solving, &rules.goal, control)?
            } else {
                None
            };
            Ok(Solver { linear, ..Solver::default() })
        })
    }

    pub(in crate::puzzle) fn group_solver(&self, control: &Control) -> Result<&GroupSolver> {
        cached(&self.solver(control)?.group_solver, || GroupSolver::new(self, control))
    }

    /// Turns a power of a solving move, as searches number them, into a power of a named move.
    pub(in crate::puzzle) fn named(&self, turn: Turn, metric: Metric) -> Turn {
        let base = self.rules().solving[turn.index as usize];
        match metric {
            Metric::Forward => base,
            _ => self.named_moves().reduced(base.index, i64::from(base.power) * i64::from(turn.power)),
        }
    }

    pub(in crate::puzzle) fn named_word(&self, moves: &MoveSet, word: &[usize], metric: Metric) -> Vec<Turn> {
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

    /// The metric to search in. The slice turn metric is the half-turn metric of [another](Puzzle::for_metric) puzzle.
    pub(in crate::puzzle) fn metric(&self, chosen: Option<Metric>) -> Metric {
        match chosen.unwrap_or(self.rules().metric) {
            Metric::SliceTurn => Metric::HalfTurn,
            metric => metric,
        }
    }
}

impl State {
    /// The state and the options to search with, once its scramble file and the metric have had their say.
    pub(super) fn prepared(&self, options: &SolveOptions) -> (State, SolveOptions) {
        let (mut state, mut options) = (self.clone(), options.clone());
        if let Some(requests) = &self.requests {
            options.metric = options.metric.or(requests.metric);
            options.max_depth = options.max_depth.or(requests.max_depth);
            options.slack =
                options.slack.or(requests.slack.map(|slack| if options.optimal { 0 } else { slack }));
        }
        state.puzzle = self.puzzle.for_metric(options.metric).clone();
        options.metric = Some(self.puzzle.metric(options.metric));
        (state, options)
    }

    /// Solves the state, or proves that it cannot be solved.
    ///
    /// # Errors
    /// When `control` stops the work, or the search outgrows the memory limit.
    pub fn solve(&self, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        let (state, options) = self.prepared(options);
        if options.min_depth > 0 {
            return state.first_listed(&options, control);
        }
        match (state.solve_by_best_method(&options, control)?, options.max_depth) {
            (Outcome::Solved(solution), Some(longest)) if solution.len() > longest => {
                match solution.is_optimal() {
                    true => Err(beyond_depth(longest)),
                    false => state.solve(&options.with_optimal(true), control),
                }
            }
            (Outcome::Solved(solution), _) if state.has_word_rules() => {
                let kept = state.within_rules(solution.word.clone(), state.puzzle.metric(options.metric));
                if kept.as_ref() == Some(&solution.word) {
                    Ok(Outcome::Solved(solution))
                } else {
                    state.first_listed(&options, control)
                }
            }
            (Outcome::Unsolvable(obstacle), _) => {
                state.noting_orientation(obstacle, control).map(Outcome::Unsolvable)
            }
            (outcome, _) => Ok(outcome),
        }
    }

    fn first_listed(&self, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        let mut first = None;
        match Listing::new(self, options, control)? {
            Err(obstacle) => return Ok(Outcome::Unsolvable(obstacle)),
            Ok(listing) => listing.each(control, &mut |solution| {
                first = Some(solution);
                ControlFlow::Break(())
            })?,
        }
        Ok(Outcome::Solved(first.expect("a listing gives a solution or an error")))
    }

    /// Decides whether the state can be solved; if not, it gives the reason. That takes no search for moves, except
    /// on a bandaged puzzle.
    ///
    /// # Errors
    /// When `control` stops the work.
    pub fn obstacle(&self, control: &Control) -> Result<Option<Obstacle>> {
        self.bare_obstacle(control)?.map(|obstacle| self.noting_orientation(obstacle, control)).transpose()
    }

    fn bare_obstacle(&self, control: &Control) -> Result<Option<Obstacle>> {
        let puzzle = &self.puzzle;
        if let Some(tray) = puzzle.tray() {
            return Ok(self.sliding_obstacle(tray));
        }
        if puzzle.is_bandaged() {
            return match self.undone(puzzle.metric(None)) {
                Some(_) => Ok(None),
                None => self.bandaged_obstacle(puzzle.metric(None), usize::MAX, control),
            };
        }
        if let Some(linear) = &puzzle.solver(control)?.linear {
            return Ok(linear.any_solution(self, control)?.err());
        }
        match (self.powers_if_suited(control)?, puzzle.abelian(control)?) {
            (Some(powers), Some(abelian)) => {
                powers.0.is_empty().then(|| self.modular_obstacle(abelian, control)).transpose()
            }
            _ if puzzle.group_solver(control)?.locate(self, control)?.is_none() => {
                diagnosis::explain(self, control).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// A scramble may leave an imported puzzle turned as a whole. Then that is the cause.
    fn noting_orientation(&self, obstacle: Obstacle, control: &Control) -> Result<Obstacle> {
        let (puzzle, rules) = (&self.puzzle, self.puzzle.rules());
        let may_turn = rules.rotations.is_empty()
            && !puzzle.body().sets.is_empty()
            && !puzzle.is_masked()
            && !puzzle.is_bandaged();
        let Some(turned) = may_turn.then(|| puzzle.in_any_orientation().ok()).flatten() else {
            return Ok(obstacle);
        };
        Ok(match turned.state_of(self.colours.clone()).bare_obstacle(control) {
            Ok(None) => obstacle.in_this_orientation(),
            _ => obstacle,
        })
    }

    /// The moves that made the state, backwards, if solutions may use them all and they lead to the goal.
    pub(super) fn undone(&self, metric: Metric) -> Option<Vec<Turn>> {
        let puzzle = &self.puzzle;
        let is_allowed = |turn: &Turn| puzzle.rules().solving.contains(&Turn { power: 1, ..*turn });
        let undone = puzzle.inverse_word(self.scramble.as_ref().filter(|word| word.iter().all(is_allowed))?);
        // The time may be up by now, and tidying is quick.
        let tidied = puzzle.simplified(undone, Some(metric), &Control::new()).ok()?;
        self.turned_if_possible(&tidied).ok()?.is_solved().then_some(tidied)
    }
}
