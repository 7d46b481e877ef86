//! Searches for words in generators. Nothing here knows what a puzzle is.

mod ball;
mod census;
mod coordinates;
mod filter;
mod fingerprint;
mod grid;
mod guide;
mod hunt;
pub(crate) mod linear;
mod moves;
mod numbering;
mod patterns;
mod phases;
mod picks;
mod ranking;
mod row_set;
mod rows;
mod short_words;
mod space;
mod states;
mod stored;
mod subgroups;
mod symmetry;
mod table;
mod walks;

#[cfg(test)]
mod tests;

pub(crate) use census::Census;
pub use moves::Metric;
pub(crate) use moves::{MoveSet, Turn, least_power};
pub(crate) use phases::Phases;
pub(crate) use picks::Picks;
pub(crate) use short_words::ShortWords;
pub(crate) use space::{Effort, Space, Verdict};
pub(crate) use walks::random_walks;
