//! Solving a state, or proving that it cannot be solved. Start at [`strategy`], which chooses the method.

mod alternatives;
mod attempt;
mod bandaged;
mod best;
pub(super) mod diagnosis;
mod factorization;
pub(super) mod group_solver;
pub(super) mod linear;
pub(super) mod listing;
pub(super) mod short_solvers;
mod sliding;
pub(super) mod solution;
pub(super) mod solver;
pub(super) mod strategy;
pub(super) mod word_rules;
