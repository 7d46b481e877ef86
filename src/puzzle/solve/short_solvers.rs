//! Between a puzzle and the searches for short words, which see only letters and pieces.

use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;

use super::strategy::PIECES;
use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::group::orbits::moved_orbits;
use crate::puzzle::Puzzle;
use crate::search::pieces::{Alphabet, Letter, Pieces, Word};
use crate::search::{Metric, MoveSet, ShortSolver, Turn};

/// Which puzzles are too large to lay out in pieces.
pub(in crate::puzzle) struct PieceLimits {
    pub most_letters: usize,
    /// Of the letters squared, times the points.
    pub most_products: usize,
    /// Of the sum of the squares of the orbits' sizes.
    pub most_placings: usize,
}

/// The solvers for one goal, one for each metric.
#[derive(Default)]
pub(in crate::puzzle) struct ShortSolvers([OnceLock<Option<ShortSolver>>; 3]);

impl ShortSolvers {
    /// Nothing if the puzzle is too large.
    pub fn get(
        &self,
        puzzle: &Puzzle,
        goal: &[u32],
        metric: Metric,
        control: &Control,
    ) -> Result<Option<&ShortSolver>> {
        cached(&self.0[metric as usize], || short_solver(puzzle, goal, metric, control)).map(Option::as_ref)
    }
}

/// The solving moves as letters, on the pieces that they and `others` always keep whole. Nothing if the puzzle is too
/// large.
pub(in crate::puzzle) fn pieces_of(
    puzzle: &Puzzle,
    others: &[Turn],
    goal: &[u32],
    metric: Metric,
    control: &Control,
) -> Result<Option<Pieces>> {
    let generators = puzzle.all_dense(&puzzle.rules().solving, control)?;
    let most = PIECES.most_letters.min((PIECES.most_products / goal.len().max(1)).isqrt());
    let powers: BigUint = generators.iter().map(|generator| generator.order() - 1u8).sum();
    // With too many powers, the letters are just the generators and their inverses.
    let letters = if powers <= most.into() { Metric::HalfTurn } else { Metric::QuarterTurn };
    let moves = MoveSet::new(&generators, letters, control)?;
    let generators = [generators, puzzle.all_dense(others, control)?].concat();
    let placings: usize = moved_orbits(goal.len(), &generators).iter().map(|orbit| orbit.len().pow(2)).sum();
    let is_countable = letters == Metric::HalfTurn || metric != Metric::Forward;
    if moves.len() > most || placings > PIECES.most_placings || goal.len() > u16::MAX.into() || !is_countable
    {
        return Ok(None);
    }
    let costs = puzzle.costs(&moves, metric);
    Pieces::new(Alphabet::new(moves, costs, control)?, &generators, goal, control).map(Some)
}

fn short_solver(
    puzzle: &Puzzle,
    goal: &[u32],
    metric: Metric,
    control: &Control,
) -> Result<Option<ShortSolver>> {
    let Some(pieces) = pieces_of(puzzle, &[], goal, metric, control)? else { return Ok(None) };
    // A stage keeps those of its moves that solutions may use.
    let stage = |turns: &Vec<Turn>| {
        let letters = turns.iter().filter_map(|&turn| puzzle.letter(&pieces.alphabet, turn));
        letters.flat_map(|letter| pieces.alphabet.powers(letter)).sorted().dedup().collect_vec()
    };
    let stages = puzzle.body().stages.iter().map(stage).filter(|letters| !letters.is_empty()).collect();
    Ok(Some(ShortSolver::new(pieces, stages)))
}

impl Puzzle {
    /// The length in `metric` of each of `moves`, which are powers of the solving moves.
    pub(in crate::puzzle) fn costs(&self, moves: &MoveSet, metric: Metric) -> Vec<usize> {
        let cost =
            |&turn: &Turn| self.one_token_a_move(&[self.named(turn, Metric::HalfTurn)], Some(metric)).len();
        moves.turns.iter().map(cost).collect()
    }

    fn letter(&self, alphabet: &Alphabet, turn: Turn) -> Option<Letter> {
        let perm = self.dense(turn);
        alphabet.letters().find(|&letter| alphabet.moves.perms[letter as usize] == perm)
    }

    /// The word in the letters of `alphabet`, if each of its moves is one.
    pub(in crate::puzzle) fn spelt_in(&self, alphabet: &Alphabet, word: &[Turn]) -> Option<Word> {
        let letters = word.iter().unique().map(|&turn| Some((turn, self.letter(alphabet, turn)?)));
        let letters: rustc_hash::FxHashMap<Turn, Letter> = letters.collect::<Option<_>>()?;
        Some(word.iter().map(|turn| letters[turn]).collect())
    }
}
