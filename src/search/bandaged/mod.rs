//! Bandaged puzzles: the moves are permutations, but the state decides which of them are possible.

mod bandages;
mod solver;

pub(crate) use bandages::Bandages;
pub(crate) use solver::BandagedSolver;
