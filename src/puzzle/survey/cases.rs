//! The cases of a step: the states that it may start from, without those that differ only by free moves.
//!
//! The states that meet one goal are cosets of its stabilizer. Free moves multiply a state on both sides, so a
//! case is a double coset.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::perm::Dense;
use crate::puzzle::{Puzzle, Rules, State};

impl Puzzle {
    fn without_free_moves(&self) -> Puzzle {
        Puzzle::new(Rules { free: Arc::default(), ..self.rules().clone() })
    }

    /// One state for each case that is left once the goal `done` is reached: a named goal or a mask, as for
    /// [`with_goal`](Puzzle::with_goal). Two states are one case if the puzzle's own goal does not tell them apart, or
    /// [free moves](Puzzle::with_free) before and after make one into the other. The solved case is left out.
    ///
    /// ```
    /// use permlog::{Control, Session};
    ///
    /// let (cube, control) = (Session::new().puzzle("cube3")?.with_free("U")?, Control::new());
    /// assert_eq!(cube.cases("oll", &control)?.len(), 21);
    /// assert_eq!(cube.with_goal("oll")?.cases("f2l", &control)?.len(), 57);
    /// # Ok::<(), permlog::Error>(())
    /// ```
    ///
    /// # Errors
    /// When `done` cannot be read, either goal cannot be reached, the puzzle's own goal leaves a choice of pieces, or
    /// the states are too many for the memory limit.
    pub fn cases(&self, done: &str, control: &Control) -> Result<Vec<State>> {
        self.needs_group()?;
        let (own, set) = (self.without_free_moves(), self.without_free_moves().with_goal(done)?);
        let unreachable = || Error::input("the moves cannot take the solved puzzle to that goal");
        let aim = own.group_solver(control)?.locate(&own.solved(), control)?.ok_or_else(unreachable)?;
        let seeds = set.group_solver(control)?.locate(&set.solved(), control)?.ok_or_else(unreachable)?;
        let ((goal, views), (class, seeds)) = (&aim.starts[0], &seeds.starts[0]);
        if own.is_masked() && views.len() > 1 {
            return Err(Error::input(
                "the goal leaves a choice of which pieces count, so its cases are not well defined",
            ));
        }
        // The state that an element makes, as far as the goal tells its pieces apart.
        let look = |element: &Dense| views[0].then(element).carry(&goal.colours);
        let mut elements = seeds.iter().map(Dense::inverse).unique_by(look).collect_vec();
        let mut seen: FxHashSet<Vec<u32>> = elements.iter().map(look).collect();
        let order = class.stabilizer.order(control)?
            / class.stabilizer.colour_stabilizer(&look(&elements[0]), control)?.order(control)?;
        control.reserve_list(&(order * elements.len()), 12 * self.body().degree + 128, "states")?;
        for done in 0.. {
            let Some(element) = elements.get(done).cloned() else { break };
            control.check_at(done)?;
            let neighbours = class.stabilizer.generators().iter().map(|by| element.then(by));
            elements.extend(neighbours.filter(|next| seen.insert(look(next))));
        }
        let free =
            self.free_words().map(|word| self.named_moves().product(word, self.body().degree)).collect_vec();
        let alike = |start: Dense| {
            let ends = free.iter().map(|after| after.then(&start)).collect_vec();
            ends.into_iter()
                .cartesian_product(&free)
                .map(|(end, before)| end.then(before).carry(&goal.colours))
                .collect_vec()
        };
        let (mut known, mut cases): (FxHashSet<_>, _) =
            (alike(Dense::identity(self.body().degree)).into_iter().collect(), Vec::new());
        for element in &elements {
            control.check()?;
            if !known.contains(&look(element)) {
                known.extend(alike(views[0].then(element)));
                cases.push(self.state_of(element.carry(&self.rules().home)));
            }
        }
        Ok(cases)
    }
}
