//! Solutions other than the best: all the shortest, one of a given length, or one found by random walks.

use std::ops::ControlFlow;

use super::best::Method;
use super::listing::Listing;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Obstacle, Outcome, Solution, SolveOptions, State};
use crate::search::linear::Bits;
use crate::search::{MoveSet, random_walks};

impl State {
    /// Gives `visit` every shortest solution until it breaks, with moves that commute in one order only. With
    /// [slack](SolveOptions::with_slack) it goes on to longer ones, the shortest first, and leaves out any that
    /// passes through the goal.
    ///
    /// Where a solution is just a set of moves, as on a board, it gives every such set unless `options` asks
    /// for optimal ones or gives a slack; they come shortest first if there are at most 65,536.
    ///
    /// ```
    /// use permlog::{Control, ReadAs, Session, SolveOptions};
    /// use std::ops::ControlFlow;
    ///
    /// let sune = Session::new().puzzle("cube3")?.restrict("R U")?.state("R U R' U R U2 R'", ReadAs::Scramble)?;
    /// let mut lengths = Vec::new();
    /// sune.solve_all(&SolveOptions::new().with_slack(Some(7)), &Control::new(), |solution| {
    ///     lengths.push(solution.len());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lengths, [7, 13, 14, 14]);
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](State::solve).
    pub fn solve_all(
        &self,
        options: &SolveOptions,
        control: &Control,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Option<Obstacle>> {
        let wants_every_set = !options.optimal && options.slack.or(self.slack()).is_none();
        let is_binary = self.puzzle.solver(control)?.linear.is_some()
            && self.requests.is_none()
            && !self.has_word_rules();
        if is_binary && options.slack.is_none() && options.min_depth == 0 {
            return self.each_solving_set(options, control, &mut visit);
        }
        let slack =
            if wants_every_set && self.puzzle.board().is_some() { Some(usize::MAX) } else { options.slack };
        match Listing::new(self, &options.clone().with_slack(slack), control)? {
            Ok(listing) => listing.each(control, &mut visit).map(|()| None),
            Err(obstacle) => Ok(Some(obstacle)),
        }
    }

    fn each_solving_set(
        &self,
        options: &SolveOptions,
        control: &Control,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Option<Obstacle>> {
        const MOST_SORTED: usize = 1 << 16;
        let best = match self.solve(options, control)? {
            Outcome::Solved(best) => best,
            Outcome::Unsolvable(obstacle) => return Ok(Some(obstacle)),
        };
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
        let (puzzle, metric) = (&self.puzzle, self.puzzle.metric(options.metric));
        let Some(group) = puzzle.group_solver(control)?.locate(self, control)? else { return Ok(None) };
        for (class, start) in
            group.starts.iter().flat_map(|(class, starts)| starts.iter().map(move |start| (class, start)))
        {
            let solver = group.solver.optimal_solver(class, metric, control)?;
            let keep = &mut |word: &[usize]| {
                found = Some(puzzle.named_word(solver.moves(), word, metric));
                Ok(ControlFlow::Break(()))
            };
            if solver.each_of_length(start, length, control, keep)?.is_break() {
                break;
            }
        }
        found.map(|word| Solution::replayed(self, word, Method::Exhaustive, 0)).transpose()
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
        puzzle.needs_group()?;
        if puzzle.is_masked() {
            return Err(Error::input("random walks need a goal with no `?`"));
        }
        let moves = MoveSet::new(&puzzle.all_dense(&puzzle.rules().solving, control)?, metric, control)?;
        if moves.len() == 0 {
            return Err(Error::input("no move of this puzzle changes anything"));
        }
        let (walk, walks) = random_walks(&self.colours, puzzle.goals(), &moves.perms, length, control)?;
        let word = puzzle.named_word(&moves, &walk, metric);
        Ok((Solution::replayed(self, word, Method::RandomWalk, 0)?, walks))
    }
}
