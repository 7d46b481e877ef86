//! Permutation groups. The algorithms work on [`DenseGroup`]s; [`Group`] adds the labels.

pub(crate) mod backtrack;
mod build;
mod chain;
pub(crate) mod constraints;
mod dense_group;
mod elements;
mod giant;
mod labelled;
mod level;
pub(crate) mod named;
pub(crate) mod orbits;
pub(crate) mod pieces;
mod random;
mod verify;

#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;

pub(crate) use chain::Chain;
pub(crate) use dense_group::{DenseGroup, cached};
pub(crate) use elements::Elements;
pub use labelled::Group;
