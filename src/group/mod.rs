//! Permutation groups. The algorithms work on [`DenseGroup`]s; [`Group`] adds the labels.

mod actions;
pub(crate) mod backtrack;
mod blocks;
mod build;
mod chain;
pub(crate) mod classes;
mod composition;
pub(crate) mod constraints;
mod cosets;
pub(crate) mod counting;
mod dense_group;
mod elements;
mod exclusion;
mod giant;
mod giant_subgroups;
mod isomorphism;
mod labelled;
mod lattice;
mod level;
pub(crate) mod named;
mod naming;
mod normal;
mod normalizing;
pub(crate) mod orbits;
pub(crate) mod pieces;
mod products;
mod random;
pub(crate) mod solving;
mod stabilizers;
mod sylow;
mod table;
mod verify;

#[cfg(test)]
mod brute_force;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;

pub(crate) use actions::Action;
pub(crate) use chain::Chain;
pub(crate) use dense_group::{DenseGroup, cached};
pub(crate) use elements::Elements;
pub(crate) use exclusion::{Exclusion, odd_parts};
pub use labelled::Group;
pub(crate) use table::fill_products;
