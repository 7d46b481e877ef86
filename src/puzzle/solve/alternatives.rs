//! Solutions other than the best: all the shortest, one of a given length, or one found by random walks.

use std::ops::ControlFlow;

use super::best::Method;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Obstacle, Outcome, Solution, SolveOptions, State};
use crate::search::linear::Bits;
use crate::search::{MoveSet, random_walks};

impl State {
    /// Gives `visit` every shortest solution until it breaks, with moves that commute in one order only.
    /// Where a solution is just a set of moves, as on a board, it gives every such set unless `options` asks
    /// for optimal ones; they come shortest first if there are at most 65,536.
    ///
    /// # Errors
    /// As for [`solve`](State::solve).
    pub fn solve_all(
        &self,
        options: &SolveOptions,
        control: &Control,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Option<Obstacle>> {
        const MOST_SORTED: usize = 1 << 16;
        let is_linear = self.puzzle.solver(control)?.linear.is_some();
        let best = match self.solve(&options.clone().with_optimal(options.optimal || !is_linear), control)? {
            Outcome::Solved(best) => best,
            Outcome::Unsolvable(obstacle) => return Ok(Some(obstacle)),
        };
        if !is_linear {
            self.puzzle.group_solver(control)?.each_of_length(
                self,
                (best.len(), true),
                options,
                control,
                &mut |word| Ok(visit(Solution::replayed(self, word, Method::Exhaustive, best.len())?)),
            )?;
            return Ok(None);
        }
        let Ok(mut sets) = self.solving_sets(usize::MAX, control)? else { return Ok(None) };
        let mut sorted = Vec::new();
        if sets.total() <= MOST_SORTED.min(control.spare_memory() / (self.colours.len() + 64)).into() {
            sorted.extend(sets.by_ref());
            sorted.sort_by_cached_key(|set: &Bits| (set.weight(), set.ones().collect::<Vec<_>>()));
        }
        for set in sorted.into_iter().chain(sets) {
            control.check()?;
            let is_optimal = best.is_optimal() && set.weight() == best.len();
            if (is_optimal || !options.optimal)
                && options.max_depth.is_none_or(|longest| set.weight() <= longest)
                && visit(Solution::replayed(
                    self,
                    self.puzzle.word_of(&set),
                    Method::Linear,
                    best.lower_bound(),
                )?)
                .is_break()
            {
                break;
            }
        }
        Ok(None)
    }

    /// A solution of exactly `length` moves, no two of which merge.
    pub(crate) fn solve_in_exactly(
        &self,
        length: usize,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<Option<Solution>> {
        let mut found = None;
        self.puzzle.group_solver(control)?.each_of_length(
            self,
            (length, false),
            options,
            control,
            &mut |word| {
                found = Some(Solution::replayed(self, word, Method::Exhaustive, 0)?);
                Ok(ControlFlow::Break(()))
            },
        )?;
        Ok(found)
    }

    /// Tries uniformly random walks of up to `length` moves from this state, from the seed of `control`, until
    /// one solves it. It gives that walk, and how many were tried.
    ///
    /// # Errors
    /// When `control` stops it, which is the only end to a hopeless search.
    pub fn solve_by_luck(
        &self,
        length: usize,
        options: &SolveOptions,
        control: &Control,
    ) -> Result<(Solution, u64)> {
        let (puzzle, metric) = (&self.puzzle, self.puzzle.metric(options.metric));
        let moves = MoveSet::new(&puzzle.all_dense(&puzzle.rules().solving, control)?, metric, control)?;
        if moves.len() == 0 {
            return Err(Error::input("no move of this puzzle changes anything"));
        }
        let (walk, walks) = random_walks(&self.colours, puzzle.goals(), &moves.perms, length, control)?;
        let word = puzzle.named_word(&moves, &walk, metric);
        Ok((Solution::replayed(self, word, Method::RandomWalk, 0)?, walks))
    }
}
