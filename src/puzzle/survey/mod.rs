//! Questions about a whole puzzle, and not one state: its distances, scrambles, cases and algorithms.

pub(super) mod algorithms;
mod cases;
mod distances;
mod scrambles;
