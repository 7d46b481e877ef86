//! What a solution must keep to besides solving the state: a file's forbidden pairs and limits on moves.

use itertools::Itertools;

use crate::puzzle::{Puzzle, State};
use crate::search::{Metric, Turn};

/// The settings of a scramble file.
#[derive(Default)]
pub(in crate::puzzle) struct Requests {
    pub slack: Option<usize>,
    pub max_depth: Option<usize>,
    pub metric: Option<Metric>,
    pub limits: Vec<MoveLimit>,
}

/// How often a move may be used, or a move and its powers together.
pub(in crate::puzzle) struct MoveLimit {
    pub turn: Turn,
    pub has_powers: bool,
    pub most: usize,
}

impl Puzzle {
    /// Extends `done` by the moves of `rest`, in an order that does the same and has no forbidden pair.
    fn arrange(&self, done: &mut Vec<Turn>, rest: &mut Vec<Turn>) -> bool {
        for at in 0..rest.len() {
            let (turn, pairs) = (rest[at], &self.body().forbidden_pairs);
            let may_come_first = rest[..at]
                .iter()
                .all(|&before| !self.is_bandaged() && self.named_moves().commute(before, turn));
            if may_come_first && done.last().is_none_or(|&last| !pairs.contains(&[last, turn])) {
                done.push(rest.remove(at));
                if stacker::maybe_grow(64 << 10, 1 << 20, || self.arrange(done, rest)) {
                    return true;
                }
                rest.insert(at, turn);
                done.pop();
            }
        }
        rest.is_empty()
    }
}

impl State {
    /// The slack that its scramble file asked for, if any. Such a file wants every solution within that.
    pub fn slack(&self) -> Option<usize> {
        self.requests.as_ref()?.slack
    }

    fn limits(&self) -> &[MoveLimit] {
        self.requests.as_ref().map_or(&[], |requests| &requests.limits)
    }

    pub(super) fn has_word_rules(&self) -> bool {
        !self.limits().is_empty() || !self.puzzle.body().forbidden_pairs.is_empty()
    }

    /// The word if it keeps to the rules, perhaps with moves that commute in another order.
    pub(super) fn within_rules(&self, word: Vec<Turn>, metric: Metric) -> Option<Vec<Turn>> {
        if !self.has_word_rules() {
            return Some(word);
        }
        // The rules speak of `R2`, even where that counts as two moves.
        let runs = word.chunk_by(|a, b| a.index == b.index);
        let mut rest =
            runs.flat_map(|run| self.puzzle.named_moves().merged(run.iter().copied())).collect_vec();
        let is_kept = |limit: &MoveLimit| {
            let counts =
                |turn: &&Turn| **turn == limit.turn || (limit.has_powers && turn.index == limit.turn.index);
            rest.iter().filter(counts).count() <= limit.most
        };
        let (merged, mut done) = (rest.clone(), Vec::new());
        (self.limits().iter().all(is_kept) && self.puzzle.arrange(&mut done, &mut rest))
            .then(|| if done == merged { word } else { self.puzzle.one_token_a_move(&done, Some(metric)) })
    }
}
