//! The methods that can be tried on one state. [`strategy`](super::strategy) says which are tried, and in
//! what order.

use super::group_solver::{GoalClass, GroupSolver, Start};
use super::multiphase_limits::MULTIPHASE;
use super::solution::beyond_depth;
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::puzzle::{SolveOptions, State};
use crate::search::{Effort, Metric, Minkwitz, MoveSet, MultiphaseSolver, OptimalSolver, Turn, Verdict};

/// The solving of one solvable state.
pub(super) struct Attempt<'a> {
    pub group_solver: &'a GroupSolver,
    pub state: &'a State,
    pub metric: Metric,
    /// Each class of goals that the state can reach, with a start for each orientation in it that it can
    /// reach.
    pub starts: Vec<(&'a GoalClass, Vec<Start>)>,
    pub options: &'a SolveOptions,
    pub control: &'a Control,
}

/// The best word so far, and whether it is proved shortest.
pub(super) type Best = Option<(Vec<Turn>, bool)>;

/// Keeps `word` if it is shorter than the best so far.
pub(super) fn offer(best: &mut Best, word: Option<Vec<Turn>>) {
    if let Some(word) = word.filter(|word| best.as_ref().is_none_or(|(known, _)| word.len() < known.len())) {
        *best = Some((word, false));
    }
}

impl Attempt<'_> {
    /// The optimal solver for the first class of goals that the state can reach.
    pub fn optimal_solver(&self) -> Result<&OptimalSolver> {
        self.group_solver.optimal_solver(self.starts[0].0, self.metric, self.control)
    }

    /// Whether some element other than the identity leaves the goal looking the same.
    pub fn has_interchangeable_points(&self) -> bool {
        !self.starts[0].0.stabilizer.is_trivial()
    }

    /// Searches every orientation of the goal for a word that is shorter than the best and has at most
    /// `longest` moves. It marks the best as shortest if the effort was enough to rule out everything
    /// shorter.
    pub fn by_ida_star(&self, best: &mut Best, effort: Effort, longest: usize) -> Result<()> {
        let effort = effort.shared_by(self.starts.len());
        // Several orientations are deepened in step, since a full search for a far one could take very long.
        let mut bound = if self.starts.len() > 1 { 0 } else { longest };
        loop {
            let mut ruled_out = usize::MAX;
            let to_beat = |best: &Best| best.as_ref().map_or(usize::MAX, |(word, _)| word.len());
            for (class, starts) in &self.starts {
                let optimal_solver = self.group_solver.optimal_solver(class, self.metric, self.control)?;
                match optimal_solver.solve(
                    starts,
                    effort,
                    bound.min(to_beat(best).saturating_sub(1)),
                    self.control,
                )? {
                    Verdict::Shortest(word) => offer(
                        best,
                        Some(self.state.puzzle.named_word(optimal_solver.moves(), &word, self.metric)),
                    ),
                    Verdict::NoneWithin(length) => ruled_out = ruled_out.min(length),
                }
            }
            match best {
                Some((word, is_optimal)) if word.len().saturating_sub(1) <= ruled_out.min(bound) => {
                    *is_optimal = true
                }
                _ if ruled_out < bound => {}
                _ if bound >= longest => return Err(beyond_depth(longest)),
                _ => {
                    bound = longest.min(bound + 1 + bound / 16);
                    continue;
                }
            }
            return Ok(());
        }
    }

    /// A short word from the multiphase solver, if that suits the group. Given a `wanted` length, it keeps
    /// trying for that.
    pub fn by_multiphase(&self, wanted: Option<usize>) -> Result<Option<Vec<Turn>>> {
        let (GroupSolver { generators, group, multiphase, .. }, puzzle) =
            (self.group_solver, &self.state.puzzle);
        let build = || {
            MultiphaseSolver::new(
                group,
                MoveSet::new(generators, Metric::HalfTurn, self.control)?,
                MULTIPHASE,
                self.control,
            )
        };
        let Some(multiphase) = cached(multiphase, build)? else { return Ok(None) };
        let named = |word: &[usize]| puzzle.named_word(&multiphase.moves, word, Metric::HalfTurn);
        let costs: Vec<usize> = (0..multiphase.moves.len())
            .map(|by| puzzle.one_token_a_move(&named(&[by]), Some(self.metric)).len())
            .collect();
        multiphase
            .solve(&self.starts[0].1[0], &costs, wanted, self.control)?
            .map(|word| self.tidied(named(&word)))
            .transpose()
    }

    /// A word from Minkwitz's method, which suits every group. Given a `wanted` length, it keeps trying for
    /// that.
    pub fn by_minkwitz(&self, wanted: Option<usize>) -> Result<Vec<Turn>> {
        let GroupSolver { generators, group, minkwitz, .. } = self.group_solver;
        // The method needs inverses, which the forward metric then spells out.
        let searched = if self.metric == Metric::Forward { Metric::QuarterTurn } else { self.metric };
        let build = || Minkwitz::new(group, MoveSet::new(generators, searched, self.control)?, self.control);
        let (words, (class, starts)) = (cached(&minkwitz[searched as usize], build)?, &self.starts[0]);
        let word = words.solve(&starts[0], &class.stabilizer, wanted, self.control)?;
        self.tidied(self.state.puzzle.named_word(&words.moves, &word, searched))
    }

    /// The moves that made the state, backwards, if solutions may use them all and they lead to the goal.
    pub fn undone_scramble(&self) -> Option<Vec<Turn>> {
        let puzzle = &self.state.puzzle;
        let is_allowed = |turn: &Turn| puzzle.rules().solving.contains(&Turn { power: 1, ..*turn });
        let undone =
            puzzle.inverse_word(self.state.scramble.as_ref().filter(|word| word.iter().all(is_allowed))?);
        self.tidied(undone).ok().filter(|word| self.state.turned(word).is_solved())
    }

    fn tidied(&self, word: Vec<Turn>) -> Result<Vec<Turn>> {
        // The time may be up by now, and tidying is quick.
        self.state.puzzle.simplified(word, Some(self.metric), &Control::new())
    }
}
