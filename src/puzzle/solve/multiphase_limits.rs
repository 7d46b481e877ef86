//! Which groups the multiphase solver takes on, and how much it spends on them.

use crate::search::{ChainLimits, MultiphaseLimits};

pub(super) const MULTIPHASE: MultiphaseLimits = MultiphaseLimits {
    chain: ChainLimits {
        // One phase can search so many cosets in a few milliseconds. The larger of Kociemba's two has 2e10.
        largest_index: 3e10,
        most_phases: 3,
        // Looking for a chain takes time, which is not spent on groups so large that they are unlikely to have one.
        largest_order: 1e26,
    },
    // Every subgroup that is found is extended by every move, so finding a chain is slow with many moves.
    most_moves: 200,
    // Enough for the pairs of coordinates in Kociemba's phases, and quick to build.
    table_entries: 5_000_000,
    // The nodes to spend on shortening a word, and on finding the first.
    usual_nodes: 25_000,
    most_nodes: 1_500_000,
};
