//! Short words by beam search: straight to the goal, or down a chain of subgroups.

mod chain;
mod descent;
mod heuristic;
mod search;
mod skeleton;
mod stage;
mod target;
mod tuples;
mod walk;

#[cfg(test)]
mod tests;

pub(crate) use chain::find_chain;
pub(crate) use descent::Descent;
pub(crate) use heuristic::{Heuristic, Scoring};
pub(crate) use skeleton::skeletons;
pub(crate) use stage::Stage;
