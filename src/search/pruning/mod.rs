//! Pruning tables: what IDA* looks up to cut off a branch.

pub(super) mod bloom_filter;
mod filter_plan;
pub(super) mod pattern_database;
pub(super) mod tables;
