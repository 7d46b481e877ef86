//! The graph of states and moves, for the searches that need no group.
//!
//! In a group every move is always possible, and all of a state's children are made by one vector shuffle. On a
//! bandaged or sliding puzzle, the state decides which moves are possible.

use super::state::packed::Shuffles;

/// Moves on packed states.
pub(crate) trait MoveGraph: Sync {
    /// The bytes that a state's children take if every move is possible.
    fn output_len(&self) -> usize;

    /// Writes the state after the move `by` to `child`, and says whether that move is possible.
    fn step(&self, by: usize, packed: &[u8], child: &mut [u8]) -> bool;

    /// Writes the children of all possible moves, end to end, and returns their length in bytes.
    #[inline]
    fn expand(&self, packed: &[u8], children: &mut [u8]) -> usize {
        (0..self.output_len() / packed.len()).fold(0, |end, by| {
            end + packed.len() * usize::from(self.step(by, packed, &mut children[end..][..packed.len()]))
        })
    }
}

impl MoveGraph for Shuffles {
    fn output_len(&self) -> usize {
        Shuffles::output_len(self)
    }

    #[inline]
    fn step(&self, by: usize, packed: &[u8], child: &mut [u8]) -> bool {
        self.apply_one(by, packed, child);
        true
    }

    #[inline]
    fn expand(&self, packed: &[u8], children: &mut [u8]) -> usize {
        self.apply(packed, &mut children[..self.output_len()]);
        self.output_len()
    }
}
