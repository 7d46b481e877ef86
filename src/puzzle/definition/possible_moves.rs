//! Making moves on a puzzle where they are not always possible.

use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, State};
use crate::search::Turn;

impl Puzzle {
    pub(in crate::puzzle) fn is_bandaged(&self) -> bool {
        !self.body().bandages.is_empty()
    }

    /// Whether any power of a named move turns each point, even if it leaves it where it is.
    pub(in crate::puzzle) fn touched_by(&self, turn: Turn) -> Vec<bool> {
        let mut is_touched = vec![false; self.body().degree];
        let pivots =
            self.body().pivots.iter().filter(|(index, _)| *index == turn.index).map(|&(_, point)| point);
        let moved = self.named_moves().perm(turn).pairs(1).map(|(point, _)| point);
        moved.chain(pivots).for_each(|point| is_touched[point] = true);
        is_touched
    }

    /// What is wrong with a colouring that the bandages forbid.
    pub(in crate::puzzle) fn illegality(&self, colours: &[u32]) -> Option<String> {
        let point = self.body().bandages.illegal_point(colours)?;
        Some(format!(
            "{} may not stand at {}",
            self.rules().colour_names[colours[point] as usize],
            self.place_name(point)
        ))
    }
}

impl State {
    /// The state after some moves, unless one of them is impossible when its turn comes.
    pub(crate) fn turned_if_possible(&self, word: &[Turn]) -> Result<State> {
        let (puzzle, mut state) = (&self.puzzle, self.clone());
        let refusal = |at: usize, cause: &str| {
            Error::input(format!(
                "move {}, {}, is not possible: {cause}",
                at + 1,
                puzzle.spell(&word[at..=at])
            ))
        };
        if let Some(tray) = puzzle.tray() {
            tray.slide(&mut state.colours, word.iter().map(|turn| turn.index as usize)).map_err(|at| {
                refusal(at, "the blank would leave the tray")
                    .with_help("U, D, L and R say where the blank goes, not the tile")
            })?;
        } else if puzzle.is_bandaged() {
            for (at, &turn) in word.iter().enumerate() {
                if puzzle.body().bandages.is_torn(&state.colours, &puzzle.touched_by(turn)) {
                    return Err(refusal(at, "it would tear a block apart"));
                }
                state.apply(&[turn]);
                puzzle.illegality(&state.colours).map_or(Ok(()), |cause| Err(refusal(at, &cause)))?;
            }
        } else {
            state.apply(word);
        }
        Ok(state)
    }
}
