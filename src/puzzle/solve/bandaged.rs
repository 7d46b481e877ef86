//! Solving a bandaged puzzle.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::attempt::Attempt;
use super::best::Method;
use super::diagnosis;
use super::solution::beyond_depth;
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::puzzle::{Obstacle, Puzzle, State};
use crate::search::{BandagedSolver, Flow, Metric, MoveSet, Turn};

fn blocked() -> Obstacle {
    Obstacle::new("unreachable", "the bandages block every sequence of moves from this state to the goal")
}

impl Puzzle {
    pub(in crate::puzzle) fn bandaged_solver(
        &self,
        metric: Metric,
        control: &Control,
    ) -> Result<&BandagedSolver> {
        cached(&self.solver(control)?.bandaged[metric as usize], || {
            let rules = self.rules();
            let moves = MoveSet::new(&self.all_dense(&rules.solving, control)?, metric, control)?;
            let is_touched = rules.solving.iter().map(|&turn| self.touched_by(turn)).collect_vec();
            let goals = if self.is_masked() { Vec::new() } else { self.possible_finishes() };
            let goals = (&goals[..], rules.wildcards.colour_count());
            Ok(BandagedSolver::new((moves, metric), &is_touched, &self.body().bandages, goals))
        })
    }

    /// The colourings from which free moves that are possible lead to a goal.
    fn possible_finishes(&self) -> Vec<Vec<u32>> {
        self.finishes()
            .into_iter()
            .filter(|colours| self.state_of(colours.clone()).finish().is_some())
            .collect()
    }

    fn counts_as_solved(&self, colours: &[u32]) -> bool {
        self.state_of(colours.to_vec()).finish().is_some()
    }
}

impl State {
    fn bandaged_starts(&self) -> Vec<Vec<u32>> {
        self.after_free_moves().map(|(_, start)| start.colours).unique().collect()
    }

    /// Why it cannot be solved, if that shows in the puzzle without its bandages, or within `most` states of it.
    pub(super) fn bandaged_obstacle(
        &self,
        metric: Metric,
        most: usize,
        control: &Control,
    ) -> Result<Option<Obstacle>> {
        let (puzzle, is_goal) = (&self.puzzle, &|colours: &[u32]| self.puzzle.counts_as_solved(colours));
        // A mask may have too many views to try, and is searched without them.
        if !puzzle.is_masked() && puzzle.group_solver(control)?.locate(self, control)?.is_none() {
            return diagnosis::explain(self, control).map(Some);
        }
        let is_connected = puzzle.bandaged_solver(metric, control)?.is_connected(
            &self.bandaged_starts(),
            is_goal,
            most,
            control,
        )?;
        Ok((is_connected == Some(false)).then(blocked))
    }

    /// Gives `visit` each solution of `length` moves until it breaks, unless it turns out that there are none at all.
    pub(super) fn each_bandaged_word(
        &self,
        (length, metric): (usize, Metric),
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Flow,
    ) -> Result<Result<ControlFlow<()>, Obstacle>> {
        let (puzzle, starts) = (&self.puzzle, self.bandaged_starts());
        let (solver, is_goal) =
            (puzzle.bandaged_solver(metric, control)?, &|colours: &[u32]| puzzle.counts_as_solved(colours));
        if starts.iter().all(|start| solver.has_ruled_out(start)) {
            return Ok(Err(blocked()));
        }
        for start in &starts {
            let visit = &mut |word: &[usize]| visit(puzzle.named_word(&solver.moves, word, metric));
            if solver.each_word(start, is_goal, length, control, visit)?.is_break() {
                return Ok(Ok(ControlFlow::Break(())));
            }
        }
        Ok(Ok(ControlFlow::Continue(())))
    }
}

impl Attempt<'_> {
    /// Tries one length after another. If it has a word already and need not prove it, it stops once more than
    /// `quick` states lie within half the length of the goal.
    pub(super) fn by_perimeter_search(&mut self, quick: usize) -> Result<Option<Obstacle>> {
        let (metric, control) = (self.metric, self.control);
        let solver = self.state.puzzle.bandaged_solver(metric, control)?;
        let may_stop = self.best.len() <= self.longest().min(usize::MAX - 1)
            && !self.options.optimal
            && !self.has_time();
        while !self.best.is_proved() {
            let (length, mut found) = (self.best.lower_bound, None);
            if length > self.longest() {
                return self.state.obstacle(control)?.map(Some).ok_or_else(|| beyond_depth(self.longest()));
            }
            if may_stop && solver.has_more_than(quick, length.saturating_sub(1) / 2, control)? {
                break;
            }
            let keep = &mut |word| {
                found = Some(word);
                Ok(ControlFlow::Break(()))
            };
            if let Err(obstacle) = self.state.each_bandaged_word((length, metric), control, keep)? {
                return Ok(Some(obstacle));
            }
            match found {
                Some(word) => self.best.offer(word, Method::Exhaustive),
                None => self.best.rule_out(length),
            }
        }
        Ok(None)
    }
}
