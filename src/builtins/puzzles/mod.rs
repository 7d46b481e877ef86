//! The built-ins for puzzles.

pub(crate) mod boards;
pub(crate) mod definition;
pub(crate) mod pieces;
pub(crate) mod solving;
pub(crate) mod steps;
