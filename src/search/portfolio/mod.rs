//! Choosing among the searches for short words, by trying them: successive halving (Karnin, Koren and Somekh,
//! "Almost optimal exploration in multi-armed bandits", 2013).
//!
//! No rule tells from the moves which score will guide a beam well, or how much a skeleton should solve. So
//! every [plan](plans::Plan) is tried narrowly. The worse half is dropped, the rest are tried wider, and so on. Work is
//! counted and never timed, so the trials are the same on every machine, and more time only adds to them.

mod contender;
mod plans;
mod solver;
mod trials;

pub(crate) use solver::ShortSolver;
pub(crate) use trials::{Portfolio, Schedule, Technique};
