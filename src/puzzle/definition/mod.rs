//! Defining a puzzle: its named moves, its colours and its layout; and deriving one puzzle from another.

pub(super) mod board;
pub(super) mod builder;
mod construction;
pub(super) mod cubing_notation;
mod goals;
mod move_reading;
pub(super) mod named_moves;
mod possible_moves;
pub(super) mod sequence;
pub(super) mod slices;
pub(super) mod sliding;
mod variants;
pub(super) mod words;
