//! Solving a sliding puzzle.

use std::ops::ControlFlow;

use super::attempt::Attempt;
use super::best::Method;
use super::solution::beyond_depth;
use super::strategy::REDUCTION;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::puzzle::{Obstacle, Puzzle, State};
use crate::search::sliding::{SlidingEffort, SlidingSolver, Tray, reduce};
use crate::search::{Flow, Turn};

fn turns(word: &[usize]) -> Vec<Turn> {
    word.iter().map(|&by| Turn::new(by, 1)).collect()
}

impl Puzzle {
    fn sliding_solver(&self, tray: Tray, control: &Control) -> Result<&SlidingSolver> {
        if tray.cells() > SlidingSolver::MOST_CELLS {
            let most = SlidingSolver::MOST_CELLS;
            return Err(Error::limit(format!(
                "shortest solutions are searched for only on trays of up to {most} cells"
            )));
        }
        Ok(self.solver(control)?.sliding.get_or_init(|| SlidingSolver::new(tray, &self.rules().goal)))
    }
}

impl State {
    pub(super) fn sliding_obstacle(&self, tray: Tray) -> Option<Obstacle> {
        let goal = &self.puzzle.rules().goal;
        let is_lost = |tile: &&u32| (**tile as usize) < tray.cells() && !self.colours.contains(tile);
        Some(match tray.completed(&self.colours, goal) {
            Some(_) => return None,
            None if self.is_masked()
                && let Some(tile) = goal.iter().find(is_lost) =>
            {
                Obstacle::new(
                    "piece",
                    format!("the goal needs the tile {tile}, and the state does not say where it is"),
                )
            }
            None if tray.is_line() => Obstacle::new(
                "unreachable",
                "in a single line no tile can pass another, and the goal has them in another order",
            ),
            None => Obstacle::new(
                "parity",
                "wrong parity: each move swaps the blank with a tile, so the permutation is odd just when the blank is an odd \
                 number of cells from home, and here it is the other way round; swapping any two tiles would put that right",
            ),
        })
    }

    /// No solution is shorter.
    pub(super) fn manhattan_distance(&self, tray: Tray) -> usize {
        tray.manhattan(&self.colours, &self.puzzle.rules().goal)
    }

    /// Gives `visit` each solution of `length` moves until it breaks, and says whether the effort was enough.
    pub(super) fn each_sliding_word(
        &self,
        (tray, effort): (Tray, SlidingEffort),
        length: usize,
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Flow,
    ) -> Result<bool> {
        let solver = self.puzzle.sliding_solver(tray, control)?;
        solver.each_word(&self.colours, length, effort, control, &mut |word| visit(turns(word)))
    }
}

impl Attempt<'_> {
    /// Looks for a word that is shorter than the best, and raises the lower bound as far as the effort allows.
    pub(super) fn by_sliding_ida_star(&mut self, tray: Tray, effort: SlidingEffort) -> Result<()> {
        while !self.best.is_proved() {
            let (length, mut found) = (self.best.lower_bound, None);
            if length > self.longest() {
                return Err(beyond_depth(self.longest()));
            }
            let keep = &mut |word| {
                found = Some(word);
                Ok(ControlFlow::Break(()))
            };
            let is_whole = self.state.each_sliding_word((tray, effort), length, self.control, keep)?;
            match found {
                Some(word) => self.best.offer(word, Method::Exhaustive),
                None if is_whole => self.best.rule_out(length),
                None => break,
            }
        }
        Ok(())
    }

    /// Finds a shortest word by searching from both ends, if that takes no more than `most_bytes`.
    pub(super) fn by_sliding_meeting(&mut self, tray: Tray, most_bytes: usize) -> Result<()> {
        let most = most_bytes / (2 * tray.cells().max(32));
        if let Some(word) =
            tray.meet(&self.state.colours, &self.state.puzzle.rules().goal, most, self.control)?
        {
            self.best.lower_bound = word.len();
            self.best.offer(turns(&word), Method::Exhaustive);
        }
        Ok(())
    }

    pub(super) fn by_reduction(&mut self, tray: Tray) -> Result<()> {
        if let Some((tiles, goal)) = tray.completed(&self.state.colours, &self.state.puzzle.rules().goal) {
            self.best
                .offer(turns(&reduce(tray, [&tiles, &goal], REDUCTION, self.control)?), Method::Reduction);
        }
        Ok(())
    }
}
