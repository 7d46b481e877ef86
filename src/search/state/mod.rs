//! How a search holds a state: packed into bytes, as coordinates, as an index, or as a hash.

pub(super) mod coordinates;
pub(super) mod coset_hash;
pub(super) mod grid;
pub(super) mod indexing;
mod lane_sums;
pub(super) mod packed;
pub(super) mod packed_set;
pub(super) mod ranking;
pub(super) mod space;
pub(super) mod symmetric_hash;
pub(super) mod symmetry;
