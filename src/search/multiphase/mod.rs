//! Short words, by searching down a chain of subgroups.

mod ending;
mod phase;
mod premoves;
mod run;
pub(super) mod solver;
pub(super) mod subgroup_chain;

#[cfg(test)]
mod tests;
