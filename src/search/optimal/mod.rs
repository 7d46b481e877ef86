//! Shortest words, by IDA*.

mod all_words;
mod iteration;
mod lookahead;
pub(super) mod solver;
