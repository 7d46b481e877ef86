//! Solving a state, or proving that it cannot be solved. Start at [`strategy`], which chooses the method.

mod alternatives;
mod attempt;
mod best;
pub(super) mod diagnosis;
mod distances;
mod factorization;
mod group_solver;
pub(super) mod linear_solver;
mod quiet_patterns;
mod scrambles;
mod short_solvers;
pub(super) mod solution;
pub(super) mod solver;
mod strategy;
