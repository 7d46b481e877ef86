//! A puzzle's distance distribution, and the states that lie furthest from solved.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::solve::linear::binary::LinearSolver;
use crate::puzzle::{Puzzle, State};
use crate::search::{Metric, MoveGraph, Perimeter, VisitLayer};

/// Turns a packed state into its colours.
type Unpack<'a> = &'a dyn Fn(&[u8]) -> Vec<u32>;

impl Puzzle {
    /// How many states lie 0, 1, 2, ... moves from solved, in `metric` or else the puzzle's own. States that
    /// differ only as a rotation would rename their colours count once.
    ///
    /// # Errors
    /// When the states are too many for the memory limit, or `control` stops the work.
    pub fn distances(&self, metric: Option<Metric>, control: &Control) -> Result<Vec<BigUint>> {
        let mut counts = Vec::new();
        self.for_metric(metric)
            .count_layers(self.metric(metric), (None, false), control, &mut |count| counts.push(count))?;
        Ok(counts)
    }

    /// Gives `visit` each count of [`distances`](Puzzle::distances) as soon as it is known, up to `max_depth` if that
    /// is given. Where the states are too many, it counts as far as they fit.
    ///
    /// ```
    /// let (cube, mut counts) = (permlog::Session::new().puzzle("cube3")?, Vec::new());
    /// cube.each_distance(None, Some(3), &permlog::Control::new(), |count| counts.push(count.to_string()))?;
    /// assert_eq!(counts, ["1", "18", "243", "3240"]);
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When the next distance does not fit in the memory limit, or `control` stops the work. The counts that were
    /// given before that are exact.
    pub fn each_distance(
        &self,
        metric: Option<Metric>,
        max_depth: Option<usize>,
        control: &Control,
        mut visit: impl FnMut(BigUint),
    ) -> Result<()> {
        self.for_metric(metric).count_layers(self.metric(metric), (max_depth, true), control, &mut visit)
    }

    fn count_layers(
        &self,
        metric: Metric,
        (max_depth, takes_part): (Option<usize>, bool),
        control: &Control,
        visit: &mut dyn FnMut(BigUint),
    ) -> Result<()> {
        self.check_countable()?;
        let mut depths = 0..max_depth.unwrap_or(usize::MAX);
        let mut visit = |count: BigUint| {
            visit(count);
            depths.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        if let Some(LinearSolver { system, .. }) = &self.solver(control)?.linear {
            let rank = system.rank();
            if system.nullity() == 0 && (max_depth.is_some() || rank.pow(2) < control.spare_memory() / 16) {
                // Independent moves make a different state from every set of them.
                let (mut count, mut size) = (BigUint::from(1u8), 0);
                while visit(count.clone()).is_continue() && size < rank {
                    control.check()?;
                    (count, size) = (count * (rank - size) / (size + 1), size + 1);
                }
                return Ok(());
            }
        }
        if self.needs_group().is_err() {
            return self.spread(metric, control, &mut |count| visit(count.into()), &mut |_, _| {});
        }
        let solver = if max_depth.is_some() {
            self.group_solver(control)?
        } else {
            self.solver_for_distances(control)?
        };
        let (distribution, repeats) = solver.distribution(self, metric, control)?;
        distribution.each_size(max_depth, takes_part, control, &mut |count| visit((count / repeats).into()))
    }

    fn check_countable(&self) -> Result<()> {
        if !self.rules().free.is_empty() {
            return Err(Error::input("distances are counted without free moves"));
        }
        if self.is_masked()
            && (self.is_bandaged() || (self.tray().is_some() && !self.rules().goal.contains(&0)))
        {
            return Err(Error::input(
                "the goal's `?`s hide which moves are possible, so its distances cannot be counted",
            )
            .with_help_if(self.tray().map(|_| "write 0 where the blank belongs".to_owned())));
        }
        Ok(())
    }

    /// A breadth-first search from the goal of a sliding or bandaged puzzle. `finish` gets the states that it reached.
    pub(super) fn spread(
        &self,
        metric: Metric,
        control: &Control,
        visit: &mut VisitLayer,
        finish: &mut dyn FnMut(&Perimeter, Unpack),
    ) -> Result<()> {
        fn grown(
            mut states: Perimeter,
            moves: &impl MoveGraph,
            control: &Control,
            visit: &mut VisitLayer,
        ) -> Result<Perimeter> {
            states.each_layer(moves, control, visit).map(|()| states)
        }
        if let Some(tray) = self.tray() {
            let (states, moves) = tray.spreading_from(&self.rules().goal);
            finish(&grown(states, &moves, control, visit)?, &|packed| moves.unpack(packed));
        } else {
            let solver = self.bandaged_solver(metric, control)?;
            let (states, moves) = solver.spreading_from(&self.goals()[..1]);
            finish(&grown(states, moves, control, visit)?, &|packed| solver.unpack(packed));
        }
        Ok(())
    }

    /// Gives `visit` each state in the last layer of [`distances`](Puzzle::distances), until it breaks.
    ///
    /// # Errors
    /// As for [`distances`](Puzzle::distances), though this may need twice the memory.
    pub fn each_deepest_state(
        &self,
        metric: Option<Metric>,
        control: &Control,
        mut visit: impl FnMut(State) -> ControlFlow<()>,
    ) -> Result<()> {
        let (puzzle, metric, goal) = (self.for_metric(metric), self.metric(metric), &self.rules().goal);
        self.check_countable()?;
        if self.needs_group().is_err() {
            return self.spread(
                metric,
                control,
                &mut |_| ControlFlow::Continue(()),
                &mut |states, unpack| {
                    let _ =
                        states.outermost_states().try_for_each(|packed| visit(self.state_of(unpack(packed))));
                },
            );
        }
        if puzzle.solver(control)?.linear.as_ref().is_some_and(|linear| linear.system.nullity() == 0) {
            let _ = visit(puzzle.state_of(goal.to_vec()).turned(&puzzle.rules().solving));
            return Ok(());
        }
        let solver = puzzle.solver_for_distances(control)?;
        let ((distribution, repeats), mut shown) =
            (solver.distribution(puzzle, metric, control)?, rustc_hash::FxHashSet::default());
        distribution.each_antipode(control, &mut |origins| {
            let colours = origins.iter().map(|&origin| goal[origin]).collect_vec();
            let is_new = repeats == 1 || shown.insert(solver.least_renaming(&colours));
            if is_new { visit(self.state_of(colours)) } else { ControlFlow::Continue(()) }
        })
    }
}
