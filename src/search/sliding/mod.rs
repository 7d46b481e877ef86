//! Sliding puzzles: numbered tiles in a rectangle, with one cell blank.
//!
//! A state lists the tile in each cell, row by row, with 0 for the blank. Any number from the count of cells up
//! is a tile that does not matter, or in a goal a cell that may hold anything. The moves take the blank up, down,
//! left and right, and are numbered in that order.

mod beam;
mod databases;
mod optimal;
mod reduction;
mod tray;

#[cfg(test)]
mod tests;

pub(crate) use optimal::{SlidingEffort, SlidingSolver};
pub(crate) use reduction::{ReductionLimits, reduce};
pub(crate) use tray::{BLANK, Tray};
