//! Searches for words in generators. Nothing here knows what a puzzle is.

mod ball;
mod filter;
pub(crate) mod linear;
mod moves;
mod picks;
mod ranking;
mod rows;
mod short_words;
mod shortest;
mod table;
mod walks;

#[cfg(test)]
mod tests;

pub use moves::Metric;
pub(crate) use moves::{MoveSet, Turn, least_power};
pub(crate) use picks::Picks;
pub(crate) use short_words::ShortWords;
pub(crate) use shortest::{Space, Start};
pub(crate) use walks::random_walks;
