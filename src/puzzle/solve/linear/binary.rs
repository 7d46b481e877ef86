//! Puzzles whose moves are commuting involutions, solved by linear algebra.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::control::Control;
use crate::error::Result;
use crate::puzzle::solve::best::Method;
use crate::puzzle::solve::diagnosis;
use crate::puzzle::solve::strategy::LINEAR_PROOFS;
use crate::puzzle::{Obstacle, Outcome, Puzzle, Solution, SolveOptions, State};
use crate::search::Turn;
use crate::search::linear::{Bits, Coordinates, System, lightest};

pub(in crate::puzzle) struct LinearSolver {
    coordinates: Coordinates,
    pub system: System,
}

impl LinearSolver {
    /// Nothing unless `turns` are commuting involutions.
    pub fn new(
        puzzle: &Puzzle,
        turns: &[Turn],
        colours: &[u32],
        control: &Control,
    ) -> Result<Option<LinearSolver>> {
        if turns.iter().any(|turn| turn.power % 2 == 0) {
            return Ok(None);
        }
        let generators = turns.iter().map(|&turn| puzzle.named_moves().perm(turn));
        let Some((coordinates, flips)) = Coordinates::new(generators, colours) else { return Ok(None) };
        Ok(Some(LinearSolver { system: System::new(flips, coordinates.len(), control)?, coordinates }))
    }

    /// Some set of moves that solves the state, and the coordinates that it flips.
    pub fn any_solution(&self, state: &State, control: &Control) -> Result<Result<(Bits, Bits), Obstacle>> {
        let Some(wanted) = self.coordinates.difference(&state.colours, &state.puzzle.rules().goal) else {
            return diagnosis::explain(state, control).map(Err);
        };
        Ok(match self.system.solve(&wanted) {
            Ok(solution) => Ok((solution, wanted)),
            Err(proof) => Err(self.obstacle(&state.puzzle, &proof, &wanted)),
        })
    }

    pub fn solve(&self, state: &State, options: &SolveOptions, control: &Control) -> Result<Outcome> {
        let (solution, wanted) = match self.any_solution(state, control)? {
            Ok(found) => found,
            Err(obstacle) => return Ok(Outcome::Unsolvable(obstacle)),
        };
        let (best, is_optimal) =
            lightest(&self.system, solution, &wanted, options.optimal, LINEAR_PROOFS, control)?;
        let lower_bound = if is_optimal { best.weight() } else { 1 };
        Solution::replayed(state, state.puzzle.word_of(&best), Method::Linear, lower_bound)
            .map(Outcome::Solved)
    }

    /// Words the proof that the equations have no solution: a set of coordinates of which every move flips an
    /// even number, but an odd number must flip.
    fn obstacle(&self, puzzle: &Puzzle, proof: &Bits, wanted: &Bits) -> Obstacle {
        let wrong = proof.ones().filter(|&coordinate| wanted.get(coordinate)).count();
        let points = proof.ones().map(|coordinate| self.coordinates.point_of(coordinate));
        let Some(board) = puzzle.board() else {
            let points = crate::text::excerpt(&points.map(|point| puzzle.domain().point(point)).join(" "));
            return Obstacle::new(
                "parity",
                format!("every move flips an even number of the parts at {points}, but {wrong} must flip"),
            );
        };
        let mut cells = Bits::zeros(board.rows * board.columns);
        points.for_each(|point| cells.flip(point / 2));
        let presses = cells.ones().map(|cell| Turn::new(cell, 1)).collect_vec();
        let name = if *puzzle.solved().turned(&presses).colours == *puzzle.rules().home {
            "quiet pattern"
        } else {
            "pattern"
        };
        let pattern = board.write("/", |cell| cells.get(cell).into());
        let detail = format!(
            "every press flips an even number of the cells of the {name} {pattern}, but an odd number of them ({wrong}) must flip"
        );
        Obstacle::new("quiet", detail)
    }
}

impl Puzzle {
    /// The solving moves that `chosen` marks.
    pub(in crate::puzzle) fn word_of(&self, chosen: &Bits) -> Vec<Turn> {
        chosen.ones().map(|index| self.rules().solving[index]).collect()
    }
}

/// The order of the puzzle's group, if its generators are commuting involutions.
pub(in crate::puzzle) fn group_order(puzzle: &Puzzle, control: &Control) -> Result<Option<BigUint>> {
    let distinct = (0..puzzle.body().degree as u32).collect_vec();
    let linear = LinearSolver::new(puzzle, &puzzle.rules().generators, &distinct, control)?;
    Ok(linear.map(|linear| BigUint::from(1u8) << linear.system.rank()))
}
